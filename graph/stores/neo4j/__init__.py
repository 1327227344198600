"""The store on a Neo4j server, and a local server to hold it."""

from entailgraph.graph.stores.neo4j.store import Neo4jStore

__all__ = ["Neo4jStore"]
