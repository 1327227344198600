"""The DERIVED, MEMBER_OF and SUBTYPE_OF edges, which make a transitive question a one-hop match."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from entailgraph.graph.database import scratch_database
from entailgraph.graph.record import PHRASE, Record
from entailgraph.graph.stores.base import WHOLE_GRAPH, Derivation
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, commit_each
from entailgraph.graph.stores.neo4j.marks import MARK, PLAIN_MARK, TERM_PROPERTIES

if TYPE_CHECKING:
    import pyarrow as pa

    from entailgraph.graph.stores.neo4j.connection import Connection

_TYPES = ["DERIVED", "MEMBER_OF", "SUBTYPE_OF"]
OUR_DERIVED = f"(type(r) IN {_TYPES} AND r.{MARK} IS NOT NULL)"  # of an edge `r`
# Whether a user has given the node `t` a label, a property or an edge.
IS_USED = f"""(
    size(labels(t)) > 1 OR any(property IN keys(t) WHERE NOT property IN {TERM_PROPERTIES})
    OR EXISTS {{ (t)-[r]-() WHERE NOT {OUR_DERIVED} }}
)"""

_DELETE = f"r.{MARK} IS NOT NULL CALL {{ WITH r DELETE r }} IN TRANSACTIONS OF {BATCH_ROWS} ROWS"
_REMOVE_ALL = f"MATCH (:Term)-[r:{'|'.join(_TYPES)}]->(:Term) WHERE {_DELETE}"
_REMOVE_TO = f"MATCH (:Term)-[r:DERIVED|MEMBER_OF]->(t:Term) WHERE t.name IN $names AND {_DELETE}"
_REMOVE_TREES = f"MATCH (:Term)-[r:SUBTYPE_OF]->(:Term) WHERE r.root IN $names AND {_DELETE}"
_MARKED = f"{MARK}: {PLAIN_MARK}"
_ADD_PHRASES = f"UNWIND $names AS name MERGE (t:Term {{name: name}}) ON CREATE SET t += {{kind: '{PHRASE}', {_MARKED}}}"
_CREATE = f"""
    MATCH (a:Term {{name: $lhs[i]}})
    MATCH (b:Term {{name: $rhs[i]}})
    FOREACH (_ IN CASE WHEN $hops[i] IS NULL THEN [] ELSE [1] END | CREATE (a)-[:DERIVED {{
        relation: $relation[i], confidence: $confidence[i], hops: $hops[i], via: $via[i], {_MARKED}
    }}]->(b))
    FOREACH (_ IN CASE WHEN $member[i] THEN [1] ELSE [] END |
        CREATE (a)-[:MEMBER_OF {{confidence: $confidence[i], {_MARKED}}}]->(b))
    FOREACH (_ IN CASE WHEN $root[i] IS NULL THEN [] ELSE [1] END |
        CREATE (a)-[:SUBTYPE_OF {{root: $root[i], confidence: $confidence[i], {_MARKED}}}]->(b))
"""
# Format 1 marked nothing. It wrote each DERIVED edge with just these properties, and each MEMBER_OF beside one.
_MARK_FORMAT_1 = f"""
    MATCH (a:Term)-[r:DERIVED]->(b:Term)
    WHERE size(keys(r)) = 4 AND all(property IN keys(r) WHERE property IN ['relation', 'confidence', 'hops', 'via'])
    CALL {{
        WITH a, b, r SET r.{MARK} = {PLAIN_MARK}
        WITH a, b, r MATCH (a)-[m:MEMBER_OF]->(b) WHERE properties(m) = {{confidence: r.confidence}}
        SET m.{MARK} = {PLAIN_MARK}
    }} IN TRANSACTIONS OF {BATCH_ROWS} ROWS
"""


def replace_derived(connection: Connection, batches: Iterable[pa.RecordBatch], renewed: Collection[Derivation]) -> None:
    def names(*kinds: str) -> list[str]:
        return [name for kind, name in renewed if kind in kinds]

    if WHOLE_GRAPH in renewed:
        connection.commit_in_steps(_REMOVE_ALL)
    else:
        connection.commit_in_steps(_REMOVE_TO, names=names("type", "phrase"))
        connection.commit_in_steps(_REMOVE_TREES, names=names("taxonomy"))
    connection.commit(_ADD_PHRASES, {"names": names("phrase")})
    for _ in commit_each(connection, _CREATE, batches):
        pass


def mark_format_1(connection: Connection) -> None:
    connection.commit_in_steps(_MARK_FORMAT_1)


def fingerprint(record: Record) -> str:
    """Changes with anything in the rules that a derived edge depends on."""
    with scratch_database() as database:
        rules = database.read_parquet(str(record.rules))
        digest = "md5_number(concat_ws(chr(0), lhs, rhs, relation, weight, list_contains(methods, 'head')))"
        return str(rules.aggregate(f"count(*) || ':' || coalesce(bit_xor({digest}), 0)").fetchall()[0][0])
