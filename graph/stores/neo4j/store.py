"""The store on a Neo4j server."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from entailgraph.graph.errors import IncompleteError, StoreError
from entailgraph.graph.parquet_files import write_parquet
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import PASSAGES_FILE, RULES, TERMS, Info, Record
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Derivation, Reach, state_of, with_derivations
from entailgraph.graph.stores.neo4j.cached import GraphCache, copy_record
from entailgraph.graph.stores.neo4j.connection import Connection, QuotaError
from entailgraph.graph.stores.neo4j.cypher import run_cypher
from entailgraph.graph.stores.neo4j.marker import Marker, derived_properties, read_marker, remove_marker, update_marker

if TYPE_CHECKING:
    import pyarrow as pa

_REMEMBERED_PARTS = 32
_UNFINISHED = "unfinished"  # in place of the fingerprint of the rules that the derived edges follow from


class Neo4jStore:
    """Methods import what only they need, so that a question on an unchanged graph starts quickly."""

    dialect: Literal["neo4j", "ladybug"] = "neo4j"

    def __init__(self, address: str, label: str | None = None) -> None:
        self._connection = Connection(address, label)
        self.label = self._connection.label
        self._cache = GraphCache(self._connection.identity, self._connection.database, self.label)
        self.address = self._connection.address
        self._snapshots: tuple[str, dict[Reach | None, Snapshot]] = ("", {})  # all of one moment

    def info(self, *, unfinished: bool = False) -> Info | None:
        marker = self._marker()
        return marker.info if marker and (marker.ready or (unfinished and marker.was_ready)) else None

    def read(self, scratch: Path, progress: Progress = SILENT) -> Record:
        with self._whole(self._finished(), progress) as (record, _):
            return copy_record(record, scratch / "neo4j")

    def evidence(self, names: Collection[str], progress: Progress = SILENT) -> list[Path]:
        from entailgraph.graph.stores.neo4j.files import download

        with self._cache.locked():
            return [download(self._connection, name, self._cache.files, progress) for name in names]

    def write(self, record: Record, progress: Progress = SILENT) -> None:
        from entailgraph.graph.stores.neo4j.writing import Load

        with self.writing():
            before = read_marker(self._connection)
            try:
                Load(self._connection, self._cache, progress).run(record)
            except QuotaError as error:
                outcome = self._go_back(before, record.info)
                raise StoreError(f"{error} {outcome}; `entail copy --type` or --terms loads a part.") from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        from entailgraph.graph.stores.neo4j.writing import check_guest

        if not self._connection.is_writer:
            check_guest(self._connection)
        with self._connection.sole_writer():
            yield

    def snapshot(self, reach: Reach | None = None, progress: Progress = SILENT) -> Snapshot:
        marker = self._finished()
        moment, known = self._snapshots
        if moment != marker.moment:
            known = {}
            self._snapshots = marker.moment, known
        if whole := known.get(None) or self._cache.snapshot(marker.moment):
            known[None] = whole
            return whole
        if found := known.get(reach):
            return found
        if reach is None:
            with self._whole(marker, progress) as (_, whole):
                known[None] = whole
            return whole
        from entailgraph.graph.stores.neo4j.nearby import fetch_reach

        terms, rules, incoming = fetch_reach(self._connection, reach, marker.authorship)
        self._check_same_load(marker)
        if len(known) >= _REMEMBERED_PARTS:
            known.clear()
        known[reach] = part = Snapshot.build(terms, rules, marker.info.qualifiers)
        part.incoming = incoming
        return part

    def suggest(self, text: str) -> Sequence[str]:
        if whole := self._cache.snapshot(self._finished().moment):
            return whole.suggest(text)
        from entailgraph.graph.stores.neo4j.nearby import fetch_alike

        return Snapshot.build(fetch_alike(self._connection, text), RULES.empty_table()).suggest(text)

    def cypher(
        self, query: str, parameters: Mapping[str, Any], *, write: bool, timeout: float, progress: Progress = SILENT
    ) -> list[dict[str, Any]]:
        marker = None if write else read_marker(self._connection)
        if marker and not marker.ready:
            raise self._incomplete()
        after = marker.bookmarks if marker else None
        return run_cypher(self._connection, query, parameters, write=write, timeout=timeout, after=after)

    def write_derived(
        self, batches: Iterable[pa.RecordBatch], renewed: Collection[Derivation], progress: Progress = SILENT
    ) -> None:
        from entailgraph.graph.stores.neo4j.derived import replace_derived
        from entailgraph.graph.stores.neo4j.writing import mark_derived

        def stamp(value: str) -> None:
            stamps = with_derivations(marker.derivations, renewed, value)
            update_marker(self._connection, derived_properties(stamps, rules))

        with self.writing():
            marker, rules = self._finished(), self._fingerprint(progress)
            mark_derived(self._connection, marker)
            stamp(_UNFINISHED)
            try:
                replace_derived(self._connection, batches, renewed)
            except QuotaError as error:
                replace_derived(self._connection, [], renewed)
                raise StoreError(f"{error} Its edges were taken out again; derive fewer with --type.") from error
            stamp(rules)

    def derivations(self) -> list[Derivation]:
        return list(map(Derivation.of_key, self._finished().derivations))

    def derived_state(self) -> Literal["none", "current", "stale"]:
        stamps = self._finished().derivations
        return state_of(stamps, self._fingerprint(SILENT) if stamps else "")

    def environment(self) -> dict[str, str]:
        """The variables with which another process opens this store by its `address`."""
        return self._connection.environment()

    def close(self) -> None:
        self._snapshots = ("", {})
        self._connection.close()

    def _go_back(self, before: Marker | None, info: Info) -> str:
        """Undo a load that cannot be finished, and say what the database holds now."""
        from entailgraph.graph.stores.neo4j.writing import Load

        self._cache.drop_unfinished()
        load = Load(self._connection, self._cache, SILENT)
        if before and before.was_ready:
            if not self._cache.snapshot(before.moment):
                return "The graph there is incomplete"
            load.run(self._cache.record(before.moment, before.info))
            return "The graph there is as it was"
        with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
            empty = Record.in_folder(Path(scratch), info.without_evidence())
            write_parquet([], empty.terms, TERMS)
            write_parquet([], empty.rules, RULES)
            load.run(empty)
        remove_marker(self._connection)
        return "What was loaded has been taken out again"

    def _fingerprint(self, progress: Progress) -> str:
        from entailgraph.graph.stores.neo4j.derived import fingerprint

        with self._whole(self._finished(), progress) as (record, _):
            return fingerprint(record)

    @contextmanager
    def _whole(self, marker: Marker, progress: Progress) -> Iterator[tuple[Record, Snapshot]]:
        """The cache's copy of the graph, read back first if it is of another moment."""
        from entailgraph.graph.stores.neo4j.reading import read_record

        with self._cache.locked():
            snapshot = self._cache.snapshot(marker.moment)
            if snapshot is None:
                draft = self._cache.empty_draft()
                if marker.passages:
                    shutil.copyfile(self.evidence([marker.passages], progress)[0], draft / PASSAGES_FILE)
                record = read_record(self._connection, marker, draft, progress)
                self._check_same_load(marker)
                with progress.task("Indexing the graph"):
                    self._cache.index(record)
                snapshot = self._cache.publish(record, marker.moment)
            yield self._cache.record(marker.moment, marker.info), snapshot

    def _marker(self) -> Marker | None:
        """A writer that builds on the graph, such as `add`, first completes a change that was left half done."""
        marker = read_marker(self._connection)
        interrupted = marker and marker.was_ready and not marker.ready and self._connection.is_writer
        if marker and interrupted and (record := self._cache.unfinished(marker.load, marker.info)):
            self.write(record)
            return read_marker(self._connection)
        return marker

    def _finished(self) -> Marker:
        marker = self._marker()
        if marker is None:
            raise StoreError(
                f"There is no graph at {self.address} with the label {self.label}; "
                "load one with `entail build` or `entail copy`."
            )
        if not marker.ready:
            raise self._incomplete()
        return marker

    def _check_same_load(self, marker: Marker) -> None:
        if self._finished().load != marker.load:
            raise StoreError(f"The graph at {self.address} was replaced while it was being read; ask again.")

    def _incomplete(self) -> IncompleteError:
        return IncompleteError(
            f"The graph at {self.address} is incomplete: its load is under way or was interrupted; "
            "wait for it, or run the same command again."
        )
