"""WordNet as it stands in the evidence: synsets, their senses, and the pointers between them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from entailgraph.graph import names
from entailgraph.graph.build.workspace import Workspace

NOUN = "noun"


@dataclass(eq=False)
class Sense:
    lemma: str
    synset: "Synset"
    rank: int
    uses: int
    term: str = ""  # its name in the graph
    is_joined: bool = False  # to a term that the graph had

    @cached_property
    def key(self) -> str:
        return names.key(self.lemma)


@dataclass(eq=False)
class Synset:
    part_of_speech: str
    gloss: str
    source: str
    senses: list[Sense] = field(default_factory=list)
    hypernyms: list["Synset"] = field(default_factory=list)
    hyponyms: list["Synset"] = field(default_factory=list)
    is_instance: bool = False

    @cached_property
    def keys(self) -> set[str]:
        return {sense.key for sense in self.senses}

    def above(self) -> dict["Synset", int]:
        """All wider synsets, nearest first, with the fewest steps to each."""
        steps: dict[Synset, int] = {}
        level, step = [self], 1
        while level := [wider for synset in level for wider in synset.hypernyms if wider not in steps]:
            steps |= dict.fromkeys(level, step)
            step += 1
        return steps

    def ancestors(self) -> dict[str, int]:
        """The same by their words' keys."""
        return {key: steps for synset, steps in reversed(self.above().items()) for key in synset.keys}


Pointer = tuple[Sense | Synset, Sense | Synset, str | None, str | None]  # with its relation and its name in WN-LMF


def read_synsets(work: Workspace) -> tuple[list[Synset], list[Pointer]]:
    """A pointer without a relation joins antonyms. One to a synset that the source lacks is left out."""
    synsets: dict[tuple[str, str], Synset] = {}
    senses: dict[tuple[str, str], Sense] = {}
    for source, name, lemma, part_of_speech, gloss, rank, uses in work.rows(
        """SELECT source, synset, lemma, part_of_speech, coalesce(gloss, ''), rank, uses
           FROM senses WHERE lemma <> '' ORDER BY source, synset, place"""
    ):
        if (synset := synsets.get((source, name))) is None:
            synset = synsets[source, name] = Synset(part_of_speech, gloss, source)
        senses[source, f"{name}/{lemma}"] = sense = Sense(lemma, synset, rank, uses)
        synset.senses.append(sense)
    pointers: list[Pointer] = []
    for source, lhs, rhs, relation, kind in work.rows(
        "SELECT DISTINCT source, lhs, rhs, relation, name FROM pointers ORDER BY ALL"
    ):
        one, other = (synsets.get((source, side)) or senses.get((source, side)) for side in (lhs, rhs))
        if one and other:
            pointers.append((one, other, relation, kind))
            if relation == "is-a" and isinstance(one, Synset) and isinstance(other, Synset):
                one.hypernyms.append(other)
                other.hyponyms.append(one)
                one.is_instance |= kind == "instance_hypernym"
    return list(synsets.values()), pointers


def by_key(synsets: list[Synset]) -> dict[str, list[Sense]]:
    """The senses of each word, the usual one first. A noun goes before a verb that is not far more common."""
    senses = defaultdict(list)
    for synset in synsets:
        for sense in synset.senses:
            senses[sense.key].append(sense)
    for listed in senses.values():
        listed.sort(key=_usual_first)
    return dict(senses)


def _usual_first(sense: Sense) -> tuple[bool, bool, int, int]:
    likelihood = (sense.uses + 1) * (8 if sense.synset.part_of_speech == NOUN else 1)
    return sense.synset.is_instance, sense.lemma.casefold() != sense.key, sense.rank, -likelihood
