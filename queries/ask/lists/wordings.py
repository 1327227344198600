"""Other ways to say the words of a phrase, and the types that a graph has under them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, product

import numpy as np

from entailgraph.graph import names, relations, wordlists
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.words import indexed_stems
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.parts import Runs

OTHER_NAMES = 3
_DERIVED = re.compile(r"([a-z]{3,}(?=ish)|[a-z]{5,}?)(?:ist|ian|ish|al|ic)")
_HUB = 5_000  # rules that end in a term, too many to look through for its synonyms
_REWORDINGS = 24  # of one run of words


def synonyms(known: Known, word: str) -> list[str]:
    """A word, and the others for its likeliest common sense: a *car* is an *automobile*."""
    return known.remembered(_synonyms, word)


def _synonyms(known: Known, word: str) -> list[str]:
    snapshot = known.snapshot
    terms = [term for term in (known.meanings(word)[:1] if known.has(word) else ()) if not snapshot.flags[term] & NAMED]
    edges = snapshot.backward.of(np.array([term for term in terms if snapshot.rules_to(term) < _HUB], np.int64))
    terms += edges.far[edges.have(relations.SAME_AS)][:OTHER_NAMES].tolist()
    found = (names.split_qualifier(snapshot.names[term])[0].lower() for term in terms)
    return list(dict.fromkeys([word, *everyday(word), *found]))


def everyday(word: str) -> tuple[str, ...]:
    """An encyclopedia's words for an everyday one."""
    return _grouped("everyday_synonyms", True).get(word.lower(), ())


def kindred(word: str) -> tuple[str, ...]:
    """The words by which articles say what a verb or a head does."""
    stems = (stem for form in verb_forms(word.lower()) for stem in indexed_stems(form))
    return next(filter(None, map(_grouped("kindred_cues", False).get, stems)), ())


def rewordings(known: Known, words: Sequence[str]) -> Iterable[str]:
    """A run of words with any of them replaced by a synonym: a *tech firm* is a *technology company*."""
    return map(" ".join, islice(product(*(synonyms(known, word) for word in words)), _REWORDINGS))


def types_named(known: Known, text: str) -> tuple[int, ...]:
    """A redirect that merely drops words leads to something wider: "female singer" to "Singer"."""
    if not known.has(text):
        return ()
    own = set(indexed_stems(text))
    return tuple(
        term
        for term in known.type_terms(text)
        if not set(indexed_stems(names.split_qualifier(known.snapshot.names[term])[0])) < own
    )


def spellings(texts: Iterable[str]) -> Runs:
    return tuple(dict.fromkeys(map(indexed_stems, texts)))


def variants(run: tuple[str, ...]) -> Runs:
    """Kindred words that the stemmer keeps apart: *surrealist* and *surrealism*, *coastal* and *coast*."""
    return ((found[1],),) if len(run) == 1 and (found := _DERIVED.fullmatch(run[0])) else ()


def adjectives(place: str) -> tuple[str, ...]:
    return (*_grouped("nationalities", False).get(place, ()), *_grouped("regions", False).get(place, ()))


def compounds_with(word: tuple[str, ...], phrase: str) -> Runs:
    """The fixed compounds that begin with a word and that a phrase lacks: *science fiction* is no *science*."""
    said = set(indexed_stems(phrase))
    return tuple(run for run in _fixed_compounds() if run[:1] == word and not said.issuperset(run))


@cache
def _fixed_compounds() -> Runs:
    return spellings(sorted(text for text in wordlists.words("fixed_compounds") if " and " not in text))


@cache
def neighbours(role: str) -> Runs:
    return spellings(_grouped("telling_neighbours", False)[role])


def verb_forms(verb: str) -> tuple[str, ...]:
    """A verb and its irregular forms, which have other stems: *flew* and *flown* for *flies*."""
    base = wordlists.mapping("irregular_verbs").get(verb)
    forms = _grouped("irregular_verbs", False)
    base = base or next(
        (each for each in (verb, names.singular(verb), verb.removesuffix("ing")) if each in forms), verb
    )
    return verb, base, *forms.get(base, ())


@cache
def _grouped(wordlist: str, is_by_word: bool) -> dict[str, tuple[str, ...]]:
    """The words of a list under each value, or the values under each word."""
    found: dict[str, tuple[str, ...]] = {}
    for word, value in wordlists.pairs(wordlist):
        key, entry = (word, value) if is_by_word else (value, word)
        found[key] = (*found.get(key, ()), entry)
    return found
