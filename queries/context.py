"""Which sense of a text is meant, by how usual each is and by the words around it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stores.base import Reach, Store
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.lookup import MANY_TEXTS, look_up, named_by, senses, snapshot_for

Words = Mapping[str, float]  # stems, each with a weight of at most 1

_STEM = 6  # letters: "computer" and "computing" agree
_WIDENED = 12  # words of a context that are looked up
_AT_A_REMOVE = 0.5  # the weight of a word that only describes one of the context's
_TYPED = 3  # how much likelier the sense is that is spelt exactly as typed
_PREFERRED = 10  # the same for a sense with the store's own qualifier
_TRUST = 4  # a word that only one sense shares with the context makes it e ** _TRUST times as likely
_LESS_LIKELY = 0.3  # a name that differs by a plural, a term that nothing defines, a mere mention
_USERS = 30  # definitions that describe a word without one
_SHARED = 0.2  # of them have each of its words
_NEAR = 0.2
_NEARBY = Scope(max_hops=3)


class Sense(NamedTuple):
    name: str
    share: float  # of all the text's senses
    fit: float = 0  # to the context


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str | None:
    if len(word) < 2 or word in wordlists.words("stop_words") or word in wordlists.words("function_words"):
        return None
    return names.singular(word)[:_STEM]


def stems_of(text: str) -> set[str]:
    return {stem for word in names.plain_words(text) if (stem := _stem(word))}


_stems_of_name = lru_cache(maxsize=1 << 16)(stems_of)


def describe(store: Store, terms: Sequence[str]) -> list[set[str]]:
    """The stems of each term's name, of its definition, and of what it entails."""
    snapshot, definitions = snapshot_for(store, terms, _NEARBY), definitions_of(store, terms)
    described = []
    for name in terms:
        stems = stems_of(f"{name} {definitions.get(name, '')}")
        for term in snapshot.names.find(name):
            stems.update(*map(_stems_of_name, snapshot.names.take(search(snapshot, term, _NEARBY).field(TERM))))
        described.append(stems)
    return described


def context_words(store: Store, context: str, subject: str = "") -> dict[str, float]:
    """A context's own stems, and those that describe its terms: *hardware* brings *computer*."""
    words, snapshot, terms = _own_words(store, context, subject)
    described = [*describe(store, terms), *(_shared_by_kinds(store, snapshot, name) for name in terms)]
    weight = _AT_A_REMOVE / max(min(len(words), _WIDENED), 1) ** 0.5
    return dict.fromkeys(set().union(*described) - _broad() - stems_of(subject), weight) | dict.fromkeys(words, 1)


def topic_words(store: Store, context: str, subject: str) -> set[str]:
    """The same without names and what names bring: not all that lies in Europe has to do with *Norway*."""
    words, snapshot, terms = _own_words(store, context, subject)
    nouns = [name for name in terms if not snapshot.flags[snapshot.names.find(name)[0]] & NAMED]
    defining = " ".join(
        word for text in definitions_of(store, nouns).values() for word in text.split() if word.islower()
    )
    described = stems_of(defining).union(*(_shared_by_kinds(store, snapshot, name) for name in nouns))
    return words | (described - _broad() - stems_of(subject))


def _own_words(store: Store, context: str, subject: str) -> tuple[set[str], Snapshot, list[str]]:
    """The stems of a context, and its first terms. The words of the `subject` fit all its senses, and are left out."""
    own = stems_of(subject)
    written = [word for word in dict.fromkeys(context.split()) if stems_of(word) - own][:_WIDENED]
    texts = [word.strip('.,;:!?"()') for word in written]
    texts += [" ".join(pair) for pair in pairwise(texts)]
    snapshot = around(store, texts)
    terms = list(dict.fromkeys(term for text in texts for term in _plain_meanings(snapshot, text)))
    return stems_of(context) - own, snapshot, terms


@cache
def _broad() -> set[str]:
    return stems_of(" ".join(wordlists.words("broad_words")))


