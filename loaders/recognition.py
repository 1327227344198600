"""Tells the kind of a source from as little of it as will do, and refuses what is wrong at first sight."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files, folders, rules
from entailgraph.loaders.corpus.reader import Corpus
from entailgraph.loaders.documents import is_document
from entailgraph.loaders.documents.formats import PDF
from entailgraph.loaders.glossaries import reader as glossary
from entailgraph.loaders.glossaries import skos
from entailgraph.loaders.shards import Reader
from entailgraph.loaders.tables import Table, open_table
from entailgraph.loaders.tables.base import fold
from entailgraph.loaders.tables.delimited import DelimitedTable
from entailgraph.loaders.tables.extracted import DOC_START
from entailgraph.loaders.tables.listed import ListedTable
from entailgraph.loaders.tables.text import opening
from entailgraph.loaders.tables.usual import USUAL_HEADERS
from entailgraph.loaders.wiki.archives import SEVEN_ZIP, unpacked_folder
from entailgraph.loaders.wiki.reader import Wiki
from entailgraph.loaders.wordnet.lmf import lmf_file
from entailgraph.loaders.wordnet.princeton import dict_folder

_GLOSSARY = [*glossary.COLUMNS, *glossary.OPTIONAL]
_COLUMNS = (*_GLOSSARY, *rules.COLUMNS, *rules.OPTIONAL)
# Beside a column named "text", a label or a keyword classifies a document, and is no term that it defines.
_TERMS_BESIDE_TEXT = ("term", "headword", "word", "name")
_HEADERS = "title and text, lhs and rhs, or text alone (--columns maps other names to these)"


@dataclass
class Recogniser:
    columns: Mapping[str, str] = field(default_factory=dict)
    namespaces: Sequence[str] = ()
    patterns_only: bool = False
    _tables: list[Table] = field(default_factory=list)
    _wikis: list[Wiki] = field(default_factory=list)

    def __post_init__(self) -> None:
        if unknown := [name for name in self.columns if name not in _COLUMNS]:
            raise InputError(f'"{unknown[0]}" is no column of a source; these are: {", ".join(_COLUMNS)}.')

    def reader(self, path: Path) -> Reader:
        with files.reading(path):
            if path.is_dir():
                return dict_folder(path) or self._folder(path)
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is a device, and no file.")
        files.refuse_a_bomb(path)
        if files.head(path, len(SEVEN_ZIP)) == SEVEN_ZIP:
            return self._folder(unpacked_folder(path))
        if files.extension(path) == ".doc":
            raise InputError(f"{path} has Word's old format; save it as .docx.")
        start = opening(path).lstrip()
        is_xml = start.startswith("<") and not DOC_START.match(start)
        if is_xml and "<mediawiki" in start:
            return self._wiki([path])
        if is_document(path):
            return self._document(path)
        if skos.is_skos(path, start):
            return glossary.Glossary(ListedTable(path, [[_GLOSSARY, *skos.rows_of(path, start)]]))
        if is_xml and files.extension(path) not in folders.PLAIN_TEXT:
            return lmf_file(path) if "<LexicalResource" in start else self._wiki([path])
        if re.match(r"\d+:\d+:.*\n\d+:\d+:", start):
            raise InputError(f"{path} is the index of a multistream dump; name the dump itself, which needs no index.")
        return self._table(path, start)

    def check_options(self) -> None:
        """Once all sources are known: a header or a namespace that none of them has is mistyped."""
        for name, header in self.columns.items():
            if not any(table.has_header(header) for table in self._tables):
                known = {fold(cell): cell for table in self._tables for row in table.headers()[:4] for cell in row}
                near = get_close_matches(fold(header), known, 1)
                hint = f'; did you mean "{known[near[0]]}"?' if near else "."
                raise InputError(f'--columns {name}={header}: no source has the column "{header}"{hint}')
        known_spaces = {name for wiki in self._wikis for name in wiki.namespace_names}
        for name in self.namespaces:
            if name.lower() not in known_spaces:
                listed = f"; these are: {', '.join(sorted(known_spaces))}" if known_spaces else ""
                raise InputError(f'No wiki among the sources has the namespace "{name}"{listed}.')

    def _wiki(self, paths: list[Path]) -> Wiki:
        self._wikis.append(Wiki(paths, self.namespaces))
        return self._wikis[-1]

    def _document(self, path: Path) -> Reader:
        from entailgraph.loaders.glossaries.written import rows_of

        if files.extension(path) != PDF and (rows := rows_of(path)):
            reader = glossary.Glossary(ListedTable(path, [[_GLOSSARY[:3], *rows]]))
            reader.remark = f"is read as a glossary of {len(rows):,} entries"
            return reader
        return self._corpus([path])

    def _corpus(self, paths: list[Path]) -> Reader:
        if not any(map(is_document, paths)):
            return Corpus(paths, None, self.patterns_only)
        table = folders.DocumentTable(paths)
        reader = Corpus(paths, table, self.patterns_only)
        reader.remark, reader.faults = None, table.faults
        return reader

    def _table(self, path: Path, start: str) -> Reader:
        table = open_table(path, self.columns)
        self._tables.append(table)
        may_be_prose = isinstance(table, DelimitedTable) and files.extension(path) in folders.PLAIN_TEXT
        has_own_headers = table.has(*rules.COLUMNS)
        table.usual_headers = USUAL_HEADERS | ({"title": _TERMS_BESIDE_TEXT} if table.has("text") else {})
        if not has_own_headers and table.has(*glossary.COLUMNS):
            return glossary.Glossary(table)
        if table.has(*rules.COLUMNS):
            return rules.RuleTable(table)
        table.usual_headers = {}
        if may_be_prose and table.headers():
            if start.partition("\n")[0].count("\t") and all("\t" in line for line in start.splitlines()[:-1] if line):
                raise table.lacks(_HEADERS)  # what a spreadsheet saves as text
            return self._document(path)
        if table.has("text"):
            return Corpus([path], table, self.patterns_only)
        raise table.lacks(_HEADERS)

    def _folder(self, folder: Path) -> Reader:
        sort, paths, left_out = folders.contents(folder)
        reader: Reader
        if sort == folders.DUMPS:
            reader = self._wiki(paths)
        elif sort == folders.DOCUMENTS:
            reader = self._corpus(paths)
        else:
            readers = [self.reader(path) for path in paths]
            if other := next((each for each in readers if each.kind != readers[0].kind), None):
                raise InputError(
                    f"{folder} holds a {readers[0].kind} ({paths[0].name}) and a {other.kind} ({other.paths[0].name}); "
                    "name them one by one."
                )
            reader = folders.Several(readers)
        reader.left_out = [path.relative_to(folder) for path in left_out]
        return reader
