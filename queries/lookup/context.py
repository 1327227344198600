"""Which sense of a text is meant, by the words around it and by the list that it stands in."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.relations import FACETS, IS_A, OF_CHAINS, SAME_AS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stems import stem as stem_of
from entailgraph.graph.stores.base import Store
from entailgraph.graph.word_vectors import topics
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.lookup.candidates import Features, article_for, candidates_of
from entailgraph.queries.lookup.choosing import Sense, by_likelihood, context_odds, look_up, weighed
from entailgraph.queries.lookup.reach import snapshot_for

Words = Mapping[str, float]  # stems, each with a weight of at most 1

FITS = OWN_WORDS, DESCRIBING_WORDS, NAMED_KIND = ("context's words", "words that describe it", "kind that it names")
NEAR_TOPIC = "nearness to the context's topic"
_CLOSEST = 3  # names of a list at least, or a third of it
SHORTEST_LIST = 4  # fewer names say nothing of each other
_WIDENED = 12  # words of a context that are looked up
_AT_A_REMOVE = 0.5  # the weight of a word that only describes one of the context's
_CHOSEN = 2  # how much more one word tells that a user chose to that end, than one that happens to stand nearby
# A sense of one of these is out of place in a list that has no other: a bat among rackets.
_REALMS = {
    "person": {"person"},
    "animal": {"animal", "mammal", "bird", "fish", "insect"},
    "place": {"place", "settlement", "city", "town", "country", "region", "building"},
    "activity": {"sport", "game", "activity", "event", "act", "process"},
    "substance": {"substance", "material", "element"},
    "vehicle": {"vehicle"},
    "computer": {"computer", "software", "program"},
}
_USERS = 30  # definitions that describe a word without one
_SHARED = 0.2  # of them have each of its words


def without_facets(scope: Scope) -> Scope:
    """Unless they are asked for: a year, a gender or an award does not say what a text is about."""
    return scope._replace(relations=scope.relations or tuple(name for name in OF_CHAINS if name not in FACETS))


_NEARBY = without_facets(Scope(0.3, max_hops=4))


class Description(NamedTuple):
    """A term as stems."""

    words: frozenset[str]  # of its name, its definition and what it entails
    kinds: frozenset[str]  # of the types that it has
    is_name: bool
    topic: Array  # a point among the word vectors
    heads: frozenset[str]  # the last words of its name and of its types, as they are written
    is_uncounted: bool  # its definition begins with the bare noun: "Plaster is"


class Surroundings(NamedTuple):
    words: Words
    neighbours: Sequence[Description] = ()  # the other names of a list, in their usual senses
    is_chosen: bool = False  # a user gave the words in order to tell the senses apart
    text: str = ""  # the context as it was written


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str | None:
    if len(word) < 2 or word in wordlists.words("stop_words") or word in wordlists.words("function_words"):
        return None
    return stem_of(word)


def stems_of(text: str) -> set[str]:
    return {stem for word in names.plain_words(text) if (stem := _stem(word))}


_stems_of_name = lru_cache(maxsize=1 << 16)(stems_of)


@cache
def _broad() -> set[str]:
    return stems_of(" ".join(wordlists.words("broad_words")))


def describe(store: Store, terms: Sequence[str]) -> list[Description]:
    snapshot = snapshot_for(store, terms, _NEARBY)
    articles = [snapshot.names[article_for(snapshot, snapshot.names.find(name)[0])] for name in terms]
    definitions, described, texts = definitions_of(store, articles), [], []
    for name, article in zip(terms, articles, strict=True):
        (term,), definition = snapshot.names.find(name), definitions.get(article, "")
        words, kinds = stems_of(f"{name} {definition}"), set[str]()
        chains = search(snapshot, term, _NEARBY)
        heads = {head_of(name)}
        for entailed, relation in zip(snapshot.names.take(chains.field(TERM)), chains.relations(), strict=True):
            (kinds if relation in (IS_A, SAME_AS) else words).update(_stems_of_name(entailed))
            heads.update([head_of(entailed)] * (relation in (IS_A, SAME_AS)))
        base, qualifier = names.split_qualifier(name)
        is_name = bool(snapshot.flags[term] & NAMED)
        is_uncounted = names.singular(base) == base and definition.startswith((f"{base} ", f"{base},")) and not is_name
        described.append((frozenset(words | kinds), frozenset(kinds), is_name, heads, is_uncounted))
        said = _without(f"{definition} {qualifier or ''} {' '.join(sorted(heads))}", base)
        texts.append(said or base.lower())
    return [
        Description(words, kinds, is_name, topic, frozenset(heads), is_uncounted)
        for (words, kinds, is_name, heads, is_uncounted), topic in zip(described, topics(texts), strict=True)
    ]


@lru_cache(maxsize=1 << 16)
def head_of(name: str) -> str:
    return names.split_head(names.key(name))[1]


def _without(text: str, name: str) -> str:
    """A name's own words would make all its senses alike."""
    own = _stems_of_name(name)
    return " ".join(word for word in text.split() if own.isdisjoint(_stems_of_name(word)))