def _shared_by_kinds(store: Store, snapshot: Snapshot, name: str) -> set[str]:
    """A word without a definition is described by what the definitions that use it have in common."""
    term = np.array(snapshot.names.find(name))
    if snapshot.flags[term[0]] & IS_ARTICLE:
        return set()
    users = snapshot.backward.of(term).far
    users = users[snapshot.flags[users] & IS_ARTICLE > 0][:_USERS]
    definitions = definitions_of(store, snapshot.names.take(users)).values()
    counts = Counter(stem for definition in definitions for stem in stems_of(definition))
    return {stem for stem, count in counts.items() if count >= max(2, _SHARED * len(definitions))}


def _plain_meanings(snapshot: Snapshot, text: str) -> list[str]:
    """What a word of a context means without one. A word in lower case is no name, unless it can be nothing else."""
    found = [term for term in senses(snapshot, text) if not snapshot.flags[term] & IS_ALIAS]
    plain = [term for term in found if not names.split_qualifier(snapshot.names[term])[1]]
    common = [term for term in plain if not snapshot.flags[term] & NAMED]
    meaning = look_up(snapshot, text)
    if text.islower() and common:
        return [snapshot.names[term] for term in common]
    is_clear = meaning and (plain or len(senses(snapshot, text)) == 1)
    return [snapshot.names[meaning.term]] if meaning and is_clear else []


def fit(words: Words, described: Iterable[str]) -> float:
    return math.fsum(words.get(stem, 0) for stem in described)


def usual_senses(snapshot: Snapshot, text: str) -> list[Sense]:
    """A sense is as usual as the graph points to it. The snapshot must hold the rules that end in the senses."""
    weights: dict[int, float] = {}
    offsets, typed = snapshot.backward.offsets, look_up(snapshot, text)
    for match in senses(snapshot, text):
        is_spelt = names.split_qualifier(snapshot.names[match])[0].casefold() == text.casefold()
        for term, _, weight in named_by(snapshot, match):
            flags = snapshot.flags[term]
            doubts = [
                not is_spelt and bool(flags & NAMED or match != term),
                not flags & IS_ARTICLE,
                flags & (IS_ARTICLE | NAMED) == NAMED and text.islower(),
            ]
            weight *= (1 + int(offsets[term + 1] - offsets[term])) ** 0.5 * _LESS_LIKELY ** sum(map(bool, doubts))
            weight *= _TYPED if typed and term == typed.matched else 1
            weight *= _PREFERRED if names.split_qualifier(snapshot.names[term])[1] in snapshot.qualifiers else 1
            weights[term] = max(weights.get(term, 0), weight)
    return _shared_out([Sense(snapshot.names[term], weight) for term, weight in weights.items()])


def around(store: Store, texts: Sequence[str]) -> Snapshot:
    """Enough of a graph for the `usual_senses` of these texts."""
    return store.snapshot(Reach(tuple(texts), backward=True, max_hops=0) if len(texts) <= MANY_TEXTS else None)


def senses_in(store: Store, candidates: Sequence[Sense], words: Words) -> list[Sense]:
    """The senses, likeliest first, where these words stand around them. A word counts less the more senses have it."""
    if not words:
        return list(candidates)
    described = describe(store, [sense.name for sense in candidates])
    counts = Counter(stem for stems in described for stem in stems)
    telling = {stem: weight / counts[stem] ** 0.5 for stem, weight in words.items() if stem in counts}
    fits = [fit(telling, stems) ** 0.5 for stems in described]
    weighed = zip(candidates, fits, strict=True)
    return _shared_out(
        [Sense(name, share * math.exp(_TRUST * (its - max(fits))), its) for (name, share, _), its in weighed]
    )


def likely(found: Sequence[Sense]) -> list[Sense]:
    """The senses that come near the likeliest, with shares of its share. Where that one fits a context, all must."""
    near = [sense for sense in found if sense.share >= _NEAR * found[0].share and (sense.fit or not found[0].fit)]
    return [sense._replace(share=sense.share / found[0].share) for sense in near]


def _shared_out(found: Sequence[Sense]) -> list[Sense]:
    total = math.fsum(sense.share for sense in found) or 1
    return sorted((sense._replace(share=sense.share / total) for sense in found), key=lambda it: (-it.share, it.name))
