"""Glossaries as sources: tables with a title and a text in each row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from entailgraph.graph.evidence import Rule, evidence_tables
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.names import key, plain_words
from entailgraph.graph.relations import IS_A
from entailgraph.loaders import limits
from entailgraph.loaders.entry import Entry, Link
from entailgraph.loaders.glossaries.glosses import Gloss, glosses
from entailgraph.loaders.shards import BATCH_ENTRIES, Reader, Shard, extraction
from entailgraph.loaders.tables import Table

COLUMNS = ("title", "text")
OPTIONAL = ("aliases", "parents")

_BETWEEN_NAMES = re.compile(r"[|;\n]")


class Glossary(Reader):
    kind = "glossary"

    def __init__(self, table: Table) -> None:
        super().__init__([table.path])
        self._table = table

    def shards(self) -> Iterator[Shard]:
        start = 0
        for batch in self._table.read(COLUMNS, OPTIONAL):
            length = self._table.bytes_read - start
            for first in range(0, len(batch), BATCH_ENTRIES):
                last = min(first + BATCH_ENTRIES, len(batch))
                # A slice would carry the whole batch to the worker.
                rows = batch.take(pa.arange(first, last))
                yield Shard(partial(_evidence, rows), start + length * last // len(batch))
            start += length


def _evidence(rows: pa.RecordBatch, source: str, skipped: Counter[str]) -> Iterator[pa.Table]:
    yield from extraction(partial(entries, rows))(source, skipped)
    if rows["parents"].null_count < len(rows):
        pairs = zip(rows["title"].to_pylist(), rows["parents"].to_pylist(), strict=True)
        rules = (
            Rule(glosses(title, "")[0].title, parent, MANUAL, IS_A)
            for title, parents in pairs
            for parent in _names(parents)
            if title and len(title) <= limits.TERM_CHARACTERS
        )
        yield from evidence_tables(rules, source)


def entries(rows: pa.RecordBatch, skipped: Counter[str]) -> Iterator[Entry]:
    found: list[Gloss] = []
    for title, text, aliases in zip(*(rows[name].to_pylist() for name in (*COLUMNS, "aliases")), strict=True):
        if title is None:
            skipped["rows without a title"] += 1
        elif len(title) > limits.TERM_CHARACTERS:
            skipped["titles too long"] += 1
        else:
            senses = glosses(title, text or "")
            senses[0].aliases += _aliases(title, aliases or "")
            found += senses
    titles = {key(gloss.title): gloss.title for gloss in reversed(found) if any(gloss.paragraphs) and not gloss.same_as}
    defined, other_names = [], defaultdict(list)
    for gloss in found:
        # An abbreviation that is only spelt out points to the entry of its long form, if there is one.
        others = [gloss.same_as] if gloss.same_as else [] if any(gloss.paragraphs) else gloss.aliases[:1]
        target = next((titles[key(name)] for name in others if key(name) in titles), gloss.same_as)
        if target and target != gloss.title:
            for name in dict.fromkeys([gloss.title, *gloss.aliases]):
                if key(name) != key(target):
                    other_names[target].append(name)
                    yield Entry(name, redirect=Link(name, target))
        else:
            defined.append(gloss)
    for gloss in defined:
        # A wiki's redirect may be a slip or a mere topic, while a glossary vouches for its own.
        lead, aliases = gloss.paragraphs[0][: limits.LEAD_CHARACTERS], [*gloss.aliases, *other_names[gloss.title]]
        yield Entry(gloss.title, lead, opening="\n".join(gloss.paragraphs), aliases=aliases)


def _aliases(title: str, cell: str) -> list[str]:
    """Commas part names too, unless the name is the title turned round or placed: "Paris, France"."""
    first = cell.partition(", ")[0]
    is_one_name = plain_words(first) == plain_words(title) or sorted(plain_words(cell)) == sorted(plain_words(title))
    return _names(cell if is_one_name or _BETWEEN_NAMES.search(cell) else re.sub(r",(?!\d| (?:Inc|Ltd|Jr))", "|", cell))


def _names(cell: str | None) -> list[str]:
    names = (name.strip() for name in _BETWEEN_NAMES.split(cell or ""))
    return [name for name in names if 0 < len(name) <= limits.TERM_CHARACTERS]
