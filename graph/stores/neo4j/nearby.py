"""Fetches only the part of the graph that one question can reach."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.database import scratch_database
from entailgraph.graph.record import ALIAS, RULES, TERMS
from entailgraph.graph.relations import IS_A
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, overlapped
from entailgraph.graph.stores.neo4j.edits import EDGE_ROW, NODE_ROW, TERMS_SQL, edge_table, node_table, rules_sql

if TYPE_CHECKING:
    from entailgraph.graph.stores.base import Reach
    from entailgraph.graph.stores.neo4j.connection import Connection
    from entailgraph.graph.stores.neo4j.marks import Authorship

_SLACK = 1e-4  # a confidence that the search rounds up to the cut-off must be in reach
_PER_PREFIX = 2_000
_NAMED = f"""
    CALL {{
        MATCH (t:Term) WHERE t.name IN $texts RETURN t
        UNION MATCH (t:Term) WHERE t.key IN $texts AND t.name IS :: STRING NOT NULL RETURN t
    }}
    RETURN collect([{NODE_ROW}])
"""
_KEYLESS = f"MATCH (t:Term) WHERE t.key IS NULL AND t.name IS :: STRING NOT NULL RETURN collect([{NODE_ROW}])"
_INCOMING = "UNWIND $names AS name MATCH (t:Term {name: name}) RETURN collect([name, COUNT { (t)<-[:ENTAILS]-() }])"
_STEP = """
    UNWIND $names AS name
    MATCH ({near}:Term {{name: name}})
    MATCH (a)-[r:ENTAILS]->(b) WHERE {far}:Term AND {far}.name IS :: STRING NOT NULL
    WITH {far} AS t, collect([{edge}]) AS edges
    RETURN collect([[{node}], edges])
"""
_FORWARD = _STEP.format(near="a", far="b", edge=EDGE_ROW, node=NODE_ROW)
_BACKWARD = _STEP.format(near="b", far="a", edge=EDGE_ROW, node=NODE_ROW)


def fetch_reach(
    connection: Connection, reach: Reach, authorship: Authorship
) -> tuple[pa.Table, pa.Table, dict[str, int]]:
    """The terms and the rules within reach, at one query per level, and how many rules point to each start."""
    part = _Part(connection)
    starts = part.look_up(reach.texts)
    part.expand(starts, backward=False)  # look-up weighs the senses of a name by their rules
    confidences = frontier = dict.fromkeys(starts, 1.0)
    hops = 0
    while frontier and (reach.max_hops is None or hops <= reach.max_hops):
        part.expand(frontier, reach.backward)
        better: dict[str, float] = {}
        for name, confidence in frontier.items():
            for lhs, rhs, relation, weight, *_ in part.edges[reach.backward][name]:
                if reach.relations is not None and (relation or IS_A) not in reach.relations:
                    continue
                far = lhs if reach.backward else rhs
                reached = confidence * (min(weight, 1) if isinstance(weight, int | float) else 1)
                if reached + _SLACK >= reach.min_confidence and reached > max(
                    confidences.get(far, 0), better.get(far, 0)
                ):
                    better[far] = reached
        confidences, frontier, hops = confidences | better, better, hops + 1
    return *part.tables(authorship), dict(connection.value(_INCOMING, names=list(starts)))


def fetch_alike(connection: Connection, text: str) -> pa.Table:
    """Terms whose keys start as that of `text` does: the longer the shared start, the surer they are among them."""
    key = names.key(text)
    query = f"""
        UNWIND $starts AS start
        CALL {{ WITH start MATCH (t:Term) WHERE t.key STARTS WITH start RETURN t LIMIT {_PER_PREFIX} }}
        WITH DISTINCT t WHERE t.name IS :: STRING NOT NULL RETURN collect([{NODE_ROW}])
    """
    return node_table(connection.value(query, starts=sorted({key[:length] for length in (0, 1, 2, 3, 5, 8, 12)})))


class _Part:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.nodes: dict[str, list[Any]] = {}
        # By whether they were fetched backward, then by the term at which they were fetched.
        self.edges: dict[bool, dict[str, list[list[Any]]]] = {False: {}, True: {}}

    def look_up(self, texts: Collection[str]) -> set[str]:
        keys = {text: names.key(text) for text in texts}
        rows = self.connection.value(_NAMED, texts=[*keys, *keys.values()])
        known = {spelling for row in rows for spelling in row[:2] if isinstance(spelling, str)}
        if unknown := {key for text, key in keys.items() if text not in known and key not in known}:
            # A term that was made by hand has no key, and only a scan finds it.
            rows += [row for row in self.connection.value(_KEYLESS) if names.key(row[0]) in unknown]
        self.nodes = {row[0]: row for row in rows}
        while aliases := [
            name for name, row in self.nodes.items() if row[2] == ALIAS and name not in self.edges[False]
        ]:
            self.expand(aliases, backward=False)
        return set(self.nodes)

    def expand(self, terms: Collection[str], backward: bool) -> None:
        """Edges of every relation come along, as one that a user made replaces the others of its pair."""
        new = [name for name in terms if name not in self.edges[backward]]
        found = defaultdict(list)
        for neighbours in overlapped(
            lambda batch: self.connection.value(_BACKWARD if backward else _FORWARD, names=batch),
            (new[start : start + BATCH_ROWS] for start in range(0, len(new), BATCH_ROWS)),
        ):
            for node, edges in neighbours:
                self.nodes[node[0]] = node
                for edge in edges:
                    found[edge[1] if backward else edge[0]].append(edge)
        self.edges[backward].update({name: found[name] for name in new})

    def tables(self, authorship: Authorship) -> tuple[pa.Table, pa.Table]:
        forward, backward = self.edges[False], self.edges[True]
        rows = [edge for edges in forward.values() for edge in edges]
        rows += [edge for edges in backward.values() for edge in edges if edge[0] not in forward]
        nodes = node_table(list(self.nodes.values()))
        with scratch_database() as database:
            database.register("nodes", nodes)
            database.register("edges", edge_table(rows))
            return database.sql(TERMS_SQL).to_arrow_table().cast(TERMS), database.sql(
                rules_sql(database, authorship)
            ).to_arrow_table().cast(RULES)
