"""WordNet's senses as terms, and its pointers as rules."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.build.corpus.tables import ANTONYMS, FLOODED, FOUND
from entailgraph.graph.build.wordnet.joining import Known, join_senses
from entailgraph.graph.build.wordnet.synsets import NOUN, Pointer, Sense, Synset, by_key, read_synsets
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.methods import WORDNET
from entailgraph.graph.record import ALIAS, ARTICLE, TERMS
from entailgraph.graph.relations import IS_A, NAMES, SAME_AS
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.snapshot import Snapshot

_DOUBTED = 0.5  # as in the stages: it takes every chain through the step below the default cut-off
_MANY_MEMBERS = 10
_Rule = tuple[str, str, str, float, Synset]  # lhs, rhs, relation, certainty, and whose gloss it shows


def find_wordnet_rules(work: Workspace, snapshot: Snapshot) -> None:
    """Make the tables `found`, `new_term` and `new_antonym`."""
    synsets, pointers = read_synsets(work)
    senses = by_key(synsets)
    joined = join_senses(work, snapshot, senses)
    heads = {synset: min(synset.senses, key=lambda sense: _standing(sense, joined)) for synset in synsets}
    terms = list(_name_senses(senses, heads, snapshot))
    rules = [
        *(rule for synset in synsets for rule in _synonyms(heads[synset], joined)),
        *_steps(pointers, heads, joined),
    ]
    found = [
        (lhs, rhs, relation, WORDNET, certainty, _sentence(synset), synset.source)
        for lhs, rhs, relation, certainty, synset in rules
        if lhs and rhs and lhs != rhs
    ]
    opposed = {
        (min(words), max(words), 1.0)
        for one, other, relation, _ in pointers
        if relation is None and len(words := {_sense_of(side, heads).lemma.lower() for side in (one, other)}) == 2
    }
    _doubt_steps(work, synsets, joined)
    for name, rows, schema in (("found", found, FOUND), ("new_term", terms, TERMS), ("new_antonym", opposed, ANTONYMS)):
        work.table(name, pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table())


def _doubt_steps(work: Workspace, synsets: list[Synset], joined: dict[str, Known]) -> None:
    """Make the table `flooded`: the terms whose members WordNet multiplies, with the wider words that it confirms.

    The graph's own steps from such a term were checked against a few members. *Performer* may have led to *Musician*
    unharmed, and must not once every actor is a performer.
    """
    inflow: Counter[Synset] = Counter()
    for synset in synsets:
        if extent := max((joined[sense.term].extent for sense in synset.senses if sense.is_joined), default=0):
            for wider in (synset, *synset.above()):
                inflow[wider] = max(inflow[wider], extent)
    rows = [
        {"name": sense.term, "confirmed": [*synset.keys, *synset.ancestors()]}
        for synset, extent in inflow.items()
        for sense in synset.senses
        if sense.is_joined and extent > 2 * joined[sense.term].extent + _MANY_MEMBERS
    ]
    work.database.from_arrow(pa.Table.from_pylist(rows, FLOODED)).insert_into("flooded")


def _standing(sense: Sense, joined: dict[str, Known]) -> tuple[bool, int, bool]:
    """A synset goes by the graph's most used term for it, else by its first word, and a person by a full name."""
    if sense.is_joined:
        return False, -joined[sense.term].members, joined[sense.term].kind != ARTICLE
    return True, 0, sense.synset.is_instance and not sense.lemma.endswith(f" {sense.synset.senses[0].lemma}")


def _name_senses(
    senses: dict[str, list[Sense]], heads: dict[Synset, Sense], snapshot: Snapshot
) -> Iterator[tuple[str, str, str, bool, str | None]]:
    """Give each sense that is not joined a name, and yield these terms.

    A word's usual sense gets the plain word, unless look-up would then find that in place of what it finds now.
    """
    taken: set[str] = set()
    for key, listed in senses.items():
        rivals = [(snapshot.names[term], snapshot.flags[term]) for term in snapshot.keys.find(key)]
        for sense in listed:
            if sense.is_joined:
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


def _synonyms(head: Sense, joined: dict[str, Known]) -> Iterator[_Rule]:
    synset = head.synset
    for sense in synset.senses:
        if synset.is_instance and not sense.is_joined:
            yield sense.term, head.term, NAMES, 1, synset
        elif sense is not head:
            # A wiki that has two articles tells the two apart.
            are_two = sense.is_joined and joined[sense.term].kind == joined[head.term].kind == ARTICLE
            certainty = _DOUBTED if are_two else 1
            yield sense.term, head.term, SAME_AS, certainty, synset
            yield head.term, sense.term, SAME_AS, certainty, synset
            if are_two:
                for wider in synset.hypernyms:
                    yield sense.term, min(wider.senses, key=lambda each: _standing(each, joined)).term, IS_A, 1, synset


def _steps(pointers: list[Pointer], heads: dict[Synset, Sense], joined: dict[str, Known]) -> Iterator[_Rule]:
    for one, other, relation, kind in pointers:
        if relation is None:
            continue
        lhs, rhs = _sense_of(one, heads), _sense_of(other, heads)
        if lhs.synset.is_instance or rhs.synset.is_instance:  # their other senses are mere aliases
            lhs, rhs = (heads[side.synset] if side.synset.is_instance else side for side in (lhs, rhs))
        # Not every dog is in a pack, nor is all wood lumber. And what is said of a type is seldom true of its members.
        is_incidental = kind in ("holo_member", "holo_substance") and rhs.lemma.islower()
        is_type = relation != IS_A and lhs.is_joined and joined[lhs.term].members >= _MANY_MEMBERS
        yield lhs.term, rhs.term, relation, _DOUBTED if is_incidental or is_type else 1, lhs.synset


def _sense_of(side: Sense | Synset, heads: dict[Synset, Sense]) -> Sense:
    return side if isinstance(side, Sense) else heads[side]


def _sentence(synset: Synset) -> str:
    lemmas = ", ".join(sense.lemma for sense in synset.senses)
    return f"{lemmas}: {synset.gloss}" if synset.gloss else lemmas
