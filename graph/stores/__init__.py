"""The two kinds of store, behind one interface."""

import os
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from entailgraph.graph.errors import IncompleteError, InputError, StoreError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.stores.base import Reach, Store

DEFAULT_STORE = "entail-store"
_NEO4J_SCHEMES = {f"{protocol}{security}" for protocol in ("neo4j", "bolt") for security in ("", "+s", "+ssc")}


def open_store(
    address: str | os.PathLike[str] | None = None, label: str | None = None, progress: Progress = SILENT
) -> Store:
    """The store at a Neo4j address or in a folder; by default that of ENTAIL_STORE, else ./entail-store.

    In Neo4j, the graph is the one whose terms have `label`; by default that of ENTAIL_LABEL, else Term.
    """
    address = os.fspath(address or os.environ.get("ENTAIL_STORE") or DEFAULT_STORE)
    scheme, is_url, _ = address.partition("://")
    # Each kind is imported only when it is used: the driver alone takes longer than a question.
    if not is_url:
        from entailgraph.graph.stores.embedded.store import EmbeddedStore

        return EmbeddedStore(Path(address).expanduser(), progress)
    if scheme.lower() not in _NEO4J_SCHEMES:
        raise InputError(f"A store is a folder or an address that starts with neo4j:// or bolt://, not {scheme}://.")
    from entailgraph.graph.stores.neo4j import Neo4jStore

    return Neo4jStore(address, label)


def as_only_writer(store: Store, wanted: bool = True) -> AbstractContextManager[object]:
    """Keep other writers out from a read to the write that builds on it."""
    return store.writing() if wanted else nullcontext()


def require_graph(store: Store) -> None:
    """An incomplete graph passes, so that the `add` or `calibrate` that was interrupted can be repeated."""
    if store.info() is None:
        with suppress(IncompleteError):
            store.snapshot(Reach(()))  # each kind of store says in its own words what is missing


def check_replaceable(store: Store, replace: bool) -> None:
    if not replace and store.info():
        raise StoreError(f"{store.address} already holds a graph; give --replace to replace it, or use `entail add`.")
