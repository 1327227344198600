"""A snapshot's edges, for readers that need not know how they are packed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search import packing
from entailgraph.graph.search.array_files import Array

_CODES = {relation: code for code, relation in enumerate(RELATIONS)}


class Edge(NamedTuple):
    far: int  # the term at its other end
    relation: str
    weight: float


class Edges(NamedTuple):
    """The edges of one direction. A term's are those from its offset to the next, surest first."""

    offsets: Array
    edges: Array
    rules: Array  # the row of each edge among the record's rules

    def degrees(self, terms: Array) -> Array:
        return self.offsets[terms + 1] - self.offsets[terms]

    def of(self, terms: Array) -> EdgeList:
        """The edges of these terms."""
        degrees = self.degrees(terms)
        rows = np.repeat(self.offsets[terms + 1] - degrees.cumsum(), degrees) + np.arange(degrees.sum())
        return EdgeList(self, rows, np.repeat(np.arange(len(terms)), degrees))

    def at(self, rows: Array) -> EdgeList:
        """The edges that a search names by their rows."""
        return EdgeList(self, rows, np.arange(len(rows)))

    def each(self, term: int) -> Iterator[Edge]:
        """The edges of one term, without its rejections. For a few edges this is quicker than `of`."""
        for cost, link in self.edges[2 * self.offsets[term] : 2 * self.offsets[term + 1]].reshape(-1, 2).tolist():
            if (code := link & packing.RELATION_MASK) != packing.REJECTED:
                yield Edge(link >> packing.TERM_SHIFT, RELATIONS[code], _weights(cost).item())


class EdgeList:
    """Some edges, by column."""

    __slots__ = ("_direction", "_links", "_rows", "places")

    def __init__(self, direction: Edges, rows: Array, places: Array) -> None:
        self._direction = direction
        self._rows = rows
        self._links = direction.edges[2 * rows + 1]
        self.places = places  # of each edge's term, among the terms that were asked for

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, selection: Array | slice) -> EdgeList:
        return EdgeList(self._direction, self._rows[selection], self.places[selection])

    @property
    def far(self) -> Array:
        """The term at the other end of each."""
        return self._links >> packing.TERM_SHIFT

    @property
    def weights(self) -> Array:
        return np.where(self.are_rejections(), 0, _weights(self._direction.edges[2 * self._rows]))

    @property
    def rules(self) -> Array:
        """The row of each among the record's rules."""
        return self._direction.rules[self._rows]

    def relations(self) -> list[str | None]:
        """A rejection has none."""
        return [(*RELATIONS, None)[code] for code in (self._links & packing.RELATION_MASK).tolist()]

    def have(self, *relations: str) -> Array:
        wanted = sum(1 << _CODES[relation] for relation in set(relations))
        return wanted >> (self._links & packing.RELATION_MASK) & 1 > 0

    def are_rejections(self) -> Array:
        return self._links & packing.RELATION_MASK == packing.REJECTED

    def found_by(self, *methods: str) -> Array:
        """Which were found by at least one of these methods."""
        return self._links & packing.bits_of(methods) > 0

    def found_only_by(self, *methods: str) -> Array:
        return self._links & packing.ALL_METHODS & ~packing.bits_of(methods) == 0


def _weights(costs: Array) -> Array:
    return packing.weight_of(costs - packing.HOP_COST)
