"""What the rules of some terms have in common, so that others can be compared with them."""

from typing import NamedTuple

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.snapshot import Snapshot


class Profile(NamedTuple):
    ends: Array  # the terms that the rules end in, ascending
    weights: Array  # for each of these, the summed weight of the terms that have such a rule

    def at(self, ends: Array) -> Array:
        if not len(self.ends):
            return np.zeros(len(ends))
        places = self.ends.searchsorted(ends)
        return self.weights.take(places, mode="clip") * (self.ends.take(places, mode="clip") == ends)


def profile_of(snapshot: Snapshot, terms: Array, weights: Array) -> Profile:
    rules = snapshot.forward.of(terms)
    pairs = distinct(rules.far << 32 | rules.places)
    firsts = starts_run(pairs >> 32).nonzero()[0]
    return Profile(pairs[firsts] >> 32, np.add.reduceat(weights[pairs & 0xFFFFFFFF], firsts))


def places_in(ascending: Array, values: Array) -> Array:
    """The place of each value, or -1."""
    if not len(ascending):
        return np.full(len(values), -1)
    places = ascending[:-1].searchsorted(values)
    return np.where(ascending[places] == values, places, -1)


def greatest(owners: Array, values: Array, count: int) -> Array:
    """The greatest value of each of so many owners, or 0."""
    found = np.zeros(count, values.dtype)
    np.maximum.at(found, owners, values)
    return found


def distinct(values: Array) -> Array:
    """Quicker than `np.unique`, which hashes."""
    values = np.sort(values)
    return values[starts_run(values)]


def starts_run(values: Array) -> Array:
    is_first = np.empty(len(values), bool)
    is_first[:1] = True
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first
