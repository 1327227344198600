"""How likely it is that a searcher who typed a term wants the texts that have another word in its place.

A right rule may be of no use: a balloon is a bag, and a tank is no coffee machine. A fitted model decides,
mostly by how the graph's own articles use the two words.
"""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from entailgraph.graph import names, wordlists
from entailgraph.graph.fitted import load_model
from entailgraph.graph.relations import NAMES, SAME_AS, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.words import indexed_stems
from entailgraph.graph.stores.base import Store
from entailgraph.graph.word_vectors import topics
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.lookup.candidates import TELLING, Features, article_for
from entailgraph.queries.lookup.context import Fitting, describe, head_of, senses_in

WEIGHTS = Path(__file__).with_name("fitness.json")
FIT = 0.78  # a useless expansion costs more than a missing one
SURELY_FIT = 0.85  # for one that holds the term, and so only ranks what the query finds anyway
LIKELY = 0.4  # enough for the one expansion of a query that has no better
NAME, REDIRECT, KIND, MEMBER = "name", "redirect", "kind", "member"
POINTERS = "a word that redirects to it", "the article that it redirects to"
_LARGE = 20_000  # articles; fewer cannot tell a rare word from a common one
_SAMPLE = 2_000  # uses of one word
_ATTESTED = 2  # articles that use a redirect's spelling, which may else be a slip
_PLENTY = 5  # kinds, of which a word before their type leaves only some
_FAMILIAR = 50  # articles: a small graph's words count as if so many used them
_USUAL = 0.5  # of the senses of a spelling
_TYPE_WITHIN = 14  # words of a definition
_NO_NOUN = re.compile(r"\w{3}(?:ed|ing|ly|ous|ful|ness|ic|al|able|ize|ary)$")  # or none that names a thing
_DOER = re.compile(r"\w{3}(?:er|or|ist|ian|man)$")
_ROOT = 4  # letters
_FREQUENT = 3.5  # on Zipf's scale: three words in a million
_A_SLIP = 80  # percent of two spellings that agree
_APART = 0.2  # the cosine of two topics that have nothing in common
_BEFORE, _AFTER = "noun before it", "word after it"
# A modifier of goods only says what they are for, while that of an event is its subject: garden hose, ferry disaster.
_THINGS = frozenset("artifact device tool furniture clothing container vehicle food drink instrument".split())
_GOODS_WORDS = "handle plastic wooden cloth worn kitchen bottle household portable rubber"
_EVENT_WORDS = "government crisis killed protest economic announced report caused policy attack"
_STUFF = frozenset("material fabric textile cloth fiber metal element wood color colour".split())


class Found(NamedTuple):
    """A chain from what a text may say to the sense of a query's term."""

    path: list[str]
    relation: str
    confidence: float
    bound: float  # its score, unless its spelling, its fitness or the context lower that
    flags: int
    is_real: bool = True  # it starts at no mere redirect
    is_from_wordnet: bool = False
    is_wanted: bool = False  # by the user's own rule, or by a relation that was asked for
    pointer: str = ""  # one of POINTERS, where only a redirect joins two terms

    @property
    def surface(self) -> str:
        return names.split_qualifier(self.path[0])[0]

    @property
    def term(self) -> str:
        return self.path[1] if self.flags & IS_ALIAS and len(self.path) > 1 else self.path[0]


class Place(NamedTuple):
    """Where a term stands in its query."""

    text: str
    before: str  # the word that narrows it, if any
    after: str  # the word that it narrows
    others: str  # the rest of the query, and its context


