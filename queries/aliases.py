"""The other names of terms."""

from itertools import pairwise

import numpy as np

from entailgraph.graph.methods import MANUAL
from entailgraph.graph.relations import NAMES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.snapshot import Snapshot

SURE_ALIAS = 0.5
VOUCHED = ("alias", MANUAL)  # an alias of these methods is a real name


def aliases(snapshot: Snapshot, terms: Array) -> list[list[str]]:
    """The real names of each term, best first: no misspellings, web addresses or topics that merely lead to it."""
    places, found, _ = real_names(snapshot, terms)
    shown = snapshot.names.take(found)
    return [shown[start:end] for start, end in pairwise(places.searchsorted(np.arange(len(terms) + 1)).tolist())]


def real_names(snapshot: Snapshot, terms: Array) -> tuple[Array, Array, Array]:
    """For each of these aliases: the place of its term among `terms`, the alias, and its weight."""
    edges = snapshot.backward.of(terms)
    is_real = edges.found_by(*VOUCHED) | (snapshot.flags[edges.far] & NAMED > 0)
    edges = edges[edges.have(NAMES) & is_real & (edges.weights >= SURE_ALIAS)]
    return edges.places, edges.far, edges.weights
