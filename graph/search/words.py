"""Where each word stands in the articles: in the title, the first sentence, the opening, a link, a field, a category.

All words of all articles are numbered in a row, with a gap after each passage, so a phrase is a run of positions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.search.array_files import Array, DamagedCacheError
from entailgraph.graph.search.texts import Texts
from entailgraph.graph.search.words_text import CAPITAL, CONTINUES, GAP, JOINTS, STEM_SHIFT, ends_title, run_keys
from entailgraph.graph.stems import stem

VERSION = 1
TITLE, FIRST_SENTENCE, OPENING, LINK, FIELD, CATEGORY = PLACES = range(6)
PLACE_NAMES = ("title", "first sentence", "opening", "link", "infobox field", "category")
# The labels of categories: "Rivers" holds rivers, and "Hydrology" what has to do with it.
PLURAL, SINGULAR = "plural", "singular"
NO_ROW = NO_YEAR = 0  # rows count from 1
UNKNOWN_CASE = 255
_SAMPLE = 2_000
# These take no position, so "University of Tartu" and "Tartu's university" have their words side by side.
SKIPPED = frozenset(JOINTS)
SENTENCE_END = r"""(?:[a-z]{3}|[0-9)"])[.!?]["”]?\s"""


@lru_cache(maxsize=1 << 12)
def indexed_stems(text: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in names.plain_words(text) if word not in SKIPPED)


class Hits(NamedTuple):
    """Where some words stand in some terms' articles, in order."""

    owners: Array  # the place of each hit's term among the terms that were asked for
    positions: Array
    is_capital: Array


class Passages(NamedTuple):
    places: Array
    labels: Array
    starts: Array
    sizes: Array
    rows: Array  # among the record's passages; NO_ROW for a title or a definition


