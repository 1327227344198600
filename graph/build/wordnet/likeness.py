"""How alike a term of the graph and a synset are, as the features of the model that joins them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from entailgraph.graph import names, wordlists
from entailgraph.graph.build.wordnet.candidates import Candidate
from entailgraph.graph.build.wordnet.synsets import NOUN, PERSON, Sense, Synset
from entailgraph.graph.record import ARTICLE
from entailgraph.graph.stems import stem
from entailgraph.graph.word_vectors import topics

Features = dict[str, float]
_Thing = TypeVar("_Thing")

_ALSO_CALLED = 6  # the commonest
_SHOWN_HYPONYMS = 20
_COMMON_WORDS = 12  # in the definitions of a term's members
# An encyclopedia's article is likelier to be about a place than about its people, and about a fish than its flesh.
_REALMS = (
    "location",
    "artifact",
    "organism",
    "food",
    "gathering",
    "organization",
    "taxonomic group",
    "act",
    "attribute",
)


class Likeness:
    def __init__(self, senses: Mapping[str, Sequence[Sense]]) -> None:
        self.nouns = {
            key: nouns
            for key, listed in senses.items()
            if (nouns := [sense for sense in listed if sense.synset.part_of_speech == NOUN])
        }
        synsets = {sense.synset for nouns in self.nouns.values() for sense in nouns}
        self._rarity = _rarities((word for synset in synsets for word in _stems(synset.gloss)), len(synsets))
        self._narrowness = _rarities((wider for synset in synsets for wider in synset.lineage), len(synsets))
        self._lineages, self._words_around = cache(self._lineages_of), cache(_words_around)
        self._topics = dict(zip(synsets, topics(list(map(_text_around, synsets))), strict=True))

    def of(self, term: Candidate) -> Iterator[tuple[Sense, Features]]:
        """The features of each sense that the term's names have."""
        by_synset = {sense.synset: sense for key in (*term.keys, term.key) for sense in self.nouns.get(key, ())}
        own, qualifier = _stems(" ".join(term.keys)), names.split_qualifier(term.name)[1] or ""
        defining = _stems(f"{term.definition or ''} {qualifier}") - own
        uses = Counter(word for text in term.members_definitions for word in sorted(_stems(text or "") - own))
        describing = _shares(uses, _COMMON_WORDS, len(term.members_definitions))
        types = {*term.types, *([names.key(qualifier)] if qualifier else ())} - {term.key}
        others = Counter(key for key in term.also_called if key != term.key)
        also_called = _shares(others, _ALSO_CALLED, others.total())
        members = [self._lineages(key) for key in term.known_members if key != term.key]
        texts = ([term.definition, qualifier, *types], term.members_definitions)
        own_topic, members_topic = topics([" ".join(filter(None, text)).replace(term.key, "") for text in texts])
        for synset, sense in by_synset.items():
            words, above = self._words_around(synset), synset.lineage - {synset}
            under = sum(synset in lineages for lineages in members)
            evidence = {
                "types": max((self._shared(synset, key) for key in types), default=0),
                "types above it": max((self._narrowness[each] for each in above if each.keys & types), default=0),
                "also called": sum(self._shared(synset, key) * share for key, share in also_called.items()),
                "members under it": math.log1p(under),
                "share of members under it": under / (1 + len(members)),
                "definition": self._overlap(dict.fromkeys(defining & words, 1)),
                "topic": round(float(own_topic @ self._topics[synset]), 3),
                "members' topic": round(float(members_topic @ self._topics[synset]), 3),
                "members have a topic": bool(members_topic.any()),
                "gloss": self._overlap(dict.fromkeys(defining & _stems(synset.gloss), 1)),
                "members' words": self._overlap({word: describing[word] for word in describing.keys() & words}),
                "synonyms": math.log1p(len((synset.keys - {sense.key}) & {term.key, *term.synonyms})),
                "breadth": 1 - self._narrowness[synset],
                "breadth of a type": (1 - self._narrowness[synset]) * math.log1p(term.members),
                "has types": bool(types),
                "has a definition": bool(term.definition),
                "members": math.log1p(term.members) / 5,
            }
            # A name has one type, so a synset of another is a namesake: Toyota is a firm, and a city.
            evidence["name with types"] = is_typed_name = term.named and bool(types)
            evidence["types of a name"] = is_typed_name * math.sqrt(evidence["types"])
            yield sense, evidence | _realms(term, synset) | _spelling(term, sense, self.nouns[sense.key], qualifier)

    def _overlap(self, shares: Mapping[str, float]) -> float:
        return math.sqrt(math.fsum(self._rarity.get(word, 1) * share for word, share in shares.items()))

    def _shared(self, synset: Synset, key: str) -> float:
        """The narrowness of the nearest synset over this one and over a sense of a word, less for a rare sense."""
        lineages = self._lineages(key)
        return max((self._narrowness[each] * lineages[each] for each in synset.lineage if each in lineages), default=0)

    def _lineages_of(self, key: str) -> dict[Synset, float]:
        """The synsets over the senses of a word, each with the usualness of the first sense under it."""
        ranked = reversed(list(enumerate(self.nouns.get(key, ()), 1)))
        return {wider: 1 / math.sqrt(rank) for rank, sense in ranked for wider in sense.synset.lineage}


