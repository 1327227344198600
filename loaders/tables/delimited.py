"""CSV and TSV, as programs, spreadsheets and people write them."""

import csv
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import pyarrow as pa

from entailgraph.graph.table_files import FORMULA
from entailgraph.loaders import files, limits
from entailgraph.loaders.tables.base import FENCE, HEADER_ROWS, Row, Table, gather
from entailgraph.loaders.tables.text import Lines

# Most TSV has no quoting, so that "Heroes" keeps its marks. A spreadsheet quotes only cells that look like this.
_QUOTED_IN_TSV = re.compile(r'(?:^|\t)"[^"\t]*(?:""|[,;]|\n)')
_TAB_IN_QUOTES = re.compile(r'(?:^|\t)"[^"\t]*\t[^"]*"(?:\t|$)')
# The apostrophe that keeps a spreadsheet from running a cell as a formula, as our own exports have it.
_FORMULA_GUARD = re.compile(f"^'(?={FORMULA.pattern})")


class _Header(NamedTuple):
    cells: list[str]
    line: int
    delimiter: str
    quoted: bool


class DelimitedTable(Table):
    def headers(self) -> list[list[str]]:
        return [header.cells for header in self._headers]

    def has_several_columns(self) -> bool:
        """Whether one separator splits each of the first lines."""
        splitting = {header.delimiter for header in self._headers}
        return bool(splitting - {header.delimiter for header in self._headers if len(header.cells) == 1})

    @cached_property
    def _headers(self) -> list[_Header]:
        """Each of the first lines, split in each way: a title or a comment may stand above the header."""
        delimiters = ",;\t|" if files.extension(self.path) == ".csv" else "\t,;|"
        return [
            _Header(next(csv.reader([line[:50_000]], delimiter=mark, skipinitialspace=True)), number, mark, '"' in line)
            for number, line in enumerate(islice(Lines(self.path), HEADER_ROWS), 1)
            for mark in delimiters
            if line.strip()
        ]

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        chosen = next(candidate for candidate in self._headers if candidate.cells is header)
        return gather(self._rows(chosen, list(positions.values())), positions)

    def _rows(self, header: _Header, positions: list[int | None]) -> Iterator[Row]:
        width, value = len(header.cells), _verbatim if self.is_verbatim else _value
        for line, cells in self._records(header):
            if any(cell.strip() for cell in cells[width:]):
                raise self.fault(
                    line,
                    f"it has {len(cells)} cells and the header {width}; "
                    f"put quotes around a cell that contains {header.delimiter!r}",
                )
            cells += [""] * (width - len(cells))
            values = [None if position is None else value(cells[position]) for position in positions]
            # The header comes again where files were joined.
            if [cells[0], cells[width - 1].rstrip()] != [header.cells[0], header.cells[-1]]:
                yield line, values

    def _records(self, header: _Header) -> Iterator[tuple[int, list[str]]]:
        csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
        lines = Lines(self.path)
        remaining = islice(lines, header.line, None)
        always_quotes = header.delimiter != "\t" or header.quoted
        for line in remaining:
            number, self.bytes_read = lines.number, lines.bytes_read
            if line.rstrip() == FENCE:
                continue
            cells = line.removesuffix("\n").split(header.delimiter)
            has_quoted_tab = len(cells) > len(header.cells) and _TAB_IN_QUOTES.search(line)
            if '"' in line and (always_quotes or has_quoted_tab or _QUOTED_IN_TSV.search(line)):
                record = chain([line], remaining)
                try:
                    cells = next(csv.reader(record, delimiter=header.delimiter, skipinitialspace=True, strict=True))
                except csv.Error:
                    # Text after a closing quote shows that the marks are part of it: "Weird Al" Yankovic.
                    if lines.number > number or line.count('"') % 2:
                        raise self.fault(number, "a quotation mark opens a cell and none closes it") from None
                    cells = [_unquoted(cell.strip()) for cell in cells]
            yield number, cells


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?>(?:[^"]++|"")*)"', cell) else cell


def _value(cell: str) -> str:
    return _verbatim(cell.strip())


def _verbatim(cell: str) -> str:
    return _FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell
