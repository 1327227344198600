"""Folders as sources: which of their files are read, and the readers of several files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.documents import is_document, prose_of
from entailgraph.loaders.shards import Reader, Shard
from entailgraph.loaders.tables import TABLE_FILES, Table
from entailgraph.loaders.tables.base import Row, gather
from entailgraph.loaders.tables.text import opening, whole_text
from entailgraph.loaders.wiki.reader import is_dump_name

DUMPS, TABLES, DOCUMENTS = "dumps", "tables", "documents"
PLAIN_TEXT = (".txt", ".text")

_EXTRACTED = re.compile(r"wiki_\d+(?:\.bz2)?")  # as WikiExtractor names its files
_ROOT = re.compile(r"\A(?:\s|<[?!][^>]*>)*<([A-Za-z][\w:.-]*)")
_ABOUT_THE_DATA = re.compile(r"(?:readme|licen[cs]e|changelog|dataset_(?:infos?|dict)|state)(?:\.\w+)?", re.IGNORECASE)


class Contents(NamedTuple):
    sort: str  # DUMPS, TABLES or DOCUMENTS
    read: list[Path]
    left_out: list[Path]


def contents(folder: Path) -> Contents:
    """A folder is one source: a wiki if it holds one, else its tables or its documents, whichever are more."""
    found = files.shown_in(folder)
    data = [path for path in found if not _ABOUT_THE_DATA.fullmatch(path.name)]
    dumps = [path for path in data if is_dump_name(path.name) and "<mediawiki" in opening(path)]
    tables = [path for path in data if files.extension(path) in TABLE_FILES or _EXTRACTED.fullmatch(path.name)]
    documents = [path for path in found if is_document(path) or files.extension(path) in PLAIN_TEXT]
    if dumps:  # a file that is named like the others and begins otherwise is damaged, and the reader says so
        sort, read = DUMPS, [path for path in data if is_dump_name(path.name) and not _is_other_xml(path)]
    elif len(tables) > len(set(documents) & set(data)):
        sort, read = TABLES, tables
    elif documents:
        sort, read = DOCUMENTS, documents
    else:
        raise InputError(f"{folder} holds no XML files of a wiki, no tables, no documents and no WordNet.")
    unread = set(data) - set(read)
    return Contents(sort, read, [path for path in data if path in unread and "multistream-index" not in path.name])


def _is_other_xml(path: Path) -> bool:
    """A site map may lie beside a wiki's exports. A page or a web server's error may be what is left of one."""
    root = _ROOT.search(opening(path))
    return bool(root and root[1].lower() not in ("mediawiki", "page", "html"))


class Several(Reader):
    """Files of one kind, read one after another."""

    def __init__(self, readers: Sequence[Reader]) -> None:
        super().__init__([path for reader in readers for path in reader.paths])
        self.kind, self.parses, self.remark = readers[0].kind, readers[0].parses, readers[0].remark
        self._readers = readers

    def shards(self) -> Iterator[Shard]:
        start = 0
        for reader in self._readers:
            yield from (Shard(shard.work, start + shard.end) for shard in reader.shards())
            start += reader.size


class DocumentTable(Table):
    """A row with the prose of each document. Of several, one that cannot be read is left out, with the cause."""

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__(paths[0], None)
        self.faults: list[InputError] = []
        self._paths = paths

    def headers(self) -> list[list[str]]:
        return [["text"]]

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        return gather(self._rows(list(positions.values())), positions)

    def _rows(self, positions: list[int | None]) -> Iterator[Row]:
        for number, path in enumerate(self._paths, 1):
            self.bytes_read += path.stat().st_size
            try:
                text = prose_of(path) if is_document(path) else whole_text(path)
            except InputError as fault:
                self.faults.append(fault)
                if len(self.faults) == len(self._paths):
                    raise self.faults[0] from None
            else:
                yield number, [None if at is None else text for at in positions]
