"""The fitted decisions of linking. Each has a table of features, NAME_feature, and a macro, by_NAME_model."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from entailgraph.graph.boosted import Trees
from entailgraph.graph.fitted import Model

DECISIONS = ("name", "person", "sense", "word", "member", "step", "pointer", "proposal", "twin")
MODELS = Path(__file__).with_name("models")
_TELLING = 0.4  # log-odds by which a feature must move a chance to be named among its grounds
_MOST_GROUNDS = 4
_EXPLAINED = (0.1, 0.96)  # the chances that get grounds: a lower one makes no rule, and a higher one no doubt
_SETTLED = 4.5  # log-odds beyond which trees would change no answer, and are spared


@dataclass(frozen=True)
class Decision:
    """Its log-odds are the sum of three parts."""

    linear: Model
    leanings: dict[str, float]  # that all steps to one type share: few to "Unit" hold
    trees: Trees | None  # over the features of the linear model, in their order

    def save(self, name: str) -> None:
        written = {part: json.dumps(value, separators=(",", ":")) for part, value in asdict(self).items()}
        parts = ",\n".join(f'"{part}": {text}' for part, text in written.items())
        (MODELS / f"{name}.json").write_text(f"{{\n{parts}\n}}\n", encoding="utf-8")

    def leaning_table(self) -> pa.Table:
        columns = [list(self.leanings), list(self.leanings.values())]
        return pa.table(columns, schema=pa.schema({"rhs": pa.string(), "leaning": pa.float64()}))

    def macro(self, name: str) -> str:
        """Adds to a table of features the `chance`, and as `grounds` what moved it most."""
        values = ", ".join(f'"{feature}"::DOUBLE' for feature in self.linear.weights)
        leaning = f"LEFT JOIN {name}_leaning USING (rhs)" if self.leanings else ", (SELECT 0::DOUBLE AS leaning)"
        return f"""
            CREATE OR REPLACE MACRO by_{name}_model(features) AS TABLE
            WITH judged AS MATERIALIZED (
                SELECT *, verdict_of('{name}', [{values}, leaning]) AS verdict FROM query_table(features) {leaning}
            )
            SELECT * EXCLUDE (verdict), verdict.chance, verdict.grounds FROM judged
        """

    def verdicts(self, features: pa.ChunkedArray) -> pa.StructArray:
        """For a column of lists, each with the features of the linear model and then the leaning."""
        cells = features.combine_chunks().flatten().to_numpy(zero_copy_only=False)
        rows = np.nan_to_num(cells).reshape(len(features), -1)
        effects = rows * [*self.linear.weights.values(), 1]
        linear, together = self.linear.intercept + effects.sum(axis=1), np.zeros(len(rows))
        if self.trees and (is_open := abs(linear) < _SETTLED).any():
            together[is_open] = self.trees.log_odds(rows[is_open])
        chances = (1 / (1 + np.exp(-(linear + together).clip(-30, 30)))).round(4)
        is_doubted = (chances >= _EXPLAINED[0]) & (chances < _EXPLAINED[1])
        grounds = np.full(len(rows), None, object)
        grounds[is_doubted] = self._grounds(np.column_stack([effects, together])[is_doubted])
        return pa.StructArray.from_arrays([pa.array(chances), pa.array(grounds, pa.string())], ["chance", "grounds"])

    def _grounds(self, effects: np.ndarray[Any, Any]) -> list[str]:
        names = [*(name.replace("_", " ") for name in self.linear.weights), "other steps to it", "these together"]
        signed = np.array([[f"- {name}", f"+ {name}"] for name in names], object)
        places = np.argsort(-abs(effects), axis=1, kind="stable")[:, :_MOST_GROUNDS]
        largest = np.take_along_axis(effects, places, axis=1)
        said = np.where(abs(largest) >= _TELLING, signed[places, (largest > 0).astype(int)], "")
        return ["; ".join(filter(None, row)) for row in said.tolist()]


@cache
def load_decision(name: str) -> Decision:
    parts = json.loads((MODELS / f"{name}.json").read_text(encoding="utf-8"))
    return Decision(Model(**parts["linear"]), parts["leanings"], parts["trees"] and Trees(**parts["trees"]))
