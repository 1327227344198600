"""Boosted trees that correct a logistic model where features act together: a sure head, but on another topic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

DEPTH = 5
_RATE = 0.08
_FORKS = 2**DEPTH - 1


@dataclass(frozen=True)
class Trees:
    """Each tree is full, and stands level by level: the children of fork n are 2n + 1 and 2n + 2."""

    columns: Sequence[Sequence[int]]  # that each fork looks at
    thresholds: Sequence[Sequence[float]]  # above which it goes to its second child
    leaves: Sequence[Sequence[float]]

    def log_odds(self, rows: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        """What they add to each row's."""
        by_column, each = np.ascontiguousarray(rows.T), np.arange(len(rows))
        added = np.zeros(len(rows))
        for columns, thresholds, leaves in zip(*self._arrays, strict=True):
            is_above, node = by_column[columns] > thresholds[:, None], np.zeros(len(rows), np.uint8)
            for _ in range(DEPTH):
                node = 2 * node + 1 + is_above[node, each]
            added += leaves[node - _FORKS]
        return added

    @cached_property
    def _arrays(self) -> list[np.ndarray[Any, Any]]:
        return [np.asarray(part) for part in (self.columns, self.thresholds, self.leaves)]


def fit_trees(rows: np.ndarray[Any, Any], labels: Any, log_odds: Any, importance: Any, rounds: int) -> Trees:
    """Newton's boosting, from the log-odds that the rows have so far."""
    from sklearn.tree import DecisionTreeRegressor

    full_trees = []
    for seed in range(rounds):
        chances = (1 / (1 + np.exp(-log_odds))).clip(0.02, 0.98)
        curvature = chances * (1 - chances)
        tree = DecisionTreeRegressor(max_depth=DEPTH, min_samples_leaf=6, max_features=0.25, random_state=seed)
        tree.fit(rows, (labels - chances) / curvature * _RATE, curvature * importance)
        log_odds = log_odds + tree.predict(rows)
        full_trees.append(_filled(tree.tree_))
    return Trees(*zip(*full_trees, strict=True))


def _filled(tree: Any) -> tuple[list[int], list[float], list[float]]:
    """A leaf above the last level becomes a fork with two equal children."""
    nodes = [0]
    for fork in range(_FORKS):
        children = tree.children_left[nodes[fork]], tree.children_right[nodes[fork]]
        nodes += [nodes[fork] if child < 0 else child for child in children]
    forks, leaves = nodes[:_FORKS], nodes[_FORKS:]
    return (
        tree.feature[forks].clip(0).tolist(),
        tree.threshold[forks].round(3).tolist(),
        tree.value[leaves, 0, 0].round(3).tolist(),
    )
