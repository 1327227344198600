"""Small logistic models. Their weights are JSON files beside the code that uses them, refitted by benchmarks/fit_*."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

_DIGITS = 4


@dataclass(frozen=True)
class Model:
    intercept: float
    weights: Mapping[str, float]  # by the name of a feature

    def log_odds(self, features: Mapping[str, Any]) -> Any:
        """Each feature is a number or an array. One that is left out is 0."""
        weights = self.weights
        return self.intercept + sum(weights[name] * value for name, value in features.items() if name in weights)

    def probability(self, features: Mapping[str, Any]) -> Any:
        return 1 / (1 + np.exp(-self.log_odds(features)))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps({"intercept": self.intercept, "weights": self.weights}, indent=1) + "\n")


@cache
def load_model(path: Path) -> Model:
    return Model(**json.loads(path.read_text(encoding="utf-8")))


def fit_model(
    features: Mapping[str, Any], labels: Sequence[bool], importance: Sequence[float] | None = None, penalty: float = 1
) -> Model:
    """`features` has a column for each name, as a data frame does. A higher `penalty` keeps the weights smaller."""
    from sklearn.linear_model import LogisticRegression

    names = list(features)
    rows = np.nan_to_num(np.column_stack([np.asarray(features[name], float) for name in names]))
    fitted = LogisticRegression(C=1 / penalty, max_iter=2000).fit(rows, labels, importance)
    weights = dict(zip(names, fitted.coef_[0].round(_DIGITS).tolist(), strict=True))
    return Model(round(float(fitted.intercept_[0]), _DIGITS), weights)
