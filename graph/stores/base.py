"""What both kinds of store do."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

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


class Store(Protocol):
    address: str  # safe to print: it holds no password
    dialect: Literal["neo4j", "ladybug"]

    def info(self) -> Info | None:
        """None where the store holds no finished graph. The methods that read raise StoreError then."""

    def read(self, scratch: Path, progress: Progress = SILENT) -> Record:
        """The whole graph as it is now. The files lie in `scratch` or are the store's own: never change them."""

    def write(self, record: Record, progress: Progress = SILENT) -> None:
        """Make this the store's graph, in place of any that it holds."""

    def snapshot(self, reach: Reach | None = None, progress: Progress = SILENT) -> Snapshot:
        """The graph as it is now: all of it, or at least the part within `reach`."""

    def suggest(self, text: str) -> Sequence[str]:
        """A few names near one that is unknown."""

    def cypher(self, query: str, parameters: Mapping[str, Any], *, write: bool, timeout: float) -> list[dict[str, Any]]:
        """The rows of a query, as plain Python values."""

    def write_derived(self, batches: Iterable[pa.RecordBatch], progress: Progress = SILENT) -> None:
        """Replace the DERIVED and MEMBER_OF edges by these rows, which have the schema DERIVED."""

    def derived_state(self) -> Literal["none", "current", "stale"]:
        """Whether the derived edges still follow from the rules."""

    def close(self) -> None: ...
