"""What a graph takes over from an earlier one: its snapshot, the index of its words, or the terms of format 1."""

import filecmp
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.record import PASSAGES_FILE, Record
from entailgraph.graph.search.snapshot import DamagedCacheError, Snapshot


def took_snapshot(original: Record, copy: Record) -> bool:
    """Give a record's copy the snapshot that lies beside the original. Opening it checks that the files match."""
    theirs, ours = (record.terms.with_name("snapshot") for record in (original, copy))
    if {file.parent for file in (original.rules, original.passages) if file} != {theirs.parent}:
        return False
    with suppress(OSError, DamagedCacheError):
        for file in filter(Path.is_file, theirs.rglob("*")):
            (target := ours / file.relative_to(theirs)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        if Snapshot.open(ours).qualifiers == copy.info.qualifiers:
            return True
    shutil.rmtree(ours, ignore_errors=True)
    return False


def same_passages(record: Record, folders: Iterable[Path]) -> Path | None:
    """The snapshot in one of these folders, if it was made from the very passages that the record has."""
    for folder in folders:
        with suppress(OSError):
            if record.passages and filecmp.cmp(record.passages, folder / PASSAGES_FILE, shallow=False):
                return folder / "snapshot"
    return None


def with_present_keys(terms: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Format 1 knew fewer plurals, so look-up would miss some of its keys."""
    for batch in terms:
        keys = pa.array(map(names.key, batch["name"].to_pylist()), pa.string())
        yield batch.set_column(batch.schema.get_field_index("key"), "key", keys)
