"""The words that stand in the same sentences as a term, and the near-synonym that suits a context."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from entailgraph.graph import names
from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import Record
from entailgraph.graph.relations import SAME_AS
from entailgraph.graph.search.array_files import Array, ArrayWriter
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.texts import Texts, write_texts
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.word_counts import Vocabulary, widened
from entailgraph.queries.corpus.statistics import embedded, similar, statements_of
from entailgraph.queries.lookup import common_senses
from entailgraph.queries.results import Result

_BATCH = 100_000  # sentences
_SIGNIFICANT = 3.84  # the log-likelihood ratio that chance passes one time in twenty
_NEAR_SYNONYMS = 5  # of the corpus's similar words, where the graph has no synonym
_DIGITS = 3


class _Sentences:
    """Which words each sentence has, and which sentences have each word."""

    def __init__(self, store: Store, progress: Progress) -> None:
        def make(_: Record, writer: ArrayWriter) -> None:
            with progress.task("Indexing the sentences"), statements_of(store, "`related`") as database:
                vocabulary = Vocabulary()
                batches = database.sql("SELECT DISTINCT sentence FROM statement").to_arrow_reader(_BATCH)
                parts = [vocabulary.count(batch.column(0)).astype(bool) for batch in batches]
            _write_index(writer, vocabulary.words, [widened(part, len(vocabulary)) for part in parts])

        arrays = embedded(store, "`related`").cached("sentences-1", make)
        self.words = Texts(arrays, "word")
        self._words_of = arrays["sentence.offsets"], arrays["sentence.items"]
        self._sentences_of = arrays["by-word.offsets"], arrays["by-word.items"]
        self.uses = np.diff(self._sentences_of[0])
        self.count = len(self._words_of[0]) - 1

    def numbers(self, text: str) -> list[int]:
        """Of the words that the corpus has."""
        return [number for word in _words_in(text) for number in self.words.find(word)]

    def together(self, text: str) -> tuple[int, Array]:
        """How many sentences have all the words of a text, and how many of these have each word."""
        numbers = self.numbers(text)
        if not numbers or len(numbers) < len(_words_in(text)):
            return 0, np.zeros(len(self.uses))
        holders, times = np.unique(_items(*self._sentences_of, np.array(numbers)), return_counts=True)
        holders = holders[times == len(numbers)]
        shared = np.bincount(_items(*self._words_of, holders), minlength=len(self.uses)).astype(float)
        shared[numbers] = 0
        return len(holders), shared

    def t_scores(self, text: str) -> Array:
        own, shared = self.together(text)
        return ((shared - own * (self.uses / self.count)) / np.sqrt(shared.clip(min=1))).clip(min=0)


def related(store: Store, text: str, limit: int, progress: Progress) -> Result:
    """By Dunning's log-likelihood ratio, of the words that are with the term more often than chance has it."""
    sentences = _Sentences(store, progress)
    own, shared = sentences.together(text)
    if not own:
        raise UnknownTermError(text, store.suggest(text))
    others = np.flatnonzero(shared * sentences.count > own * sentences.uses.astype(float))
    both, uses, total = shared[others], sentences.uses[others].astype(float), float(sentences.count)
    cells = (both, own - both, uses - both, total - own - uses + both, total)
    margins = (own, total - own, uses, total - uses)
    ratios = 2 * np.asarray(sum(xlogy(cell, cell) for cell in cells) - sum(xlogy(size, size) for size in margins))
    order = (-ratios.round(_DIGITS)).argsort(kind="stable")[: limit or None]
    columns = ratios[order].round(_DIGITS).tolist(), both[order].astype(int).tolist()
    rows = zip(sentences.words.take(others[order]), *columns, (ratios[order] >= _SIGNIFICANT).tolist(), strict=True)
    return Result.of(("term", "log_likelihood", "sentences", "significant"), list(rows))


def fitting(store: Store, text: str, context: str, limit: int, progress: Progress) -> Result:
    """Edmonds' choice: each option scores its t-scores with the context's words, or by way of one other word."""
    sentences = _Sentences(store, progress)
    options = [option.strip() for option in text.split(",") if option.strip()]
    if len(options) == 1:
        options = list(dict.fromkeys([*options, *_near_synonyms(store, options[0], progress)]))
    around = sorted({*sentences.numbers(context)}.difference(*map(sentences.numbers, options)))
    if not around:
        raise InputError("The corpus has no word of the context.")
    words = sentences.words.take(np.array(around))
    of_context = np.array([sentences.t_scores(word) for word in words])
    rows = []
    for option in options:
        own = sentences.t_scores(option)
        # A path is as strong as its weaker step, over its length cubed.
        indirect = np.minimum(own, of_context).max(axis=1) / 2**3
        scores = np.where(own[around] > 0, own[around], indirect)
        reasons = [words[at] for at in (-own[around]).argsort(kind="stable") if own[around[at]] > 0]
        rows.append((option, round(float(scores.sum()), _DIGITS), reasons))
    return Result.of(("term", "fit", "goes_with"), sorted(rows, key=lambda row: -row[1])[: limit or None])


def _near_synonyms(store: Store, text: str, progress: Progress) -> list[str]:
    """The graph's synonyms of any sense of a word, or else the words that the corpus uses most alike."""
    snapshot = store.snapshot()
    edges = (edge for sense in common_senses(snapshot, text) for edge in snapshot.forward.each(sense))
    synonyms = [
        snapshot.keys[far] for far, relation, _ in edges if relation == SAME_AS and not snapshot.flags[far] & NAMED
    ]
    if synonyms := [synonym for synonym in synonyms if f" {names.key(text)} " not in f" {synonym} "]:
        return synonyms
    return [row.term for row in similar(store, text, "lin", _NEAR_SYNONYMS, progress) if not row.antonym]


def _words_in(text: str) -> list[str]:
    (vocabulary := Vocabulary()).count_strings([text])
    return vocabulary.words


def _write_index(writer: ArrayWriter, words: Sequence[str], parts: list[sparse.csr_array]) -> None:
    import pyarrow as pa

    order = np.array(sorted(range(len(words)), key=words.__getitem__), int)
    by_word = sparse.vstack(parts, format="csr")[:, order].tocsc()
    write_texts(writer, "word", [pa.array(words, pa.string()).take(order)])
    for name, matrix in (("by-word", by_word), ("sentence", by_word.tocsr())):
        writer.append(f"{name}.offsets", matrix.indptr.astype(np.int64))
        writer.append(f"{name}.items", matrix.indices.astype(np.int32))


def _items(offsets: Array, items: Array, rows: Array) -> Array:
    sizes = offsets[rows + 1] - offsets[rows]
    return items[np.repeat(offsets[rows + 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum())]
