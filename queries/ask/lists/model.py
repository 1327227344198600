"""The chance that a part of a phrase holds, and that a row is right. benchmarks/fit_lists.py makes the weights."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.queries.ask.lists import evidence, standing

PART_WEIGHTS, ROW_WEIGHTS = (Path(__file__).with_name(f"{name}_weights.json") for name in ("part", "row"))
ALWAYS = "always"  # the tag that every term has


@dataclass(frozen=True)
class Network:
    """One hidden layer over the features, plus a weight for each tag under each of a part's keys."""

    hidden: Array  # a row for each unit, and a column for each feature
    biases: Array
    output: Array
    tags: Mapping[str, Mapping[str, float]]

    def log_odds(self, values: Array) -> Array:
        # Doubles, since the last digits of a product of floats depend on how many terms are judged at once.
        return self.output @ np.maximum(self.hidden @ values + self.biases[:, None], 0)

    def save(self, path: Path, features: Sequence[str]) -> None:
        def rounded(values: Array) -> list[float]:
            return values.astype(float).round(3).tolist()

        rows = {"biases": rounded(self.biases), "output": rounded(self.output)}
        parts = {"layers": rows, "features": dict(zip(features, map(rounded, self.hidden.T), strict=True))}
        lines = (
            f'"{name}": {{\n'
            + ",\n".join(f" {json.dumps(key)}: {json.dumps(row)}" for key, row in part.items())
            + "\n}"
            for name, part in (*parts.items(), ("tags", self.tags))
        )
        path.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")
        _network.cache_clear()


@cache
def _network(path: Path, features: Sequence[str]) -> Network:
    saved = json.loads(path.read_text(encoding="utf-8"))
    hidden = np.array([saved["features"][name] for name in features]).T.copy()
    return Network(hidden, np.array(saved["layers"]["biases"]), np.array(saved["layers"]["output"]), saved["tags"])


def part_chances(found: evidence.Evidence) -> Array:
    network = _network(PART_WEIGHTS, evidence.FEATURES)
    tables = [network.tags[key] for key in found.keys if key in network.tags]
    log_odds = network.log_odds(found.values) + sum(table.get(ALWAYS, 0) for table in tables)
    for owners, numbers, names in found.tags:
        for number in set(numbers.tolist()):
            if weight := sum(table.get(names[number], 0) for table in tables):
                log_odds[owners[numbers == number]] += weight  # once for each owner
    return 1 / (1 + np.exp(-log_odds))


def row_chances(found: standing.Standing, by_parts: Array) -> Array:
    """The network says by how much the list as a whole changes the odds that the parts gave."""
    change = _network(ROW_WEIGHTS, standing.FEATURES).log_odds(found.values)
    return 1 / (1 + np.exp(-standing.log_odds(by_parts) - change))
