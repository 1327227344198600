"""A list may leave out a word of its names: *Mice* for *computer mice*, *Cheddar* for *Cheddar cheese*."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.fitted import load_model
from entailgraph.graph.search.flags import IS_ARTICLE
from entailgraph.graph.stems import stem, stems
from entailgraph.graph.stores.base import Store
from entailgraph.graph.word_vectors import topics
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.lookup.candidates import Features, direct_matches, named_by
from entailgraph.queries.lookup.choosing import UNLIKELY
from entailgraph.queries.lookup.context import Description, Surroundings, closeness, describe
from entailgraph.queries.lookup.reach import snapshot_for, two_word_names

WEIGHTS = Path(__file__).with_name("compounds.json")
_WEIGHED = 4  # compounds of a noun whose other word is not in its surroundings
_LIKELY = 0.45  # which is more than it leaves to a sense that was not quite sure
_BEYOND_A_WORD = 0.7  # the bare word says little, but is never wrong
_AS_NEAR = 0.15
_COPULA = re.compile(" (?:is|are|was|were) ")
_BETWEEN_NAMES = re.compile(r"""[,;()"]|\b(?:or|as|to|called|simply|just|an?|the)\b""")
_TYPE_WITHIN = 6  # words


class Compounds:
    """The articles whose titles are one of some nouns and one more word."""

    def __init__(self, store: Store, nouns: Collection[str]) -> None:
        self._store, self._nouns = store, {names.key(noun) for noun in nouns}

    def likeliest(
        self, text: str, taken: str | None, sureness: float, around: Surroundings
    ) -> tuple[str, float] | None:
        """The compound that a name is short for, with the chance of that.

        `taken` is what it means alone, unless that is a bare word, and `sureness` is the chance of either.
        """
        model = load_model(WEIGHTS)
        odds = {title: math.exp(model.log_odds(its)) for title, its in self.each(text, taken, sureness, around)}
        title = max(odds, key=odds.__getitem__, default="")
        chance = odds.get(title, 0) / (1 + sum(odds.values()))
        least = _LIKELY if taken else _BEYOND_A_WORD if sureness else UNLIKELY
        return (title, chance) if chance >= least else None

    def each(
        self, text: str, taken: str | None, sureness: float, around: Surroundings
    ) -> Iterator[tuple[str, Features]]:
        noun = names.key(text)
        chosen = {names.key(word) for word in names.plain_words(around.text)}
        words = chosen.union(*(neighbour.heads for neighbour in around.neighbours))
        words -= wordlists.words("stop_words") | wordlists.words("vague_types")
        spelt = [spelling for word in words for spelling in (f"{word} {noun}", f"{noun} {word}", f"{noun}{word}")]
        found = self._articles(noun, [*spelt, *self._nearest(noun, around)])
        found.pop(taken or "", None)
        if not found:
            return
        described = describe(self._store, [*found, taken] if taken else [*found])
        fits = np.maximum(*closeness(text, described, around))
        definitions = definitions_of(self._store, list(found))
        alone, fit_alone = (described[-1], fits[-1]) if taken and described[-1].kinds else (None, 0)
        for (title, rules), its, fit in zip(found.items(), described, fits.tolist(), strict=False):
            other = _other(noun, title)
            place = "last" if names.key(title).endswith(noun) else "first"
            features = {
                f"name stands {place}": 1,
                f"name stands {place}, with a word of the context": other in chosen,
                f"name stands {place}, with a type of the list": _share({other}, around.neighbours),
                "name stands first, with its own type": place == "first" and bool(alone and other in alone.heads),
                "has a type of the list": _share(its.heads - {noun}, around.neighbours),
                "has the context as a type": not chosen.isdisjoint(its.heads),
                "nearness": fit,
                "nearness beside the nearest compound": fit - float(fits[: len(found)].max()),
                "other compounds that are as near": math.log(np.sum(fits[: len(found)] > fit - _AS_NEAR)),
                "rules to it": math.log1p(rules),
                "chance of the bare word": 0 if alone else sureness,
                "other word describes the list": _describes(other, around.neighbours),
                "name stands first, and is no noun alone": place == "first" and not alone,
                **_said_of(noun, definitions.get(title, "")),
            }
            if alone:
                features |= {
                    "name has a meaning": 1,
                    "chance of that meaning": sureness,
                    "nearness of that meaning": float(fit_alone),
                    "that meaning has a type of the list": _share(alone.heads - {noun}, around.neighbours),
                    "is a kind of that meaning": alone.kinds <= its.kinds,
                }
            yield title, features

    @cached_property
    def _titles(self) -> dict[str, list[str]]:
        titles = defaultdict(list)
        for title in two_word_names(self._store, self._nouns):
            for word in self._nouns.intersection(title.lower().split()):
                titles[word].append(title)
        return titles

    def _nearest(self, noun: str, around: Surroundings) -> list[str]:
        """By the topic of their other word alone, which is quick to know."""
        titles = sorted(self._titles.get(noun, ()))
        if len(titles) <= _WEIGHED:
            return titles
        context, *others = topics([around.text.lower(), *(title.lower().replace(noun, "") for title in titles)])
        topic = context + sum(neighbour.topic for neighbour in around.neighbours) / (len(around.neighbours) or 1)
        return [titles[at] for at in np.argsort(-np.array(others) @ topic, kind="stable")[:_WEIGHED]]

    def _articles(self, noun: str, spellings: Sequence[str]) -> dict[str, int]:
        """Each with the number of rules to it. A redirect may lead to a mere topic, as "denim jacket" does to Denim."""
        snapshot = snapshot_for(self._store, spellings)
        terms = {next(named_by(snapshot, match)).term for text in spellings for match in direct_matches(snapshot, text)}
        titles = ((snapshot.names[term], term) for term in sorted(terms) if snapshot.flags[term] & IS_ARTICLE)
        return {
            title: snapshot.rules_to(term)
            for title, term in titles
            if title[1:].islower() and noun in names.key(title) != noun
        }


def _said_of(noun: str, definition: str) -> Features:
    """A definition may give the short name, as "a microwave oven, or simply microwave", or have it as its type."""
    subject, *predicate = _COPULA.split(definition.lower(), maxsplit=1)
    return {
        "definition gives the name alone": noun in map(names.key, _BETWEEN_NAMES.split(subject)),
        "definition has the name as its type": stem(noun) in stems(" ".join(predicate))[:_TYPE_WITHIN],
    }


def _other(noun: str, title: str) -> str:
    return names.key(title).replace(noun, "").strip(" -")


def _describes(word: str, neighbours: Sequence[Description]) -> float:
    return math.sqrt(sum(stem(word) in neighbour.words for neighbour in neighbours) / (len(neighbours) or 1))


def _share(heads: Collection[str], neighbours: Sequence[Description]) -> float:
    """Of the neighbours, those that have the commonest of these types."""
    counts = (sum(head in neighbour.heads for neighbour in neighbours) for head in heads)
    return math.sqrt(max(counts, default=0) / (len(neighbours) or 1))
