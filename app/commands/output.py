"""Prints results: rows to standard output, and what else there is to say to standard error."""

import math
import sys
from collections.abc import Callable
from typing import Any

import typer

from entailgraph.commands.options import Format
from entailgraph.commands.terminal import printable, say
from entailgraph.graph.table_files import write_rows
from entailgraph.queries.results import Result

_TABLE_ROWS = 40
_TABLE_ALIASES = 3
_WIDEST = 60  # cells that are wider do not widen their column


def show(result: Result, format: Format, limit: int | None = None) -> None:
    for note in result.notes:
        say(note)
    is_table = format == Format.table
    shown = result[: (_TABLE_ROWS if is_table and limit is None else limit) or None]
    if is_table:
        _print_table(shown)
    elif shown.fields or format == Format.json:
        write_rows(sys.stdout, format, shown.fields, zip(*map(shown.column, shown.fields), strict=True))
    sys.stdout.flush()
    if is_table and len(shown) < len(result):
        say(f"{len(shown):,} of {len(result):,} rows; --limit 0 shows all.")


def explain_empty(what: str, cut_off: float, best_below: Callable[[], float | None], floor: float = 0) -> None:
    """Say whether a lower cut-off would give an answer. `best_below` looks for one down to `floor`."""
    best = best_below() if cut_off > floor else None
    if best is None:
        nor = f"nor down to {floor:g}" if floor else "and a lower cut-off would give none"
        say(f"{what} at confidence {cut_off:g} or more, {nor}.")
    else:
        digits = 1 - math.floor(math.log10(best))
        lower = math.floor(round(best * 10**digits, 9)) / 10**digits
        say(f"{what} at confidence {cut_off:g} or more; a lower cut-off, --min-confidence {lower:g}, gives an answer.")


def _print_table(result: Result) -> None:
    if not result:
        return
    from rich.cells import cell_len

    columns = []
    for field in result.fields:
        values = result.column(field)
        cells = [printable(field), *(printable(_cell(field, value)) for value in values)]
        lengths = list(map(cell_len, cells))
        width = max(length for length in [0, *lengths] if length <= _WIDEST)
        is_number = all(isinstance(value, int | float | None) for value in values)
        pads = (" " * (width - length) for length in lengths)
        columns.append([pad + cell if is_number else cell + pad for cell, pad in zip(cells, pads, strict=True)])
    header, *lines = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
    typer.secho(header, bold=True)
    print(*lines, sep="\n")


def _cell(field: str, value: Any) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.1e}"
        case list() if field == "path":
            return " ⇒ ".join(map(str, value))
        case list() if field == "aliases" and len(value) > _TABLE_ALIASES:
            return f"{_cell(field, value[:_TABLE_ALIASES])} and {len(value) - _TABLE_ALIASES} more"
        case list():
            return ", ".join(map(str, value))
        case _:
            return str(value)
