"""What both kinds of store do."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, cast

from entailgraph.graph.progress import SILENT, Progress

if TYPE_CHECKING:
    import pyarrow as pa

    from entailgraph.graph.record import Info, Record
    from entailgraph.graph.search.snapshot import Snapshot


@dataclass(frozen=True)
class Reach:
    """The part of a graph that one question can touch.

    A snapshot for it holds at least: every term whose name or key is one of `texts` or the key of one; the terms
    that the aliases among them name; every edge, also of weight 0, that leaves (`backward`: enters) a term within
    `min_confidence` and `max_hops` of any of those; and the terms at both ends of these edges.
    """

    texts: tuple[str, ...]
    backward: bool = False
    min_confidence: float = 0.0
    max_hops: int | None = None
    relations: tuple[str, ...] | None = None  # edges of other relations may be left out, unless their weight is 0


class Derivation(NamedTuple):
    """Some derived edges that are replaced together."""

    kind: Literal["graph", "type", "phrase", "taxonomy"]
    name: str = ""  # of the term or phrase that they end at, or of the taxonomy's root

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @classmethod
    def of_key(cls, key: str) -> Derivation:
        kind, _, name = key.partition(":")
        return cls(cast(Any, kind), name)


WHOLE_GRAPH = Derivation("graph")  # replaces all derived edges


def with_derivations(stamps: Mapping[str, str], renewed: Collection[Derivation], stamp: str) -> dict[str, str]:
    """For the key of each derivation, a stamp of the rules that it follows from, once these have been renewed."""
    targets = {name for kind, name in renewed if kind != "taxonomy"}
    replaced = {Derivation(kind, name).key for name in targets for kind in ("type", "phrase")}
    kept = {} if WHOLE_GRAPH in renewed else {key: old for key, old in stamps.items() if key not in replaced}
    return kept | {derivation.key: stamp for derivation in renewed}


def state_of(stamps: Mapping[str, str], stamp: str) -> Literal["none", "current", "stale"]:
    return "none" if not stamps else "current" if set(stamps.values()) == {stamp} else "stale"


class Store(Protocol):
    address: str  # safe to print: it holds no password
    label: str  # of its terms in Cypher
    dialect: Literal["neo4j", "ladybug"]

    def info(self, *, unfinished: bool = False) -> Info | None:
        """None where the store holds no graph, or only an unfinished one. The methods that read raise StoreError."""

    def read(self, scratch: Path, progress: Progress = SILENT) -> Record:
        """The whole graph as it is now. The files lie in `scratch` or are the store's own: never change them."""

    def evidence(self, names: Collection[str], progress: Progress = SILENT) -> list[Path]:
        """These files of evidence, which stay until the next write. Never change them."""

    def writing(self) -> AbstractContextManager[None]:
        """Be the only writer. Hold it from a read to the write that builds on it."""

    def write(self, record: Record, progress: Progress = SILENT) -> None:
        """Make this the store's graph, in place of any that it holds."""

    def snapshot(self, reach: Reach | None = None, progress: Progress = SILENT) -> Snapshot:
        """The graph as it is now: all of it, or at least the part within `reach`."""

    def suggest(self, text: str) -> Sequence[str]:
        """A few names near one that is unknown."""

    def cypher(
        self, query: str, parameters: Mapping[str, Any], *, write: bool, timeout: float, progress: Progress = SILENT
    ) -> list[dict[str, Any]]:
        """The rows of a query, as plain Python values."""

    def write_derived(
        self, batches: Iterable[pa.RecordBatch], renewed: Collection[Derivation], progress: Progress = SILENT
    ) -> None:
        """Replace the edges of these derivations by these rows, which have the schema DERIVED."""

    def derivations(self) -> list[Derivation]:
        """Those whose edges the store holds."""

    def derived_state(self) -> Literal["none", "current", "stale"]:
        """Whether the derived edges still follow from the rules."""

    def close(self) -> None: ...
