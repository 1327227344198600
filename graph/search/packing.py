"""How a snapshot packs terms and edges into integers.

An edge is two numbers: its cost, and `far term << TERM_SHIFT | methods << RELATION_BITS | relation`. A term's edges lie
together, cheapest first.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from entailgraph.graph.methods import METHODS
from entailgraph.graph.relations import RELATIONS

# A cost is the negative logarithm of a weight, as an integer: sums do not depend on their order, so both directions
# of a search agree exactly.
COST_SCALE = 1 << 50
MAX_COST = 40 * COST_SCALE
HOP_COST = 8  # above the rounding of the logarithms, so that the shorter of two equally sure chains wins

TERM_SHIFT = 36  # leaves room for 134 million terms, and for 31 methods
RELATION_BITS = 5
RELATION_MASK = (1 << RELATION_BITS) - 1
REJECTED = len(RELATIONS)  # in place of the relation of a manual rule of weight 0, which costs 0
METHOD_BITS = {method: 1 << (RELATION_BITS + place) for place, method in enumerate(METHODS)}
ALL_METHODS = sum(METHOD_BITS.values())

LAYOUT = f"1 {' '.join(RELATIONS)} {' '.join(METHODS)}"  # a snapshot of another layout is made again


def bits_of(methods: Iterable[str]) -> int:
    return sum(METHOD_BITS[method] for method in set(methods))


def weight_of(cost: Any) -> Any:
    """The weight of a cost, or of each in an array, less the cost of its hops."""
    return np.exp(-cost / COST_SCALE).round(12)
