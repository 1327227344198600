"""What every question returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import count, pairwise, repeat
from operator import iadd
from sys import getrefcount
from typing import TYPE_CHECKING, Any, ClassVar, Self, overload

import numpy as np
import pyarrow as pa

from entailgraph.graph.errors import InputError
from entailgraph.graph.search.array_files import Array

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

MakeColumn = Callable[[str, slice], list[Any]]  # gives one field of some rows
_SHOWN = 10
_LONG = 500
_SHORTEST_RUNS = 10  # on average, below which making every number is quicker
_MOST_READ = ("term", "confidence")
ALL_ROWS = slice(None)


def numbers_in_runs(numbers: Array) -> list[float]:
    """A long list has few distinct confidences, and makes each only once."""
    if len(numbers) < _LONG:
        return numbers.tolist()
    firsts = np.flatnonzero(np.append(True, numbers[1:] != numbers[:-1]))
    runs = map(repeat, numbers[firsts].tolist(), np.diff(firsts, append=len(numbers)).tolist())
    return numbers.tolist() if len(firsts) * _SHORTEST_RUNS > len(numbers) else reduce(iadd, runs, [])


class _Columns(dict[str, list[Any]]):
    """Makes each column when it is first read: few callers want the path of each of 100,000 members."""

    __slots__ = ("make",)
    make: MakeColumn

    def __missing__(self, field: str) -> list[Any]:
        self[field] = column = self.make(field, ALL_ROWS)
        return column


class Row:
    """One row of a result. Its fields are attributes, and items by name or by position."""

    __slots__ = ("_columns", "_place")
    _fields: ClassVar[tuple[str, ...]] = ()

    _columns: _Columns
    _place: int

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...

    def __getitem__(self, field: str | int) -> Any:
        if isinstance(field, str) and field not in self._fields:
            raise KeyError(field)
        return self._columns[field if isinstance(field, str) else self._fields[field]][self._place]

    def __len__(self) -> int:
        return len(self._fields)

    def __iter__(self) -> Iterator[Any]:
        return (self._columns[field][self._place] for field in self._fields)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Row | tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"Row({', '.join(f'{field}={value!r}' for field, value in self._asdict().items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Result.__getitem__, (Result.of(self._fields, [tuple(self)]), 0)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))


@lru_cache(maxsize=256)
def _row_type(fields: tuple[str, ...], held: tuple[str, ...] = ()) -> type[Row]:
    """A row holds the values of some fields itself, and looks the others up."""

    def attribute(field: str) -> property:
        return property(lambda row: row._columns[field][row._place])

    attributes = {field: attribute(field) for field in fields if not field.startswith("_") and field not in held}
    return type("Row", (Row,), {"__slots__": held, "_fields": fields, **attributes})


def _rows_of_terms(fields: tuple[str, ...], columns: _Columns) -> Iterator[Row]:
    """They hold the two fields that are read most.

    Making rows takes longer than the search. So one that nobody holds any more is filled anew, as `zip` does with its
    tuples. Two take turns, since a loop still holds the last row when it asks for the next.
    """
    kind: Any = _row_type(fields, _MOST_READ)
    row, last = kind(), kind()
    row._columns = last._columns = columns
    unshared = getrefcount(row)
    for row._place, row.term, row.confidence in zip(count(), *map(columns.__getitem__, _MOST_READ), strict=False):
        yield row
        row, last = last, row
        if getrefcount(row) > unshared:
            row = kind()
            row._columns = columns


class Result(Sequence[Row]):
    """A sequence of rows, possibly empty, that all have the same `fields`."""

    __slots__ = ("_columns", "_length", "_notes", "fields")

    def __init__(
        self,
        fields: tuple[str, ...],
        length: int,
        make_column: MakeColumn,
        make_notes: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self.fields = fields
        self._length = length
        self._columns = _Columns()
        self._columns.make = make_column
        self._notes = make_notes

    @classmethod
    def of(
        cls, fields: Sequence[str], rows: Sequence[Sequence[Any] | Mapping[str, Any]], notes: Iterable[str] = ()
    ) -> Self:
        """A result of rows that are already there, as tuples or as mappings."""

        def column(field: str, part: slice) -> list[Any]:
            place = fields.index(field)
            return [row.get(field) if isinstance(row, Mapping) else row[place] for row in rows[part]]

        return cls(tuple(fields), len(rows), column, list(notes).copy)

    @property
    def notes(self) -> list[str]:
        """What the command line says beside the rows: which term it chose, other senses, what it left out."""
        return list(self._notes())

    def column(self, field: str) -> list[Any]:
        """One field of all rows. It is the quickest way to read a long result."""
        if field not in self.fields:
            raise InputError(f'This result has no field "{field}", only {", ".join(self.fields)}.')
        return self._columns.make(field, ALL_ROWS)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        if self._length and self.fields[: len(_MOST_READ)] == _MOST_READ:
            return _rows_of_terms(self.fields, self._columns)
        return map(self._row, repeat(_row_type(self.fields)), range(self._length))

    def _row(self, kind: type[Row], place: int) -> Row:
        row = kind()
        row._columns, row._place = self._columns, place
        return row

    @overload
    def __getitem__(self, place: int) -> Row: ...
    @overload
    def __getitem__(self, place: slice) -> Result: ...
    def __getitem__(self, place: int | slice) -> Row | Result:
        places = range(self._length)
        if not isinstance(place, slice):
            return self._row(_row_type(self.fields), places[place])
        make = self._columns.make
        return Result(self.fields, len(places[place]), lambda field, part: make(field, place)[part], self._notes)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Result | list) else NotImplemented

    def __repr__(self) -> str:
        more = [f"... {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []
        return "[" + ",\n ".join([*map(repr, self[:_SHOWN]), *more]) + "]"

    def __reduce__(self) -> tuple[Any, ...]:
        return Result.of, (self.fields, [tuple(row) for row in self], self.notes)

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({field: self._columns[field] for field in self.fields})

    def to_arrow(self) -> pa.Table:
        return pa.table({field: self._columns[field] for field in self.fields})

    def to_networkx(self) -> nx.DiGraph:
        """The steps of the rows' paths, with each row's fields on its term; else an edge for each row."""
        import networkx as nx

        graph = nx.DiGraph()
        for row in map(Row._asdict, self):
            if "path" in row:
                graph.add_edges_from(pairwise(row.pop("path")))
            elif "lhs" in row and "rhs" in row:
                graph.add_edges_from([(row.pop("lhs"), row.pop("rhs"), row)])
            elif "term" not in row:
                raise InputError("Only rows with a term, a path, or an lhs and an rhs make a graph.")
            if row.get("term") is not None:
                graph.add_nodes_from([(row.pop("term"), row)])
        return graph
