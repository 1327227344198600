"""Glossaries: tables with a title and a text in each row."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from entailgraph.loaders import limits
from entailgraph.loaders.entry import OPENING_CHARACTERS, Entry
from entailgraph.loaders.shards import BATCH_ENTRIES, Reader, Shard, extraction
from entailgraph.loaders.tables import Table

COLUMNS = ("title", "text")
OPTIONAL = ("aliases",)

# A line that is broken in the middle of a sentence goes on; one that ends a sentence ends the paragraph.
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?:])[ \t]*\n")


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
                yield Shard(extraction(partial(_entries, rows)), start + length * last // len(batch))
            start += length


def _entries(rows: pa.RecordBatch, skipped: Counter[str]) -> Iterator[Entry]:
    for title, text, aliases in zip(*(rows[name].to_pylist() for name in (*COLUMNS, *OPTIONAL)), strict=True):
        if title is None:
            skipped["rows without a title"] += 1
        elif len(title) > limits.TERM_CHARACTERS:
            skipped["titles too long"] += 1
        else:
            names = (name.strip() for name in re.split(r"[|;\n]", aliases or ""))
            paragraphs = _paragraphs(title, text or "")
            yield Entry(
                " ".join(title.split()),
                paragraphs[0][: limits.LEAD_CHARACTERS],
                opening="\n".join(paragraphs),
                aliases=[name for name in names if 0 < len(name) <= limits.TERM_CHARACTERS],
            )


def _paragraphs(title: str, text: str) -> list[str]:
    # WikiExtractor repeats the title on a line of its own.
    text = text[:OPENING_CHARACTERS].removeprefix(f"{title}\n").strip()
    return [" ".join(paragraph.split()) for paragraph in _PARAGRAPH_END.split(text) if paragraph.strip()] or [""]