def closeness(text: str, described: Sequence[Description], around: Surroundings) -> tuple[Array, Array]:
    """How close the topic of each sense lies to that of the context, and to those of the closest in the list."""
    senses = np.array([sense.topic for sense in described])
    to_context = senses @ topics([_without(around.text.lower(), text)])[0] if around.text else np.zeros(len(senses))
    if len(around.neighbours) < SHORTEST_LIST - 1:
        return to_context, np.zeros(len(senses))
    to_each = np.sort(senses @ np.array([neighbour.topic for neighbour in around.neighbours]).T)
    return to_context, to_each[:, -max(_CLOSEST, len(around.neighbours) // 3) :].mean(axis=1)


def context_words(store: Store, context: str, subject: str = "") -> dict[str, float]:
    """A context's own stems, and those that describe its terms: *hardware* brings *computer*."""
    words, _, terms = _own_words(store, context, subject)
    described = [*(its.words for its in describe(store, terms)), *(_shared_by_kinds(store, name) for name in terms)]
    weight = _AT_A_REMOVE / max(min(len(words), _WIDENED), 1) ** 0.5
    return dict.fromkeys(set[str]().union(*described) - _broad() - stems_of(subject), weight) | dict.fromkeys(words, 1)


def topic_words(store: Store, context: str, subject: str) -> set[str]:
    """The same without names and what names bring: not all that lies in Europe has to do with *Norway*."""
    words, snapshot, terms = _own_words(store, context, subject)
    nouns = [name for name in terms if not snapshot.flags[snapshot.names.find(name)[0]] & NAMED]
    defining = " ".join(
        word for text in definitions_of(store, nouns).values() for word in text.split() if word.islower()
    )
    described = stems_of(defining).union(*(_shared_by_kinds(store, name) for name in nouns))
    return words | (described - _broad() - stems_of(subject))


def _own_words(store: Store, context: str, subject: str) -> tuple[set[str], Snapshot, list[str]]:
    """The stems of a context, and its first terms. The words of the `subject` fit all its senses, and are left out."""
    own = stems_of(subject)
    written = [word for word in dict.fromkeys(context.split()) if stems_of(word) - own][:_WIDENED]
    texts = [word.strip('.,;:!?"()') for word in written]
    texts += [" ".join(pair) for pair in pairwise(texts)]
    snapshot = snapshot_for(store, texts)
    terms = [snapshot.names[meaning.term] for text in texts if (meaning := look_up(snapshot, text))]
    return stems_of(context) - own, snapshot, list(dict.fromkeys(terms))


def _shared_by_kinds(store: Store, name: str) -> set[str]:
    """A word without a definition is described by what the definitions that use it have in common."""
    snapshot = snapshot_for(store, [name])
    if snapshot.flags[snapshot.names.find(name)[0]] & IS_ARTICLE:
        return set()
    snapshot = snapshot_for(store, [name], Scope(1, max_hops=0), backward=True)
    users = snapshot.backward.of(np.array(snapshot.names.find(name))).far
    users = users[snapshot.flags[users] & IS_ARTICLE > 0][:_USERS]
    definitions = definitions_of(store, snapshot.names.take(users)).values()
    counts = Counter(stem for definition in definitions for stem in stems_of(definition))
    return {stem for stem, count in counts.items() if count >= max(2, _SHARED * len(definitions))}


def fit(words: Words, described: Iterable[str]) -> float:
    return math.fsum(words.get(stem, 0) for stem in described)


def context_features(text: str, described: Sequence[Description], around: Surroundings) -> list[Features]:
    """What the surroundings of a text say for each of its senses. Its own words fit them all, and do not count."""
    own, found = stems_of(text), list[Features]()
    literal = {stem for stem, weight in around.words.items() if weight == 1} - own
    brevity = 1 / math.sqrt(len(literal) or 1)  # one word out of two says more than one out of twenty
    contrast = brevity * (1 + _CHOSEN * brevity**2 * around.is_chosen)
    size = len(around.neighbours)
    words = _shares((neighbour.words - _broad() - own for neighbour in around.neighbours), size)
    kinds = _shares((neighbour.kinds - own for neighbour in around.neighbours), size)
    fitting = sum(bool(literal & neighbour.words) for neighbour in around.neighbours) / (size or 1)
    may_be_noun = text.islower() or not all(sense.is_name for sense in described)
    fits = [fit(around.words, sense.words - own) for sense in described]
    to_context, to_list = closeness(text, described, around)
    is_plural = names.key(text) != text.casefold()
    for sense, its_fit, near, nearby in zip(described, fits, to_context.tolist(), to_list.tolist(), strict=True):
        features: Features = {"plural of what is not counted": is_plural and sense.is_uncounted}
        if around.is_chosen:
            features["name in a chosen context" if sense.is_name else "noun in a chosen context"] = may_be_noun
        if to_context.any():
            features["topic of a context"] = 1
            features[NEAR_TOPIC] = near
            features["topic beside the nearest"] = (near - float(to_context.max())) * (1 + _CHOSEN * around.is_chosen)
        if to_list.any():
            features["list with a topic"] = 1
            features["topic of the list"] = nearby
            features["topic beside the nearest of the list"] = nearby - float(to_list.max())
        if literal:
            features["context"] = brevity
            features[OWN_WORDS] = math.sqrt(len(literal & sense.words) * brevity)
            features[DESCRIBING_WORDS] = math.log1p(fit(around.words, sense.words - literal - own))
            features[NAMED_KIND] = bool(literal & sense.kinds) * brevity
            features["fit beside the best"] = (its_fit / max(fits) - 1) * contrast if any(fits) else 0
            features["lacks a word that a rival has"] = contrast * (max(fits) >= 1 > its_fit)
            features["context of a term without types"] = (not sense.kinds) * brevity
        if size >= SHORTEST_LIST - 1:
            names_share = sum(neighbour.is_name for neighbour in around.neighbours) / size
            features["lacks what the list shares with the context"] = fitting * (not literal & sense.words)
            features["list of one kind"] = max(kinds.values(), default=0)
            features["kind of the list"] = max((kinds.get(stem, 0) for stem in sense.kinds), default=0)
            features["words of the list"] = math.sqrt(fit(words, sense.words))
            features["no word of the list"] = max(words.values(), default=0) * sense.words.isdisjoint(words)
            features["no kind of the list"] = max(kinds.values(), default=0) * (
                bool(sense.kinds) and sense.kinds.isdisjoint(kinds)
            )
            for realm, heads in _REALMS.items():
                alike = sum(not heads.isdisjoint(neighbour.heads) for neighbour in around.neighbours)
                features[f"no {realm} in the list"] = (not heads.isdisjoint(sense.heads)) / (1 + alike) ** 2
            features["name among nouns"] = (1 - names_share) * sense.is_name * may_be_noun
            features["noun among names"] = names_share * (not sense.is_name)
        found.append(features)
    return found


def _shares(stems: Iterable[frozenset[str]], size: int) -> dict[str, float]:
    return {stem: count / size for stem, count in Counter(stem for its in stems for stem in its).items() if count > 1}


def weighed_in(snapshot: Snapshot, text: str, more: Mapping[int, Features]) -> list[Sense]:
    """The senses of a text, given the `context_features` of each.

    Look-up's own choice stays first, unless the context speaks more for a likelier sense.
    """
    candidates = [candidate for candidate in candidates_of(snapshot, text) if candidate.meaning.term in more]
    ranked = by_likelihood(snapshot, text, candidates, more)
    odds = {term: context_odds(features) for term, features in more.items()}
    taken = weighed(snapshot, text)[0].meaning.term
    fitter = (sense for sense in ranked if sense.meaning.term == taken or odds[sense.meaning.term] > odds[taken])
    first = next(fitter, ranked[0])
    return [first, *(sense for sense in ranked if sense is not first)]


class Fitting(NamedTuple):
    name: str
    probability: float
    fits: bool  # it has a word in common with the context


def senses_in(store: Store, text: str, words: Words, context: str, is_chosen: bool = False) -> list[Fitting]:
    """The senses of a text in a context that has these `context_words`, likeliest first."""
    snapshot = snapshot_for(store, [text])
    ranked = weighed(snapshot, text)
    terms, more = [sense.meaning.term for sense in ranked], {}
    if words and ranked:
        described = describe(store, [snapshot.names[term] for term in terms])
        more = dict(
            zip(terms, context_features(text, described, Surroundings(words, (), is_chosen, context)), strict=True)
        )
        ranked = weighed_in(snapshot, text, more)
    return [
        Fitting(snapshot.names[term], probability, any(more.get(term, {}).get(feature) for feature in FITS))
        for (term, _, _), probability in ranked
    ]


def likely(found: Sequence[Fitting], near: float) -> list[Fitting]:
    """The senses that come this near to the likeliest, relative to it. Where that one fits a context, all must."""
    kept = [it for it in found if it.probability >= near * found[0].probability and (it.fits or not found[0].fits)]
    return [sense._replace(probability=min(sense.probability / found[0].probability, 1)) for sense in kept]
