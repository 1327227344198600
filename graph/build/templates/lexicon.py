"""The rules between templates that WordNet gives.

A template has all the senses of its word. A fitted model weighs each rule by the way that it was found, and by how
usual the senses are for which it holds.
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from entailgraph.graph.build.templates.clues import (
    WAYS,
    Clue,
    Usage,
    find_clues,
    frequency_of,
    share_a_stem,
    telling_word,
)
from entailgraph.graph.build.templates.rules import TemplateRule, add_template_rules
from entailgraph.graph.build.templates.synsets import read_synsets
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.fitted import load_model
from entailgraph.graph.methods import WORDNET
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.templates.reading import role
from entailgraph.graph.templates.template import ACTIVE, COPULA, Template, parts_of
from entailgraph.graph.word_vectors import topics

GLOSS = "gloss"
MODEL = Path(__file__).with_name("lexicon.json")
_OF_GLOSSES = ("glossed", "defined")
_OF_ONE_SENSE = 0.62


class Candidates(NamedTuple):
    pairs: list[tuple[Template, Template]]
    clues: list[Clue]  # the best of each pair
    features: dict[str, Array]


class _Traits(NamedTuple):
    frequency: float
    is_light: bool
    is_phrasal: bool  # "takes in" is mostly not meant as the one verb that WordNet lists
    is_copular: bool
    has_object: bool


def add_lexicon_templates(work: Workspace) -> None:
    pairs, clues, features = candidates(work)
    chances = chances_of(features).tolist()
    rules = (
        TemplateRule(*pair, GLOSS if way in _OF_GLOSSES else WORDNET, chance * loss, shown.sentence, shown.source)
        for pair, (_, way, _, shown, loss), chance in zip(pairs, clues, chances, strict=True)
    )
    add_template_rules(work, rules)


def chances_of(features: Mapping[str, Array]) -> Array:
    """Two rules that meet at a word may mean different senses of it. So a rule that takes either of its words in
    only some senses may pass the default cut-off, but by too little to carry a chain on."""
    keeps_sense = features["premise_share"] ** 6 * features["conclusion_share"] ** 3
    highest = _OF_ONE_SENSE + (1 - _OF_ONE_SENSE) * keeps_sense
    return np.minimum(load_model(MODEL).probability(features), highest)


def candidates(work: Workspace) -> Candidates:
    """The senses of a premise that give a conclusion add up, and the likeliest of them is the reason."""
    found = find_clues(read_synsets(work))
    pairs, senses = list(found), list(found.values())
    clues = [max(each, key=lambda sense: sense[0].share * sense[1].strength)[1] for each in senses]
    ways = np.array([clue.way for clue in clues], str)
    features = {way: ways == way for way in WAYS} | {
        "levels": np.array([clue.levels for clue in clues]),
        "senses": np.log([len(each) for each in senses]),
        "is_in_gloss": np.array([_is_in_gloss(pair[1], each) for pair, each in found.items()]),
        "is_mutual": np.array([(rhs, lhs) in found for lhs, rhs in pairs]),
        "is_in_its_gloss": np.array([_is_in_gloss(lhs, found.get((rhs, lhs), [])) for lhs, rhs in pairs]),
        "same_topic": _same_topic(pairs),
        "same_stem": np.array([share_a_stem(*pair) for pair in pairs]),
        "premise_share": np.sqrt([min(1, sum(usage.share for usage, _ in each)) for each in senses]),
        "premise_uses": np.log1p([sum(usage.uses for usage, _ in each) for each in senses]),
        "conclusion_share": np.sqrt([clue.conclusion.share for clue in clues]),
        "conclusion_uses": np.log1p([clue.conclusion.uses for clue in clues]),
    }
    # A gloss has one sense, so all the doubt of a rule from it lies on the word that it defines.
    features["defines_usual_sense"] = features["defined"] * features["conclusion_share"]
    for place, side in enumerate(("premise", "conclusion")):
        traits = np.array([_traits(pair[place]) for pair in pairs], float).reshape(-1, len(_Traits._fields))
        features |= {f"{side}_{name}": column for name, column in zip(_Traits._fields, traits.T, strict=True)}
    return Candidates(pairs, clues, features)


def _same_topic(pairs: list[tuple[Template, Template]]) -> Array:
    """The cosine of the two words' vectors."""
    words, places = np.unique(
        np.array([telling_word(side) for pair in pairs for side in pair], str), return_inverse=True
    )
    vectors = topics(words.tolist())
    return np.einsum("ij,ij->i", vectors[places[::2]], vectors[places[1::2]])


def _is_in_gloss(conclusion: Template, senses: list[tuple[Usage, Clue]]) -> bool:
    return any(telling_word(conclusion) in clue.shown.gloss_words for _, clue in senses)


@lru_cache(maxsize=1 << 16)
def _traits(template: Template) -> _Traits:
    word, form, rest = parts_of(template.predicate)
    is_light = form == ACTIVE and not rest and role(word) == "light"
    is_phrasal = form == ACTIVE and len(rest.split()) == 1
    return _Traits(frequency_of(template), is_light, is_phrasal, form == COPULA, template.has_object)
