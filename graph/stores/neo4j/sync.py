"""Brings the graph in Neo4j in line with a record, over Bolt. Only what differs is written."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa

from entailgraph.graph.progress import Progress
from entailgraph.graph.record import CYPHER_SOURCE, RULES, TERMS
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, commit_each
from entailgraph.graph.stores.neo4j.derived import OUR_DERIVED
from entailgraph.graph.stores.neo4j.edits import ours_sql, outranked_sql
from entailgraph.graph.stores.neo4j.reading import download

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from entailgraph.graph.stores.neo4j.connection import Connection
    from entailgraph.graph.stores.neo4j.marker import Authorship

_LISTED = 20
_TERM_VALUES, _RULE_VALUES = TERMS.names[1:], RULES.names[2:]


def _cypher_map(properties: list[str]) -> str:
    return "{" + ", ".join(f"{name}: ${name}[i]" for name in properties) + "}"


def _columns(table: str, names: list[str]) -> str:
    return ", ".join(f"{table}.{name}" for name in names)


def _differ(one: str, other: str, names: list[str]) -> str:
    return f"({_columns(one, names)}) IS DISTINCT FROM ({_columns(other, names)})"


# Numeric ids make a load a sixth quicker than element ids.
# Neo4j gives the id of a deleted element to a new one, so each statement checks what an id stands for now.
_TERM = "MATCH (t:Term) WHERE id(t) = $id[i] AND t.name = $name[i]"
_UNEDITED = "MATCH ()-[r:ENTAILS]->() WHERE id(r) = $id[i] AND r.weight = $weight_read[i]"
_CREATE_TERMS = f"CREATE (t:Term {_cypher_map(TERMS.names)}) RETURN collect(id(t))"
_CREATE_RULES = f"""
    MATCH (a:Term) WHERE id(a) = $a[i]
    MATCH (b:Term) WHERE id(b) = $b[i]
    CREATE (a)-[:ENTAILS {_cypher_map(_RULE_VALUES)}]->(b)
"""
_REMOVE_TERMS = f"""
    {_TERM}
    WITH t, t.key IS NULL AS handmade, (
        size(labels(t)) > 1 OR any(property IN keys(t) WHERE NOT property IN {TERMS.names})
        OR EXISTS {{ (t)-[r]-(other) WHERE NOT (other:Term AND {OUR_DERIVED}) }}
    ) AS used
    WITH t, t.name AS name, handmade, used
    FOREACH (_ IN CASE WHEN handmade OR used THEN [] ELSE [1] END | DETACH DELETE t)
    WITH name, handmade WHERE handmade OR used
    RETURN name, handmade
