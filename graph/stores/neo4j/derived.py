"""The DERIVED and MEMBER_OF edges, which make a transitive question a one-hop match."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from entailgraph.graph.database import scratch_database
from entailgraph.graph.record import DERIVED, Record
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, overlapped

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
    UNWIND $rows AS row
    MATCH (a:Term {name: row[0]})
    MATCH (b:Term {name: row[1]})
    CREATE (a)-[:DERIVED {relation: row[2], confidence: row[3], hops: row[4], via: row[5]}]->(b)
    WITH a, b, row WHERE row[6]
    CREATE (a)-[:MEMBER_OF {confidence: row[3]}]->(b)
"""


def replace_derived(connection: Connection, batches: Iterable[pa.RecordBatch]) -> None:
    def row_lists() -> Iterator[list[Any]]:
        for batch in batches:
            for start in range(0, len(batch), BATCH_ROWS):
                part = batch.slice(start, BATCH_ROWS)
                yield list(zip(*(part[name].to_pylist() for name in DERIVED.names), strict=True))

    connection.commit_in_steps(_REMOVE)
    for _ in overlapped(lambda rows: connection.commit(_CREATE, {"rows": rows}), row_lists()):
        pass


def fingerprint(record: Record) -> str:
    """Changes with anything in the rules that a derived edge depends on."""
    with scratch_database() as database:
        rules = database.read_parquet(str(record.rules))
        digest = "md5_number(concat_ws(chr(0), lhs, rhs, relation, weight, list_contains(methods, 'head')))"
        return str(rules.aggregate(f"count(*) || ':' || coalesce(bit_xor({digest}), 0)").fetchall()[0][0])