class Judge:
    """Weighs the expansions of one term."""

    def __init__(self, store: Store, place: Place, sense: Fitting, kinds: int) -> None:
        self._store, self._snapshot, self.place, self._sense = store, store.snapshot(), place, sense
        self._is_small = len(self._snapshot.words.terms) < _LARGE
        # Any kind of jacket may be a *cheap* or a *leather* one, but few tools are *garden* tools.
        types = self._types_of(place.before) if place.before else frozenset()
        is_narrowed = bool(place.before) and (self._is_small or (bool(types) and _STUFF.isdisjoint(types)))
        self._side, self._neighbour = (_BEFORE, place.before) if is_narrowed else (_AFTER, place.after)
        (self._own_article,) = self._snapshot.names.find(self._article(sense.name))
        self._stems, self._kinds = indexed_stems(place.text), kinds
        self._users, self._others_users = self._articles_with(place.text), self._articles_with(self._neighbour)

    @cached_property
    def _types(self) -> frozenset[str]:
        return describe(self._store, [self._sense.name])[0].heads

    def chances(self, rows: Sequence[Found], usualness: Sequence[float]) -> list[float]:
        model, settled = load_model(WEIGHTS), list(map(self._settled, rows, usualness))
        every = self.features(rows, usualness) if None in settled else [{}] * len(rows)
        return [
            float(model.probability(features) if is_fit is None else is_fit)
            for is_fit, features in zip(settled, every, strict=True)
        ]

    def _settled(self, row: Found, usualness: float) -> bool | None:
        """A small graph is about its user's own subject, so its words are fit, unless a modifier picks among many."""
        if self._is_small and usualness < _USUAL:
            return False
        if row.is_wanted:
            return True
        if not row.is_real and not all(map(len, map(self._snapshot.words.postings, indexed_stems(row.surface)))):
            return False  # a redirect with a word that no article has is mostly misspelt
        if row.pointer and self._is_small:
            return False
        is_picked = self._side == _BEFORE and self._kinds > _PLENTY and row.relation not in (NAMES, SAME_AS)
        if is_picked or not self._is_small:
            return None
        return row.is_real or len(self._articles_with(row.surface)) >= _ATTESTED

    def is_in_use(self, surface: str) -> bool:
        return bool(len(self._articles_with(surface)))

    def features(self, rows: Sequence[Found], usualness: Sequence[float]) -> list[Features]:
        snapshot, place = self._snapshot, self.place
        articles = [self._article(name) for name in (self._sense.name, *(row.term for row in rows))]
        definitions = definitions_of(self._store, articles)
        own, *found = topics([f"{name.lower()} {definitions.get(name, '')}" for name in articles])
        word, others, *surfaces = topics(
            [place.text.lower(), place.others.lower(), *(row.surface.lower() for row in rows)]
        )
        of_term = self._of_term(float(word @ own), float(others @ own), float(others @ word))
        every = []
        for row, article, topic, surface, usual in zip(rows, articles[1:], found, surfaces, usualness, strict=True):
            (term,) = snapshot.names.find(row.term)
            role = self._role(row, term)
            is_name = role in (NAME, REDIRECT)
            its = self._of_use(row, term) | {
                "usualness of the spelling": usual,
                "nearness of the spelling": float(surface @ word),
                "spelling without a topic": not surface.any(),
                "nearness of the spelling to the other words": float(surface @ others),
                "log-confidence": math.log(row.confidence),
                "from WordNet": row.is_from_wordnet,
            }
            its |= _in_english(row.surface, place.text) | ({row.pointer: 1} if row.pointer else {})
            if is_name:
                its |= self._of_name(row, definitions.get(articles[0], ""))
                its["nearness of its head"] = float(topics([head_of(row.surface)])[0] @ own)
            else:
                its |= self._of_kind(row, term, definitions.get(article, ""))
                its["nearness to the sense"], its["nearness to the word"] = float(topic @ own), float(topic @ word)
                if self._neighbour:
                    is_said = set(indexed_stems(self._neighbour)) <= set(indexed_stems(definitions.get(article, "")))
                    its[f"defined with the {self._side}"] = is_said
                    its[f"its article has the {self._side}"] = term in self._others_users
                    its[f"nearness to the {self._side}"] = max(float(topic @ others) - _APART, 0) * 2
            group = KIND if role == MEMBER else role
            features = {role: 1} | of_term | {f"{group}: {name}": value for name, value in (its | of_term).items()}
            every.append({name: float(value) for name, value in features.items() if value})
        return every

    def _role(self, row: Found, term: int) -> str:
        if row.relation in (NAMES, SAME_AS):
            return NAME if row.is_real else REDIRECT
        return MEMBER if self._snapshot.flags[term] & NAMED else KIND

    def _article(self, name: str) -> str:
        return self._snapshot.names[article_for(self._snapshot, self._snapshot.names.find(name)[0])]

    def _articles_with(self, text: str) -> Array:
        index, stems = self._snapshot.words, indexed_stems(text)
        return np.unique(index.terms_at(index.phrase(stems))) if stems and index.size else np.empty(0, np.int64)

    def _of_term(self, is_usual: float, suits: float, word_suits: float) -> Features:
        """What holds for all its expansions: is the sense right, and does the query leave room for any kind?"""
        place, sense = self.place, self._sense
        flags = self._snapshot.flags[self._snapshot.names.find(sense.name)[0]]
        features: Features = {
            "chance of the sense": sense.probability,
            "sense with a qualifier": sense.name.endswith(")"),
            "sense without an article": not flags & IS_ARTICLE,
            "nearness of the sense to its word": is_usual,
            "log-kinds": math.log1p(self._kinds) / 4,
            "term of several words": " " in place.text,
            "log-uses of the term": 0 if self._is_small else math.log1p(len(self._users)) / 4,
        }
        if neighbour := self._neighbour:
            pair = f"{neighbour} {place.text}" if self._side == _BEFORE else f"{place.text} {neighbour}"
            head = place.text if self._side == _BEFORE else neighbour
            goods, events, word = topics([_GOODS_WORDS, _EVENT_WORDS, head.lower()])
            features |= {
                self._side: 1,
                f"log-uses with the {self._side}": math.log1p(len(self._articles_with(pair))) / 2,
                f"one term with the {self._side}": bool(self._snapshot.keys.find(names.key(pair))),
                f"{self._side}, and a head that is a thing": not _THINGS.isdisjoint(self._types_of(head)),
                f"{self._side}, and a head on the topic of goods": float(word @ (goods - events)),
                "nearness of the sense to the other words": suits,
                "word is nearer to the other words than its sense": max(word_suits - suits, 0),
            }
        return features | {"adjective before it": bool(place.before) and self._side != _BEFORE}

    def _types_of(self, word: str) -> frozenset[str]:
        senses = [sense.name for sense in senses_in(self._store, word, {}, "")[:1]]
        return frozenset().union(*(its.heads for its in describe(self._store, senses) if its.kinds and not its.is_name))

    def _of_use(self, row: Found, term: int) -> Features:
        """A word that means a kind of the term stands in the same articles as the term."""
        stems = indexed_stems(row.surface)
        features: Features = {
            "holds the term": set(self._stems) <= set(stems),
            "ends in the term's head": stems[-1:] == self._stems[-1:],
            "words of the spelling": len(row.surface.split()) - 1,
            "spelling with marks": not row.surface.replace(" ", "").isalpha() or not row.surface.isascii(),
        }
        if self._is_small:
            return features | {"log-uses": math.log(_FAMILIAR) / 2}
        users = self._articles_with(row.surface)
        features["stands in the article on the sense"] = self._own_article in users
        users = users[users != term][:: len(users) // _SAMPLE + 1]
        together = np.isin(users, self._users, assume_unique=True).sum()
        if self._neighbour:
            pair = (self._neighbour, row.surface) if self._side == _BEFORE else (row.surface, self._neighbour)
            features["log-uses in the term's place"] = math.log1p(len(self._articles_with(" ".join(pair))))
            features["log-uses beside the other word"] = math.log1p(np.isin(users, self._others_users).sum()) / 2
        capitals = self._snapshot.words.capital_share_of_run(stems) if stems else None
        return features | {
            "share of uses with capitals": capitals or 0,
            "log-uses": math.log1p(len(users)) / 2,
            "in no other article": not len(users),
            "log-uses beside the term": math.log1p(together) / 2,
            "share of uses beside the term": together / (len(users) + 2),
            "more used than the term": max(math.log1p(len(users)) - math.log1p(len(self._users)), 0) / 2,
        }

    def _of_name(self, row: Found, definition: str) -> Features:
        stems, defining = indexed_stems(row.surface), indexed_stems(definition)
        head, rarest = head_of(row.surface), min(map(len, map(self._snapshot.words.postings, stems)), default=0)
        nouns = [it for it in self._snapshot.keys.find(head) if not self._snapshot.flags[it] & (NAMED | IS_ALIAS)]
        return {
            "stands in the definition": set(stems) <= set(defining[:_TYPE_WITHIN]),
            "a term of its own": row.relation == SAME_AS,
            "shares a word": not set(stems).isdisjoint(self._stems),
            "same stems": stems == self._stems,
            "same letters": stems != self._stems and "".join(stems) == "".join(self._stems),
            "nearly its spelling": _A_SLIP <= fuzz.ratio(_letters(row.surface), _letters(self.place.text)) < 100,
            "one stem more": len(stems) > len(self._stems) and stems[: len(self._stems)] == self._stems,
            "ends in the sense's head": head == head_of(self._sense.name),
            "ends in a type of the sense": head in self._types,
            "ends in no noun": bool(_NO_NOUN.search(head)),
            "ends in a noun of the graph": any(self._snapshot.flags[it] & IS_ARTICLE for it in nouns),
            "log-rules to its head": math.log1p(max(map(self._snapshot.rules_to, nouns), default=0)) / 4,
            "log-uses of its rarest word": math.log1p(rarest) / 4,
            "with a verb or a plural before its head": any(
                word.endswith("ing") or names.singular(word) != word for word in row.surface.lower().split()[:-1]
            ),
            "with a small word": not wordlists.words("stop_words").isdisjoint(row.surface.lower().split()),
            "as many words as the term": len(stems) == len(self._stems),
        }

    def _of_kind(self, row: Found, term: int, definition: str) -> Features:
        snapshot, is_alias = self._snapshot, bool(row.flags & IS_ALIAS)
        edges = snapshot.forward.of(np.array([term]))
        edges = edges[edges.have(*TO_TYPES) & (edges.weights >= TELLING)]
        step = edges[np.isin(edges.far, snapshot.names.find(row.path[min(1 + is_alias, len(row.path) - 1)]))]
        heads = set(map(head_of, snapshot.names.take(edges.far)))
        return {
            "another name of it": is_alias,
            "further steps": len(row.path) - 2 - is_alias,
            "without an article": not snapshot.flags[term] & IS_ARTICLE,
            "with a qualifier": row.term.endswith(")"),
            "log-rules to it": math.log1p(snapshot.rules_to(term)) / 2,
            "defined with the term": set(self._stems) <= set(indexed_stems(definition)[:_TYPE_WITHIN]),
            "by its first sentence": bool(step.found_by("be-complement").any()),
            "has no other type": len(heads - self._types) <= 1,
            "ends in no noun": bool(_NO_NOUN.search(head_of(row.surface))),
        }


def _in_english(surface: str, text: str) -> Features:
    """A slip or a foreign word is hardly ever written, and a word that is written far more has other senses."""
    from wordfreq import zipf_frequency

    words, own = names.plain_words(surface), names.plain_words(text)
    rarest, own_rarest = (min((zipf_frequency(word, "en") for word in its), default=0) for its in (words, own))
    head, own_head = head_of(surface), head_of(text)
    is_derived = head != own_head and head.startswith(own_head[: min(_ROOT, len(own_head) - 1)])
    return {
        "frequency in English": rarest / 3,
        "unknown in English": not rarest,
        "more frequent than the term": max(rarest - own_rarest, 0),
        "frequent word alone": max(rarest - _FREQUENT, 0) * (len(words) == 1),
        "derived from the term's head": is_derived,
        "ends as a doer does": bool(_DOER.search(head)) and not _DOER.search(own_head),
        "ends in -ing, unlike the term": head.endswith("ing") and not own_head.endswith("ing"),
        "one word that ends in the term": len(words) == 1 and head[_ROOT - 1 :].endswith(own_head),
        "an abbreviation": surface.isupper(),
    }


def _letters(name: str) -> str:
    return "".join(names.plain_words(names.key(name)))
