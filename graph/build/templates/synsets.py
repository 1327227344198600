"""WordNet's synsets, with the pointers that rules between templates follow."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.wordlists import words

VERB, NOUN, ADJECTIVE = "verb", "noun", "adjective"
# How a noun stands to the verb that it comes from: "builder", "replacement", "invention".
DOER, ACTION, RESULT = "doer", "action", "result"
DOER_ENDING = re.compile("(?:er|or|ist|ant|(?<!m)ent)$")
_AGENTS = frozenset(("person", "causal agent"))
_ACTIONS = frozenset(("act", "event", "process", "state", "communication", "relation", "attribute"))
_RESULTS = frozenset(("creation", "possession"))

_SENSES = f"""
SELECT source, synset, lemma, part_of_speech, coalesce(gloss, ''), uses + 2 / (rank + 1), takes_object FROM senses
WHERE part_of_speech IN {(VERB, NOUN, ADJECTIVE)} AND regexp_full_match(lemma, '[a-z][a-z -]+') ORDER BY ALL
"""
_POINTERS = """
SELECT DISTINCT source, lhs, rhs, name FROM pointers
WHERE name IN ('hypernym', 'entails', 'causes', 'derivation') ORDER BY ALL
"""


class Sense(NamedTuple):
    lemma: str
    uses: float  # in tagged text, and something for its rank
    takes_object: bool | None


@dataclass(eq=False)
class Synset:
    part_of_speech: str
    gloss: str
    source: str
    senses: list[Sense] = field(default_factory=list)
    pointers: list[tuple[str, "Synset"]] = field(default_factory=list)

    def by(self, pointer: str) -> list["Synset"]:
        return [other for name, other in self.pointers if name == pointer]

    @cached_property
    def sentence(self) -> str:
        return f"{', '.join(sense.lemma for sense in self.senses)}: {self.gloss}"

    @cached_property
    def gloss_words(self) -> frozenset[str]:
        return frozenset(re.findall("[a-z]+", self.gloss))

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Those of the broad words that matter here which it has, or a synset above it has."""
        above = [self]
        for synset in above:
            above += [wider for wider in synset.by("hypernym") if wider not in above]
        return (_AGENTS | _ACTIONS | _RESULTS).intersection(sense.lemma for each in above for sense in each.senses)

    @property
    def is_an_agent(self) -> bool:
        return not _AGENTS.isdisjoint(self.kinds)


def read_synsets(work: Workspace) -> list[Synset]:
    """A derivation becomes a pointer from the noun to its verb, DOER, ACTION or RESULT. A DOER's goes back too."""
    synsets: dict[tuple[str, str], Synset] = {}
    for source, name, lemma, part_of_speech, gloss, uses, takes_object in work.rows(_SENSES):
        synset = synsets.setdefault((source, name), Synset(part_of_speech, gloss, source))
        if _is_one_predicate(lemma, part_of_speech) or lemma in _AGENTS:
            synset.senses.append(Sense(lemma, uses, takes_object))
    derived = []
    for source, lhs, rhs, name in work.rows(_POINTERS):
        (one_name, _, one_lemma), (other_name, _, other_lemma) = lhs.partition("/"), rhs.partition("/")
        if (one := synsets.get((source, one_name))) and (other := synsets.get((source, other_name))):
            if name != "derivation":
                one.pointers.append((name, other))
            elif (one.part_of_speech, other.part_of_speech) == (NOUN, VERB):
                derived.append((one, one_lemma, other, other_lemma))
    for noun, noun_lemma, verb, verb_lemma in derived:
        if (name := _part_played(noun, noun_lemma, verb_lemma)) and (name, verb) not in noun.pointers:
            noun.pointers.append((name, verb))
            if name == DOER and noun.is_an_agent:
                verb.pointers.append((DOER, noun))
    return list(synsets.values())


def _is_one_predicate(lemma: str, part_of_speech: str) -> bool:
    """A word, or a verb with its particles. An idiom such as "kick the bucket" has filled its own slot."""
    first, *rest = lemma.split()
    is_phrasal = part_of_speech == VERB and "it" not in rest and words("stop_words").issuperset(rest[-1:])
    return first.isalpha() and (not rest or is_phrasal)


def _part_played(noun: Synset, lemma: str, verb: str) -> str | None:
    if (noun.is_an_agent and lemma == verb) or (lemma != verb and DOER_ENDING.search(lemma)):
        return DOER
    if lemma.endswith("ee") or not _RESULTS.isdisjoint(noun.kinds):
        return RESULT
    return None if lemma.endswith("ing") or _ACTIONS.isdisjoint(noun.kinds) else ACTION
