"""The one reader of users' tables: JSON Lines, CSV, TSV, Parquet, Arrow and workbooks."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from entailgraph.loaders import files
from entailgraph.loaders.tables.base import LIST_SEPARATOR, Table
from entailgraph.loaders.tables.delimited import DelimitedTable
from entailgraph.loaders.tables.extracted import DOC_START, ExtractedTable
from entailgraph.loaders.tables.json_lines import JsonTable, is_json
from entailgraph.loaders.tables.listed import workbook
from entailgraph.loaders.tables.parquet import ArrowTable, ParquetTable
from entailgraph.loaders.tables.text import opening

__all__ = ["LIST_SEPARATOR", "TABLE_FILES", "Table", "open_table", "read_table"]

TABLE_FILES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".arrow", ".xlsx", ".xlsm", ".xls", ".ods")

_ARROW = (b"ARRO", b"\xff\xff\xff\xff")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_table(path: Path, columns: Mapping[str, str] | None = None) -> Table:
    """Recognise the format from the content. `columns` gives the file's own header for any of our names."""
    magic = files.head(path, 4)
    if magic == b"PAR1":
        return ParquetTable(path, columns)
    if magic in _WORKBOOKS:
        return workbook(path, columns)
    if magic in _ARROW:
        return ArrowTable(path, columns)
    if DOC_START.match(start := opening(path)):
        return ExtractedTable(path, columns)
    return JsonTable(path, columns) if is_json(start) else DelimitedTable(path, columns)


def read_table(
    path: str | Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    columns: Mapping[str, str] | None = None,
) -> Iterator[pa.RecordBatch]:
    """Batches with a string column for every name asked for, and `line`, the row's place in the file.

    A required column must exist, but its cells may be empty. An empty cell is null, and so is all of an optional
    column that the file lacks. Cells lose the space around them, a no-break space becomes a plain one, and they are
    otherwise exact. Empty rows are left out.
    """
    return open_table(files.locate(path), columns).read(required, optional)
