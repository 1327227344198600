"""Texts with a reader's rating of how easy each is."""

import math
import os
from collections.abc import Iterator
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.tables import open_table


def read_ratings(source: Any) -> list[tuple[str, float]]:
    """From a file, a data frame or a list of pairs. A row without a text or without a rating is left out."""
    ratings = []
    for place, text, ease in _rows(source):
        if not isinstance(text, str) or ease is None or str(ease).strip().lower() in ("", "nan", "<na>"):
            continue
        try:
            number = float(str(ease).replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"{place}: ease {str(ease)[:40]!r} is not a number.")
        ratings.append((text, number))
    return ratings


def _rows(source: Any) -> Iterator[tuple[str, Any, Any]]:
    """Where each row stands, its text and its ease."""
    if isinstance(source, str | os.PathLike):
        table = open_table(files.locate(os.fspath(source)))
        for batch in table.read(("text", "ease")):
            for row in batch.to_pylist():
                yield f"{table.path}, {table.unit} {row['line']}", row["text"], row["ease"]
        return
    try:
        pairs = zip(source["text"], source["ease"], strict=True) if hasattr(source, "columns") else source
        listed = [(row["text"], row["ease"]) if isinstance(row, dict) else row for row in pairs]
        yield from [(f"Rating {number}", text, ease) for number, (text, ease) in enumerate(listed, 1)]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"Ratings are (text, ease) pairs, or a table with these columns ({error}).") from error
