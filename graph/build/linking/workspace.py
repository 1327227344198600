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
from entailgraph.graph.word_vectors import DIMENSIONS

# Each decision has a table of features, NAME_feature, and a table macro that judges it, by_NAME_model.
_DECISIONS = ("sense", "word", "step", "pointer", "proposal", "twin")
MODELS = {name: Path(__file__).with_name("models") / f"{name}.json" for name in _DECISIONS}
WIDER = "to: "  # begins the name of a weight that all steps to one type share, as in "to: Unit"
KIND_MODELS = Path(__file__).with_name("models") / "broad_kinds.json"  # one for each kind, over `kind_feature`
KIND_TOPICS = ("entry", "members", "name")
_KIND_MODEL = pa.schema(
    {"kind": pa.string(), "intercept": pa.float64()} | dict.fromkeys(KIND_TOPICS, pa.list_(pa.float32(), DIMENSIONS))
)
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
        """`kind_weight` has the weights of features, and `kind_model` the intercepts and the weights of topics."""
        models = json.loads(KIND_MODELS.read_text(encoding="utf-8"))
        weights = [(kind, *weight) for kind, model in models.items() for weight in model["weights"].items()]
        self.database.register("kind_weight", pa.table(list(zip(*weights, strict=True)), ["kind", "feature", "weight"]))
        rows = [{"kind": kind, **model} for kind, model in models.items()]
        self.database.register("kind_model", pa.Table.from_pylist(rows, _KIND_MODEL))

    def judge_by(self, name: str, model: Model) -> None:
        leanings = {
            feature.removeprefix(WIDER): weight for feature, weight in model.weights.items() if feature.startswith(WIDER)
        }
        columns = {"rhs": pa.array(leanings, pa.string()), "leaning": pa.array(leanings.values(), pa.float64())}
        self.database.register(f"{name}_leaning", pa.table(columns))
        self.rows(_judging_macro(name, model))


def _judging_macro(name: str, model: Model) -> str:
    """Adds to a table of features the `chance`, and as `grounds` the features that moved it most."""
    by_column = {feature: weight for feature, weight in model.weights.items() if not feature.startswith(WIDER)}
    effects = {feature.replace("_", " "): f'{weight} * "{feature}"::DOUBLE' for feature, weight in by_column.items()}
    log_odds, joined = Model(model.intercept, by_column).log_odds_sql(), ""
    if len(by_column) < len(model.weights):
        effects["steps to it seldom hold"] = "least(leaning, 0)"
        log_odds = f"({log_odds} + coalesce(leaning, 0))"
        joined = f"LEFT JOIN {name}_leaning USING (rhs)"
    return f"""
        CREATE OR REPLACE MACRO by_{name}_model(features) AS TABLE
        WITH weighed AS (
            SELECT *, round(1 / (1 + exp(-{log_odds})), 4) AS chance FROM query_table(features) {joined}
        )
        SELECT *, CASE WHEN chance >= least_chance() AND chance < usual_precision() THEN array_to_string([
            if(ground[2] > 0, '+ ', '- ') || {list(effects)}[ground[3]] FOR ground IN list_reverse_sort([
                (abs(effect), effect, place) FOR effect, place IN [{", ".join(effects.values())}] IF abs(effect) >= {_TELLING}
            ])[:{_MOST_GROUNDS}]
        ], '; ') END AS grounds
        FROM weighed
    """
