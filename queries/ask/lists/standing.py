"""How some terms stand in a list as a whole: against the others, and beside the surest members."""

import math
from typing import NamedTuple

import numpy as np

from entailgraph.graph.phrases import NAME, TIME, WORD
from entailgraph.graph.search import words
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.words_text import STEM_SHIFT
from entailgraph.queries.ask.lists.known import NO_SORT, PERSON
from entailgraph.queries.ask.lists.likeness import greatest, places_in, profile_of
from entailgraph.queries.ask.lists.parts import TYPE
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.wordings import neighbours

FEATURES = (
    *("by parts", "by best ways", "weakest part", "type part", "by chains"),
    *("parts by words", "chains alone", "parts without sign"),
    *("best", "gap to best", "rank", "expected size", "sure members"),
    *("shared type", "shared words", "shared rules", "telling rule"),
    *("shared sort", "other sort", "shared naming", "has type", "odd types"),
    *("examples by chains", "by words among chains", "better known", "longer"),
    *("is named", "is aspect", "has article", "has fields", "length", "rules to it"),
    *("parts", "verbs", "names", "words", "times", "of people", "has no type"),
)
_COLUMN = {name: column for column, name in enumerate(FEATURES)}
_FEWEST, _MOST = 10, 100  # members that the others are compared with
_NEAR_BEST = 0.8
_FIRST_WORDS = np.arange(40)  # of an article, by which it is compared with others
_BUCKETS = 1 << 14  # in which stems are counted


class ByParts(NamedTuple):
    """What judging one part at a time made of some terms."""

    chances: Array  # by the model of parts
    by_best_ways: Array  # by the better of a chain and the model, for each part
    weakest: Array  # the chance of a term's least likely part
    of_type: Array
    by_chains: Array  # the confidence of its chains together
    by_words: Array  # how many parts hold by words
    without_sign: Array
    is_contender: Array  # only these count for the list as a whole, so that it is the same at any cut-off


def log_odds(chances: Array) -> Array:
    chances = np.clip(chances, 0.001, 0.99)
    return np.log(chances / (1 - chances))


