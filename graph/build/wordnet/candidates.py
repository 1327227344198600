"""The terms of the graph that may be senses of WordNet, with what the graph knows of each."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from entailgraph.graph.build.reach import reached
from entailgraph.graph.build.wordnet.synsets import PERSON
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search, search_many

_MEMBERS = Scope(relations=(IS_A,))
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
    is_person: bool
    extent: int  # the named things under it
    people: int  # among those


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
    is_person = np.zeros(len(is_named), bool)
    for term in snapshot.keys.find(PERSON):
        is_person[[term, *search(snapshot, term, _MEMBERS, backward=True).field(TERM)]] = True
    extent, people = np.zeros((2, len(terms)), np.int64)
    for chains in search_many(snapshot, terms, _MEMBERS, backward=True):
        under = chains.field(TERM)
        np.add.at(extent, chains.field(START), is_named[under])
        np.add.at(people, chains.field(START), is_named[under] & is_person[under])
    return pa.table({"id": terms, "is_person": is_person[terms], "extent": extent, "people": people})
