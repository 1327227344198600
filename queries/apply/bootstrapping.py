"""Trains a classifier on the surest of the labels, and again on the surest of its own."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import softmax
from sklearn.naive_bayes import ComplementNB
from sklearn.preprocessing import normalize

from entailgraph.graph.search.array_files import Array

_TRUSTED = (0.5, 0.6, 0.7, 0.8, 0.8, 0.8)  # the share of each category's documents, round by round
_FEWEST = 20  # labelled documents
_SMOOTHING = 0.3
_TYPICAL_LEAD = 2.0  # in log odds, of the first category over the second in the median document
_NAMES_LEAD = 2.0  # the same, where all of the graph's evidence is for one category
_SLIGHT_LEAD = 0.2


class Trained(NamedTuple):
    scores: Array  # a row for each document, all 0 where no category leads
    weights: Array  # a row for each category, and a column for each feature


def self_train(features: csr_array, shares: Array) -> Trained | None:
    """None where there is too little to learn from. The first labels keep a say, so that no category drifts away."""
    is_shared = np.bincount(features.indices, minlength=features.shape[1]) > 1
    vectors = normalize(features @ diags_array(is_shared.astype(float)))
    odds = shares
    if shares.shape[1] < 2 or len(led := shares.argmax(axis=1)[_leads(shares) > 0]) < _FEWEST or len(set(led)) < 2:
        return None
    for trusted in _TRUSTED:
        labels = odds.argmax(axis=1)
        chosen = _surest(labels, _leads(odds), trusted)
        sizes = np.bincount(labels[chosen])[labels[chosen]]
        # Unweighted, the large categories swallow the small; at equal weights, one that has no documents gets some.
        balance = np.sqrt(np.median(sizes) / sizes)
        model = ComplementNB(alpha=_SMOOTHING).fit(vectors[chosen], labels[chosen], sample_weight=balance)
        weights = np.zeros((shares.shape[1], features.shape[1]), np.float32)
        weights[model.classes_] = model.feature_log_prob_ - model.feature_log_prob_.mean(axis=0)
        odds = vectors @ weights.T
        odds = odds * _TYPICAL_LEAD / max(np.median(_leads(odds)[chosen]), 1e-9) + _NAMES_LEAD * shares
    return Trained(softmax(odds, axis=1) * (_leads(odds) >= _SLIGHT_LEAD)[:, None], weights)


def _leads(scores: Array) -> Array:
    second, first = np.sort(scores, axis=1)[:, -2:].T
    return first - second


def _surest(labels: Array, leads: Array, share: float) -> Array:
    chosen = []
    for label in np.unique(labels):
        own = np.flatnonzero((labels == label) & (leads > 0))
        chosen.append(own[np.argsort(-leads[own], kind="stable")[: int(np.ceil(share * len(own)))]])
    return np.concatenate(chosen)
