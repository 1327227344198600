"""Breaks is-a cycles, in which every type would be a member of every other."""

import networkx as nx
import pyarrow as pa

from entailgraph.graph.linking.workspace import Workspace
from entailgraph.graph.profiles import Profile

# An edge on a cycle has an edge before it and one after it. Pruning the others leaves networkx few.
_PRUNE = "DELETE FROM climb WHERE lhs NOT IN (SELECT rhs FROM climb) OR rhs NOT IN (SELECT lhs FROM climb)"


def break_cycles(work: Workspace, profile: Profile) -> None:
    """Keep the surest steps, and of two as sure the one to the larger type; refuse each that would close a cycle."""
    work.run(
        f"""CREATE TABLE climb AS
            WITH size AS (SELECT rhs AS name, count(*) AS members FROM final WHERE relation = 'is-a' GROUP BY rhs)
            SELECT lhs, rhs, relation, is_settled, {profile.weight_sql()} AS weight,
                coalesce(general.members, 0) - coalesce(specific.members, 0) AS growth
            FROM final LEFT JOIN size AS specific ON specific.name = lhs LEFT JOIN size AS general ON general.name = rhs
            WHERE relation IN ('is-a', 'same-as') AND certainty > 0"""
    )
    while work.rows(_PRUNE)[0][0]:
        pass
    steps = work.rows(
        """SELECT lhs, rhs, relation = 'same-as' OR is_settled AS stays FROM climb
           ORDER BY stays DESC, round(weight, 1) DESC, growth DESC, lhs, rhs"""
    )
    components = nx.strongly_connected_components(nx.DiGraph((lhs, rhs) for lhs, rhs, _ in steps))
    component = {name: number for number, names in enumerate(components) for name in names}
    kept = nx.DiGraph()
    kept.add_nodes_from(component)
    refused = []
    for lhs, rhs, stays in steps:
        if component[lhs] == component[rhs]:
            if stays or not nx.has_path(kept, rhs, lhs):
                kept.add_edge(lhs, rhs)
            else:
                refused.append({"lhs": lhs, "rhs": rhs})
    work.table("closing", pa.Table.from_pylist(refused, pa.schema({"lhs": pa.string(), "rhs": pa.string()})))
    work.refuse(
        "is-a rules that would close a cycle",
        "DELETE FROM final USING closing WHERE final.lhs = closing.lhs AND final.rhs = closing.rhs AND relation = 'is-a'",
    )
