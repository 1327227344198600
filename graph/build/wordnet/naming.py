"""The term of each sense of WordNet: one that the graph has, or a new one with a name of its own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from entailgraph.graph import names
from entailgraph.graph.build.wordnet.joining import Join
from entailgraph.graph.build.wordnet.synsets import NOUN, Sense, Synset
from entailgraph.graph.record import ALIAS, ARTICLE
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.snapshot import Snapshot

_Term = tuple[str, str, str, bool, str | None]  # a row of TERMS


def merge(joins: Sequence[Join]) -> dict[Sense, Join]:
    """Give senses the terms that are sure to be them. Of two such terms, the one with more members goes first."""
    merged: dict[Sense, Join] = {}
    for join in sorted(joins, key=_standing):
        spelt = [sense for sense in join.synset.senses if sense.key in join.term.keys]
        if join.is_one_term:
            merged |= {sense: join for sense in spelt if sense not in merged}
    for sense, join in merged.items():
        sense.term = join.term.name
    return merged


def head_of(synset: Synset, merged: Mapping[Sense, Join]) -> Sense:
    """A synset goes by the graph's most used term for it, else by its first word, and a person by a full name."""
    if known := [sense for sense in synset.senses if sense in merged]:
        return min(known, key=lambda sense: _standing(merged[sense]))
    first = synset.senses[0]
    full_names = (sense for sense in synset.senses if synset.is_instance and sense.lemma.endswith(f" {first.lemma}"))
    return next(full_names, first)


def _standing(join: Join) -> tuple[bool, int, bool, float, str]:
    return join.term.named, -join.term.members, join.term.kind != ARTICLE, -join.probability, join.term.name


def name_the_rest(
    senses: Mapping[str, Sequence[Sense]], heads: Mapping[Synset, Sense], snapshot: Snapshot
) -> Iterator[_Term]:
    """Give each sense that has no term a name, and yield these terms.

    A word's usual sense gets the plain word, unless look-up would then find that in place of what it finds now.
    """
    taken: set[str] = set()
    for key, listed in senses.items():
        rivals = [(snapshot.names[term], snapshot.flags[term]) for term in snapshot.keys.find(key)]
        for sense in listed:
            if sense.term:
                continue
            lemma, synset = sense.lemma, sense.synset
            is_free = lemma not in taken and not any(_is_hidden_by(lemma, *rival) for rival in rivals)
            is_usual = next(other for other in listed if other.lemma == lemma) is sense
            if synset.is_instance and sense is not heads[synset]:
                if is_free and sum(other.lemma == lemma for other in listed) == 1:
                    sense.term = lemma
                    taken.add(lemma)
                    yield lemma, key, ALIAS, True, None
                continue
            options = _qualified(sense) if not (is_free and is_usual) else iter([lemma])
            sense.term = next(name for name in options if name not in taken and not snapshot.names.find(name))
            taken.add(sense.term)
            yield sense.term, names.key(sense.term), ARTICLE, synset.is_instance, synset.gloss or None


def _is_hidden_by(lemma: str, name: str, flags: int) -> bool:
    """The bird may be called "turkey" beside the country."""
    is_plain = names.split_qualifier(name)[1] is None
    return name == lemma or (is_plain and not (flags & NAMED and lemma.islower() and not name.islower()))


def _qualified(sense: Sense) -> Iterator[str]:
    """*bank (slope)*, *bank (verb, tip)*; with a number where that is not enough."""
    synset = sense.synset
    related = [*(other for wider in synset.hypernyms for other in wider.senses), *synset.senses]
    hints = [other.lemma for other in related if other.key != sense.key and "(" not in other.lemma]
    labels = hints if synset.part_of_speech == NOUN else [f"{synset.part_of_speech}, {hint}" for hint in hints]
    yield from (f"{sense.lemma} ({label})" for label in labels or [synset.part_of_speech])
    yield from (f"{sense.lemma} ({synset.part_of_speech} {number})" for number in count(2))
