"""The documents that rules are applied to: a text file, a folder of them, a table, or strings."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.loaders import files
from entailgraph.loaders.documents import is_document, prose_of
from entailgraph.loaders.documents.formats import MARKDOWN, RST
from entailgraph.loaders.extras import MissingExtraError
from entailgraph.loaders.tables import TABLE_FILES, Table, open_table
from entailgraph.loaders.tables.delimited import DelimitedTable
from entailgraph.loaders.tables.json_lines import is_json
from entailgraph.loaders.tables.text import Lines, opening, whole_text

Document = tuple[Any, str]  # its id and its text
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
    address = os.fspath(source)
    path = files.locate(address)
    if len(max(path.parts or [""], key=len)) > _LONGEST_PATH or not path.exists():
        hint = "; in Python, give texts as a list" * (" " in address and not path.suffix[1:])
        raise InputError(f"{address[:_LONGEST_PATH]} does not exist{hint}.")
    if path.is_dir():
        return reader.folder(path)
    if not path.is_file():
        raise InputError(f"{address} is a device, and no file.")
    return reader.file(path, path.name if path.name == Path(address).name else files.STANDARD_INPUT, "")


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

    def folder(self, folder: Path) -> Iterator[Document]:
        named = {path.relative_to(folder).as_posix(): path for path in files.shown_in(folder)}
        skipped = []
        for name, path in named.items():
            if _is_converted(path):
                try:
                    yield from self.file(path, name, f"{name}:")
                except MissingExtraError:
                    raise
                except InputError:
                    skipped.append(name)
            elif files.extension(path) in TABLE_FILES or _is_readable(path):
                yield from self.file(path, name, f"{name}:")
            else:
                skipped.append(name)
        if len(skipped) == len(named):
            raise InputError(f"{folder} holds no text files.")
        if skipped:
            self._progress.note(f"Files that are not text were skipped: {len(skipped):,}, such as {skipped[0]}.")

    def file(self, path: Path, name: str, prefix: str) -> Iterator[Document]:
        if not _is_converted(path) and (table := self._table(path)):
            yield from self._rows(table, prefix)
        elif self._lines:
            numbered = enumerate(prose_of(path).split("\n\n") if _is_converted(path) else Lines(path), 1)
            yield from ((f"{prefix}{number}", line.rstrip("\n")) for number, line in numbered if line.strip())
        else:
            yield name, _whole(path)

    def _table(self, path: Path) -> Table | None:
        extension = files.extension(path)
        if extension in TABLE_FILES or files.head(path, 4) == b"PAR1" or (self._columns and extension != ".txt"):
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


def _is_converted(path: Path) -> bool:
    """Markdown and reStructuredText are text already, and the offsets of tags must be those of the user's file."""
    return is_document(path) and files.extension(path) not in (*MARKDOWN, RST)


def _is_readable(path: Path) -> bool:
    start = files.head(path, 5)
    return not start or start.startswith(b"PAR1") or (start != b"%PDF-" and bool(opening(path)))


def _whole(path: Path) -> str:
    if _is_converted(path):
        return prose_of(path)
    if not _is_readable(path):
        raise InputError(f"{path} is not text; save it as plain text first.")
    return whole_text(path)


def sentences_of(documents: Iterable[Document], progress: Progress) -> Iterator[Document]:
    """Each sentence on one line, with the id of its document."""
    from entailgraph.loaders.english.sentences import sentences

    with progress.task("Reading the corpus", unit="documents") as advance:
        for id, text in documents:
            for paragraph in _PARAGRAPH.split(text):
                yield from ((id, sentence) for sentence in sentences(" ".join(paragraph.split()), whole=True))
            advance(1)
