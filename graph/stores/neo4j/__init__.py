"""The store on a Neo4j server, and a local server to hold it."""
