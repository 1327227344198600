"""The two kinds of store, behind one interface."""

import os
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.graph.stores.base import Store

DEFAULT_STORE = "entail-store"
_NEO4J_SCHEMES = {f"{protocol}{security}" for protocol in ("neo4j", "bolt") for security in ("", "+s", "+ssc")}


def open_store(address: str | os.PathLike[str] | None = None) -> Store:
    """The store at a Neo4j address or in a folder; by default that of ENTAIL_STORE, else ./entail-store."""
    address = os.fspath(address or os.environ.get("ENTAIL_STORE") or DEFAULT_STORE)
    scheme, is_url, _ = address.partition("://")
    # Each kind is imported only when it is used: the driver alone takes longer than a question.
    if not is_url:
        from entailgraph.graph.stores.embedded import EmbeddedStore

        return EmbeddedStore(Path(address).expanduser())
    if scheme.lower() not in _NEO4J_SCHEMES:
        raise InputError(f"A store is a folder or an address that starts with neo4j:// or bolt://, not {scheme}://.")
    from entailgraph.graph.stores.neo4j import Neo4jStore

    return Neo4jStore(address)
