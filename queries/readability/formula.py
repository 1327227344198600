"""A readability formula, after DeLite: a weighted mean of indicators that are each brought between 0 and 1."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from entailgraph.graph.errors import InputError
from entailgraph.graph.search.array_files import Array
from entailgraph.queries.readability.indicators import INDICATORS, Text

SQUARED, ABSOLUTE = ERRORS = ("squared", "absolute")
SHIPPED = Path(__file__).with_name("formula.json")
_WIDTH = 1.5  # standard deviations to one unit of the logistic curve
_PRIOR_TEXTS = 10  # least squares spreads the weights as if so many more texts had said nothing


@dataclass(frozen=True)
class Formula:
    """Each array has a number for each indicator."""

    centres: Array
    spreads: Array
    weights: Array  # none is negative, and they sum to one

    def normalised(self, measured: Array) -> Array:
        """Near 1 where a text is easy by an indicator, and 0.5 where it is like the texts that were fitted."""
        return 0.5 - 0.5 * np.tanh((measured - self.centres) / (2 * _WIDTH * self.spreads))

    def ease(self, measured: Array) -> Array:
        return self.normalised(measured) @ self.weights

    @classmethod
    def fit(cls, measured: Array, ratings: Array, error: str = SQUARED, prior_texts: float = _PRIOR_TEXTS) -> Self:
        """The formula whose ease, stretched and shifted, is nearest to the ratings."""
        spreads = np.where(np.ptp(measured, axis=0) > 0, measured.std(axis=0), 1)
        values = cls(measured.mean(axis=0), spreads, np.empty(0)).normalised(measured)
        is_squared = error == SQUARED
        slopes = _least_squares(values, ratings, prior_texts) if is_squared else _least_absolute(values, ratings)
        if not slopes.any():
            raise InputError("No indicator goes with these ratings; a higher `ease` must mean an easier text.")
        return cls(measured.mean(axis=0), spreads, slopes / slopes.sum())

    def save(self, path: Path) -> None:
        rows = np.column_stack([self.centres, self.spreads, self.weights]).round(5).tolist()
        named = (dict(zip(("centre", "spread", "weight"), row, strict=True)) for row in rows)
        path.write_text(json.dumps(dict(zip(INDICATORS, named, strict=True)), indent=1) + "\n")


@cache
def shipped_formula() -> Formula:
    saved = json.loads(SHIPPED.read_text(encoding="utf-8"))
    centres, spreads, weights = np.array([list(saved[name].values()) for name in INDICATORS]).T
    return Formula(centres, spreads, weights / weights.sum())


def measure(texts: Sequence[Text]) -> Array:
    """A row for each text, which is NaN where it has no words."""
    rows = [[indicator(text) if text.words else np.nan for indicator in INDICATORS.values()] for text in texts]
    return np.array(rows).reshape(len(texts), len(INDICATORS))


def _least_squares(values: Array, ratings: Array, prior_texts: float) -> Array:
    from scipy.optimize import nnls

    centred = values - values.mean(axis=0)
    ridge = np.eye(len(INDICATORS)) * np.sqrt(prior_texts * centred.var(axis=0).mean())
    return nnls(np.vstack([centred, ridge]), np.r_[ratings - ratings.mean(), np.zeros(len(ridge))])[0]


def _least_absolute(values: Array, ratings: Array) -> Array:
    """The dual of the linear program has a constraint for each indicator, whose price is that indicator's slope."""
    from scipy.optimize import linprog

    solved = linprog(-ratings, values.T, np.zeros(values.shape[1]), np.ones((1, len(ratings))), [0], bounds=(-1, 1))
    return (-solved.ineqlin.marginals).clip(min=0)
