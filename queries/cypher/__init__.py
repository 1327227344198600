"""The Cypher library, and the edges that are derived for it."""
