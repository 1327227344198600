"""Breaks is-a cycles, in which every type would be a member of every other."""

from collections.abc import Sequence

import pyarrow as pa

from entailgraph.graph.build.workspace import Workspace

_STEPS = """
CREATE TABLE climb AS
WITH size AS (SELECT rhs AS name, count(*) AS members FROM final WHERE relation IN ('is-a', 'same-as') GROUP BY rhs),
combination AS MATERIALIZED (SELECT methods, methods_in(methods) AS spelt FROM (SELECT DISTINCT methods FROM final))
SELECT lhs, rhs, relation = 'same-as' OR is_settled AS stays, weigh(certainty, spelt, relation) AS weight,
    general.members - specific.members AS growth
FROM final JOIN combination USING (methods)
JOIN size AS specific ON specific.name = lhs JOIN size AS general ON general.name = rhs
WHERE relation IN ('is-a', 'same-as') AND certainty > 0
"""
# An edge on a cycle has an edge before it and one after it. Pruning the others leaves networkx few.
_PRUNE = "DELETE FROM climb WHERE lhs NOT IN (SELECT rhs FROM climb) OR rhs NOT IN (SELECT lhs FROM climb)"
_PRUNINGS = 8
_SUREST_FIRST = "SELECT lhs, rhs, stays FROM climb ORDER BY stays DESC, round(weight, 1) DESC, growth DESC, lhs, rhs"
_REFUSE = "DELETE FROM final USING closing WHERE (final.lhs, final.rhs, relation) = (closing.lhs, closing.rhs, 'is-a')"


def break_cycles(work: Workspace) -> None:
    """Keep the surest steps of `final`, and of two as sure the one to the larger type."""
    work.rows(_STEPS)
    for _ in range(_PRUNINGS):
        work.rows(_PRUNE)
    if closing := closing_steps(work.rows(_SUREST_FIRST)):
        work.table("closing", pa.table(list(zip(*closing, strict=True)), names=["lhs", "rhs"]))
        work.refused["is-a rules that would close a cycle"] += work.rows(_REFUSE)[0][0]


def closing_steps(steps: Sequence[tuple[str, str, bool]]) -> list[tuple[str, str]]:
    """Those that would close a cycle with earlier ones. Each has its two sides, and whether it stays in any case."""
    if not steps:
        return []
    import networkx as nx  # slow to import, and most small graphs have no such steps

    components = nx.strongly_connected_components(nx.DiGraph((lhs, rhs) for lhs, rhs, _ in steps))
    component = {name: number for number, names in enumerate(components) for name in names}
    kept = nx.DiGraph()
    kept.add_nodes_from(component)
    closing = []
    for lhs, rhs, stays in steps:
        if component[lhs] == component[rhs]:
            if stays or not nx.has_path(kept, rhs, lhs):
                kept.add_edge(lhs, rhs)
            else:
                closing.append((lhs, rhs))
    return closing
