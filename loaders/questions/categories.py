"""The categories that documents are sorted into, from a file or from Python."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.graph.names import plain_words
from entailgraph.loaders import files
from entailgraph.loaders.questions.names import header_among
from entailgraph.loaders.tables import Table, open_table
from entailgraph.loaders.tables.base import REMARKS
from entailgraph.loaders.tables.json_lines import json_values
from entailgraph.loaders.tables.text import Lines, opening

MOST_CATEGORIES = 1_000
MOST_NAMES = 10_000
_LABELS = ("label", "category", "class", "topic")
_NAMES = ("names", "name", "synonyms", "aliases", "keywords", "terms", "words", "text")
_BETWEEN_NAMES = re.compile(r"[|,;\t]")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_REMARK = re.compile(r"#+(?:\s|$)|//|```")  # "#1 hits" and "#metoo" are categories
_FULL_STOP = re.compile(r"^([^.]+)\.$")

Pairs = Iterator[tuple[str, list[str]]]


def read_categories(source: Any) -> dict[str, list[str]]:
    """The names of each label. A label that has none is its own name."""
    is_file = isinstance(source, str | os.PathLike)
    where = os.fspath(source) if is_file else "The list of categories"
    categories: dict[str, list[str]] = {}
    for label, texts in _from_file(files.locate(where)) if is_file else _from_value(source, where):
        names = categories.setdefault(label.strip(), [])
        names += [name for text in texts if (name := _FULL_STOP.sub(r"\1", " ".join(text.split())))]
    categories = {label: list(dict.fromkeys(names)) or [label] for label, names in categories.items()}
    for label, names in categories.items():
        if not label or not all(map(plain_words, names)):
            raise InputError(f'{where} has a category without a label, or with a name that has no word: "{label}".')
    if not 0 < len(categories) <= MOST_CATEGORIES or sum(map(len, categories.values())) > MOST_NAMES:
        raise InputError(
            f"{where} has {len(categories):,} categories; "
            f"give from 1 to {MOST_CATEGORIES:,}, with at most {MOST_NAMES:,} names in all."
        )
    return categories


def _from_value(value: Any, where: str) -> Pairs:
    if isinstance(value, Mapping) and isinstance(inner := value.get("categories"), list | Mapping) and len(value) == 1:
        value = inner
    for label, names in value.items() if isinstance(value, Mapping) else map(_entry, value):
        listed = [] if names is None else _BETWEEN_NAMES.split(names) if isinstance(names, str) else names
        if not isinstance(listed, list | tuple | set) or not all(isinstance(it, str) for it in (label, *listed)):
            raise InputError(
                f"{where}: a category is a label with a name or a list of names, and {label!r:.60} is not."
            )
        yield label, sorted(listed) if isinstance(listed, set) else list(listed)


def _entry(item: Any) -> tuple[Any, Any]:
    if not isinstance(item, Mapping):
        return item, None
    fields = {str(key).strip().casefold(): value for key, value in item.items()}
    label = next((fields[key] for key in (*_LABELS, "id", "name") if key in fields), item)
    return label, next((fields[key] for key in _NAMES if key in fields), None)


def _from_file(path: Path) -> Pairs:
    start = "".join(line for line in opening(path).splitlines() if not line.startswith(REMARKS)).lstrip("\ufeff \t")
    if start.startswith(("{", "[")):
        return _from_json(path)
    table = open_table(path)
    label, names = header_among(table, _LABELS), header_among(table, _NAMES)
    if label or names:
        return _from_table(table, label or ("id" if table.has("id", str(names)) else str(names)), names)
    if files.extension(path) in (".csv", ".tsv", ".parquet") and any(len(row) > 1 for row in table.headers()):
        raise table.lacks("label, and names if they differ from it")
    return _from_lines(path)


def _from_json(path: Path) -> Pairs:
    values = json_values(path)
    return _from_value(values[0] if len(values) == 1 else values, str(path))


def _from_table(table: Table, label: str, names: str | None) -> Pairs:
    for batch in table.read([label], [names] if names and names != label else []):
        for row in batch.to_pylist():
            if not row[label]:
                raise table.fault(row["line"], f"it has no {label}")
            yield row[label], _BETWEEN_NAMES.split(row.get(names) or "") if names != label else []


def _from_lines(path: Path) -> Pairs:
    """A name a line, or `label: name, name`."""
    for line in Lines(path):
        if (line := _BULLET.sub("", line.strip())) and not _REMARK.match(line):
            label, *names = re.split(r":\s|\t", line, maxsplit=1)
            yield label, _BETWEEN_NAMES.split("".join(names))
