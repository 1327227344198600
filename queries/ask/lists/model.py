"""The chance that a part of a phrase holds, given its evidence. benchmarks/fit_lists.py makes the weights."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.queries.ask.lists.evidence import FEATURES, Evidence

WEIGHTS = Path(__file__).with_name("weights.json")
# The fit learns from categories, and editors file least of all the members whose articles say least. So a chance is
# raised to this power, at which nearly nine in ten of the rows above 0.5 are judged right.
_UNFILED = 0.6
ALWAYS = "always"  # the tag that every term has


@dataclass(frozen=True)
class PartModel:
    """A network with one hidden layer over the features, plus a weight for each tag under each of a part's keys."""

    hidden: Array  # a row for each unit, and a column for each feature
    biases: Array
    output: Array
    tags: Mapping[str, Mapping[str, float]]

    def chances(self, evidence: Evidence) -> Array:
        log_odds = self.output @ np.maximum(self.hidden @ evidence.values + self.biases[:, None], 0)
        tables = [self.tags[key] for key in evidence.keys if key in self.tags]
        log_odds += sum(table.get(ALWAYS, 0) for table in tables)
        for owners, numbers, names in evidence.tags:
            for number in np.unique(numbers).tolist():
                if weight := sum(table.get(names[number], 0) for table in tables):
                    log_odds[owners[numbers == number]] += weight  # once for each owner
        return (1 + np.exp(-log_odds.astype(float))) ** -_UNFILED

    def save(self, path: Path) -> None:
        def rounded(values: Array) -> list[float]:
            return values.astype(float).round(3).tolist()

        rows = {"biases": rounded(self.biases), "output": rounded(self.output)}
        parts = {"layers": rows, "features": dict(zip(FEATURES, map(rounded, self.hidden.T), strict=True))}
        lines = (
            f'"{name}": {{\n'
            + ",\n".join(f" {json.dumps(key)}: {json.dumps(row)}" for key, row in part.items())
            + "\n}"
            for name, part in (*parts.items(), ("tags", self.tags))
        )
        path.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")


@cache
def part_model() -> PartModel:
    saved = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    hidden = np.array([saved["features"][name] for name in FEATURES], np.float32).T.copy()
    biases, output = (np.array(saved["layers"][name], np.float32) for name in ("biases", "output"))
    return PartModel(hidden, biases, output, saved["tags"])
