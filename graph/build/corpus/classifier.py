"""A calibrated classifier of rules. Fusion trains it on the graph's own rules, and `calibrate` on judged ones."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF

FOLDS = 5
_ENOUGH_FOR_TREES = 3_000  # examples; with fewer, a linear model errs less


def fit(features: Array, labels: Array, weights: Array | None = None) -> Any:
    """Both models minimise the log loss, so what they give are probabilities."""
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    if len(labels) < _ENOUGH_FOR_TREES:
        linear = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1_000))
        return linear.fit(features, labels, logisticregression__sample_weight=weights)
    trees = HistGradientBoostingClassifier(
        max_iter=120, learning_rate=0.08, max_leaf_nodes=16, min_samples_leaf=50, early_stopping=False, random_state=0
    )
    return trees.fit(features, labels, sample_weight=weights)


def cross_validated(
    features: Array, labels: Array, is_labelled: Array, folds: Array, weights: Array | None = None
) -> Array:
    """The probability of each row, by a model that saw no label of its fold."""
    probabilities = np.zeros(len(labels))
    for is_held in _held_out(folds):
        rows = is_labelled & ~is_held
        if labels[rows].all() or not labels[rows].any():
            probabilities[is_held] = labels[is_labelled].mean()
            continue
        model = fit(features[rows], labels[rows], None if weights is None else weights[rows])
        probabilities[is_held] = model.predict_proba(features[is_held])[:, 1]
    return probabilities


def held_back(chances: Array, sure: float) -> Array:
    """A learner whose answers would mostly be just above the default cut-off passes it only with the `sure` ones."""
    return np.where(chances < sure, chances.clip(max=DEFAULT_CUT_OFF - 0.01), chances)


def _held_out(folds: Array) -> Iterator[Array]:
    return (folds == fold for fold in np.unique(folds))
