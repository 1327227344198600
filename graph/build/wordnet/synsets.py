"""WordNet as it stands in the evidence: synsets, their senses, and the pointers between them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from entailgraph.graph import names
from entailgraph.graph.build.workspace import Workspace

NOUN = "noun"
PERSON = "person"
_NOUN_PREFERENCE = 8  # times as common as its noun that a verb or adjective must be, to be a word's usual sense


@dataclass(eq=False)
class Sense:
    lemma: str
    synset: "Synset"
    rank: int
    uses: int
    term: str = ""  # its name in the graph

    @cached_property
    def key(self) -> str:
        return names.key(self.lemma)


@dataclass(eq=False)
class Synset:
    name: str  # in its source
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

    @cached_property
    def sentence(self) -> str:
        """What `why` shows for its rules."""
        lemmas = ", ".join(sense.lemma for sense in self.senses)
        return f"{lemmas}: {self.gloss}" if self.gloss else lemmas

    @cached_property
    def lineage(self) -> frozenset["Synset"]:
        """Itself and all wider synsets."""
        found = level = {self}
        while level := {wider for synset in level for wider in synset.hypernyms} - found:
            found = found | level
        return frozenset(found)

    @cached_property
    def realms(self) -> frozenset[str]:
        """The first word of each of those."""
        return frozenset(wider.senses[0].key for wider in self.lineage)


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
            synset = synsets[source, name] = Synset(name, part_of_speech, gloss, source)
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
    is_counted = any(sense.uses for synset in synsets for sense in synset.senses)
    return {key: _usual_first(listed, is_counted) for key, listed in senses.items()}


def _usual_first(senses: list[Sense], is_counted: bool) -> list[Sense]:
    """Where a WordNet counts no uses, the senses tell them: by Zipf's law, uses grow as the square of those."""
    sizes = Counter(sense.synset.part_of_speech for sense in senses)

    def place(sense: Sense) -> tuple[bool, bool, int, int]:
        part_of_speech = sense.synset.part_of_speech
        uses = sense.uses + 1 if is_counted else sizes[part_of_speech] ** 2
        likelihood = uses * (_NOUN_PREFERENCE if part_of_speech == NOUN else 1)
        return sense.synset.is_instance, sense.lemma.casefold() != sense.key, sense.rank, -likelihood

    return sorted(senses, key=place)
