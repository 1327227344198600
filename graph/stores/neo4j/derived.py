"""The DERIVED and MEMBER_OF edges, which make a transitive question a one-hop match."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from entailgraph.graph.database import scratch_database
from entailgraph.graph.record import Record
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, commit_each

if TYPE_CHECKING:
    import pyarrow as pa

    from entailgraph.graph.stores.neo4j.connection import Connection

# Whether an edge `r` between two terms is ours: MEMBER_OF is a name that users have for edges of their own.
OUR_DERIVED = "(type(r) IN ['DERIVED', 'MEMBER_OF'] AND r.confidence IS NOT NULL)"

_REMOVE = f"""
    MATCH (:Term)-[r:DERIVED|MEMBER_OF]->(:Term) WHERE {OUR_DERIVED}
    CALL {{ WITH r DELETE r }} IN TRANSACTIONS OF {BATCH_ROWS} ROWS
"""
_CREATE = """
    MATCH (a:Term {name: $lhs[i]})
    MATCH (b:Term {name: $rhs[i]})
    CREATE (a)-[:DERIVED {relation: $relation[i], confidence: $confidence[i], hops: $hops[i], via: $via[i]}]->(b)
    WITH a, b, i WHERE $member[i]
    CREATE (a)-[:MEMBER_OF {confidence: $confidence[i]}]->(b)
"""


def replace_derived(connection: Connection, batches: Iterable[pa.RecordBatch]) -> None:
    connection.commit_in_steps(_REMOVE)
    for _ in commit_each(connection, _CREATE, batches):
        pass


def fingerprint(record: Record) -> str:
    """Changes with anything in the rules that a derived edge depends on."""
    with scratch_database() as database:
        rules = database.read_parquet(str(record.rules))
        digest = "md5_number(concat_ws(chr(0), lhs, rhs, relation, weight, list_contains(methods, 'head')))"
        return str(rules.aggregate(f"count(*) || ':' || coalesce(bit_xor({digest}), 0)").fetchall()[0][0])
