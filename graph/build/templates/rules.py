"""Rules between templates as edges."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from entailgraph.graph.build.corpus.tables import FOUND
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.relations import IMPLIES
from entailgraph.graph.templates.template import Template

LOWEST_CHANCE = 0.25
# A rule weighs what its chance is, up to the precision of its method.
_ADD = """
INSERT INTO found BY NAME
SELECT * REPLACE (least(1, certainty / support([method], relation)) AS certainty) FROM template_rule;
INSERT INTO new_term BY NAME
SELECT name, key_of(name) AS key, 'word' AS kind, false AS named
FROM (SELECT DISTINCT unnest([lhs, rhs]) AS name FROM template_rule) ANTI JOIN base_term USING (name);
DROP TABLE template_rule
"""


class TemplateRule(NamedTuple):
    lhs: Template
    rhs: Template
    method: str
    chance: float
    sentence: str
    source: str


def add_template_rules(work: Workspace, rules: Iterable[TemplateRule]) -> None:
    """Add to `found` and `new_term`. A rule goes in again with X and Y changed over, for the chains that arrive so."""
    rows = [
        (one.name, other.name, IMPLIES, method, round(chance, 3), sentence, source)
        for lhs, rhs, method, chance, sentence, source in rules
        if chance >= LOWEST_CHANCE and lhs.predicate != rhs.predicate
        for one, other in ((lhs, rhs), (lhs.swapped(), rhs.swapped()))
    ]
    if rows:
        work.table("template_rule", pa.table(list(zip(*rows, strict=True)), schema=FOUND))
        work.rows(_ADD)
