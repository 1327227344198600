"""The terms of the graph that may be senses of WordNet, with what the graph knows of each."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from entailgraph.graph.build.reach import reached
from entailgraph.graph.build.wordnet.synsets import PERSON
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.certainty import GLOSSARY_PAGES
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search, search_many

_MEMBERS = Scope(relations=(IS_A,))
_MANY_PEOPLE = 100  # in a graph with fewer, that a term is not known as a person says nothing
_PLACES = ("settlement", "city", "town", "village", "municipality", "country", "region")
_MANY_NAMES = 3
_NEAR_TYPES = Scope(0.4, 2, (IS_A,))


class Candidate(NamedTuple):
    name: str
    key: str
    keys: list[str]  # of its name and its aliases, where WordNet has them
    kind: str
    named: bool
    definition: str | None
    members: int  # the rules that lead straight to it
    members_definitions: list[str | None]  # of a sample
    known_members: list[str]  # the keys that WordNet has too
    also_called: list[str]  # the keys of the sample's other types, once for each member
    synonyms: list[str]
    types: list[str]  # the keys of its own nearest types
    extent: int  # the proper names under it
    people: int  # among those and the term itself
    things: int  # among them, those that have a type and are no people
    places: int  # among them
    lists_names: bool  # it is an encyclopedia's type, and most articles under it are proper names


def find_candidates(work: Workspace, snapshot: Snapshot, keys: Iterable[str]) -> list[Candidate]:
    work.table("lemma", pa.table({"key": pa.array(keys, pa.string())}))
    work.run("wordnet/candidates")
    starts = work.database.sql("SELECT id FROM candidate").fetchnumpy()["id"]
    work.table("reached", reached(snapshot, starts, _NEAR_TYPES))
    work.table("census", _census(snapshot, starts))
    rows = work.rows(
        f"""SELECT {", ".join(Candidate._fields).replace("types", "coalesce(types, [])")}
            FROM candidate JOIN census USING (id) LEFT JOIN (
                SELECT start AS id, list(DISTINCT key) AS types FROM reached JOIN numbered ON id = term GROUP BY start
            ) USING (id) ORDER BY name"""
    )
    work.drop(["lemma", "candidate", "reached", "census"])
    return list(map(Candidate._make, rows))


def _census(snapshot: Snapshot, terms: Array) -> pa.Table:
    is_named = snapshot.flags & NAMED > 0
    is_article = snapshot.flags & IS_ARTICLE > 0
    is_person, is_place = _is_under(snapshot, [PERSON]), _is_under(snapshot, _PLACES)
    edges = snapshot.forward.of(np.arange(len(is_named)))
    is_thing = np.zeros(len(is_named), bool)
    if is_person.sum() >= _MANY_PEOPLE:
        is_thing[edges.places[edges.have(IS_A)]] = True
        is_thing &= ~is_person
    counts = {"extent": np.zeros(len(terms), int), "people": is_person[terms] * 1, "things": is_thing[terms] * 1}
    counts |= {"places": np.zeros(len(terms), int), "kinds": np.zeros(len(terms), int)}
    are_counted = (is_named, is_named & is_person, is_named & is_thing, is_named & is_place, is_article & ~is_named)
    for chains in search_many(snapshot, terms, _MEMBERS, backward=True):
        for column, is_counted in zip(counts.values(), are_counted, strict=True):
            column += np.bincount(chains.field(START)[is_counted[chains.field(TERM)]], minlength=len(terms))
    lists_names = (counts["extent"] >= counts["kinds"].clip(_MANY_NAMES)) & (is_article.sum() >= GLOSSARY_PAGES)
    return pa.table({"id": terms, "lists_names": lists_names, **counts})


def _is_under(snapshot: Snapshot, keys: Iterable[str]) -> Array:
    """Marks the terms of these keys, and their members."""
    marks = np.zeros(len(snapshot.flags), bool)
    for term in (term for key in keys for term in snapshot.keys.find(key)):
        marks[[term, *search(snapshot, term, _MEMBERS, backward=True).field(TERM)]] = True
    return marks
