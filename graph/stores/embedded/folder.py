"""The files of an embedded store, and which of them are current.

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
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.graph.errors import StoreError
from entailgraph.graph.parquet_files import damaged, flush
from entailgraph.graph.record import EVIDENCE_FILE, FORMAT, Info, Record
from entailgraph.graph.stores.base import WHOLE_GRAPH
from entailgraph.graph.stores.locks import writer_lock

if TYPE_CHECKING:
    from filelock import BaseFileLock

MANIFEST = "entail-store.json"
DERIVED_FILE = "derived.parquet"
STATISTICS = "statistics"
_WRITE_LOCK = ".entail-write.lock"
_OUR_FOLDER = re.compile(r"(graph|derived|scratch)-[0-9a-f]{32}")


@dataclass(frozen=True)
class State:
    info: Info
    graph: str
    derived: str | None = None
    derived_from: dict[str, str] = field(default_factory=dict)  # the graph that each derivation follows from
    format: int = FORMAT  # of the graph's folder


class StoreFolder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise StoreError(f"{path} is a file; a store is a folder or a Neo4j address.")
        self.address, self.path = str(path), path.absolute()
        self._manifest = str(self.path / MANIFEST)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer. Hold it from a read to the write that builds on it."""
        is_new = not self.path.exists()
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
            if is_new and not self.version():
                with suppress(OSError):
                    (self.path / _WRITE_LOCK).unlink(missing_ok=True)
                    self.path.rmdir()

    @cached_property
    def _write_lock(self) -> BaseFileLock:
        from filelock import FileLock

        return FileLock(self.path / _WRITE_LOCK)

    def version(self) -> tuple[int, int, int] | None:
        try:
            status = os.stat(self._manifest)  # noqa: PTH116 - before every question, where Path.stat costs twice as much
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def state(self) -> State | None:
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
            return State(
                Info.from_dict(manifest["info"]), *folders, stamps, manifest.get("graph_format", manifest["format"])
            )
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, KeyError, TypeError) as error:
            raise StoreError(f"{self._manifest} is damaged; restore it, or delete it and build again.") from error

    def finished(self) -> State:
        if state := self.state():
            return state
        raise StoreError(f"There is no store at {self.address}; make one with `entail build`, or name it with --store.")

    def record(self, state: State) -> Record:
        statistics = self.path / state.graph / STATISTICS
        return Record.in_folder(statistics.parent, state.info, statistics if statistics.exists() else None)

    def derived_file(self, state: State) -> Path | None:
        file = self.path / state.derived / DERIVED_FILE if state.derived else None
        return file if file and file.exists() else None

    def new_folder(self, kind: str) -> Path:
        folder = self.path / f"{kind}-{os.urandom(16).hex()}"
        folder.mkdir()
        return folder

    def keep_evidence(self, record: Record) -> None:
        given = {file.name: file for file in record.evidence}
        for name in record.info.files:
            target = self.path / name
            if name in given and given[name] != target:  # a file of that name may be damaged
                flush(draft := shutil.copyfile(given[name], self.new_folder("scratch") / name))
                draft.replace(target)
            elif not target.exists():
                raise damaged(target)

    def switch(self, state: State) -> None:
        manifest = {**vars(state), "format": FORMAT, "graph_format": state.format, "info": state.info.to_dict()}
        draft = self.new_folder("scratch") / MANIFEST
        draft.write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        flush(draft)
        draft.replace(self._manifest)

    def _remove_leftovers(self) -> None:
        with suppress(StoreError):  # with a manifest that cannot be read, any folder may be the current one
            state = self.state()
            current = {state.graph, state.derived, *state.info.files} if state else set()
            for path in self.path.iterdir():
                if path.name not in current and _OUR_FOLDER.fullmatch(path.name):
                    shutil.rmtree(path, ignore_errors=True)
                elif path.name not in current and EVIDENCE_FILE.fullmatch(path.name):
                    with suppress(OSError):
                        path.unlink()
