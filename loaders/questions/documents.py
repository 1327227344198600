"""The documents that rules are applied to: a text file, a folder of them, a table, or strings."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.loaders import files, limits
from entailgraph.loaders.tables import Table, open_table
from entailgraph.loaders.tables.delimited import DelimitedTable
from entailgraph.loaders.tables.json_lines import is_json
from entailgraph.loaders.tables.text import Lines, opening

Document = tuple[Any, str]  # its id and its text
STANDARD_INPUT = "-"
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx", ".xls", ".ods")
_COLUMNS = ("id", "text", "title")
_LONGEST_PATH = 255
_PARAGRAPH = re.compile(r"\n(?:\s*\n|(?<=[.!?]\n))")  # any other line end may stand inside a sentence


def read_documents(
    source: Any, progress: Progress, columns: Mapping[str, str] | None = None, lines: bool = False, titled: bool = False
) -> Iterator[Document]:
    """With `lines`, each line of a text file is a document. With `titled`, a row's title goes before its text."""
    if unknown := set(columns or ()) - set(_COLUMNS):
        raise InputError(f'Documents have the columns {", ".join(_COLUMNS)}, and no "{min(unknown)}".')
    if not isinstance(source, str | os.PathLike):
        return _given(source, columns or {}, titled)
    reader = _Reader(columns or {}, lines, titled, progress)
    if source == STANDARD_INPUT:
        return reader.piped()
    address = os.fspath(source)
    path = files.locate(address)
    if len(max(path.parts or [""], key=len)) > _LONGEST_PATH or not path.exists():
        hint = "; in Python, give texts as a list" * (" " in address and not path.suffix[1:])
        raise InputError(f"{address[:_LONGEST_PATH]} does not exist{hint}.")
    if path.is_dir():
        return reader.folder(path)
    if path.is_file():
        return reader.file(path, path.name, "")
    return reader.piped(path)


def _given(source: Any, columns: Mapping[str, str], titled: bool) -> Iterator[Document]:
    pairs: Iterable[tuple[Any, Any]]
    if hasattr(source, "columns"):
        id, text, title = (columns.get(name, name) for name in _COLUMNS)
        if text not in source.columns:
            raise InputError(f'The documents have no column "{text}".')
        texts = source[text].fillna("")
        if titled and title in source.columns:
            texts = source[title].fillna("") + "\n\n" + texts
        pairs = zip(source[id] if id in source.columns else source.index, texts, strict=True)
    else:
        pairs = source.items() if hasattr(source, "items") else enumerate(source)
    for key, document in pairs:
        if not isinstance(document, str):
            raise InputError(f"A document is a string, but {key!r} is {type(document).__name__}.")
        yield key, document


class _Reader:
    def __init__(self, columns: Mapping[str, str], lines: bool, titled: bool, progress: Progress) -> None:
        self._columns, self._lines, self._titled, self._progress = columns, lines, titled, progress

    def piped(self, pipe: Path | None = None) -> Iterator[Document]:
        """Telling the format takes a file that can be read twice."""
        with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
            copy = Path(scratch, "input")
            with copy.open("wb") as out, pipe.open("rb") if pipe else nullcontext(sys.stdin.buffer) as source:
                shutil.copyfileobj(source, out)
            yield from self.file(copy, STANDARD_INPUT, "")

    def folder(self, folder: Path) -> Iterator[Document]:
        named = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
        shown = sorted(name for name in named if "/." not in f"/{name}")
        skipped = [name for name in shown if not _is_readable(named[name])]
        if len(skipped) == len(shown):
            raise InputError(f"{folder} holds no text files.")
        if skipped:
            self._progress.note(f"Files that are not text were skipped: {len(skipped):,}, such as {skipped[0]}.")
        for name in sorted(set(shown).difference(skipped)):
            yield from self.file(named[name], name, f"{name}:")

    def file(self, path: Path, name: str, prefix: str) -> Iterator[Document]:
        if table := self._table(path):
            yield from self._rows(table, prefix)
        elif self._lines:
            numbered = enumerate(Lines(path), 1)
            yield from ((f"{prefix}{number}", line.rstrip("\n")) for number, line in numbered if line.strip())
        else:
            yield name, _whole(path)

    def _table(self, path: Path) -> Table | None:
        extension = files.extension(path)
        if extension in _TABLES or files.head(path, 4) == b"PAR1" or (self._columns and extension != ".txt"):
            return open_table(path, self._columns)
        if is_json(start := opening(path)) and start.partition("{")[2].lstrip().startswith('"'):
            return open_table(path, self._columns)
        return None

    def _rows(self, table: Table, prefix: str) -> Iterator[Document]:
        if table.headers() and not table.has("text"):
            raise InputError(f"{str(table.lacks(self._columns.get('text', 'text')))[:-1]}; try --columns text=NAME.")
        table.is_verbatim = True  # or offsets would not be those of the user's own strings
        wanted = ("text", *(name for name in self._columns if name != "text"))
        number = 0
        for batch in table.read(wanted, [name for name in _COLUMNS if name not in wanted]):
            for id, text, title in zip(*(batch[name].to_pylist() for name in _COLUMNS), strict=True):
                id, text = (id or "").strip(), text or ""
                if id or text.strip() or title or not isinstance(table, DelimitedTable):
                    number += 1
                    yield id or f"{prefix}{number}", f"{title}\n\n{text}" if self._titled and title else text


def _is_readable(path: Path) -> bool:
    start = files.head(path, 5)
    return not start or start.startswith(b"PAR1") or (start != b"%PDF-" and bool(opening(path)))


def _whole(path: Path) -> str:
    if not _is_readable(path):
        raise InputError(f"{path} is not text; save it as plain text first.")
    lines, size = [], 0
    for line in Lines(path):
        lines.append(line)
        if (size := size + len(line)) > limits.RECORD_BYTES:
            raise InputError(
                f"{path} is longer than {limits.RECORD_BYTES >> 20} MB, the limit of a document; try --lines."
            )
    return "".join(lines)


def sentences_of(documents: Iterable[Document], progress: Progress) -> Iterator[Document]:
    """Each sentence on one line, with the id of its document."""
    from entailgraph.loaders.english.sentences import sentences

    with progress.task("Reading the corpus", unit="documents") as advance:
        for id, text in documents:
            for paragraph in _PARAGRAPH.split(text):
                yield from ((id, sentence) for sentence in sentences(" ".join(paragraph.split()), whole=True))
            advance(1)
