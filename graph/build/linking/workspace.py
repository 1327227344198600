"""What the stages of linking have beside the evidence: the sources by number, the hand-set numbers and the models."""

import json
from collections.abc import Mapping
from pathlib import Path

import duckdb
import pyarrow as pa

from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.fitted import Model, load_model
from entailgraph.graph.profiles import Profile
from entailgraph.graph.record import TERMS

# Each decision has a table of features, NAME_feature, and a table macro that judges it, by_NAME_model.
MODELS = {
    name: Path(__file__).with_name("models") / f"{name}.json" for name in ("sense", "step", "pointer", "proposal")
}
KIND_MODELS = Path(__file__).with_name("models") / "broad_kinds.json"  # one for each kind, over `kind_feature`
_TELLING = 0.4  # log-odds by which a feature must move a chance to be named among its grounds
_MOST_GROUNDS = 4

_SOURCES = """
CREATE TABLE source AS
SELECT (row_number() OVER (ORDER BY name))::INTEGER AS source, name, qualifier,
    coalesce(pages, 0) < glossary_pages() AS is_small, coalesce(pages / max(pages) OVER (), 0) AS size
FROM named_source LEFT JOIN (SELECT source AS name, count(*) AS pages FROM pages GROUP BY source) USING (name)
"""
_SENTENCES = """
CREATE VIEW sentence AS
SELECT md5_number_lower(sentence) AS sentence_hash, sentence
FROM (SELECT DISTINCT sentence FROM rules WHERE sentence IS NOT NULL)
"""


class LinkingWorkspace(Workspace):
    def __init__(
        self,
        database: duckdb.DuckDBPyConnection,
        loaded: Loaded,
        profile: Profile,
        qualified: Mapping[str, str],
        previous_terms: Path | None = None,
    ) -> None:
        super().__init__(database, loaded, profile)
        names = [source.name for source in loaded.sources]
        columns = {"name": names, "qualifier": list(map(qualified.get, names))}
        self.table("named_source", pa.table(columns, pa.schema(dict.fromkeys(columns, pa.string()))))
        self.view("previous_term", [previous_terms] if previous_terms else [], TERMS)
        self.run("linking/numbers")
        self.run("linking/macros")
        self.rows(_SOURCES)
        self.rows(_SENTENCES)
        for name, path in MODELS.items():
            self.judge_by(name, load_model(path))
        self.read_kind_models()

    def read_kind_models(self) -> None:
        self.database.register("kind_weight", _kind_weights())

    def judge_by(self, name: str, model: Model) -> None:
        self.rows(_judging_macro(name, model))


def _kind_weights() -> pa.Table:
    """The intercept of a kind has no feature."""
    rows = [
        {"kind": kind, "feature": feature, "weight": weight}
        for kind, model in json.loads(KIND_MODELS.read_text(encoding="utf-8")).items()
        for feature, weight in [(None, model["intercept"]), *model["weights"].items()]
    ]
    return pa.Table.from_pylist(rows, pa.schema({"kind": pa.string(), "feature": pa.string(), "weight": pa.float64()}))


def _judging_macro(name: str, model: Model) -> str:
    """Adds to a table of features the `chance`, and as `grounds` the features that moved it most."""
    values = ", ".join(f'"{feature}"::DOUBLE' for feature in model.weights)
    weights, labels = list(model.weights.values()), [feature.replace("_", " ") for feature in model.weights]
    return f"""
        CREATE OR REPLACE MACRO by_{name}_model(features) AS TABLE
        WITH weighed AS (
            SELECT *, round(1 / (1 + exp(-{model.log_odds_sql()})), 4) AS chance FROM query_table(features)
        )
        SELECT *, CASE WHEN chance >= least_chance() AND chance < usual_precision() THEN array_to_string([
            if(effect[2] > 0, '+ ', '- ') || effect[3] FOR effect IN list_reverse_sort([
                (abs(value * ({weights}::DOUBLE[])[place]), value * ({weights}::DOUBLE[])[place], {labels}[place])
                FOR value, place IN [{values}] IF value <> 0
            ])[:{_MOST_GROUNDS}] IF effect[1] >= {_TELLING}
        ], '; ') END AS grounds
        FROM weighed
    """
