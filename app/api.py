"""The Python API: making a store, and opening one."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from entailgraph.arguments import (
    ChainOptions,
    Location,
    Names,
    SourceOptions,
    several,
)
from entailgraph.calls import Calls
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.stores import open_store, require_graph

if TYPE_CHECKING:
    from entailgraph.building import Sources
    from entailgraph.queries.results import Result

EXPLORER_HOST, EXPLORER_PORT = "127.0.0.1", 8765


def open(store: Location | None = None, *, label: str | None = None, progress: Progress = SILENT) -> KnowledgeBase:
    """Open a folder or a Neo4j address; by default that of ENTAIL_STORE, else ./entail-store.

    In Neo4j, `label` is that of the graph's terms; by default that of ENTAIL_LABEL, else Term.
    """
    opened = open_store(store, label, progress)
    try:
        require_graph(opened)
    except BaseException:
        opened.close()
        raise
    return KnowledgeBase(opened, progress)


def build(
    sources: Sources,
    store: Location | None = None,
    *,
    replace: bool = False,
    profile: str | None = None,
    qualifier: str | None = None,
    label: str | None = None,
    progress: Progress = SILENT,
    **options: Unpack[SourceOptions],
) -> KnowledgeBase:
    """Make a store from wikis, glossaries and rule tables, and open it."""
    from entailgraph import building

    with closing(open_store(store, label)) as target:
        building.build(target, sources, replace, profile, qualifier, options, progress)
    return open(store, label=label, progress=progress)


def extract(
    sources: Sources,
    output: Location,
    *,
    format: str | None = None,
    replace: bool = False,
    progress: Progress = SILENT,
    **options: Unpack[SourceOptions],
) -> int:
    """Write the rules that the sources give to a file, without a store, and give their number."""
    from entailgraph import building

    return building.extract(sources, Path(output), format, replace, options, progress)


def diff(
    old: Location,
    new: Location,
    *,
    type: Names = None,
    label: str | None = None,
    progress: Progress = SILENT,
    **options: Unpack[ChainOptions],
) -> Result:
    """What differs between two stores, or between their members of some types: change, lhs, rhs, relation, old, new."""
    with open(old, label=label, progress=progress) as kb:
        return kb.diff(new, type=type, label=label, **options)


class KnowledgeBase(Calls):
    """An open store. Threads may share it, and it always answers for the graph as it is now."""

    def __repr__(self) -> str:
        return f"entailgraph.open({self.store.address!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def serve(
        self,
        *,
        host: str = EXPLORER_HOST,
        port: int = EXPLORER_PORT,
        allow_host: Names = None,
        link: Mapping[str, str] | None = None,
    ) -> None:
        """Serve the explorer and its JSON API until interrupted."""
        from entailgraph import web

        web.serve(self, host, port, several(allow_host), link, self._progress)
