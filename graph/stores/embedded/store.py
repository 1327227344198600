"""The embedded store: a folder, with no server."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.parquet_files import (
    batches_of,
    copy_parquet,
    count_rows,
    damaged,
    digest_of,
    flush,
    write_parquet,
)
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import DERIVED, FORMAT, PASSAGES, PASSAGES_FILE, RULES, TERMS, Info, Record
from entailgraph.graph.search.array_files import Array, ArrayWriter, kept_arrays
from entailgraph.graph.search.snapshot import DamagedCacheError, Snapshot, write_snapshot
from entailgraph.graph.stores.base import WHOLE_GRAPH, Derivation, Reach, state_of, with_derivations
from entailgraph.graph.stores.embedded.folder import DERIVED_FILE, STATISTICS, State, StoreFolder
from entailgraph.graph.stores.labels import DEFAULT_LABEL
from entailgraph.graph.stores.reuse import same_passages, took_snapshot, with_present_keys

_REKEYED_FILE = "terms-rekeyed.parquet"
_CYPHER_FILE = f"cypher-{FORMAT}.lbug"


class EmbeddedStore:
    dialect: Literal["neo4j", "ladybug"] = "ladybug"
    label = DEFAULT_LABEL

    def __init__(self, folder: Path, progress: Progress = SILENT) -> None:
        """`progress` hears of indexing, which any question may set off."""
        self.address, self._progress = str(folder), progress
        self._folder = StoreFolder(folder)
        self._opened: tuple[object, Snapshot] | None = None

    def info(self, *, unfinished: bool = False) -> Info | None:
        state = self._folder.state()
        return state.info if state else None

    def read(self, scratch: Path, progress: Progress = SILENT) -> Record:
        self.snapshot(progress=progress)  # notices a damaged record
        return _rekeyed(self._folder.record(state := self._folder.finished()), state, scratch)

    def evidence(self, names: Collection[str], progress: Progress = SILENT) -> list[Path]:
        files = [self._folder.path / name for name in names]
        for file in files:
            if not (file.is_file() and digest_of(file) in file.name):
                raise damaged(file)
        return files

    def write(self, record: Record, progress: Progress = SILENT) -> None:
        with self.writing(), progress.task("Writing the store"):
            before = self._folder.state()
            state = State(record.info, self._folder.new_folder("graph").name)
            kept = self._keep_record(record, state)
            self._folder.keep_evidence(record)
            if not took_snapshot(record, kept):
                self._index(replace(kept, touched=record.touched), before)
            if before and (derived := self._folder.derived_file(before)):
                from entailgraph.graph.stores.embedded.derived import carry_over

                carry_over(derived, kept.terms, (folder := self._folder.new_folder("derived")) / DERIVED_FILE)
                state = replace(state, derived=folder.name, derived_from=before.derived_from)
            self._folder.switch(state)
            terms, rules = count_rows(kept.terms), count_rows(kept.rules)
        progress.note(f"Wrote {terms:,} terms and {rules:,} rules to {self.address}.")

    def snapshot(self, reach: Reach | None = None, progress: Progress = SILENT) -> Snapshot:
        while True:
            version, opened = self._folder.version(), self._opened
            if opened and opened[0] == version:
                return opened[1]
            try:
                self._opened = opened = version, self._open_snapshot(self._folder.finished(), progress)
                return opened[1]
            except (StoreError, OSError):
                if self._folder.version() == version:  # else a writer has just taken that graph away
                    raise

    def cached(self, name: str, make: Callable[[Record, ArrayWriter], None]) -> Mapping[str, Array]:
        """Arrays that follow from the graph as it is now. They are made on first use, and kept beside it."""
        record = self._folder.record(self._folder.finished())
        return kept_arrays(record.terms.with_name(name), {}, partial(make, record))

    def suggest(self, text: str) -> Sequence[str]:
        return self.snapshot().suggest(text)

    def cypher(
        self, query: str, parameters: Mapping[str, Any], *, write: bool, timeout: float, progress: Progress = SILENT
    ) -> list[dict[str, Any]]:
        from entailgraph.graph.stores.embedded.ladybug import Graph, run_cypher

        if write:
            raise InputError("Cypher is read-only on an embedded store; add a rule table, or copy the store to Neo4j.")
        while True:
            self.snapshot()
            state = self._folder.finished()
            graph = Graph(self._folder.record(state), self._folder.derived_file(state), self.derived_state())
            folder = self._folder.path / (state.derived or state.graph)
            cache = (folder if os.access(folder, os.W_OK) else cache_folder() / "cypher" / folder.name) / _CYPHER_FILE
            try:
                return run_cypher(graph, cache, query, parameters, timeout=timeout, progress=progress)
            except (StoreError, InputError, OSError):
                if self._folder.state() == state:
                    raise

    def write_derived(
        self, batches: Iterable[pa.RecordBatch], renewed: Collection[Derivation], progress: Progress = SILENT
    ) -> None:
        from entailgraph.graph.stores.embedded.derived import not_renewed

        with self.writing():
            state, folder = self._folder.finished(), self._folder.new_folder("derived")
            earlier = None if WHOLE_GRAPH in renewed else self._folder.derived_file(state)
            rows = chain(not_renewed(earlier, renewed) if earlier else (), batches)
            write_parquet(rows, folder / DERIVED_FILE, DERIVED)
            flush(folder / DERIVED_FILE)
            stamps = with_derivations(state.derived_from if earlier else {}, renewed, state.graph)
            self._folder.switch(replace(state, derived=folder.name, derived_from=stamps))

    def derivations(self) -> list[Derivation]:
        return list(map(Derivation.of_key, self._folder.finished().derived_from))

    def derived_state(self) -> Literal["none", "current", "stale"]:
        state = self._folder.finished()
        return state_of(state.derived_from if self._folder.derived_file(state) else {}, state.graph)

    def close(self) -> None:
        self._opened = None

    def writing(self) -> AbstractContextManager[None]:
        return self._folder.writing()

    def _open_snapshot(self, state: State, progress: Progress) -> Snapshot:
        graph, record = self._folder.path / state.graph, self._folder.record(state)
        with suppress(DamagedCacheError):
            return Snapshot.open(graph / "snapshot")
        progress = self._progress if progress is SILENT else progress
        if os.access(graph, os.W_OK):
            return _indexed(record, state, graph, progress)
        cache = cache_folder() / "read-only" / state.graph
        with suppress(OSError):
            cache.mkdir(parents=True, exist_ok=True)
        if os.access(cache, os.W_OK):
            return _indexed(record, state, cache, progress)
        with tempfile.TemporaryDirectory(prefix="entail-", ignore_cleanup_errors=True) as scratch:
            return _indexed(record, state, Path(scratch), progress)

    def _keep_record(self, record: Record, state: State) -> Record:
        folder = self._folder.path / state.graph
        if record.passages:
            copy_parquet(record.passages, folder / PASSAGES_FILE, PASSAGES)
        if record.statistics:
            shutil.copytree(record.statistics, folder / STATISTICS, copy_function=shutil.copyfile).chmod(
                folder.stat().st_mode
            )
        kept = self._folder.record(state)
        copy_parquet(record.terms, kept.terms, TERMS)
        copy_parquet(record.rules, kept.rules, RULES)
        for file in filter(Path.is_file, folder.rglob("*")):
            flush(file)
        return kept

    def _index(self, record: Record, before: State | None) -> None:
        """Write its snapshot, with as much of the last one as still holds."""
        earlier = [self._folder.path / before.graph] if before else []
        write_snapshot(
            record,
            record.terms.with_name("snapshot"),
            standalone=False,
            same_passages=same_passages(record, earlier),
            earlier=earlier[0] / "snapshot" if earlier else None,
        )


def _indexed(record: Record, state: State, folder: Path, progress: Progress) -> Snapshot:
    """The record's snapshot in a folder, which is written unless an earlier or a quicker reader has done so."""
    from filelock import FileLock

    with FileLock(folder / "snapshot.lock"):
        with suppress(DamagedCacheError):
            return Snapshot.open(folder / "snapshot")
        with progress.task("Indexing the store, once"):
            for file in filter(None, (record.terms, record.rules, record.passages)):
                for _ in batches_of(file):  # names a damaged file
                    pass
            is_apart = folder != record.terms.parent
            write_snapshot(_rekeyed(record, state, folder), folder / "snapshot", standalone=is_apart)
        return Snapshot.open(folder / "snapshot")


def _rekeyed(record: Record, state: State, folder: Path) -> Record:
    """The record with today's keys. For format 1 they are written to a file in `folder`, unless they lie beside it."""
    if state.format > 1:
        return record
    terms = record.terms.with_name(_REKEYED_FILE)
    if folder == terms.parent or not terms.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_parquet(with_present_keys(batches_of(record.terms)), terms := folder / _REKEYED_FILE, TERMS)
    return replace(record, terms=terms)
