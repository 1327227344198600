"""A source is read in shards. Each becomes a Parquet file for each table of evidence, wherever it is worked on."""

import hashlib
import json
import shutil
import uuid
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from threadpoolctl import threadpool_limits

from entailgraph.graph import names
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.evidence import evidence_tables, name_of
from entailgraph.graph.garbage import rare_collections
from entailgraph.loaders.entry import Entry

BATCH_ENTRIES = 2_000
_BATCH_LINKS = 200_000
_BATCH_OBJECTS = 2_000_000  # none is in a cycle; searching them for garbage took an eighth of the time
_FEW_VALUES = ["method", "relation", "path", "wording", "feature", "part", "label", "kind", "source"]

# Given the name of the source, yields evidence and counts what it skips. It is pickled on its way to a worker.
Work = Callable[[str, Counter[str]], Iterable[pa.Table]]


class Shard(NamedTuple):
    work: Work
    end: int  # how many of the source's bytes are done once this shard is


class Reader(ABC):
    """A source whose kind is known. How it is cut depends on the source alone, never on the number of workers."""

    kind: str
    parses = True  # its shards are worth a worker, and need the parser
    remark: str | None = None  # what the user should know about it
    pages: str | None = None  # as in Source
    left_out: Sequence[Path] = ()  # the files of its folder that are of another kind
    faults: Sequence[InputError] = ()  # of the files that turned out unreadable, once all shards are given

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.size = sum(path.stat().st_size for path in paths)

    @abstractmethod
    def shards(self) -> Iterator[Shard]: ...


def extraction(read: Callable[[Counter[str]], Iterable[Entry]]) -> Work:
    """The work of running the methods on the entries that `read` gives."""
    return partial(_extract, read)


def _extract(read: Callable[[Counter[str]], Iterable[Entry]], source: str, skipped: Counter[str]) -> Iterator[pa.Table]:
    from entailgraph.loaders import methods  # a process that only hands out the work does without

    for batch in _batches(read(skipped)):
        with threadpool_limits(1):
            rows, unused = methods.extract(batch)
        skipped.update(unused)
        yield from evidence_tables(rows, source)


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, links = [], 0
    for entry in entries:
        batch.append(entry)
        links += len(entry.links)
        if len(batch) == BATCH_ENTRIES or links > _BATCH_LINKS:
            yield batch
            batch, links = [], 0
    if batch:
        yield batch


def write_shard(work: Work, source: str, receipt: Path) -> None:
    """Do the work. The receipt names the shard's files, and appears last, so a later build can trust it."""
    skipped: Counter[str] = Counter()
    attempt = uuid.uuid4().hex
    unfinished: dict[str, Path] = {}
    writers: dict[str, pq.ParquetWriter] = {}
    try:
        with rare_collections(_BATCH_OBJECTS), ExitStack() as files:
            for table in work(source, skipped):
                if (name := f"{receipt.stem}.{name_of(table)}.parquet") not in writers:
                    unfinished[name] = receipt.with_name(f"{name}.{attempt}.part")
                    file = files.enter_context(unfinished[name].open("wb"))
                    writers[name] = files.enter_context(_writer(file, table.schema))
                writers[name].write_table(table)
        for name, part in unfinished.items():
            part.rename(receipt.with_name(name))
        receipt.write_text(json.dumps({"files": sorted(writers), "skipped": skipped}))
    except OSError as error:
        raise StoreError(f"Evidence cannot be written to {receipt.parent}: {error.strerror or error}.") from None
    finally:
        for part in unfinished.values():
            part.unlink(missing_ok=True)


def _writer(file: BinaryIO, schema: pa.Schema) -> pq.ParquetWriter:
    return pq.ParquetWriter(file, schema, compression="zstd", write_statistics=False, use_dictionary=_FEW_VALUES)


def fetch_shard(written: Path, folder: Path) -> None:
    """Bring home a shard that a worker wrote elsewhere. One that arrives in part counts as damaged."""
    try:
        for name in (*json.loads(written.read_text())["files"], written.name):
            with written.with_name(name).open("rb") as there, (folder / name).open("wb") as here:
                shutil.copyfileobj(there, here)
            written.with_name(name).unlink()
    except OSError as error:
        raise StoreError(f"Evidence cannot be copied from {written.parent}: {error.strerror or error}.") from None


@cache
def code_digest() -> str:
    """Changes with the code that makes evidence, so that shards of two versions are never mixed."""
    folders = (Path(__file__).parent, Path(names.__file__).parent)
    code = (path for folder in folders for path in sorted(folder.rglob("*")) if path.suffix in (".py", ".txt"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in code)).hexdigest()


class Finished(NamedTuple):
    files: list[Path]
    skipped: dict[str, int]  # by reason


def finished(receipt: Path) -> Finished | None:
    """What a shard gave, or None if it is missing or damaged."""
    try:
        written = json.loads(receipt.read_text())
        files = [receipt.with_name(name) for name in written["files"]]
        for file in files:
            pq.read_metadata(file)
    except (OSError, ValueError, pa.ArrowException):
        return None
    return Finished(files, written["skipped"])
