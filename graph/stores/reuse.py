"""What a graph takes over from an earlier one: the index of its words, or the terms of format 1."""

import filecmp
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.record import PASSAGES_FILE, Record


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
