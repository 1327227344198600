"""The fitted decisions of linking. Each has a table of features, NAME_feature, and a macro, by_NAME_model."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from entailgraph.graph.boosted import Trees
from entailgraph.graph.fitted import Model

DECISIONS = ("sense", "word", "step", "pointer", "proposal", "twin")
MODELS = Path(__file__).with_name("models")
_TELLING = 0.4  # log-odds by which a feature must move a chance to be named among its grounds
_MOST_GROUNDS = 4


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

    def correction(self, features: pa.ChunkedArray) -> pa.Array:
        """What the trees add, for a column of lists of features."""
        assert self.trees
        cells = features.combine_chunks().flatten().to_numpy(zero_copy_only=False)
        return pa.array(self.trees.log_odds(np.nan_to_num(cells).reshape(len(features), len(self.linear.weights))))

    def macro(self, name: str) -> str:
        """Adds to a table of features the `chance`, and as `grounds` what moved it most."""
        values = {feature: f'"{feature}"::DOUBLE' for feature in self.linear.weights}
        effects = {each.replace("_", " "): f"{self.linear.weights[each]} * {value}" for each, value in values.items()}
        effects |= {"other steps to it": "leaning", "these together": "together"}
        together = f"by_trees('{name}', [{', '.join(values.values())}])" if self.trees else "0::DOUBLE"
        leaning = f"LEFT JOIN {name}_leaning USING (rhs)" if self.leanings else ", (SELECT 0::DOUBLE AS leaning)"
        return f"""
            CREATE OR REPLACE MACRO by_{name}_model(features) AS TABLE
            WITH corrected AS {"MATERIALIZED" if self.trees else ""} (
                SELECT *, {together} AS together FROM query_table(features) {leaning}
            ), weighed AS (
                SELECT *, {self.linear.log_odds_sql()} + coalesce(leaning, 0) + together AS log_odds,
                    round(1 / (1 + exp(-log_odds)), 4) AS chance
                FROM corrected
            )
            SELECT *, CASE WHEN chance >= least_chance() AND chance < usual_precision() THEN array_to_string([
                if(ground[2] > 0, '+ ', '- ') || {list(effects)}[ground[3]] FOR ground IN list_reverse_sort([
                    (abs(effect), effect, place) FOR effect, place IN [{", ".join(effects.values())}]
                    IF abs(effect) >= {_TELLING}
                ])[:{_MOST_GROUNDS}]
            ], '; ') END AS grounds
            FROM weighed
        """


@cache
def load_decision(name: str) -> Decision:
    parts = json.loads((MODELS / f"{name}.json").read_text(encoding="utf-8"))
    return Decision(Model(**parts["linear"]), parts["leanings"], parts["trees"] and Trees(**parts["trees"]))
