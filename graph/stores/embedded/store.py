"""The embedded store: a folder, with no server.

    entail-store.json       the format, what the graph was made from, and which of the following are current
    graph-ID/               the record (terms, rules and passages, in Parquet), and the caches made from it
    graph-ID/statistics/    what was counted in corpora
    derived-ID/             the edges that `entail derive` wrote

A write fills a new folder and then replaces entail-store.json, so a reader sees the old graph or the new one.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pyarrow as pa

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import DERIVED, FORMAT, PASSAGES, PASSAGES_FILE, RULES, TERMS, Info, Record
from entailgraph.graph.search.array_files import Array, ArrayWriter, map_arrays
from entailgraph.graph.search.snapshot import DamagedCacheError, Snapshot, write_snapshot
from entailgraph.graph.stores.base import Reach

if TYPE_CHECKING:
    from filelock import BaseFileLock

MANIFEST = "entail-store.json"
_WRITE_LOCK = ".entail-write.lock"
_OUR_FOLDER = re.compile(r"(graph|derived|scratch)-[0-9a-f]{32}")
_DERIVED_FILE = "derived.parquet"
_STATISTICS = "statistics"
_ROW_GROUP = 1 << 14  # small, since `why` reads a whole group for one sentence


@dataclass(frozen=True)
class _State:
    info: Info
    graph: str
    derived: str | None = None
    derived_from: str | None = None  # the graph that the derived edges follow from


class EmbeddedStore:
    dialect: Literal["neo4j", "ladybug"] = "ladybug"

    def __init__(self, folder: Path) -> None:
        self.address = str(folder)
        self._folder = folder.absolute()
        self._manifest = str(self._folder / MANIFEST)
        self._opened: tuple[object, Snapshot] | None = None
        if folder.exists() and not folder.is_dir():
            raise StoreError(f"{folder} is a file; a store is a folder or a Neo4j address.")

    def info(self) -> Info | None:
        state = self._state()
        return state.info if state else None

    def read(self, scratch: Path, progress: Progress = SILENT) -> Record:
        self.snapshot(progress=progress)  # notices a damaged record
        return self._record(self._finished())

    def write(self, record: Record, progress: Progress = SILENT) -> None:
        with self.writing(), progress.task("Writing the store"):
            before = self._state()
            state = _State(record.info, self._new_folder("graph").name)
            if record.passages:
                _write_parquet(_batches(record.passages), self._folder / state.graph / PASSAGES_FILE, PASSAGES)
            kept = self._record(state)
            terms = _write_parquet(_batches(record.terms), kept.terms, TERMS)
            rules = _write_parquet(_batches(record.rules), kept.rules, RULES)
            write_snapshot(kept, self._folder / state.graph / "snapshot", standalone=False)
            # A graph that was only weighed anew has the same sources, and so the same counts.
            is_same = before and before.info.sources == record.info.sources
            if statistics := record.statistics or (before and is_same and self._record(before).statistics):
                for file in Path(shutil.copytree(statistics, kept.terms.with_name(_STATISTICS))).iterdir():
                    _flush(file)
            if before and (derived := self._derived_file(before)):
                state = replace(state, derived=self._carry_over(derived, kept), derived_from=before.derived_from)
            self._switch(state)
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
        from entailgraph.graph.stores.embedded.ladybug import run_cypher

        if write:
            raise InputError("Cypher is read-only on an embedded store; add a rule table, or copy the store to Neo4j.")
        while True:
            self.snapshot()
            state = self._finished()
            record, derived = self._record(state), self._derived_file(state)
            cache = self._folder / (state.derived or state.graph) / "cypher.lbug"
            try:
                return run_cypher(record, derived, cache, query, parameters, timeout=timeout)
            except (StoreError, InputError, OSError):
                if self._state() == state:
                    raise

    def write_derived(self, batches: Iterable[pa.RecordBatch], progress: Progress = SILENT) -> None:
        with self.writing():
            state, folder = self._finished(), self._new_folder("derived")
            _write_parquet(batches, folder / _DERIVED_FILE, DERIVED)
            self._switch(replace(state, derived=folder.name, derived_from=state.graph))

    def derived_state(self) -> Literal["none", "current", "stale"]:
        state = self._finished()
        if not self._derived_file(state):
            return "none"
        return "current" if state.derived_from == state.graph else "stale"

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
            return _State(Info.from_dict(manifest["info"]), *folders, manifest["derived_from"])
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
            for _ in _batches(file):  # reading checks each page against its checksum
                pass
        if not os.access(graph, os.W_OK):
            with tempfile.TemporaryDirectory(prefix="entail-", ignore_cleanup_errors=True) as scratch:
                write_snapshot(record, Path(scratch))
                return Snapshot.open(Path(scratch))
        with FileLock(graph / "snapshot.lock"):
            with suppress(DamagedCacheError):  # another reader may have been quicker
                return Snapshot.open(graph / "snapshot")
            with progress.task("Indexing the store"):
                write_snapshot(record, graph / "snapshot", standalone=False)
            return Snapshot.open(graph / "snapshot")

    def _new_folder(self, kind: str) -> Path:
        folder = self._folder / f"{kind}-{os.urandom(16).hex()}"
        folder.mkdir()
        return folder

    def _carry_over(self, derived: Path, record: Record) -> str:
        """Keep the derived edges whose terms remain, as a Neo4j store does."""
        from entailgraph.graph.database import scratch_database

        folder = self._new_folder("derived")
        with scratch_database(folder) as database:
            database.read_parquet(str(record.terms)).select("name").create_view("terms")
            remaining = database.read_parquet(str(derived)).filter("lhs IN (FROM terms) AND rhs IN (FROM terms)")
            _write_parquet(remaining.to_arrow_reader(_ROW_GROUP), folder / _DERIVED_FILE, DERIVED)
        return folder.name

    def _switch(self, state: _State) -> None:
        manifest = {"format": FORMAT, **vars(state), "info": state.info.to_dict()}
        draft = self._new_folder("scratch") / MANIFEST
        draft.write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        _flush(draft)
        draft.replace(self._manifest)

    def _remove_leftovers(self) -> None:
        with suppress(StoreError):  # with a manifest that cannot be read, any folder may be the current one
            state = self._state()
            for path in self._folder.iterdir():
                if _OUR_FOLDER.fullmatch(path.name) and not (state and path.name in (state.graph, state.derived)):
                    shutil.rmtree(path, ignore_errors=True)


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


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path, page_checksum_verification=True, pre_buffer=False) as file:
            yield from file.iter_batches(_ROW_GROUP)
    except (OSError, pa.ArrowException) as error:
        raise StoreError(f"{path} is missing or damaged; restore it, or build again with --replace.") from error


def _write_parquet(batches: Iterable[pa.RecordBatch], path: Path, schema: pa.Schema) -> int:
    import pyarrow.parquet as pq

    with pq.ParquetWriter(path, schema, compression="zstd", write_page_checksum=True) as writer:
        for batch in batches:
            writer.write_batch(batch.select(schema.names).cast(schema))
    _flush(path)
    return pq.read_metadata(path).num_rows


def _flush(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())