"""


def count_rows(database: DuckDBPyConnection, query: str) -> int:
    return int(database.sql(f"SELECT count(*) FROM ({query})").fetchall()[0][0])


class Expected(NamedTuple):
    """What a load should have left."""

    terms: int
    edges: int
    edited: bool = False  # the graph is not just the record, as it holds a user's work too


class Sync:
    """Works in a database that has the record as the views `terms` and `rules`."""

    def __init__(self, connection: Connection, database: DuckDBPyConnection, progress: Progress) -> None:
        self._connection, self._database, self._progress = connection, database, progress

    def compare(self, before: Authorship, after: Authorship) -> None:
        """Find what is there, and whose it is. Call it before the marker tells of the new authorship."""
        download(self._connection, self._database, self._progress, with_ids=True)
        self._database.execute(f"""
            CREATE TABLE theirs AS FROM edges WHERE NOT {ours_sql(before)} OR rhs IS NULL;
            CREATE TABLE ours AS
                SELECT min(id) AS id FROM edges ANTI JOIN theirs USING (id) GROUP BY lhs, rhs, relation;
            CREATE VIEW present AS FROM edges SEMI JOIN ours USING (id);
            CREATE VIEW wanted AS FROM rules WHERE NOT {outranked_sql("rules")};
            CREATE TABLE created (name VARCHAR, id BIGINT);
        """)
        self._apply(
            "Marking edits",  # that would by chance look like ours from now on
            f"SELECT id, weight AS weight_read FROM theirs WHERE {ours_sql(after)}",
            f"{_UNEDITED} SET r.source = '{CYPHER_SOURCE}'",
        )

    def run(self) -> Expected:
        self._write_terms()
        self._write_rules()
        kept = self._remove_terms()
        theirs = self._count("FROM theirs")
        if theirs:
            self._progress.note(f"Edges made or re-weighed in Cypher, which stay as they are: {theirs:,}.")
        return Expected(self._count("FROM terms") + kept, self._count("FROM wanted") + theirs, bool(kept or theirs))

    def _write_terms(self) -> None:
        new = f"SELECT {_columns('terms', TERMS.names)} FROM terms ANTI JOIN nodes USING (name)"
        for batch, ((ids,),) in self._send("Writing terms", new, _CREATE_TERMS):
            self._database.from_arrow(pa.table({"name": batch["name"], "id": ids})).insert_into("created")
        self._apply(
            "Updating terms",
            f"""SELECT id, {_columns("terms", TERMS.names)} FROM terms JOIN nodes USING (name)
                WHERE {_differ("terms", "nodes", _TERM_VALUES)}""",
            f"{_TERM} SET t += {_cypher_map(_TERM_VALUES)}",
        )

    def _write_rules(self) -> None:
        self._apply(
            "Writing rules",
            f"""WITH ids AS (FROM created UNION ALL SELECT name, id FROM nodes)
                SELECT a.id AS a, b.id AS b, {_columns("wanted", _RULE_VALUES)}
                FROM wanted ANTI JOIN present USING (lhs, rhs, relation)
                JOIN ids a ON a.name = lhs JOIN ids b ON b.name = rhs""",
            _CREATE_RULES,
            total=self._count("FROM wanted ANTI JOIN present USING (lhs, rhs, relation)"),
        )
        if not self._count("FROM edges"):  # a first load is spared two scans of its rules
            return
        self._apply(
            "Updating rules",
            f"""SELECT id, present.weight AS weight_read, {_columns("wanted", _RULE_VALUES)}
                FROM wanted JOIN present USING (lhs, rhs, relation)
                WHERE {_differ("wanted", "present", _RULE_VALUES)}""",
            f"{_UNEDITED} SET r += {_cypher_map(_RULE_VALUES)}",
        )
        self._apply(
            "Removing rules",
            """SELECT id, weight AS weight_read FROM edges ANTI JOIN theirs USING (id)
               ANTI JOIN (FROM present SEMI JOIN wanted USING (lhs, rhs, relation)) USING (id)""",
            f"{_UNEDITED} DELETE r",
        )

    def _remove_terms(self) -> int:
        """Give the number that stay: those made by hand, and those that a user's data depends on."""
        vanished = "SELECT id, name FROM nodes ANTI JOIN terms USING (name)"
        kept = [row for _, rows in self._send("Removing terms", vanished, _REMOVE_TERMS) for row in rows]
        if used := sorted(name for name, handmade in kept if not handmade):
            listed = ", ".join(f'"{name}"' for name in used[:_LISTED])
            more = f" and {len(used) - _LISTED:,} more" if len(used) > _LISTED else ""
            self._progress.note(f"Terms that no source has any more, kept as your data uses them: {listed}{more}.")
        return len(kept)

    def _count(self, query: str) -> int:
        return count_rows(self._database, query)

    def _apply(self, description: str, query: str, statement: str, total: int | None = None) -> None:
        for _ in self._send(description, query, statement, total):
            pass

    def _send(
        self, description: str, query: str, statement: str, total: int | None = None
    ) -> Iterator[tuple[pa.RecordBatch, list[Any]]]:
        """Run a Cypher statement on the rows of an SQL query, and give each batch with what it returns."""
        total = self._count(query) if total is None else total
        if not total:
            return
        with self._progress.task(description, total, "rows") as advance, self._database.cursor() as cursor:
            for batch, rows in commit_each(self._connection, statement, cursor.sql(query).to_arrow_reader(BATCH_ROWS)):
                advance(len(batch))
                yield batch, rows
