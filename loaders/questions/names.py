"""A user's names, each with its context, from a file or from Python."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.graph.listed_names import NameInContext
from entailgraph.loaders import files
from entailgraph.loaders.tables import Table, open_table
from entailgraph.loaders.tables.base import REMARKS, fold
from entailgraph.loaders.tables.delimited import DelimitedTable
from entailgraph.loaders.tables.text import Lines

_NAME_COLUMNS = ("text", "term", "name", "title")
_CONTEXT = "context"
_FILE_NAME = re.compile(r"(?i)^(?:-$|[.~]*/|\w+://)|\.(?:txt|[ct]sv|jsonl?|parquet|xlsx?|gz|bz2|xz|zst)$")
_SHEETS = (".csv", ".tsv")
_TITLE_LINES = 2  # that may stand above the header of a spreadsheet with one column


def names_given(source: Any, columns: Mapping[str, str] | None = None) -> Sequence[str | None]:
    """Those of a file, a data frame or a list, with None for a missing value. A string that is no file is one name."""
    if unknown := sorted(set(columns or ()) - {*_NAME_COLUMNS, _CONTEXT}):
        raise InputError(f'--columns gives the headers of text and context, not of "{unknown[0]}".')
    if isinstance(source, str) and not _FILE_NAME.search(source) and not os.access(source, os.F_OK):
        return [source]
    if isinstance(source, str | os.PathLike):
        return read_names(source, columns)
    if not hasattr(source, "columns"):
        return texts_of(source)
    headers = {fold(str(header)): header for header in source.columns}
    _check(columns, lambda header: fold(header) in headers, "The data frame")
    own = {ours: headers.get(fold((columns or {}).get(ours, ours))) for ours in (*_NAME_COLUMNS, _CONTEXT)}
    if not (found := [own[ours] for ours in _wanted(columns) if own[ours] is not None]):
        raise InputError('The data frame has no column "text" or "name"; give columns={"text": ...}.')
    texts = texts_of(source[found[0]])
    return texts if own[_CONTEXT] is None else with_contexts(texts, source[own[_CONTEXT]])


def texts_of(values: Iterable[Any]) -> list[str | None]:
    """With None for what pandas takes as missing."""
    listed = list(values)
    if odd := [value for value in listed if not isinstance(value, str | None)]:
        import pandas as pd

        if wrong := [value for value in odd if pd.isna(value) is not True]:
            raise InputError(f"A name is a string, not {wrong[0]!r:.60}.")
    return [value if isinstance(value, str) else None for value in listed]


def with_contexts(texts: Sequence[str | None], contexts: Iterable[Any]) -> list[str | None]:
    if len(listed := texts_of(contexts)) != len(texts):
        raise InputError(f"There are {len(texts):,} names and {len(listed):,} contexts; give one, or one for each.")
    return [text and NameInContext.of(text, context or "") for text, context in zip(texts, listed, strict=True)]


def read_names(path: str | os.PathLike[str], columns: Mapping[str, str] | None = None) -> list[str]:
    """A table's column of names, or else the lines of the file."""
    table = open_table(files.locate(os.fspath(path)), columns)
    _check(columns, table.has, str(path))
    if not (
        column := next(filter(table.has, _wanted(columns)), None) if columns else header_among(table, _NAME_COLUMNS)
    ):
        if files.extension(table.path) in _SHEETS and isinstance(table, DelimitedTable) and table.has_several_columns():
            raise InputError(f'{path} has several columns, and none is "text" or "name"; give --columns text=HEADER.')
        return [name for line in Lines(table.path) if (name := line.strip())]
    read = [row for batch in table.read([column], [_CONTEXT]) for row in batch.to_pylist()]
    return [NameInContext.of(row[column] or "", row[_CONTEXT]) if row[_CONTEXT] else row[column] or "" for row in read]


def header_among(table: Table, columns: Iterable[str]) -> str | None:
    """The first of these columns that a table has. Further down a plain list, such a word is an entry and no header."""
    rows = [row for row in table.headers() if not row[0].startswith(REMARKS)]
    is_sheet = files.extension(table.path) in _SHEETS
    top = list(dict.fromkeys(row[0] for row in rows if len(row) == 1))[: 1 + _TITLE_LINES * is_sheet]
    headers = [row for row in rows if len(row) > 1 or row[0] in top or not isinstance(table, DelimitedTable)]
    cells = {fold(cell) for row in headers for cell in row}
    return next((column for column in columns if column in cells), None)


def _wanted(columns: Mapping[str, str] | None) -> Sequence[str]:
    return [ours for ours in _NAME_COLUMNS if ours in (columns or ())] or _NAME_COLUMNS


def _check(columns: Mapping[str, str] | None, has: Callable[[str], bool], where: str) -> None:
    if missing := [header for header in (columns or {}).values() if not has(header)]:
        raise InputError(f'{where} has no column "{missing[0]}".')