class Standing:
    def __init__(self, subject: Subject, by_parts: ByParts) -> None:
        self._subject, self._snapshot = subject, subject.known.snapshot
        self.values = np.zeros((len(FEATURES), len(subject.terms)), np.float32)
        self._add_parts(by_parts)
        self._add_likeness(weights := self._surest(by_parts))
        self._add_shared_words(weights)
        self._add_circumstances()
        self._add_differences(weights)

    def __setitem__(self, feature: str, values: Array | float) -> None:
        self.values[_COLUMN[feature]] = values

    def _add_parts(self, by_parts: ByParts) -> None:
        chances, ranked = by_parts.chances, np.sort(by_parts.chances[by_parts.is_contender])
        own, best = log_odds(chances) / 3, log_odds(ranked.max(initial=0)) / 3
        self["by parts"], self["best"], self["gap to best"] = own, best, np.maximum(best - own, 0)
        self["by best ways"] = log_odds(by_parts.by_best_ways) / 3
        self["weakest part"], self["type part"] = log_odds(by_parts.weakest) / 3, by_parts.of_type
        self["by chains"], self["parts without sign"] = by_parts.by_chains, by_parts.without_sign
        self["parts by words"], self["chains alone"] = by_parts.by_words / 2, by_parts.by_words == 0
        self["rank"] = np.log1p(len(ranked) - ranked.searchsorted(chances + 1e-9)) / 4
        self["expected size"] = math.log1p(ranked.sum()) / 4
        self["sure members"] = math.log1p(np.count_nonzero(ranked > _NEAR_BEST)) / 4

    def _surest(self, by_parts: ByParts) -> Array:
        """The weight of each term as an example of the list: its chance for some of the best, and 0 for the rest."""
        chances = by_parts.chances * by_parts.is_contender
        chosen = np.flatnonzero(chances >= _NEAR_BEST * chances.max(initial=0))
        if len(chosen) < _FEWEST or not chances.any():
            chosen = np.argsort(-chances, kind="stable")[:_FEWEST]
        chosen, weights = chosen[:: len(chosen) // _MOST + 1], np.zeros(len(chances))
        weights[chosen] = chances[chosen]
        return weights

    def _add_likeness(self, weights: Array) -> None:
        """Each term is compared with the examples other than itself."""
        snapshot, terms, rules = self._snapshot, self._subject.terms, self._subject.rules
        examples, others = np.flatnonzero(weights), weights.sum() - weights + 0.5
        profile = profile_of(snapshot, terms[examples], weights[examples])
        shared = np.maximum(profile.at(self._subject.far) - weights[rules.places], 0)
        shares, uses = shared / others[rules.places], snapshot.backward.degrees(self._subject.far)
        is_type = self._subject.are_types
        self["has type"] = np.bincount(rules.places[is_type], minlength=len(terms)) > 0
        self["shared type"] = greatest(rules.places, shares * is_type, len(terms))
        odd = np.bincount(rules.places, is_type & (shared < 1e-6), len(terms))
        self["odd types"] = odd / np.maximum(np.bincount(rules.places, is_type, len(terms)), 1)
        self["telling rule"] = np.sqrt(greatest(rules.places, shared / (uses + 1), len(terms)))
        rarities = np.log(len(snapshot.flags) / np.maximum(snapshot.backward.degrees(profile.ends), 1))
        typical = (profile.weights / (weights.sum() + 0.5)) ** 2 @ rarities
        summed = np.bincount(rules.places, shares * np.log(len(snapshot.flags) / np.maximum(uses, 1)), len(terms))
        self["shared rules"] = np.minimum(summed / (typical + 1), 2)

        sorts, is_named = self._subject.known.sorts[terms], snapshot.flags[terms] & NAMED > 0
        by_sort, has_sort = np.bincount(sorts, weights, minlength=1), sorts != NO_SORT
        self["shared sort"] = has_sort * (by_sort[sorts] - weights) / others
        self["other sort"] = (by_sort[1:].sum() - by_sort[sorts] * has_sort) / others * np.where(has_sort, 1, 0.5)
        self["shared naming"] = (np.bincount(is_named, weights, 2)[is_named.astype(int)] - weights) / others
        self["is named"] = is_named

    def _add_shared_words(self, weights: Array) -> None:
        """How much of what the examples' articles begin with a term's does."""
        index, articles = self._snapshot.words, self._subject.articles
        positions = articles.starts[:, None] + _FIRST_WORDS
        stems = (index.text.take(positions, mode="clip") >> STEM_SHIFT) * (positions < articles.ends[:, None])
        stems.sort()
        stems[:, 1:] *= stems[:, 1:] != stems[:, :-1]
        rarities = (stems > 0) * np.log(index.size / (index.uses_of(stems) + 1) + 1) ** 2
        buckets, examples = stems & _BUCKETS - 1, weights.nonzero()[0]
        counts = np.bincount(buckets[examples].ravel(), weights[examples].repeat(len(_FIRST_WORDS)), _BUCKETS)
        shared = ((counts[buckets] - weights[:, None]) * rarities).sum(axis=1) / (weights.sum() - weights + 0.5)
        self["shared words"] = np.minimum(shared / (shared @ weights / (weights.sum() + 1e-9) + 10), 2)

    def _add_differences(self, weights: Array) -> None:
        """Where rules give most of a list, a row with only words is suspect, as is an obscure one among the great."""
        own = self.values[[_COLUMN[name] for name in ("chains alone", "rules to it", "length")]]
        by_chains, known, length = own @ weights / (weights.sum() + 1e-9)
        self["examples by chains"], self["by words among chains"] = by_chains, by_chains * (1 - own[0])
        self["better known"], self["longer"] = own[1] - known, own[2] - length

    def _add_circumstances(self) -> None:
        articles, reading = self._subject.articles, self._subject.reading
        self["has article"], self["has fields"] = articles.exist, articles.have(words.FIELD)
        self["length"] = np.log1p((articles.ends - articles.starts) / 50) / 2
        self["rules to it"] = np.log1p(self._snapshot.backward.degrees(self._subject.terms)) / 4
        aspects = self._subject.known.postings(neighbours("aspect"))
        self["is aspect"] = articles.exist & (places_in(aspects, articles.starts << 1 | 1) >= 0)
        firsts = [group[0] for group in reading.groups()]
        kinds = [part.kind for part in firsts]
        self["parts"], self["verbs"] = min(len(kinds), 5) / 3, any(part.verb for part in firsts)
        self["names"], self["words"], self["times"] = (min(kinds.count(kind), 3) / 2 for kind in (NAME, WORD, TIME))
        self["of people"], self["has no type"] = reading.sort == PERSON, TYPE not in kinds
