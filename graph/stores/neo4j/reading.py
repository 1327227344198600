"""Reads the whole graph back from Neo4j."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from entailgraph.graph.database import scratch_database
from entailgraph.graph.parquet_files import ROW_GROUP, write_parquet, write_query
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import KINDS, RULES, TERMS, Record
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, overlapped
from entailgraph.graph.stores.neo4j.edits import EDGE_ROW, EDGES, NODE_ROW, TERMS_SQL, edge_table, node_table, rules_sql
from entailgraph.graph.stores.neo4j.marks import MARK
from entailgraph.graph.stores.neo4j.schema import MEGABYTES
from entailgraph.graph.stores.reuse import with_present_keys

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from entailgraph.graph.stores.neo4j.connection import Connection
    from entailgraph.graph.stores.neo4j.marker import Marker

_ID = pa.field("id", pa.int64())
# What a writer needs to know of a node beside its values, in Cypher.
_FOR_WRITERS = {
    pa.field("url", pa.string()): "t.url",
    pa.field(MARK, pa.int64()): f"t.{MARK}",
    pa.field("is_complete", pa.bool_()): f"coalesce(t.key IS NOT NULL AND t.kind IN {list(KINDS)}, false)",
    _ID: "id(t)",
}


def read_record(connection: Connection, marker: Marker, folder: Path, progress: Progress) -> Record:
    record = Record.in_folder(folder, marker.info)
    with scratch_database(folder, MEGABYTES) as database:
        download(connection, database, progress, with_ids=False)
        terms = database.sql(TERMS_SQL).to_arrow_reader(ROW_GROUP)
        write_parquet(with_present_keys(terms) if marker.authorship.profiles else terms, record.terms, TERMS)
        write_query(database.sql(rules_sql(database, marker.authorship)), record.rules, RULES)
    return record


def download(connection: Connection, database: DuckDBPyConnection, progress: Progress, *, with_ids: bool) -> None:
    """Fill the tables `nodes` and `edges`. A page comes as one list, which is several times faster than its rows."""
    node_schema, node_row, edge_schema, edge_row = TERMS, NODE_ROW, EDGES, EDGE_ROW
    if with_ids:
        node_schema, node_row = pa.schema([*TERMS, *_FOR_WRITERS]), ", ".join([NODE_ROW, *_FOR_WRITERS.values()])
        edge_schema, edge_row = EDGES.append(_ID), f"{EDGE_ROW}, id(r)"

    def node_pages() -> Iterator[list[Any]]:
        comparison, last = ">=", ""
        while page := connection.value(
            f"MATCH (t:Term) WHERE t.name {comparison} $last WITH t ORDER BY t.name LIMIT $size "
            f"RETURN collect([{node_row}])",
            last=last,
            size=BATCH_ROWS,
        ):
            yield page
            comparison, last = ">", page[-1][0]

    def tables(page: list[Any]) -> tuple[pa.Table, pa.Table]:
        edges = connection.value(
            f"MATCH (a:Term)-[r:ENTAILS]->(b:Term) WHERE $first <= a.name <= $last RETURN collect([{edge_row}])",
            first=page[0][0],
            last=page[-1][0],
        )
        return node_table(page, node_schema), edge_table(edges, edge_schema)

    database.from_arrow(node_schema.empty_table()).create("nodes")
    database.from_arrow(edge_schema.empty_table()).create("edges")
    if total := count_terms(connection):
        with progress.task("Reading from Neo4j", total, "terms") as advance:
            for nodes, edges in overlapped(tables, node_pages()):
                database.from_arrow(nodes).insert_into("nodes")
                database.from_arrow(edges).insert_into("edges")
                advance(len(nodes))


def count_terms(connection: Connection) -> int:
    return int(connection.value("MATCH (t:Term) RETURN count(t)"))
