"""The copy of a Neo4j graph in the user's cache: its record and its snapshot, as of one moment."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import StoreError
from entailgraph.graph.parquet_files import copy_parquet
from entailgraph.graph.record import PASSAGES, PASSAGES_FILE, RULES, TERMS, Info, Record
from entailgraph.graph.search.snapshot import DamagedCacheError, Snapshot, write_snapshot
from entailgraph.graph.stores.labels import DEFAULT_LABEL
from entailgraph.graph.stores.reuse import same_passages

_CURRENT, _UNFINISHED, _DRAFT = "at-", "loading-", "draft"
_WITHDRAWN = "withdrawn.json"


class GraphCache:
    def __init__(self, server: str, database: str | None, label: str = DEFAULT_LABEL) -> None:
        name = hashlib.sha256(f"{server}/{database}/{label}".encode()).hexdigest()[:16]
        self.folder = cache_folder() / "neo4j-graphs" / name
        self.files = self.folder / "files"  # of evidence, as far as they have been needed

    def snapshot(self, moment: str) -> Snapshot | None:
        with suppress(DamagedCacheError, OSError):  # another process may be replacing it
            return Snapshot.open(self._at(moment) / "snapshot")
        return None

    def record(self, moment: str, info: Info) -> Record:
        """Valid while the cache is locked."""
        return Record.in_folder(self._at(moment), info)

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", is_singleton=True):
                yield
        except OSError as error:
            raise StoreError(f"{self.folder} cannot be written ({error.strerror}); set ENTAIL_CACHE.") from error

    def empty_draft(self) -> Path:
        self._remove(_DRAFT)
        (self.folder / _DRAFT).mkdir()
        return self.folder / _DRAFT

    def index(self, record: Record) -> None:
        earlier = same_passages(record, self.folder.glob(f"{_CURRENT}*"))
        write_snapshot(record, record.terms.parent / "snapshot", standalone=False, same_passages=earlier)

    def publish(self, record: Record, moment: str) -> Snapshot:
        """Make an indexed record of this cache the copy for that moment, in place of any other."""
        self._remove(_CURRENT)
        record.terms.parent.rename(self._at(moment))
        return Snapshot.open(self._at(moment) / "snapshot")

    def keep_unfinished(self, record: Record, load: str, earlier_load: str | None) -> Record:
        """Copy a record that is about to be loaded, so that an interrupted load can be finished."""
        folder = self.folder / f"{_UNFINISHED}{load}"
        copy = copy_record(record, self.empty_draft())
        copy.terms.with_name(_WITHDRAWN).write_text(json.dumps(record.withdrawn), encoding="utf-8")
        self._remove(_UNFINISHED, but=f"{_UNFINISHED}{earlier_load}")
        copy.terms.parent.rename(folder)
        return replace(Record.in_folder(folder, record.info), evidence=record.evidence, withdrawn=record.withdrawn)

    def unfinished(self, load: str, info: Info) -> Record | None:
        folder = self.folder / f"{_UNFINISHED}{load}"
        if not folder.is_dir():
            return None
        withdrawn = json.loads((folder / _WITHDRAWN).read_bytes())
        return replace(Record.in_folder(folder, info), withdrawn=tuple(map(tuple, withdrawn)))

    def keep_files(self, names: Collection[str]) -> None:
        for file in self.files.glob("*"):
            if file.name not in names:
                file.unlink()

    def drop_unfinished(self) -> None:
        self._remove(_UNFINISHED)

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _at(self, moment: str) -> Path:
        return self.folder / f"{_CURRENT}{moment}"

    def _remove(self, prefix: str, but: str | None = None) -> None:
        for folder in self.folder.glob(f"{prefix}*"):
            if folder.name != but:
                shutil.rmtree(folder, ignore_errors=True)


def copy_record(record: Record, folder: Path) -> Record:
    folder.mkdir(parents=True, exist_ok=True)
    if record.passages:
        copy_parquet(record.passages, folder / PASSAGES_FILE, PASSAGES)
    copy = Record.in_folder(folder, record.info)
    copy_parquet(record.terms, copy.terms, TERMS)
    copy_parquet(record.rules, copy.rules, RULES)
    return copy
