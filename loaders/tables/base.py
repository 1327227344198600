"""What the formats of tables share: finding columns by name, and gathering rows into batches."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from entailgraph.graph.errors import InputError

LIST_SEPARATOR = "|"
FENCE = "```"  # around a table that was pasted from Markdown
REMARKS = ("#", "//", FENCE)  # how lines begin that people put around JSON

HEADER_ROWS = 50  # how far down a header is looked for

_BATCH_ROWS = 20_000
_BATCH_CHARACTERS = 1 << 24

Row = tuple[int, list[str | None]]  # a line number, and a cell for each column asked for


def fold(header: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", header).casefold()


class Table(ABC):
    unit = "line"
    is_verbatim = False  # set it to keep the space in cells, and the empty rows

    def __init__(self, path: Path, columns: Mapping[str, str] | None) -> None:
        self.path = path
        self.bytes_read = 0  # of the file as it lies on disk
        self.usual_headers: Mapping[str, Sequence[str]] = {}  # that stand for a name which the table lacks
        self._columns = columns or {}

    @abstractmethod
    def headers(self) -> list[list[str]]:
        """Whatever could be the header, the likeliest first."""

    @abstractmethod
    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        """The cells at those positions of one of the headers."""

    def has(self, *names: str) -> bool:
        return self._header_with(names) is not None

    def has_header(self, header: str) -> bool:
        """Whether the file itself spells a column so."""
        return any(fold(cell) == fold(header) for row in self.headers() for cell in row)

    def read(self, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[pa.RecordBatch]:
        header = self._header_with(required)
        if header is None:
            raise self.lacks(" and ".join(self._columns.get(name, name) for name in required))
        positions: dict[str, int | None] = {}
        for name in (*required, *optional):
            found = self._positions(header, name)
            if len(found) > 1:
                raise InputError(f'{self.path} has {len(found)} columns named "{header[found[0]]}"; keep one.')
            positions[name] = found[0] if found else None
        batches = self._batches(header, positions)
        return batches if self.is_verbatim else map(_cleaned, batches)

    def lacks(self, wanted: str) -> InputError:
        headers = self.headers()
        if not headers:
            return InputError(f"{self.path} is empty.")
        found = ", ".join(f'"{name[:30]}"' for name in max(headers, key=len)[:10])
        return InputError(f"{self.path} needs a header with {wanted}, but has {found}.")

    def fault(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.path}, {self.unit} {line}: {cause}.")

    def _header_with(self, names: Sequence[str]) -> list[str] | None:
        return next((row for row in self.headers() if all(self._positions(row, name) for name in names)), None)

    def _positions(self, header: Sequence[str], name: str) -> list[int]:
        # One mapping serves all the files of a build, so a file without the mapped header keeps its own.
        for wanted in map(fold, (self._columns.get(name, name), name, *self.usual_headers.get(name, ()))):
            if found := [position for position, cell in enumerate(header) if fold(cell) == wanted]:
                return found
        return []


def _cleaned(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Without what pasting and padding leave in a cell unseen, and without empty rows."""
    *columns, lines = batch.columns
    cleaned = []
    for column in columns:
        text = pc.utf8_trim_whitespace(pc.replace_substring(pc.replace_substring(column, "\u00a0", " "), "\0", ""))
        cleaned.append(pc.if_else(pc.binary_length(text).cast(pa.bool_()), text, pa.nulls(len(text), pa.string())))
    return pa.record_batch([*cleaned, lines], batch.schema.names).filter(reduce(pc.or_, map(pc.is_valid, cleaned)))


def strings(cells: Sequence[str | None]) -> pa.Array:
    """Like `pa.array`, which would import pandas: that takes longer than a small command does."""
    encoded = [cell.encode() if cell else b"" for cell in cells]
    lengths = np.fromiter(map(len, encoded), np.int32, len(encoded))
    buffers = np.packbits(lengths > 0, bitorder="little"), np.r_[0, lengths].cumsum(dtype=np.int32), b"".join(encoded)
    return pa.Array.from_buffers(pa.string(), len(encoded), list(map(pa.py_buffer, buffers)))


def _integers(values: Sequence[int]) -> pa.Array:
    return pa.Array.from_buffers(pa.int64(), len(values), [None, pa.py_buffer(np.array(values, np.int64))])


def gather(rows: Iterable[Row], names: Iterable[str]) -> Iterator[pa.RecordBatch]:
    schema = pa.schema({**dict.fromkeys(names, pa.string()), "line": pa.int64()})
    remaining = iter(rows)
    while True:
        lines, table, characters = [], [], 0
        for line, cells in remaining:
            lines.append(line)
            table.append(cells)
            characters += sum(map(len, filter(None, cells)))
            if len(lines) == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
                break
        if not lines:
            return
        yield pa.record_batch([*map(strings, zip(*table, strict=True)), _integers(lines)], schema=schema)
