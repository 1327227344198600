"""The embedded store: a folder, with no server.

    entail-store.json       the format, what the graph was made from, and which of the following are current
    graph-ID/               the record (terms, rules and passages, in Parquet), and the caches made from it
    graph-ID/statistics/    what was counted in corpora
    evidence-ID.*.parquet   what the sources were read into, and what the user's own rules cover
    derived-ID/             the edges that `entail derive` wrote

A write fills a new folder and then replaces entail-store.json, so a reader sees the old graph or the new one.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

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
    rows_of,
    write_parquet,
    write_query,
)
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import DERIVED, EVIDENCE_FILE, FORMAT, PASSAGES, PASSAGES_FILE, RULES, TERMS, Info, Record
from entailgraph.graph.search.array_files import Array, ArrayWriter, map_arrays
from entailgraph.graph.search.snapshot import DamagedCacheError, Snapshot, write_snapshot
from entailgraph.graph.stores.base import WHOLE_GRAPH, Derivation, Reach, state_of, with_derivations
from entailgraph.graph.stores.labels import DEFAULT_LABEL
from entailgraph.graph.stores.reuse import same_passages, took_snapshot, with_present_keys

if TYPE_CHECKING:
    from filelock import BaseFileLock

MANIFEST = "entail-store.json"
_WRITE_LOCK = ".entail-write.lock"
_OUR_FOLDER = re.compile(r"(graph|derived|scratch)-[0-9a-f]{32}")
_DERIVED_FILE = "derived.parquet"
_REKEYED_FILE = "terms-rekeyed.parquet"
_STATISTICS = "statistics"
_CYPHER_FILE = f"cypher-{FORMAT}.lbug"


@dataclass(frozen=True)
class _State:
    info: Info
    graph: str
    derived: str | None = None
    derived_from: dict[str, str] = field(default_factory=dict)  # the graph that each derivation follows from
    format: int = FORMAT  # of the graph's folder


class EmbeddedStore:
    dialect: Literal["neo4j", "ladybug"] = "ladybug"
    label = DEFAULT_LABEL

    def __init__(self, folder: Path) -> None:
        self.address = str(folder)
        self._folder = folder.absolute()
        self._manifest = str(self._folder / MANIFEST)
        self._opened: tuple[object, Snapshot] | None = None
        if folder.exists() and not folder.is_dir():
            raise StoreError(f"{folder} is a file; a store is a folder or a Neo4j address.")

    def info(self, *, unfinished: bool = False) -> Info | None:
        state = self._state()
        return state.info if state else None

    def read(self, scratch: Path, progress: Progress = SILENT) -> Record:
        self.snapshot(progress=progress)  # notices a damaged record
        return _rekeyed(self._record(state := self._finished()), state, scratch)

    def evidence(self, names: Collection[str], progress: Progress = SILENT) -> list[Path]:
        files = [self._folder / name for name in names]
        for file in files:
            if not (file.is_file() and digest_of(file) in file.name):
                raise damaged(file)
        return files

    def write(self, record: Record, progress: Progress = SILENT) -> None:
        with self.writing(), progress.task("Writing the store"):
            before = self._state()
            state = _State(record.info, self._new_folder("graph").name)
            kept = self._keep_record(record, state)
            self._keep_evidence(record)
            if not took_snapshot(record, kept):
                self._index(replace(kept, touched=record.touched), before)
            if before and (derived := self._derived_file(before)):
                state = replace(state, derived=self._carry_over(derived, kept), derived_from=before.derived_from)
            self._switch(state)
            terms, rules = count_rows(kept.terms), count_rows(kept.rules)
        progress.note(f"Wrote {terms:,} terms and {rules:,} rules to {self.address}.")

    def snapshot(self, reach: Reach | None = None, progress: Progress = SILENT) -> Snapshot:
        while True:
            version, opened = self._version(), self._opened
            if opened and opened[0] == version:
                return opened[1]
            try:
                self._opened = opened = version, self._open_snapshot(self._finished(), progress)
                return opened[1]
            except (StoreError, OSError):
                if self._version() == version:  # else a writer has just taken that graph away
                    raise

    def cached(self, name: str, make: Callable[[Record, ArrayWriter], None]) -> Mapping[str, Array]:
        """Arrays that follow from the graph as it is now. They are made on first use, and kept beside it."""
        from filelock import FileLock

        record = self._record(self._finished())
        folder = record.terms.with_name(name)

        def made_in(place: Path) -> Mapping[str, Array]:
            make(record, writer := ArrayWriter(place))
            writer.finish({}, [])
            return map_arrays(place)[0]

        with suppress(DamagedCacheError):
            return map_arrays(folder)[0]
        if not os.access(folder.parent, os.W_OK):
            with tempfile.TemporaryDirectory(prefix="entail-", ignore_cleanup_errors=True) as scratch:
                return made_in(Path(scratch))
        with FileLock(f"{folder}.lock"):
            with suppress(DamagedCacheError):  # another reader may have been quicker
                return map_arrays(folder)[0]
            return made_in(folder)

    def suggest(self, text: str) -> Sequence[str]:
        return self.snapshot().suggest(text)

    def cypher(self, query: str, parameters: Mapping[str, Any], *, write: bool, timeout: float) -> list[dict[str, Any]]:
        from entailgraph.graph.stores.embedded.ladybug import Graph, run_cypher

        if write:
            raise InputError("Cypher is read-only on an embedded store; add a rule table, or copy the store to Neo4j.")
        while True:
            self.snapshot()
            state = self._finished()
            graph = Graph(self._record(state), self._derived_file(state), self.derived_state())
            folder = self._folder / (state.derived or state.graph)
            cache = (folder if os.access(folder, os.W_OK) else cache_folder() / "cypher" / folder.name) / _CYPHER_FILE
            try:
                return run_cypher(graph, cache, query, parameters, timeout=timeout)
            except (StoreError, InputError, OSError):
                if self._state() == state:
                    raise

    def write_derived(
        self, batches: Iterable[pa.RecordBatch], renewed: Collection[Derivation], progress: Progress = SILENT
    ) -> None:
        with self.writing():
            state, folder = self._finished(), self._new_folder("derived")
            earlier = None if WHOLE_GRAPH in renewed else self._derived_file(state)
            rows = chain(_others(earlier, renewed) if earlier else (), batches)
            write_parquet(rows, folder / _DERIVED_FILE, DERIVED)
            flush(folder / _DERIVED_FILE)
            stamps = with_derivations(state.derived_from if earlier else {}, renewed, state.graph)
            self._switch(replace(state, derived=folder.name, derived_from=stamps))

    def derivations(self) -> list[Derivation]:
        return list(map(Derivation.of_key, self._finished().derived_from))

    def derived_state(self) -> Literal["none", "current", "stale"]:
        state = self._finished()
        return state_of(state.derived_from if self._derived_file(state) else {}, state.graph)

    def close(self) -> None:
        self._opened = None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer. Hold it from a read to the write that builds on it."""
        is_new = not self._folder.exists()
        try:
            with writer_lock(self._write_lock, self.address):
                if self._write_lock.lock_counter > 1:
                    yield
                    return
                self._remove_leftovers()
                try:
                    yield
                finally:
                    self._remove_leftovers()
        finally:
            if is_new and not self._version():
                with suppress(OSError):
                    (self._folder / _WRITE_LOCK).unlink(missing_ok=True)
                    self._folder.rmdir()

    @cached_property
    def _write_lock(self) -> BaseFileLock:
        from filelock import FileLock

        return FileLock(self._folder / _WRITE_LOCK)

    def _version(self) -> tuple[int, int, int] | None:
        try:
            status = os.stat(self._manifest)  # noqa: PTH116 - before every question, where Path.stat costs twice as much
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _state(self) -> _State | None:
        try:
            manifest = json.loads(Path(self._manifest).read_bytes())
            if manifest["format"] > FORMAT:
                raise StoreError(
                    f"The store {self.address} has format {manifest['format']}, and this version reads up to "
                    f"{FORMAT}; upgrade entailgraph."
                )
            folders = manifest["graph"], manifest["derived"]
            if not all(_OUR_FOLDER.fullmatch(name) for name in folders if name is not None):
                raise ValueError(folders)
            stamps = manifest["derived_from"] or {}
            stamps = {WHOLE_GRAPH.key: stamps} if isinstance(stamps, str) else stamps  # format 1 has one derivation
            return _State(
                Info.from_dict(manifest["info"]), *folders, stamps, manifest.get("graph_format", manifest["format"])
            )
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, KeyError, TypeError) as error:
            raise StoreError(f"{self._manifest} is damaged; restore it, or delete it and build again.") from error

    def _finished(self) -> _State:
        if state := self._state():
            return state
        raise StoreError(f"There is no store at {self.address}; make one with `entail build`, or name it with --store.")

    def _record(self, state: _State) -> Record:
        statistics = self._folder / state.graph / _STATISTICS
        return Record.in_folder(statistics.parent, state.info, statistics if statistics.exists() else None)

    def _derived_file(self, state: _State) -> Path | None:
        file = self._folder / state.derived / _DERIVED_FILE if state.derived else None
        return file if file and file.exists() else None

    def _open_snapshot(self, state: _State, progress: Progress) -> Snapshot:
        graph, record = self._folder / state.graph, self._record(state)
        with suppress(DamagedCacheError):
            return Snapshot.open(graph / "snapshot")
        from filelock import FileLock

        for file in filter(None, (record.terms, record.rules, record.passages)):
            for _ in batches_of(file):
                pass
        if not os.access(graph, os.W_OK):
            with tempfile.TemporaryDirectory(prefix="entail-", ignore_cleanup_errors=True) as scratch:
                write_snapshot(_rekeyed(record, state, Path(scratch)), Path(scratch))
                return Snapshot.open(Path(scratch))
        with FileLock(graph / "snapshot.lock"):
            with suppress(DamagedCacheError):  # another reader may have been quicker
                return Snapshot.open(graph / "snapshot")
            with progress.task("Indexing the store"):
                write_snapshot(_rekeyed(record, state, graph), graph / "snapshot", standalone=False)
            return Snapshot.open(graph / "snapshot")

    def _new_folder(self, kind: str) -> Path:
        folder = self._folder / f"{kind}-{os.urandom(16).hex()}"
        folder.mkdir()
        return folder

    def _keep_record(self, record: Record, state: _State) -> Record:
        folder = self._folder / state.graph
        if record.passages:
            copy_parquet(record.passages, folder / PASSAGES_FILE, PASSAGES)
        if record.statistics:
            shutil.copytree(record.statistics, folder / _STATISTICS, copy_function=shutil.copyfile).chmod(
                folder.stat().st_mode
            )
        kept = self._record(state)
        copy_parquet(record.terms, kept.terms, TERMS)
        copy_parquet(record.rules, kept.rules, RULES)
        for file in filter(Path.is_file, folder.rglob("*")):
            flush(file)
        return kept

    def _index(self, record: Record, before: _State | None) -> None:
        """Write its snapshot, with as much of the last one as still holds."""
        earlier = [self._folder / before.graph] if before else []
        write_snapshot(
            record,
            record.terms.with_name("snapshot"),
            standalone=False,
            same_passages=same_passages(record, earlier),
            earlier=earlier[0] / "snapshot" if earlier else None,
        )

    def _keep_evidence(self, record: Record) -> None:
        given = {file.name: file for file in record.evidence}
        for name in record.info.files:
            target = self._folder / name
            if name in given and given[name] != target:  # a file of that name may be damaged
                flush(draft := shutil.copyfile(given[name], self._new_folder("scratch") / name))
                draft.replace(target)
            elif not target.exists():
                raise damaged(target)

    def _carry_over(self, derived: Path, record: Record) -> str:
        """Keep the derived edges whose terms remain, as a Neo4j store does."""
        from entailgraph.graph.database import scratch_database

        folder = self._new_folder("derived")
        with scratch_database(folder) as database:
            database.read_parquet(str(record.terms)).select("name").create_view("terms")
            remains = (
                "lhs IN (FROM terms) AND (rhs IN (FROM terms) OR relation IS NULL AND member)"  # or rhs is a phrase
            )
            flush(write_query(rows_of(database, [derived], DERIVED).filter(remains), folder / _DERIVED_FILE, DERIVED))
        return folder.name

    def _switch(self, state: _State) -> None:
        manifest = {**vars(state), "format": FORMAT, "graph_format": state.format, "info": state.info.to_dict()}
        draft = self._new_folder("scratch") / MANIFEST
        draft.write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        flush(draft)
        draft.replace(self._manifest)

    def _remove_leftovers(self) -> None:
        with suppress(StoreError):  # with a manifest that cannot be read, any folder may be the current one
            state = self._state()
            current = {state.graph, state.derived, *state.info.files} if state else set()
            for path in self._folder.iterdir():
                if path.name not in current and _OUR_FOLDER.fullmatch(path.name):
                    shutil.rmtree(path, ignore_errors=True)
                elif path.name not in current and EVIDENCE_FILE.fullmatch(path.name):
                    with suppress(OSError):
                        path.unlink()


