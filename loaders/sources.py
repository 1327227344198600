"""Which kind of source a file or folder is."""

import re
from collections.abc import Mapping
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files, glossary, rules
from entailgraph.loaders.shards import Reader
from entailgraph.loaders.tables import open_table
from entailgraph.loaders.tables.text import opening
from entailgraph.loaders.wiki.reader import Wiki, dump_files

_COLUMNS = (*glossary.COLUMNS, *glossary.OPTIONAL, *rules.COLUMNS, *rules.OPTIONAL)


def recognise(path: Path, columns: Mapping[str, str] | None) -> Reader:
    """Read as little as tells the kind, and refuse what is wrong at first sight."""
    if unknown := [name for name in columns or () if name not in _COLUMNS]:
        raise InputError(f'"{unknown[0]}" is no column of a source; these are: {", ".join(_COLUMNS)}.')
    with files.reading(path):
        if path.is_dir():
            return _folder(path)
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a pipe or a device; save its content to a file, which can be read twice.")
    start = opening(path).lstrip()
    if start.startswith("<"):
        if "<LexicalResource" in start:
            raise _unsupported(path, "WordNet")
        return Wiki([path])
    if re.match(r"\d+:\d+:.*\n\d+:\d+:", start):
        raise InputError(f"{path} is the index of a multistream dump; name the dump itself, which needs no index.")
    table = open_table(path, columns)
    if table.has(*rules.COLUMNS):
        return rules.RuleTable(table)
    if table.has(*glossary.COLUMNS):
        return glossary.Glossary(table)
    if files.extension(path) in (".jsonl", ".json") and table.has("text") and len(table.headers()[0]) == 1:
        raise _unsupported(path, "a corpus (text without titles)")
    if files.extension(path) == ".txt" and table.headers():
        raise _unsupported(path, "a corpus (text without a header of title and text, or lhs and rhs)")
    raise table.lacks("title and text, or lhs and rhs (--columns maps other names to these)")


def _folder(path: Path) -> Reader:
    if (path / "data.noun").exists():
        raise _unsupported(path, "WordNet")
    if found := dump_files(path):
        return Wiki(found)
    raise InputError(f"{path} holds no XML files of a wiki; name tables one by one.")


def _unsupported(path: Path, kind: str) -> InputError:
    return InputError(f"{path} looks like {kind}, which is not supported; a source is a wiki, glossary or rule table.")
