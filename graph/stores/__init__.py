"""The two kinds of store."""
