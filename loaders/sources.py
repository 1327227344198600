"""From what the user names to sources of known kinds."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import Source
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.loaders import files, glossary, rules
from entailgraph.loaders.corpus.reader import TEXT_FILES, Corpus, text_files
from entailgraph.loaders.shards import Reader
from entailgraph.loaders.tables import Table, open_table
from entailgraph.loaders.tables.delimited import DelimitedTable
from entailgraph.loaders.tables.text import opening
from entailgraph.loaders.wiki.reader import Wiki, dump_files
from entailgraph.loaders.wordnet.lmf import lmf_file
from entailgraph.loaders.wordnet.princeton import dict_folder

_COLUMNS = (*glossary.COLUMNS, *glossary.OPTIONAL, *rules.COLUMNS, *rules.OPTIONAL)
_WIKI_NAME = re.compile(r"[a-z][a-z0-9_]+wi(?:ki(?:books|news|quote|source|versity|voyage)?|ktionary)")
_HEADERS = "title and text, lhs and rhs, or text alone (--columns maps other names to these)"
_LIKE_TITLES = ("name", "term", "word", "headword")
_SLOW_BYTES = 1 << 30


def open_sources(
    named: Sequence[str | Path],
    columns: Mapping[str, str] | None,
    mirror: str | None,
    progress: Progress,
    patterns_only: bool = False,
) -> dict[Source, Reader]:
    """In the order given. Those at hand are checked before any is downloaded or read through."""
    if not named:
        raise InputError("Name at least one source.")
    if unknown := [name for name in columns or () if name not in _COLUMNS]:
        raise InputError(f'"{unknown[0]}" is no column of a source; these are: {", ".join(_COLUMNS)}.')
    paths = {source: files.locate(source) for source in named if not _is_download(source)}
    opened = {source: _recognise(path, columns, patterns_only) for source, path in paths.items()}
    for source in named:
        if source not in opened:
            from entailgraph.loaders.wiki.downloads import download  # most builds can do without importing requests

            paths[source] = download(str(source), mirror, progress)
            opened[source] = _recognise(paths[source], columns, patterns_only)
    readers: dict[Source, Reader] = {}
    for source in named:
        path, reader = paths[source], opened[source]
        digest = _digest(reader, progress)
        if twin := next((known for known in readers if known.digest == digest), None):
            progress.note(f"{path} is the same as {twin.name}, and is read once.")
            continue
        name = _unused(path.name or path.resolve().name, {known.name for known in readers})
        readers[Source(name, reader.kind, digest, reader.pages)] = reader
        if reader.remark:
            progress.note(f"{name} {reader.remark}.")
    return readers


def _is_download(source: str | Path) -> bool:
    if isinstance(source, Path):
        return False
    return source.startswith(("http://", "https://")) or bool(
        _WIKI_NAME.fullmatch(source) and not Path(source).exists()
    )


def _digest(reader: Reader, progress: Progress) -> str:
    digest = hashlib.sha256()
    with (progress if reader.size > _SLOW_BYTES else SILENT).task("Checking", reader.size, "bytes") as advance:
        for path in reader.paths:
            files.feed(path, digest.update, advance)
    return digest.hexdigest()


def _unused(name: str, taken: set[str]) -> str:
    return next(free for free in chain([name], (f"{name} ({number})" for number in count(2))) if free not in taken)


def _recognise(path: Path, columns: Mapping[str, str] | None, patterns_only: bool) -> Reader:
    """Read as little as tells the kind, and refuse what is wrong at first sight."""
    with files.reading(path):
        if path.is_dir():
            return _folder(path, patterns_only)
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a pipe or a device; save its content to a file, which can be read twice.")
    files.refuse_a_bomb(path)
    start = opening(path).lstrip()
    if start.startswith("<") and (files.extension(path) not in TEXT_FILES or "<mediawiki" in start):
        return lmf_file(path) if "<LexicalResource" in start else Wiki([path])
    if re.match(r"\d+:\d+:.*\n\d+:\d+:", start):
        raise InputError(f"{path} is the index of a multistream dump; name the dump itself, which needs no index.")
    table = open_table(path, columns)
    if table.has(*rules.COLUMNS):
        return rules.RuleTable(table)
    if table.has(*glossary.COLUMNS):
        return glossary.Glossary(table)
    if _is_corpus(table):
        return Corpus([path], table, patterns_only)
    if files.extension(path) in TEXT_FILES and isinstance(table, DelimitedTable) and table.headers():
        if start.partition("\n")[0].count("\t") and all("\t" in line for line in start.splitlines()[:-1] if line):
            raise table.lacks(_HEADERS)  # what a spreadsheet saves as text
        return Corpus([path], None, patterns_only)
    raise table.lacks(_HEADERS)


def _is_corpus(table: Table) -> bool:
    """Beside a column such as Name, the text is likelier a glossary's, whose user has left out --columns."""
    if isinstance(table, DelimitedTable) and files.extension(table.path) in TEXT_FILES:
        return False
    return table.has("text") and not any(table.has("text", name) for name in _LIKE_TITLES)


def _folder(path: Path, patterns_only: bool) -> Reader:
    if wordnet := dict_folder(path):
        return wordnet
    if found := dump_files(path):
        return Wiki(found)
    if found := text_files(path):
        return Corpus(found, None, patterns_only)
    raise InputError(f"{path} holds no XML files of a wiki, no text files and no WordNet; name tables one by one.")
