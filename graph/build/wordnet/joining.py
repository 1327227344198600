"""Which sense of WordNet a term of the graph is, where that is sure."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from entailgraph.graph import names, wordlists
from entailgraph.graph.build.reach import reached
from entailgraph.graph.build.wordnet.synsets import NOUN, Sense, Synset
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.record import ARTICLE
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search, search_many

_WORD = re.compile(r"[a-z]{4,}")
_PERSON = "person"
_MEMBERS = Scope(relations=(IS_A,))
_LEAD = 1.5  # by which a sense must beat the next
_ENOUGH = 1.0  # of evidence for a sense, where the term has a definition to give some
_ENOUGH_FOR_A_NAME = 3.0


class Known(NamedTuple):
    """A row of the table `candidate`."""

    id: int
    name: str
    key: str
    kind: str
    named: bool
    definition: str | None
    members: int
    kinds: list[str] | None
    synonyms: list[str] | None
    also_called: list[str] | None
    described_by: list[str] | None
    extent: int  # the named things under it
    people: int  # among those


def join_senses(work: Workspace, snapshot: Snapshot, senses: dict[str, list[Sense]]) -> dict[str, Known]:
    """Give each sense that the graph has already its term there, and return those terms by name."""
    nouns = {key: [sense for sense in listed if sense.synset.part_of_speech == NOUN] for key, listed in senses.items()}
    work.table("lemma", pa.table({"key": pa.array([key for key in nouns if nouns[key]], pa.string())}))
    work.run("wordnet/wordnet_terms")
    starts = work.database.sql("SELECT DISTINCT id FROM candidate").fetchnumpy()["id"]
    work.table("reached", reached(snapshot, starts, Scope(0.45, 3, (IS_A,))))
    types = dict(work.rows("SELECT start, list(key) FROM reached JOIN numbered ON id = term GROUP BY start"))
    work.table("census", _census(snapshot, starts))
    choices = []
    for term in map(Known._make, work.rows("FROM candidate JOIN census USING (id)")):
        if choice := _choose(term, set(types.get(term.id, ())) - {term.key}, nouns[term.key]):
            choices.append((*choice, term))
    joined: dict[str, Known] = {}
    # Of a word and an article that are one sense, the one that has the members needs the wider types more.
    for _, sense, term in sorted(choices, key=lambda each: (each[2].named, -each[2].members, -each[0], each[2][1:3])):
        if not sense.is_joined and term.name not in joined:
            sense.term, sense.is_joined, joined[term.name] = term.name, True, term
    return joined


def _census(snapshot: Snapshot, types: Array) -> pa.Table:
    is_named = snapshot.flags & NAMED > 0
    is_person = np.zeros(len(is_named), bool)
    for term in snapshot.keys.find(_PERSON):
        is_person[search(snapshot, term, _MEMBERS, backward=True).field(TERM)] = True
    extent, people = np.zeros((2, len(types)), np.int64)
    for chains in search_many(snapshot, types, _MEMBERS, backward=True):
        np.add.at(extent, chains.field(START), is_named[chains.field(TERM)])
        np.add.at(people, chains.field(START), (is_named & is_person)[chains.field(TERM)])
    return pa.table({"id": types, "extent": extent, "people": people})


def _choose(term: Known, types: set[str], senses: list[Sense]) -> tuple[float, Sense] | None:
    is_person = _PERSON in types or term.key == _PERSON or _PERSON in (term.also_called or ())
    is_thing = term.extent >= 3 and term.people < 0.7 * term.extent
    is_person = not is_thing and (is_person or term.extent >= 3)
    if term.extent >= 10 and 0.25 < term.people / term.extent < 0.7:
        return None  # its members are of two senses, as publishers are
    qualifier = names.split_qualifier(term.name)[1]
    stems = _stems([term.definition or "", qualifier or ""]) | {*(term.described_by or ())}
    stems -= _stems([term.key])
    ranked = []
    total = sum(sense.uses + 0.5 for sense in senses)
    for sense in senses:
        ancestors = sense.synset.ancestors()
        sense_is_person = _PERSON in ancestors or _PERSON in sense.synset.keys
        if (is_person and not sense_is_person) or (is_thing and sense_is_person):
            continue
        if sense.synset.is_instance and not term.named and term.kind != ARTICLE:
            continue
        evidence = _evidence(term, types, stems, sense.synset, ancestors)
        # A qualifier says that this is not the usual sense.
        prior = 0 if qualifier or term.named else math.log((sense.uses + 0.5) / total) + 0.7 * (sense.rank == 0)
        ranked.append((evidence + prior, evidence, sense))
    if not ranked:
        return None
    ranked.sort(key=lambda each: -each[0])
    is_primary = (term.kind == ARTICLE or term.key == _PERSON) and not qualifier and not term.named
    if is_primary and (usual := _usual([(evidence, sense) for _, evidence, sense in ranked], total)):
        return usual
    (score, evidence, best), *others = ranked
    # A much used word that no entry defines gathers the members of several senses.
    if others and score - others[0][0] < _LEAD * (2 if term.kind != ARTICLE and term.members >= 50 else 1):
        return None
    if term.named or qualifier:
        is_long_name = " " in term.key and not qualifier and term.name == best.lemma
        needed = _ENOUGH_FOR_A_NAME if term.named and not is_long_name else _ENOUGH + bool(qualifier)
        if term.named and not best.synset.is_instance and (qualifier or is_person):
            return None  # a film called Heat
    else:
        is_alone = len(senses) == 1 or (is_person and not others)
        # That both are people is too little for an article that few things are said to be.
        is_obscure = term.kind == ARTICLE and is_person and not term.extent and " " not in term.key
        needed = 2 + _ENOUGH if is_obscure else 0 if is_alone else _ENOUGH
    return (evidence, best) if evidence >= needed else None


def _usual(senses: list[tuple[float, Sense]], uses: float) -> tuple[float, Sense] | None:
    """A plain title is about the word's usual sense, so that wins where the evidence for another is not far ahead."""
    evidence, sense = max(senses, key=lambda each: each[1].uses)
    share, most = sense.uses / uses, max(each[0] for each in senses)
    is_dominant = share >= 0.8 and sense.uses >= 10 and most - evidence <= 1.5
    return (evidence, sense) if is_dominant or (share >= 0.55 and evidence >= max(most / 2, 2 * _ENOUGH)) else None


def _evidence(term: Known, types: set[str], stems: set[str], synset: Synset, ancestors: dict[str, int]) -> float:
    """Wider, narrower and equal words that the two share, and the words that describe both."""
    called = (types | {*(term.also_called or ())}) - {term.key}
    vague = wordlists.words("vague_types")
    wider = [(2 if ancestors[key] <= 3 else 1) / (1 + 2 * (key in vague)) for key in called & ancestors.keys()]
    below = {key for hyponym in synset.hyponyms for key in hyponym.keys} - {term.key}
    narrower = len(below & {*(term.kinds or ())})
    equal = len((synset.keys - {term.key}) & {*(term.synonyms or ()), *called})
    near = [synset.gloss, *synset.keys, *(key for key, steps in ancestors.items() if steps <= 2)]
    return min(sum(wider), 4) + min(1.5 * narrower, 4.5) + min(2 * equal, 4) + min(len(stems & _stems(near)), 5)


def _stems(texts: Iterable[str]) -> set[str]:
    """As the macro `stems_of` makes them."""
    words = _WORD.findall(" ".join(texts).lower())
    return {word.rstrip("s")[:6] for word in words if word not in wordlists.words("function_words")}
