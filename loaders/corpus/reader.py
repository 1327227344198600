"""Corpora: text files, a folder of them, or a table with a text in each row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa
from threadpoolctl import threadpool_limits

from entailgraph.graph.evidence import CONTEXT, CORPUS, JOINED, Observation, Statement, evidence_tables
from entailgraph.loaders.corpus import antonyms, dependencies, hearst, meronyms
from entailgraph.loaders.corpus.nouns import Sentence
from entailgraph.loaders.corpus.prose import for_parser, prose_sentences
from entailgraph.loaders.corpus.statements import statements
from entailgraph.loaders.english.parser import Parse, parse
from entailgraph.loaders.shards import Reader, Shard
from entailgraph.loaders.tables import Table
from entailgraph.loaders.tables.text import Lines

MOST_TOKENS = 60
_SHARD_CHARACTERS = 500_000
_PIECE_CHARACTERS = 100_000


class Corpus(Reader):
    kind = CORPUS

    def __init__(self, paths: list[Path], table: Table | None = None, patterns_only: bool = False) -> None:
        super().__init__(paths)
        self._table = table
        if table:
            self.remark = "has no titles, and is read as running text"
        self._patterns_only = patterns_only

    def shards(self) -> Iterator[Shard]:
        texts, size = [], 0
        for text, end in self._texts():
            texts.append(text)
            if (size := size + len(text)) >= _SHARD_CHARACTERS:
                yield Shard(partial(_extract, texts, self._patterns_only), end)
                texts, size = [], 0
        if texts:
            yield Shard(partial(_extract, texts, self._patterns_only), self.size)

    def _texts(self) -> Iterator[tuple[str, int]]:
        """Pieces of text, each with the number of bytes that are read once it is."""
        done = 0
        if self._table:
            for batch in self._table.read(("text",)):
                texts, length = batch["text"].drop_null().to_pylist(), self._table.bytes_read - done
                for number, text in enumerate(texts):
                    yield from ((piece, done + length * number // len(texts)) for piece in _pieces(text))
                done += length
            return
        for path in self.paths:
            lines, kept, size = Lines(path), [], 0
            for line in lines:
                kept.append(line)
                size += len(line)
                if size > _PIECE_CHARACTERS and (line.rstrip()[-1:] in ("", ".") or size > _SHARD_CHARACTERS):
                    yield from ((piece, done + lines.bytes_read) for piece in _pieces("".join(kept)))
                    kept, size = [], 0
            done += path.stat().st_size
            if kept:
                yield "".join(kept), done


def _pieces(text: str) -> Iterator[str]:
    """A text too long for one shard, cut after a full stop where there is one."""
    start = 0
    while len(text) - start > _SHARD_CHARACTERS:
        limit = start + _SHARD_CHARACTERS
        end = text.rfind(". ", limit - _PIECE_CHARACTERS, limit) + 1 or limit
        yield text[start:end]
        start = end
    yield text[start:]


def _extract(texts: Sequence[str], patterns_only: bool, source: str, skipped: Counter[str]) -> Iterator[pa.Table]:
    # A sentence that is repeated, as boilerplate is, says nothing new.
    written = dict.fromkeys(sentence for text in texts for sentence in prose_sentences(text))
    chosen = {sentence: for_parser(sentence) for sentence in written}
    if patterns_only:
        chosen = {key: text for key, text in chosen.items() if hearst.CUE.search(text) or meronyms.CUE.search(text)}
    with threadpool_limits(1):
        parses = parse(list(chosen.values()), MOST_TOKENS)
    yield from evidence_tables(evidence_of(zip(chosen, parses, strict=True), patterns_only), source)


def evidence_of(parsed: Iterable[tuple[str, Parse]], patterns_only: bool = False) -> list[Observation | Statement]:
    """What some sentences show, from each one's text and parse."""
    rows: list[Observation | Statement] = []
    counted: Counter[tuple[str, str]] = Counter()
    for text, parse_ in parsed:
        sentence = Sentence(parse_)
        for method in (hearst, meronyms):
            rows += [row._replace(sentence=text) for row in dict.fromkeys(method.matches(sentence))]
        rows += antonyms.matches(sentence)
        if not patterns_only:
            rows += statements(sentence, text)
            counted.update(dependencies.contexts(sentence))
            for one, other, path in dependencies.paths(sentence):
                rows.append(Observation(one.term, other.term, JOINED, None, text, feature=path))
    rows += [Observation(term, "", CONTEXT, feature=context, uses=count) for (term, context), count in counted.items()]
    return rows
