"""The features and the tags that the model of parts reads, for each of some terms."""

from __future__ import annotations

from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from entailgraph.graph.phrases import GENDER, NAME, PLACE, TIME, WORD
from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.words import PLACE_NAMES, WordIndex
from entailgraph.queries.ask.lists.known import SORT_NAMES
from entailgraph.queries.ask.lists.parts import TYPE

OF_RULES = (
    *("chain", "chain to a type", "other chain", "hops", "same sort", "other sort", "implied", "implied by a type"),
    *("rule to something else", "rule to something wider", "agreeing rules", "rival", "equal rival", "rival around"),
    *("sort in type", "sort not in type", "named by it", "named in the way asked"),
    *("rivals", "surest rule is rival", "other office", "instance of it"),
)
# Each use of a part's words has these, and a term has the best of its uses. Some are only of a type, or of a condition.
OF_TYPE_USES = ("of a nation", "of another name", "owns something")
OF_ANY_USES = (
    *("in title", "in first sentence", "in opening", "in link", "in field", "is link", "is field"),
    *("own wording", "exact wording", "other number", "nearness to start", "ends title", "opens title", "is title"),
    *("stands alone", "ends a name", "begins a name", "whole name", "whole name early", "not after direction"),
    *("after is", "in definition", "heads definition", "ends phrase", "singular", "hedged"),
    *("set apart", "just set apart"),
    *("after preposition", "after own preposition", "after relative", "said of another", "plainly said"),
    *("just after cue", "after cue", "after like cue", "predicated", "just predicated", "near hedge"),
    *("not denied", "clean", "clean and direct", "clean and early", "is object"),
)
OF_CONDITION_USES = (
    *("just before head", "before head", "just after head", "after head", "head in sentence"),
    *("joins head", "completes head", "predicated with head", "after tie", "just after tie", "in series", "landmark"),
)
OF_MENTIONS = ("mentioned", "mentioned with cue", "mentioned with head", "mentioned in series", "mentioned early")
OF_ARTICLE = (
    *(
        "uses",
        "clean uses",
        "only denied",
        "only refused",
        "none clean",
        "in other case",
        "head anywhere",
        "cue anywhere",
        "no cue anywhere",
    ),
    *("has article", "has fields", "length", "is named"),
    *("share of words", "share in first sentence", "all words", "rarest words", "pair of words"),
    *("first year", "second year", "lifetime", "near first year", "has year", "is dated"),
)
OF_PART = (
    *(f"is {kind}" for kind in (TYPE, WORD, NAME, PLACE, TIME, GENDER)),
    *("has verb", "verb of its own", "has cue", "words", "rarity", "base rate", "is compound", "is office"),
    *("has terms", "of people", "span", "is life", "mentions", "parts", "has no type", "chains for each use"),
)
FEATURES = (*OF_RULES, *OF_TYPE_USES, *OF_ANY_USES, *OF_CONDITION_USES, *OF_MENTIONS, *OF_ARTICLE, *OF_PART)
COLUMN = {name: column for column, name in enumerate(FEATURES)}

# A tag is evidence that goes by a name, and these are its families. The second row of them are named by a stem.
FAMILIES = (
    *("always", "relation", "sorts", "form", "complement", "label"),
    *("before", "second before", "after", "before mention"),
)
ALWAYS, RELATION, SORTS, FORM, COMPLEMENT, LABEL = range(6)
BEFORE, SECOND_BEFORE, AFTER, BEFORE_MENTION = range(6, len(FAMILIES))
COMPLEMENTS = ("none", "word", "name", "part of nation", "nation")  # what a type is said to be "of"
# The form of a use: where it stands, what joins it to the word before, and what follows it.
JOINED = ("", "of", "in", "and", "'s", "a", "the", "name")
FOLLOWED = ("word", "of", "in", "and", "'s", "mark", "name", "nation", "of nation")
_SORT_PAIRS = [" | ".join(pair) for pair in product(SORT_NAMES, repeat=2)]  # of the part's name, and of the term
_FORMS = [" | ".join(form) for form in product(PLACE_NAMES, JOINED, FOLLOWED)]


class Tags(NamedTuple):
    owners: Array
    codes: Array
    strengths: Array


class TagCodes:
    """Numbers for all the tags that one index can give. A model knows them by name, since it serves any index."""

    def __init__(self, index: WordIndex) -> None:
        self._index, self._listed = index, ([""], RELATIONS, _SORT_PAIRS, _FORMS, COMPLEMENTS, index.label_texts)
        sizes = [*map(len, self._listed), *[len(index.stems) + 1] * (len(FAMILIES) - BEFORE)]
        *self.firsts, self.count = accumulate(sizes, initial=0)
        self._numbers = [{name: number for number, name in enumerate(names)} for names in self._listed]

    def name(self, code: int) -> str:
        family = int(np.searchsorted(self.firsts, code, "right")) - 1
        number = code - self.firsts[family]
        if family < BEFORE:
            return f"{FAMILIES[family]}: {self._listed[family][number]}"
        return f"{FAMILIES[family]}: {self._index.stems[number - 1] if number else ''}"

    def code(self, name: str) -> int | None:
        said, _, text = name.partition(": ")
        family = FAMILIES.index(said)
        number = self._numbers[family].get(text, -1) if family < BEFORE else self._index.number_of(text) if text else 0
        return None if number < 0 else self.firsts[family] + number


class Sheet:
    def __init__(self, count: int, codes: TagCodes) -> None:
        self.values = np.zeros((len(FEATURES), count), np.float32)
        self._codes, self._tags = codes, [Tags(np.arange(count), np.full(count, ALWAYS), np.ones(count))]

    def __getitem__(self, feature: str) -> Array:
        return self.values[COLUMN[feature]]

    def __setitem__(self, feature: str, values: Array | float) -> None:
        self.values[COLUMN[feature]] = values

    def mark(self, feature: str, owners: Array) -> None:
        self.values[COLUMN[feature]][owners] = 1

    def shows(self, feature: str, *others: str) -> Array:
        """Which terms have one of these."""
        has = self[feature] > 0
        for other in others:
            has |= self[other] > 0
        return has

    def tag(self, family: int, owners: Array, numbers: Array, strengths: Array | None = None) -> None:
        codes = numbers.astype(np.int64) + self._codes.firsts[family]
        self._tags.append(Tags(owners, codes, np.ones(len(owners)) if strengths is None else strengths))

    def all_tags(self) -> Tags:
        return Tags(*map(np.concatenate, zip(*self._tags, strict=True)))
