"""The chance that a part of a phrase holds, and that a row is right. benchmarks/fit_lists.py makes the weights."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from entailgraph.graph.one_thread import one_thread
from entailgraph.graph.search.array_files import Array
from entailgraph.queries.ask.lists import evidence, sheet, standing
from entailgraph.queries.ask.lists.known import Known

PART_WEIGHTS, ROW_WEIGHTS = (Path(__file__).with_name(f"{name}_weights.json") for name in ("part", "row"))


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer over the features, plus a weight for each tag under each of a part's keys."""

    hidden: Array  # a row for each unit, and a column for each feature
    biases: Array
    output: Array
    tags: Mapping[str, Mapping[str, float]]

    def log_odds(self, values: Array) -> Array:
        # Doubles, since the last digits of a product of floats depend on how many terms are judged at once.
        with one_thread():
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


class _TagWeights:
    """The model's tags, found by their codes in one index."""

    def __init__(self, known: Known, network: Network) -> None:
        self._tags, self._codes = network.tags, known.remembered(evidence.tag_codes)
        self._by_key: dict[str, Array] = {}
        names = dict.fromkeys(name for table in self._tags.values() for name in table)
        self._slot_of = {name: slot for slot, name in enumerate(names, 1)}
        self._slots = np.zeros(self._codes.count, np.uint16)
        for name, slot in self._slot_of.items():
            if (code := self._codes.code(name)) is not None:
                self._slots[code] = slot

    def _under(self, key: str) -> Array:
        if key not in self._by_key:
            weights = np.zeros(len(self._slot_of) + 1)
            weights[[self._slot_of[name] for name in self._tags[key]]] = [*self._tags[key].values()]
            self._by_key[key] = weights
        return self._by_key[key]

    def log_odds(self, found: evidence.Evidence) -> Array:
        weights = sum((self._under(key) for key in found.keys if key in self._tags), np.zeros(len(self._slot_of) + 1))
        owners, codes, strengths = found.all_tags()
        return np.bincount(owners, weights[self._slots[codes]] * strengths, found.values.shape[1])


def part_chances(found: evidence.Evidence) -> Array:
    network = _network(PART_WEIGHTS, sheet.FEATURES)
    by_tags = found.known.remembered(_TagWeights, network).log_odds(found)
    return 1 / (1 + np.exp(-network.log_odds(found.values) - by_tags))


def row_chances(found: standing.Standing, by_parts: Array) -> Array:
    """The network says by how much the list as a whole changes the odds that the parts gave."""
    change = _network(ROW_WEIGHTS, standing.FEATURES).log_odds(found.values)
    return 1 / (1 + np.exp(-standing.log_odds(by_parts) - change))
