"""The Parquet files of a store. Columns are read by name, so one that a file lacks is null."""

from __future__ import annotations

import hashlib
import os
import shutil
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from entailgraph.graph.errors import StoreError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

ROW_GROUP = 1 << 12  # small, since `why` reads a whole group for one sentence
_BATCH = 1 << 14
_SQL_TYPES = {
    pa.string(): "VARCHAR",
    pa.bool_(): "BOOLEAN",
    pa.int64(): "BIGINT",
    pa.float64(): "DOUBLE",
    pa.list_(pa.string()): "VARCHAR[]",
}
_FEW_VALUES = "relation weight methods.list.element certainty source grounds kind part label hops root".split()
_SORTED_BY = ["name", "lhs", "term"]
_WRITTEN_HERE = {b"entailgraph.checksums": b"pages"}


def batches_of(path: Path) -> Iterator[pa.RecordBatch]:
    """Reading checks each page against its checksum."""
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path, page_checksum_verification=True, pre_buffer=False) as file:
            yield from file.iter_batches(_BATCH)
    except (OSError, pa.ArrowException) as error:
        raise damaged(path) from error


def damaged(path: Path | str) -> StoreError:
    return StoreError(f"{path} is missing or damaged; restore it, or build again with --replace.")


def write_parquet(batches: Iterable[pa.RecordBatch], path: Path, schema: pa.Schema) -> None:
    import pyarrow.parquet as pq

    marked = schema.with_metadata(_WRITTEN_HERE)
    options = {"use_dictionary": _FEW_VALUES, "write_statistics": _SORTED_BY, "write_page_checksum": True}
    with pq.ParquetWriter(path, marked, compression="zstd", **options) as writer:
        for batch in batches:
            present = batch.schema.names
            columns = [batch[each.name] if each.name in present else pa.nulls(len(batch), each.type) for each in schema]
            writer.write_batch(pa.record_batch(columns, schema.names).cast(schema), ROW_GROUP)


def write_query(rows: DuckDBPyRelation, path: Path, schema: pa.Schema) -> Path:
    write_parquet(rows.to_arrow_reader(_BATCH), path, schema)
    return path


def spliced(path: Path, column: str, replaced: pa.Array, rows: pa.Table) -> Iterator[pa.RecordBatch]:
    """A file's rows, with new ones in place of those that have one of these values. Both are sorted by that column."""
    import pyarrow.compute as pc

    values, done = rows[column].to_pylist(), 0
    for batch in batches_of(path):
        end = bisect_right(values, batch[column][-1].as_py(), done)
        is_replaced = pc.is_in(batch[column], replaced)
        kept = batch.filter(pc.invert(is_replaced)) if is_replaced.true_count else batch
        if end > done:
            present = kept[column].to_pylist()
            places = [bisect_right(present, value) for value in values[done:end]]
            order = np.insert(np.arange(len(kept)), places, len(kept) + np.arange(end - done))
            kept = pa.concat_batches([kept, *rows[done:end].cast(kept.schema).to_batches()]).take(order)
        done = end
        yield kept
    yield from rows[done:].to_batches()


def copy_parquet(source: Path, target: Path, schema: pa.Schema) -> None:
    """A file that `write_parquet` made with this schema is copied as it is. Any other is written anew."""
    import pyarrow.parquet as pq

    try:
        found = pq.read_schema(source)
    except (OSError, pa.ArrowException) as error:
        raise damaged(source) from error
    if found.names == schema.names and _WRITTEN_HERE.items() <= (found.metadata or {}).items():
        shutil.copyfile(source, target)
    else:
        write_parquet(batches_of(source), target, schema)


def rows_of(database: DuckDBPyConnection, files: Sequence[Path], schema: pa.Schema) -> DuckDBPyRelation:
    """The rows of some files, or of none, with just the columns of the schema."""
    paths = [str(file) for file in files]
    rows = database.read_parquet(paths, union_by_name=True) if paths else database.sql("SELECT 0 LIMIT 0")
    values = {name: f'"{name}"' if name in rows.columns else "NULL" for name in schema.names}
    return rows.select(", ".join(f'{values[each.name]}::{_SQL_TYPES[each.type]} AS "{each.name}"' for each in schema))


def count_rows(path: Path) -> int:
    import pyarrow.parquet as pq

    return int(pq.read_metadata(path).num_rows)


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def flush(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())
