"""Profiles: the precision of each method, and the weights that follow from them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.graph.methods import METHODS
from entailgraph.graph.relations import RELATIONS

DEFAULT_PROFILE = "default"
CALIBRATED = "calibrated"  # the name of a profile that `calibrate` has changed
WEIGHT_DIGITS = 4
_SHIPPED = Path(__file__).with_name("profiles.json")


@dataclass(frozen=True)
class Profile:
    name: str
    precisions: Mapping[str, float]  # by "method", or by "method/relation" where the relation matters

    def completed(self) -> "Profile":
        """With the default precisions of the methods that are newer than it."""
        if METHODS.keys() <= self.precisions.keys():
            return self
        usual = load_profile().precisions
        others = {key: value for key, value in usual.items() if key.split("/")[0] not in self.precisions}
        return Profile(self.name, {**others, **self.precisions})

    def precision(self, method: str, relation: str) -> float:
        return self.precisions.get(f"{method}/{relation}", self.precisions[method])

    def support_sql(self) -> str:
        """DuckDB SQL for the noisy-OR of the precisions, over the columns `methods` and `relation`."""
        doubts = []
        for words in dict.fromkeys(method.reads for method in METHODS.values()):
            best = ", ".join(self._precision_sql(name) for name, method in METHODS.items() if method.reads == words)
            doubts.append(f"(1 - greatest({best}))")
        return f"(1 - {' * '.join(doubts)})"

    def weight_sql(self) -> str:
        """DuckDB SQL for an edge's weight, over the columns `certainty`, `methods` and `relation`."""
        return (
            "(CASE WHEN list_contains(methods, 'manual') THEN certainty "
            f"ELSE round(least(1, certainty * {self.support_sql()}), {WEIGHT_DIGITS}) END)"
        )

    def _precision_sql(self, method: str) -> str:
        special = "".join(
            f"WHEN relation = '{relation}' THEN {float(self.precision(method, relation))}::DOUBLE "
            for relation in RELATIONS
            if f"{method}/{relation}" in self.precisions
        )
        usual = float(self.precisions[method])
        return f"CASE WHEN NOT list_contains(methods, '{method}') THEN 0 {special}ELSE {usual}::DOUBLE END"


def load_profile(name: str = DEFAULT_PROFILE) -> Profile:
    """A shipped profile by its name. A method that it did not measure keeps its default precision."""
    shipped = json.loads(_SHIPPED.read_text(encoding="utf-8"))
    if name not in shipped:
        raise InputError(f'There is no profile "{name}"; choose one of {", ".join(shipped)}.')
    measured = shipped[name]
    others = {key: value for key, value in shipped[DEFAULT_PROFILE].items() if key.split("/")[0] not in measured}
    return Profile(name, others | measured)
