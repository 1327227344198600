"""Learns the dependency paths that state a relation, from pairs that are trusted to have it.

The paths are Snow's. Patterns and pairs vouch for each other in turn, by the reliability of Pantel's Espresso.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from entailgraph.graph.search.array_files import Array

_ROUNDS = 3
_FEW_SEEDS = 30
_FEWEST_SEEDS = 2  # that a path joins
_MOST_PATTERNS = 1_000
_LOWEST_PRECISION = 0.3
_SURE_PAIR = 0.75
_DOUBT = 0.9  # of a pair that was found, beside one that was given


class Learned(NamedTuple):
    patterns: Array  # their columns, the most reliable first
    reliability: Array
    precision: Array
    seeds: Array  # how many trusted pairs each joins


def learn(counts: sparse.csr_array, subjects: Array, objects: Array, trust: Array) -> Learned:
    """`counts` has a row per pair and a column per path. `subjects` and `objects` number the pairs' two sides.

    A pair that is not trusted counts against a path only where another pair of its left side is trusted.
    """
    found = counts.astype(bool).astype(np.float32)
    association = _association(counts)
    trust = trust.astype(np.float32)
    given = trust > 0
    for _ in range(_ROUNDS):
        is_seed = trust > 0
        is_judged = np.isin(subjects, subjects[is_seed])
        seeds, judged = found.T @ is_seed.astype(np.float32), found.T @ is_judged.astype(np.float32)
        # Espresso divides by all seeds, which favours any frequent path. This divides by the path's own judged pairs.
        reliability = association.T @ trust / (judged + 1)
        precision = found.T @ trust / (judged + 1)
        # The pairs that a path brought in itself are no further proof of it.
        if is_seed.sum() == given.sum():
            first = precision
        precision = np.where(first >= _LOWEST_PRECISION, first, precision)
        # One list joins many pairs by one odd path, so a path counts by the side that varies less.
        breadth = np.minimum(*(_distinct(found[is_seed], side[is_seed]) for side in (subjects, objects)))
        is_proven = breadth >= 1.5 * np.log10(given.sum()) if given.sum() > _FEW_SEEDS else seeds >= _FEWEST_SEEDS
        eligible = np.flatnonzero(is_proven & (precision >= _LOWEST_PRECISION))
        kept = eligible[np.argsort(-reliability[eligible], kind="stable")[:_MOST_PATTERNS]]
        sureness = 1 - np.exp(found[:, kept] @ np.log1p(-precision[kept]))
        support = association[:, kept] @ reliability[kept]
        fresh = np.flatnonzero((sureness >= _SURE_PAIR) & ~is_seed)
        if not len(fresh):
            break
        # No round more than doubles the seeds, so that they do not drift.
        fresh = fresh[np.argsort(-support[fresh], kind="stable")[: is_seed.sum()]]
        trust[fresh] = sureness[fresh] * _DOUBT
    return Learned(kept, reliability[kept], precision[kept], seeds[kept].astype(np.int64))


def _distinct(found: sparse.csr_array, sides: Array) -> Array:
    cells = found.tocoo()
    return np.bincount(np.unique(cells.col.astype(np.int64) << 32 | sides[cells.row]) >> 32, minlength=found.shape[1])


def _association(counts: sparse.csr_array) -> sparse.csr_array:
    """The PMI of each pair and path, with Pantel's discount for what is rare, as a share of the highest."""
    cells = counts.tocoo()
    of_pair, of_path = counts.sum(axis=1)[cells.row], counts.sum(axis=0)[cells.col]
    rarer = np.minimum(of_pair, of_path)
    pmi = np.log2(cells.data * counts.sum() / (of_pair * of_path)).clip(min=0.01)
    pmi *= cells.data / (cells.data + 1) * rarer / (rarer + 1)
    return sparse.csr_array((pmi / pmi.max(initial=1e-9), (cells.row, cells.col)), counts.shape)
