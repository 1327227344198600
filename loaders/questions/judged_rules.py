"""The judged rules that the rule classifier learns from."""

import os
from collections.abc import Sequence

from entailgraph.arguments import Location
from entailgraph.graph.errors import InputError
from entailgraph.graph.judgments import JudgedRule
from entailgraph.graph.relations import RELATIONS
from entailgraph.loaders import files
from entailgraph.loaders.questions.inputs import choice_in
from entailgraph.loaders.rules import RIGHT, WRONG
from entailgraph.loaders.tables import open_table


def read_judged_rules(paths: Sequence[Location]) -> list[JudgedRule]:
    """A row with `hops` is a chain, and no rule."""
    rules = []
    for table in (open_table(files.locate(os.fspath(path))) for path in paths):
        for batch in table.read(("lhs", "rhs", "correct"), ("relation", "hops")):
            for row in batch.to_pylist():
                if row["correct"] is not None and not row["hops"]:
                    is_right = choice_in(table, row, "correct", RIGHT + WRONG) in RIGHT
                    rules.append((row["lhs"], row["rhs"], choice_in(table, row, "relation", RELATIONS), is_right))
    if not rules:
        raise InputError("No rule is judged; put yes or no in the column `correct` of a sample of rules.")
    return rules
