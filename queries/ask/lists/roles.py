"""What each word of the index is to one part of a phrase: its head, its cue, a hedge and so on."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from entailgraph.graph import wordlists
from entailgraph.graph.phrases.tokens import class_of
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.words import indexed_stems
from entailgraph.queries.ask.lists.known import SORT_NAMES, Known
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading, Runs
from entailgraph.queries.ask.lists.wordings import kindred, neighbours, spellings, verb_forms

_LISTED = ("preposition", "relative", "direction", "hedge", "copula", "holding", "pronoun", "tie")
PREPOSITION, RELATIVE, DIRECTION, HEDGE, COPULA, HOLDING, PRONOUN, TIE = (1 << bit for bit in range(8))
APART, HEAD, CUE, LIKE_CUE, OWN_PREPOSITION = (1 << bit for bit in range(8, 13))
NATION, NATION_FIRST, NATION_SECOND = (1 << bit for bit in range(13, 16))  # a name of one word, and those of a longer
# A former actor is still listed among actors, and a fictional wizard among wizards.
_GO_WITHOUT_SAYING = {"person": indexed_stems("former formerly ex"), "character": indexed_stems("fictional")}


def roles_for(known: Known, reading: Reading, part: Part) -> Array:
    """The bits of each stem, by its number in the text."""
    roles: Array = known.remembered(_fixed_roles).copy()
    cues, preposition = cues_of(part), indexed_stems(part.cue.rpartition(" ")[2])
    _add(known, roles, HEAD, heads_of(reading))
    _add(known, roles, CUE, cues)
    _add(known, roles, LIKE_CUE, _like_cues(part.relations[:1], part.verb or reading.phrase.head))
    _add(known, roles, OWN_PREPOSITION, (preposition,) if part.verb and preposition not in cues else ())
    # What the phrase itself says is asked for: "vice presidents", "former countries", "sons of Jacob".
    said = indexed_stems(reading.phrase.words)
    roles[known.remembered(_numbers, (*zip(said), *heads_of(reading)))] &= ~np.uint16(APART | HEDGE | RELATIVE)
    if unsaid := _GO_WITHOUT_SAYING.get(SORT_NAMES[reading.sort]):
        roles[known.remembered(_numbers, tuple(zip(unsaid)))] &= ~np.uint16(APART)
    return roles


def refusals(known: Known) -> Array:
    return _numbers(known, neighbours("refusal"))


def heads_of(reading: Reading) -> Runs:
    first = reading.parts[0]
    return tuple(dict.fromkeys([indexed_stems(reading.phrase.head), *first.spellings[1:] * (first.kind == TYPE)]))


def cues_of(part: Part) -> Runs:
    return tuple(filter(None, spellings(verb_forms(part.verb) if part.verb else part.cue.split()[-1:])))


def _fixed_roles(known: Known) -> Array:
    roles = np.zeros(len(known.snapshot.words.stems) + 1, np.uint16)
    for bit, name in enumerate(_LISTED):
        _add(known, roles, 1 << bit, neighbours(name))
    _add(
        known, roles, APART, tuple(run for run in spellings(sorted(wordlists.words("non_subsective"))) if len(run) == 1)
    )
    nations = spellings(wordlists.mapping("nationalities").values())
    _add(known, roles, NATION, tuple(run for run in nations if len(run) == 1))
    _add(known, roles, NATION_FIRST, tuple(run[:1] for run in nations if len(run) > 1))
    _add(known, roles, NATION_SECOND, tuple(run[1:2] for run in nations if len(run) > 1))
    return roles


def _add(known: Known, roles: Array, bit: int, runs: Runs) -> None:
    if runs:
        roles[known.remembered(_numbers, runs)] |= bit


def _numbers(known: Known, runs: Iterable[tuple[str, ...]]) -> Array:
    """A run goes by its last stem."""
    numbers = (known.snapshot.words.number_of(run[-1]) for run in runs if run)
    return np.array([number for number in numbers if number > 0], np.int64)


@lru_cache(maxsize=1 << 10)
def _like_cues(relations: tuple[str, ...], word: str) -> Runs:
    """The verbs that stand for the same relation, and the words that say what a verb or a head does."""
    cues = (cue for cue, named in wordlists.mapping("cues").items() if named.split()[0] in relations and cue[0] != "(")
    verbs = {indexed_stems(cue)[:1] for cue in cues if class_of(cue) != "preposition"}
    return (*sorted(verbs), *spellings(kindred(word)))
