"""Tables whose rows a library has read already: the sheets of a workbook, or the entries of a document."""

import datetime
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.extras import library_for
from entailgraph.loaders.tables.base import HEADER_ROWS, Table, gather

Sheet = Sequence[list[str]]


class ListedTable(Table):
    """Of several sheets, every one that has the wanted columns is read."""

    unit = "row"

    def __init__(self, path: Path, sheets: Sequence[Sheet], columns: Mapping[str, str] | None = None) -> None:
        super().__init__(path, columns)
        self._sheets = sheets

    def headers(self) -> list[list[str]]:
        return [row for sheet in self._sheets for row in sheet[:HEADER_ROWS] if any(row)]

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        self.bytes_read = self.path.stat().st_size
        present = [name for name, at in positions.items() if at is not None][:2]
        for sheet in self._sheets:
            for number, row in enumerate(sheet[:HEADER_ROWS], 1):
                if all(self._positions(row, name) for name in present):
                    places = [next(iter(self._positions(row, name)), None) for name in positions]
                    rows = (
                        (line, [None if at is None else cells[at] for at in places])
                        for line, cells in enumerate(sheet[number:], number + 1)
                        if cells != row
                    )
                    yield from gather(rows, positions)
                    break


def workbook(path: Path, columns: Mapping[str, str] | None) -> ListedTable:
    calamine, content = library_for(path, "python_calamine"), files.packed_document(path)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown]
    except calamine.CalamineError as error:
        raise InputError(f"{path} cannot be read as a workbook ({error}); if it is an archive, unpack it.") from None
    return ListedTable(path, [[list(map(_text, row)) for row in sheet] for sheet in sheets], columns)


def _text(cell: Any) -> str:
    """As the spreadsheet shows it: the year 1984 is not 1984.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return (
        cell.isoformat()
        if isinstance(cell, datetime.date)
        else str(cell).lower()
        if isinstance(cell, bool)
        else str(cell)
    )
