"""JSON Lines, and the JSON array of objects that people save in its place."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from entailgraph.graph.errors import InputError
from entailgraph.loaders import limits
from entailgraph.loaders.tables.base import LIST_SEPARATOR, REMARKS, Row, Table, fold, gather
from entailgraph.loaders.tables.text import Lines

_SAMPLE_ROWS = 1_000
# Numbers stay as they were typed: the term 1.10 is not 1.1.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_STRING = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"?')
_folded = lru_cache(maxsize=1024)(fold)


def is_json(opening: str) -> bool:
    lines = (line for line in opening.splitlines() if not line.startswith(REMARKS))
    return "".join(lines).lstrip("[ \t").startswith("{")


def json_values(path: Path) -> list[Any]:
    """The values of a small file, read as leniently as the rows of a table."""
    text = "".join("\n" if line.startswith(REMARKS) else line for line in Lines(path))
    values, end = [], 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, gap.end())
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{path}, line {getattr(error, 'lineno', 1)}: {_cause(error)}.") from None
        values.append(value)
    return values


def _cause(error: json.JSONDecodeError | RecursionError) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return f"it is not valid JSON ({error.msg.removesuffix(' at')})"


def _opened(line: str) -> int:
    """How many more objects the line opens than it closes."""
    syntax = _STRING.sub("", line)
    return syntax.count("{") - syntax.count("}")


class JsonTable(Table):
    def headers(self) -> list[list[str]]:
        return [self._keys] if self._keys else []

    @cached_property
    def _keys(self) -> list[str]:
        return list({_folded(key): key for _, row in islice(self._objects(), _SAMPLE_ROWS) for key in row}.values())

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        # An optional key may first appear far down the file.
        keys = [fold(self._columns.get(name, name) if at is None else header[at]) for name, at in positions.items()]
        return gather(self._rows(keys), positions)

    def _rows(self, keys: list[str]) -> Iterator[Row]:
        for line, row in self._objects():
            folded = {_folded(key): value for key, value in row.items()}
            yield line, [self._cell(line, folded.get(key)) for key in keys]

    def _cell(self, line: int, value: Any) -> str | None:
        if isinstance(value, str):
            # An escape may spell half of a surrogate pair, which is no character.
            return value if value.isascii() else value.encode(errors="replace").decode()
        if isinstance(value, list):
            return LIST_SEPARATOR.join(filter(None, (self._cell(line, item) for item in value))) or None
        if isinstance(value, dict):
            raise self.fault(line, "an object stands where text is expected")
        return None if value is None else json.dumps(value)

    def _objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        lines = Lines(self.path)
        pending: list[str] = []  # the lines of an indented object
        size = depth = 0
        for line in lines:
            self.bytes_read = lines.bytes_read
            if line.startswith(REMARKS):
                continue
            pending.append(line)
            size += len(line)
            first = lines.number - len(pending) + 1
            if size > limits.RECORD_BYTES:
                raise self.fault(first, f"the row is longer than the limit of {limits.RECORD_BYTES >> 20} MB")
            if len(pending) > 1 and (depth := depth + _opened(line)) > 0:
                continue
            if (rows := self._decode("".join(pending), first)) is None:
                depth = sum(map(_opened, pending))
            else:
                yield from ((first, row) for row in rows)
                pending, size = [], 0
        if pending:
            raise self.fault(lines.number - len(pending) + 1, "the JSON is cut off")

    def _decode(self, text: str, line: int) -> list[dict[str, Any]] | None:
        """The objects in the text, or None if the last one goes on in the next line."""
        rows, end = [], 0
        while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
            try:
                row, end = _DECODER.raw_decode(text, gap.end())
            except (json.JSONDecodeError, RecursionError) as error:
                if getattr(error, "pos", None) == len(text):
                    return None
                raise self.fault(line, _cause(error)) from None
            if not isinstance(row, dict):
                raise self.fault(line, "it is not a JSON object")
            rows.append(row)
        return rows