def _shares(uses: Counter[str], most: int, total: int) -> dict[str, float]:
    return {word: count / (total + 1) for word, count in uses.most_common(most)}


def _realms(term: Candidate, synset: Synset) -> Features:
    """What sort of thing the synset is, and whether the term is people where the synset is."""
    realms = synset.realms
    people, things = term.people / (term.extent + 1), term.things / (term.extent + 1)
    return {f"under {realm}": realm in realms for realm in _REALMS} | {
        "both are people": people * (PERSON in realms),
        "only the term is people": people * (PERSON not in realms),
        "only the synset is people": things * (PERSON in realms),
        "members of both sorts": min(people, things),
    }


def _spelling(term: Candidate, sense: Sense, nouns: Sequence[Sense], qualifier: str) -> Features:
    """A plain title is about a word's usual sense, and a qualifier says that it is not."""
    is_plain = not qualifier and not term.named
    usualness = 1 / (1 + nouns.index(sense))
    return {
        "usual sense": usualness * is_plain,
        "rank": math.log(usualness) * is_plain,
        "usual sense of an article": usualness * (is_plain and term.kind == ARTICLE),
        "senses": math.log(len(nouns)),
        "only sense": len(nouns) == 1,
        "qualified": bool(qualifier),
        "several words": " " in sense.key,
        "spelt alike": sense.lemma.casefold() == names.split_qualifier(term.name)[0].casefold(),
        "by an alias": sense.key != term.key,
        "by an alias of several words": sense.key != term.key and " " in sense.key,
        "name of a thing": term.named and sense.synset.is_instance,
        "name of a kind": term.named and sense.lemma.islower(),
        "name in capitals": term.named and not sense.synset.is_instance and not sense.lemma.islower(),
        "noun for a thing": not term.named and sense.synset.is_instance,
    }


def _text_around(synset: Synset) -> str:
    near = (synset, *synset.hypernyms, *synset.hyponyms[:_SHOWN_HYPONYMS])
    return " ".join([synset.gloss, *(key for each in near for key in each.keys)])


def _words_around(synset: Synset) -> set[str]:
    return _stems(_text_around(synset))


def _stems(text: str) -> set[str]:
    return set(map(stem, set(names.plain_words(text)) - wordlists.words("function_words")))


def _rarities(things: Iterable[_Thing], total: int) -> dict[_Thing, float]:
    """From 0 for what all of `total` have, to 1 for what only one has."""
    return {thing: 1 - math.log(count) / math.log(total + 1) for thing, count in Counter(things).items()}
