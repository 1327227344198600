"""What the stages of linking have beside the evidence: the sources by number, the hand-set numbers and the models."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from entailgraph.graph.build.linking.decisions import DECISIONS, MODELS, Decision, load_decision
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.profiles import Profile
from entailgraph.graph.record import TERMS
from entailgraph.graph.word_vectors import DIMENSIONS

KIND_MODELS = MODELS / "broad_kinds.json"  # one for each kind, over `kind_feature` and `kind_topic`
KIND_TOPICS = ("entry", "members", "name")
_KIND_MODEL = pa.schema(
    {"kind": pa.string(), "intercept": pa.float64()} | dict.fromkeys(KIND_TOPICS, pa.list_(pa.float32(), DIMENSIONS))
)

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
        decisions: dict[str, Decision] = {}
        self._decisions = decisions
        create: Any = database.create_function
        create(
            "verdict_of",
            lambda name, features: decisions[name[0].as_py()].verdicts(features),
            ["VARCHAR", "DOUBLE[]"],
            "STRUCT(chance DOUBLE, grounds VARCHAR)",
            type="arrow",
        )
        for name in DECISIONS:
            self.judge_by(name, load_decision(name))
        self.read_kind_models()

    def read_kind_models(self) -> None:
        """`kind_weight` has the weights of features, and `kind_model` the intercepts and the weights of topics."""
        models = json.loads(KIND_MODELS.read_text(encoding="utf-8"))
        weights = [(kind, *weight) for kind, model in models.items() for weight in model["weights"].items()]
        self.replace_table("kind_weight", pa.table(list(zip(*weights, strict=True)), ["kind", "feature", "weight"]))
        rows = [{"kind": kind, **model} for kind, model in models.items()]
        self.replace_table("kind_model", pa.Table.from_pylist(rows, _KIND_MODEL))

    def judge_by(self, name: str, decision: Decision) -> None:
        self._decisions[name] = decision
        self.replace_table(f"{name}_leaning", decision.leaning_table())
        self.rows(decision.macro(name))
