"""WordNet's senses as terms, and its pointers as rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from entailgraph.graph.build.corpus.tables import ANTONYMS, FOUND
from entailgraph.graph.build.templates.lexicon import add_lexicon_templates
from entailgraph.graph.build.wordnet.joining import Join, find_joins
from entailgraph.graph.build.wordnet.naming import head_of, merge, name_the_rest
from entailgraph.graph.build.wordnet.protecting import protect_lists, synsets_of_names
from entailgraph.graph.build.wordnet.synsets import Pointer, Sense, Synset, by_key, read_synsets
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.certainty import DOUBTED, LIKELY
from entailgraph.graph.methods import WORDNET
from entailgraph.graph.record import ARTICLE, TERMS
from entailgraph.graph.relations import DEFINED_AS, IS_A, NAMES, PART_OF, SAME_AS
from entailgraph.graph.search.snapshot import Snapshot

_MANY_MEMBERS = 10
_Rule = tuple[str, str, str, float, Synset]  # lhs, rhs, relation, certainty, and whose gloss it shows


def find_wordnet_rules(work: Workspace, snapshot: Snapshot) -> None:
    """Make the tables `found`, `new_term` and `new_antonym`."""
    synsets, pointers = read_synsets(work)
    senses = by_key(synsets)
    joins = list(protect_lists(list(find_joins(work, snapshot, senses)), senses))
    merged = merge(joins)
    heads = {synset: head_of(synset, merged) for synset in synsets}
    terms = list(name_the_rest(senses, heads, snapshot))
    lexicon = _Lexicon(heads, merged, synsets_of_names(joins))
    found = [
        (lhs, rhs, relation, WORDNET, certainty, synset.sentence, synset.source)
        for rules in (lexicon.synonyms(), lexicon.crossings(joins), lexicon.steps(pointers), lexicon.foods(pointers))
        for lhs, rhs, relation, certainty, synset in rules
        if lhs and rhs and lhs != rhs
    ]
    opposed = {
        (min(words), max(words), 1.0)
        for one, other, relation, _ in pointers
        if relation is None and len(words := {lexicon.sense_of(side).lemma.lower() for side in (one, other)}) == 2
    }
    work.table("found", _table(found, FOUND))
    work.table("new_term", _table(terms, TERMS))
    work.table("new_antonym", _table(opposed, ANTONYMS))
    add_lexicon_templates(work)


def _table(rows: Collection[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()


def _is_either(synset: Synset) -> bool:
    """Whether its wider synsets are alternatives: a musical is "a play or film", and so need be no film."""
    named = [wider for wider in synset.hypernyms if not wider.keys.isdisjoint(synset.gloss.split())]
    return len(named) > 1 and " or " in synset.gloss


def _marks_gender(sense: Sense, head: Sense) -> bool:
    """One synset may have a word for each gender, and a sportsman is no sportswoman."""
    return sense.key.endswith("woman") and not head.key.endswith("woman")


@dataclass(frozen=True)
class _Lexicon:
    heads: Mapping[Synset, Sense]
    merged: Mapping[Sense, Join]
    of_names: Collection[Synset]

    def sense_of(self, side: Sense | Synset) -> Sense:
        """The other senses of a named thing are mere aliases, so its head stands for them."""
        synset = side.synset if isinstance(side, Sense) else side
        return side if isinstance(side, Sense) and not synset.is_instance else self.heads[synset]

    def synonyms(self) -> Iterator[_Rule]:
        """Between each synset's head and its new terms."""
        for synset, head in self.heads.items():
            for sense in synset.senses:
                if sense in self.merged or sense is head:
                    continue
                relation = NAMES if synset.is_instance else IS_A if _marks_gender(sense, head) else SAME_AS
                yield sense.term, head.term, relation, self._certainty(head), synset
                if relation == SAME_AS:
                    yield head.term, sense.term, SAME_AS, self._certainty(head), synset

    def crossings(self, joins: Sequence[Join]) -> Iterator[_Rule]:
        """Between the graph's terms and the heads of their synsets. A wiki with two articles tells the two apart."""
        for term, synset, probability, is_one_way in joins:
            head = self.heads[synset]
            if term.name == head.term:
                continue
            are_two = head in self.merged and term.kind == self.merged[head].term.kind == ARTICLE
            for wider in self._above(synset) if are_two else ():
                yield term.name, self.heads[wider].term, DEFINED_AS if term.lists_names else IS_A, probability, synset
            certainty = min(probability, DOUBTED) if are_two else probability
            yield term.name, head.term, SAME_AS, certainty, synset
            is_gendered = any(_marks_gender(sense, head) for sense in synset.senses if sense.key == term.key)
            if not (is_one_way or is_gendered):
                yield head.term, term.name, SAME_AS, certainty, synset

    def steps(self, pointers: Sequence[Pointer]) -> Iterator[_Rule]:
        for one, other, relation, kind in pointers:
            if relation is None:
                continue
            lhs, rhs = self.sense_of(one), self.sense_of(other)
            # Not every dog is in a pack, nor is all wood lumber. What is said of a type is seldom true of its members.
            is_incidental = kind in ("holo_member", "holo_substance") and rhs.lemma.islower()
            is_type = relation != IS_A and lhs in self.merged and self.merged[lhs].term.members >= _MANY_MEMBERS
            is_one_of_two = relation == IS_A and _is_either(lhs.synset)
            certainty = DOUBTED if is_incidental or is_type or is_one_of_two else self._certainty(lhs)
            if relation != IS_A:
                yield lhs.term, rhs.term, relation, certainty, lhs.synset
                continue
            relation = DEFINED_AS if lhs.synset in self.of_names else IS_A
            for wider in (rhs, *(map(self.sense_of, self._above(rhs.synset)) if rhs.synset in self.of_names else ())):
                yield lhs.term, wider.term, relation, certainty, lhs.synset

    def foods(self, pointers: Sequence[Pointer]) -> Iterator[_Rule]:
        """One name stands for a plant or animal and for the food that it gives: a cabbage is a vegetable too."""
        for food, source, relation, _ in pointers:
            if relation == PART_OF and isinstance(food, Synset) and isinstance(source, Synset):
                is_kind = len(source.hyponyms) < _MANY_MEMBERS and not food.keys.isdisjoint(source.keys)
                if is_kind and "food" in food.realms and "organism" in source.realms:
                    head = self.heads[source]
                    for wider in food.hypernyms:
                        yield head.term, self.heads[wider].term, IS_A, LIKELY * self._certainty(head), food

    def _above(self, synset: Synset) -> Iterator[Synset]:
        """Its hypernyms. No chain climbs on from a list of names, so the synsets above one of those come too."""
        for wider in synset.hypernyms:
            yield wider
            if wider in self.of_names and not any(wider in other.lineage for other in wider.hypernyms):  # a loop
                yield from self._above(wider)

    def _certainty(self, sense: Sense) -> float:
        return self.merged[sense].certainty if sense in self.merged else 1