@contextmanager
def writer_lock(lock: BaseFileLock, address: str) -> Iterator[None]:
    from filelock import Timeout

    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        held = lock.acquire(blocking=False)
    except Timeout:
        raise StoreError(f"Another command is writing to {address}; try again when it has ended.") from None
    except OSError as error:
        raise StoreError(f"{Path(lock.lock_file).parent} cannot be written to: {error.strerror}.") from error
    with held:
        yield


def _rekeyed(record: Record, state: _State, folder: Path) -> Record:
    """The record with today's keys. For format 1 they are written to a file in `folder`, unless they lie beside it."""
    if state.format > 1:
        return record
    terms = record.terms.with_name(_REKEYED_FILE)
    if folder == terms.parent or not terms.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_parquet(with_present_keys(batches_of(record.terms)), terms := folder / _REKEYED_FILE, TERMS)
    return replace(record, terms=terms)


def _others(derived: Path, renewed: Collection[Derivation]) -> Iterator[pa.RecordBatch]:
    """The derived edges that belong to none of these derivations."""
    from entailgraph.graph.database import scratch_database

    with scratch_database(derived.parent) as database:
        rows_of(database, [derived], DERIVED).create_view("derived")
        database.register("renewed", pa.Table.from_pylist([each._asdict() for each in renewed]))
        yield from database.sql("""
            FROM derived ANTI JOIN renewed
            ON name = coalesce(root, rhs) AND (kind = 'taxonomy') = (root IS NOT NULL)
        """).to_arrow_reader()
