"""The pairs, names and judgments that questions take, from a file or from Python."""

import os
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from entailgraph.arguments import Location
from entailgraph.graph.errors import InputError
from entailgraph.graph.methods import METHODS
from entailgraph.graph.relations import RELATIONS
from entailgraph.loaders import files
from entailgraph.loaders.rules import RIGHT, WRONG, spelling
from entailgraph.loaders.tables import Table, open_table

if TYPE_CHECKING:
    from entailgraph.graph.judgments import Judgment


def read_pairs(path: Location) -> list[list[str]]:
    """The left sides and the right sides. An empty cell keeps its row, as a term that is unknown."""
    return _columns(_open(path), ("lhs", "rhs"))


def read_judgments(path: Location) -> "list[Judgment]":
    """The judged rows of a sample. A row with `hops` is a chain, and any other is a rule of its `method`."""
    from entailgraph.graph.judgments import Judgment

    table, judgments = _open(path), []
    for batch in table.read(("correct",), ("method", "relation", "confidence", "hops", "population")):
        for row in batch.to_pylist():
            if row["correct"] is None:
                continue
            method, confidence = choice_in(table, row, "method", METHODS), number_in(table, row, "confidence", 1)
            if not method and not (row["hops"] and confidence is not None):
                raise table.fault(row["line"], "a rule needs its method, and a chain its hops and confidence")
            correct = choice_in(table, row, "correct", RIGHT + WRONG) in RIGHT
            relation, population = choice_in(table, row, "relation", RELATIONS), number_in(table, row, "population")
            judgments.append(Judgment(correct, method, relation, confidence, population or None))
    if not judgments:
        raise InputError(f"No row of {path} is judged; put yes or no in the column `correct`.")
    return judgments


def _open(path: Location) -> Table:
    return open_table(files.locate(os.fspath(path)))


def _columns(table: Table, names: Sequence[str]) -> list[list[str]]:
    batches = list(table.read(names))
    return [[cell or "" for batch in batches for cell in batch[name].to_pylist()] for name in names]


def choice_in(table: Table, row: dict[str, Any], column: str, allowed: Collection[str]) -> str | None:
    value = row[column] and spelling(row[column])
    if value is not None and value not in allowed:
        raise table.fault(row["line"], f"{column} {row[column][:40]!r} is none of {', '.join(allowed)}")
    return value


def number_in(table: Table, row: dict[str, Any], column: str, highest: int | None = None) -> float | None:
    if (text := row[column]) is None:
        return None
    try:
        if highest is None:  # a count, so any mark in it only groups its digits
            return int("".join(filter(str.isalnum, text.removesuffix(".0"))))
        number = float(text.replace(",", ".").rstrip("% ")) / (100 if text.endswith("%") else 1)
        if 0 <= number <= highest:
            return number
    except ValueError:
        pass
    raise table.fault(row["line"], f"{column} {text[:40]!r} is not {f'from 0 to {highest}' if highest else 'a count'}")
