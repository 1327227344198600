"""The region that a text gives after a town tells which town it means: *Cambridge, MA*, *Athens, Ohio*."""

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.relations import LOCATED_IN
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search

_SAMPLED, _FEW = 200, 5  # places in a region
_NAMED_SO = 0.3  # of them have its name after a comma


def region_of(snapshot: Snapshot, term: int) -> str:
    """The last word of what a town's name has after its comma, if it has one."""
    return snapshot.names[term].partition(", ")[2].rpartition(" ")[2]


def region_codes(snapshot: Snapshot, term: int) -> frozenset[str]:
    """Every two capitals that may stand for a place in which a term lies: its initials, or two of its letters."""
    chains = search(snapshot, term, Scope(relations=(LOCATED_IN,)))
    places = (names.split_qualifier(name)[0].upper() for name in snapshot.names.take(chains.field(TERM)))
    parts = [part.split() for place in places for part in place.split(", ") if part.strip()]
    return frozenset(first[0] + later[0] for first, *others in parts for later in others or first[1:])


def is_elsewhere(snapshot: Snapshot, term: int, name: str) -> bool:
    """Whether a term lies outside a region of this name, whose towns are named as *Dayton, Ohio* is."""
    if not name or name in snapshot.names[term] or not (regions := snapshot.names.find(name)):
        return False
    if snapshot.names[term] in wordlists.mapping("nationalities").values():
        return False  # a country is not named with a region
    inside = snapshot.backward.of(np.array(regions))
    towns = snapshot.names.take(inside.far[inside.have(LOCATED_IN)][:_SAMPLED])
    if sum(town.endswith(f", {name}") for town in towns) < _NAMED_SO * max(len(towns), _FEW):
        return False
    places = snapshot.names.take(search(snapshot, term, Scope(relations=(LOCATED_IN,))).field(TERM))
    return bool(places) and not any(name in place for place in places)