class WordIndex:
    """`postings` are a word's or a phrase's positions, each doubled, plus 1 where it has a capital."""

    def __init__(self, arrays: Mapping[str, Array], terms: Array) -> None:
        if "text" not in arrays:
            raise DamagedCacheError("The word index was made by another version.")
        self.terms = terms  # of the articles, ascending
        self.text = arrays["text"]  # as words_text.py has it
        self.stems = Texts(arrays, "stem")
        self.labels = Texts(arrays, "label")
        self._arrays = arrays
        self._postings, self._offsets = arrays["postings"], arrays["stem.starts"]
        self._starts = arrays["article.starts"]

    @classmethod
    def empty(cls) -> WordIndex:
        arrays = defaultdict(
            lambda: np.empty(0, np.uint32), dict.fromkeys(("article.starts", "text"), np.zeros(1, np.uint32))
        )
        return cls(arrays, np.empty(0, np.int64))

    @property
    def size(self) -> int:
        return len(self._postings)

    def postings(self, word_stem: str) -> Array:
        found = self.stems.find(word_stem)
        return self._postings[self._offsets[found[0]] : self._offsets[found[0] + 1]] if found else self._postings[:0]

    def number_of(self, word_stem: str) -> int:
        """A stem's number in the text, or -1."""
        found = self.stems.find(word_stem)
        return found[0] + 1 if found else -1

    def uses_of(self, numbers: Array) -> Array:
        """How often the stems with these numbers stand in the text."""
        return self._offsets.take(numbers, mode="clip") - self._offsets.take(numbers.astype(int) - 1, mode="clip")

    def phrase(self, stems: Sequence[str], sample: int = 0) -> Array:
        """The postings of the first word, where the others follow it. A `sample` tries only so many of the rarest's."""
        lists = [self.postings(word_stem) for word_stem in stems]
        if len(lists) < 2 or not all(map(len, lists)):
            return min(lists, key=len, default=self._postings[:0])
        rarest, *others = sorted(range(len(lists)), key=lambda at: len(lists[at]))
        firsts = lists[rarest][:: len(lists[rarest]) // sample + 1 if sample else 1] >> 1
        firsts = firsts[firsts >= rarest] - rarest
        for at in others:
            firsts = firsts[self.text.take(firsts + at, mode="clip") >> STEM_SHIFT == self.number_of(stems[at])]
        return firsts << 1 | (self.text[firsts] & CAPITAL > 0)

    def capital_share(self, word_stem: str) -> float | None:
        """How often a word has a capital in running text. None if it stands in none."""
        found = self.stems.find(word_stem)
        percent = int(self._arrays["stem.capitals"][found[0]]) if found else UNKNOWN_CASE
        return None if percent == UNKNOWN_CASE else percent / 100

    def capital_share_of_run(self, stems: Sequence[str], fewest: int = 1) -> float | None:
        """How often a phrase's first and last word both have one. None if it stands too seldom to tell."""
        if len(firsts := self.phrase(stems, _SAMPLE)) < fewest:
            return None
        return float((firsts & (self.text[(firsts >> 1) + len(stems) - 1] & CAPITAL > 0)).mean())

    def continue_names(self, positions: Array) -> Array:
        """Which words have a capital, and follow another such word with only a space between."""
        return self.text.take(positions, mode="clip") & CONTINUES > 0

    def titles_within(self, start: int, end: int) -> tuple[Array, Array, Array]:
        """The titles that stand between two positions, other than inside a longer name: term, position and size."""
        starts = start + ((self.text[start:end] != GAP) & (self.text[start:end] & CONTINUES == 0)).nonzero()[0]
        keys, following = run_keys(self.text, starts)
        ends_run = ends_title(following)
        is_whole = ends_run.cumsum(axis=0) == ends_run
        sizes, places = (is_whole & (following & CONTINUES == 0)).nonzero()
        keys, titles = keys[sizes, places], self._arrays["title.keys"]
        firsts = titles.searchsorted(keys)
        ends, is_title = firsts.copy(), titles.take(firsts, mode="clip") == keys
        ends[is_title] = titles.searchsorted(keys[is_title], "right")
        runs, rows = spans(firsts, ends)
        return self.terms[self._arrays["title.articles"][rows]], starts[places[runs]], sizes[runs] + 1

    def terms_at(self, postings: Array) -> Array:
        """The term of each posting."""
        return self.terms[self._starts.searchsorted(postings >> 1, "right") - 1]

    def articles(self, terms: Array) -> Articles:
        return Articles(self, self._arrays, terms)

    def articles_before(self, terms: Array) -> Array:
        """How many of the terms before each have an article."""
        return self._counts.take(terms, mode="clip")

    @cached_property
    def _counts(self) -> Array:
        """A search among the terms would miss the processor's cache a dozen times for each, and this misses it once."""
        counts = np.zeros(int(self.terms[-1]) + 2 if len(self.terms) else 1, np.int32)
        counts[self.terms + 1] = 1
        return counts.cumsum(out=counts)

    def passages_at(self, positions: Array) -> Passages:
        return self._passages(self._passage_numbers(positions))

    def places_at(self, positions: Array) -> Array:
        return self._arrays["passage.places"][self._passage_numbers(positions)]

    def _passage_numbers(self, positions: Array) -> Array:
        starts = self._arrays["passage.starts"]
        return starts.searchsorted(positions.astype(starts.dtype), "right") - 1

    def passages_of(self, term: int) -> Passages:
        articles = self.articles(np.array([term]))
        return self._passages(
            np.arange(*self._arrays["passage.starts"].searchsorted([*articles.starts, *articles.ends]))
        )

    def _passages(self, numbers: Array) -> Passages:
        places, labels, starts, rows = (
            self._arrays[f"passage.{part}"] for part in ("places", "labels", "starts", "rows")
        )
        firsts = starts[numbers].astype(np.int64)
        return Passages(places[numbers], labels[numbers], firsts, starts[numbers + 1] - firsts - 1, rows[numbers])

    @cached_property
    def label_texts(self) -> list[str]:
        return self.labels.take(np.arange(len(self.labels)))


class Articles:
    """The articles of some terms, which are in ascending order. A term that has none has an empty one."""

    def __init__(self, index: WordIndex, arrays: Mapping[str, Array], terms: Array) -> None:
        self._arrays = arrays
        self._numbers, ends = index.articles_before(terms), index.articles_before(terms + 1)
        self.exist = ends > self._numbers
        self.starts, self.ends = arrays["article.starts"][self._numbers], arrays["article.starts"][ends]

    def hits(self, postings: Array) -> Hits:
        if len(postings) < len(self.starts):
            owners = self.ends[:-1].searchsorted(postings >> 1, "right")
            inside = (postings >> 1 >= self.starts[owners]) & (postings >> 1 < self.ends[owners])
            owners, found = owners[inside], postings[inside]
        else:
            owners, rows = spans(postings.searchsorted(self.starts << 1), postings.searchsorted(self.ends << 1))
            found = postings[rows]
        return Hits(owners, (found >> 1).astype(np.int64), found & 1 > 0)

    def have(self, place: int) -> Array:
        """Which have a passage in this place."""
        return self._column("places") >> place & 1 > 0

    def years(self) -> tuple[Array, Array]:
        """The first two years that each opening names, which for a person are mostly those of birth and death."""
        return self._column("first_years"), self._column("second_years")

    def _column(self, name: str) -> Array:
        values = np.zeros(len(self.exist), np.int64)
        values[self.exist] = self._arrays[f"article.{name}"][self._numbers[self.exist]]
        return values


def spans(firsts: Array, ends: Array) -> tuple[Array, Array]:
    """Each number in some ranges, after the place of its range."""
    counts = ends - firsts
    owners = np.arange(len(counts)).repeat(counts)
    return owners, (ends - counts.cumsum())[owners] + np.arange(len(owners))
