"""WikiExtractor's default output, in which each article stands between <doc title="..."> and </doc>."""

import html
import re
from collections.abc import Iterator, Mapping

import pyarrow as pa

from entailgraph.loaders.tables.base import Row, Table, gather
from entailgraph.loaders.tables.text import Lines

DOC_START = re.compile(r'<doc id="[^"]*"[^>]*? title="(.*)">')
_HEADER = ["title", "text"]


class ExtractedTable(Table):
    def headers(self) -> list[list[str]]:
        return [_HEADER]

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        rows = (
            (line, [None if at is None else cells[at] for at in positions.values()]) for line, cells in self._rows()
        )
        return gather(rows, positions)

    def _rows(self) -> Iterator[Row]:
        lines, title, first = Lines(self.path), None, 0
        text: list[str] = []
        for line in lines:
            self.bytes_read = lines.bytes_read
            if start := DOC_START.match(line):
                title, first, text = html.unescape(start[1]), lines.number, []
            elif line.rstrip() == "</doc>":
                yield first, [title, "".join(text)]
                title = None
            elif title is not None:
                text.append(line)
        if title is not None:
            raise self.fault(first, "the article is cut off before </doc>")
