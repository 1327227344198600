"""How a snapshot packs terms and edges into integers.

An edge is two numbers: its cost, and `far term << TERM_SHIFT | methods << RELATION_BITS | relation`. A term's edges lie
together, cheapest first.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from entailgraph.graph.methods import METHODS
from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search.kernel import COST_SCALE, HOP_COST, RELATION_BITS, RELATION_MASK, TERM_SHIFT

__all__ = ["COST_SCALE", "HOP_COST", "RELATION_MASK", "TERM_SHIFT"]

MAX_COST = 40 * COST_SCALE
REJECTED = len(RELATIONS)  # in place of the relation of a manual rule of weight 0, which costs 0
METHOD_BITS = {method: 1 << (RELATION_BITS + place) for place, method in enumerate(METHODS)}
ALL_METHODS = sum(METHOD_BITS.values())

LAYOUT = f"1 {' '.join(RELATIONS)} {' '.join(METHODS)}"  # a snapshot of another layout is made again


def bits_of(methods: Iterable[str]) -> int:
    return sum(METHOD_BITS[method] for method in set(methods))


def weight_of(cost: Any) -> Any:
    """The weight of a cost, or of each in an array, less the cost of its hops."""
    return np.exp(-cost / COST_SCALE).round(12)
