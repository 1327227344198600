"""Brings the graph in Neo4j in line with a record, over Bolt. Only what differs is written, and only what is ours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa

from entailgraph.graph.progress import Progress
from entailgraph.graph.record import CYPHER_SOURCE, PHRASE
from entailgraph.graph.stores.neo4j.batches import BATCH_ROWS, commit_each
from entailgraph.graph.stores.neo4j.derived import IS_USED
from entailgraph.graph.stores.neo4j.edits import outranked_sql
from entailgraph.graph.stores.neo4j.marks import MARK, PLAIN_MARK, RULE_PROPERTIES, TERM_MARK, TERM_PROPERTIES
from entailgraph.graph.stores.neo4j.reading import download
from entailgraph.graph.wording import listed

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from entailgraph.graph.stores.neo4j.connection import Connection
    from entailgraph.graph.stores.neo4j.marks import Authorship

_TERM_VALUES = TERM_PROPERTIES[1:]
_PAIRS = pa.schema({"lhs": pa.string(), "rhs": pa.string()})


def _cypher_map(properties: list[str]) -> str:
    return "{" + ", ".join(f"{name}: ${name}[i]" for name in properties) + "}"


def _columns(table: str, names: list[str]) -> str:
    return ", ".join(f"{table}.{name}" for name in names)


def _differ(one: str, other: str, names: list[str]) -> str:
    return f"({_columns(one, names)}) IS DISTINCT FROM ({_columns(other, names)})"


# Numeric ids make a load a sixth quicker than element ids.
# Neo4j gives the id of a deleted element to a new one, so each statement checks what an id stands for now.
_TERM = "MATCH (t:Term) WHERE id(t) = $id[i] AND t.name = $name[i]"
_UNEDITED = "MATCH (a)-[r:ENTAILS]->(b) WHERE id(r) = $id[i] AND coalesce(r.weight, -1) = $weight_read[i]"
_CREATE_TERMS = f"CREATE (t:Term {_cypher_map(TERM_PROPERTIES)}) RETURN collect(id(t))"
_COMPLETE_TERMS = f"{_TERM} SET " + ", ".join(
    f"t.{name} = coalesce(t.{name}, ${name}[i])" for name in _TERM_VALUES[:-1]
)
_CREATE_RULES = f"""
    MATCH (a:Term) WHERE id(a) = $a[i]
    MATCH (b:Term) WHERE id(b) = $b[i]
    CREATE (a)-[:ENTAILS {_cypher_map(RULE_PROPERTIES)}]->(b)
"""
_REMOVE_RULES = f"""
    {_UNEDITED}
    WITH r, a.name AS lhs, b.name AS rhs, $is_withdrawn[i] AS is_withdrawn,
        [property IN keys(r) WHERE NOT property IN {RULE_PROPERTIES} | [property, r[property]]] AS added
    WITH r, lhs, rhs, added, size(added) > 0 AND NOT is_withdrawn AS stays
    FOREACH (_ IN CASE WHEN stays THEN [1] ELSE [] END | SET r.source = '{CYPHER_SOURCE}')
    FOREACH (_ IN CASE WHEN stays THEN [] ELSE [1] END | DELETE r)
    WITH lhs, rhs, added, stays WHERE size(added) > 0
    RETURN lhs, rhs, added, stays
"""
_REMOVE_TERMS = f"""
    {_TERM}
    WITH t, t.name AS name, {IS_USED} AS is_used
    FOREACH (_ IN CASE WHEN is_used THEN [] ELSE [1] END | DETACH DELETE t)
    WITH name WHERE is_used
    RETURN name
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

    def compare(self, authorship: Authorship, withdrawn: Sequence[tuple[str, str]]) -> None:
        """Find what is there, and whose it is. The edges of `withdrawn` pairs are ours to replace."""
        download(self._connection, self._database, self._progress, with_ids=True)
        pairs = [dict(zip(_PAIRS.names, pair, strict=True)) for pair in withdrawn]
        self._database.from_arrow(pa.Table.from_pylist(pairs, _PAIRS)).create("withdrawn")
        self._database.execute(f"""
            CREATE TABLE theirs AS FROM edges ANTI JOIN withdrawn USING (lhs, rhs)
                WHERE NOT {authorship.our_edge()} OR rhs IS NULL;
            CREATE TABLE ours AS
                SELECT min(id) AS id FROM edges ANTI JOIN theirs USING (id) GROUP BY lhs, rhs, relation;
            CREATE VIEW present AS FROM edges SEMI JOIN ours USING (id);
            CREATE VIEW wanted AS FROM rules WHERE NOT {outranked_sql("rules")};
            CREATE TABLE their_nodes AS FROM nodes WHERE NOT coalesce(
                {MARK} = if(kind = '{PHRASE}', {PLAIN_MARK}, {TERM_MARK}), is_complete AND {bool(authorship.profiles)});
            CREATE VIEW our_nodes AS FROM nodes ANTI JOIN their_nodes USING (id);
            CREATE TABLE created (name VARCHAR, id BIGINT);
        """)

    def run(self) -> Expected:
        """What goes is removed first, which makes room under a quota."""
        theirs = self._count("FROM theirs")
        annotated = self._remove_rules()
        used = self._remove_terms()
        self._write_terms()
        self._write_rules()
        if theirs:
            self._progress.note(f"Edges made or re-weighed in Cypher, which stay as they are: {theirs:,}.")
        edited = self._database.sql(f"""
            SELECT their_nodes.name FROM their_nodes LEFT JOIN terms USING (name)
            WHERE their_nodes.{MARK} IS NOT NULL AND {_differ("terms", "their_nodes", _TERM_VALUES[:-2])} ORDER BY 1
        """).fetchall()
        self._note("Terms edited in Cypher, which stay as they are", [f'"{name}"' for (name,) in edited])
        handmade = self._count("FROM their_nodes ANTI JOIN terms USING (name)")
        phrases = self._count(f"FROM our_nodes ANTI JOIN terms USING (name) WHERE kind = '{PHRASE}'")
        return Expected(
            self._count("FROM terms") + used + handmade + phrases,
            self._count("FROM wanted") + theirs + annotated,
            bool(used or theirs or annotated or self._count("FROM their_nodes")),
        )

    def _write_terms(self) -> None:
        values = _columns("terms", TERM_PROPERTIES)
        new = f"SELECT {values} FROM terms ANTI JOIN nodes USING (name)"
        for batch, ((ids,),) in self._send("Writing terms", new, _CREATE_TERMS):
            self._database.from_arrow(pa.table({"name": batch["name"], "id": ids})).insert_into("created")
        for nodes, statement in (
            ("our_nodes", f"{_TERM} SET t += {_cypher_map(_TERM_VALUES)}"),
            ("their_nodes", _COMPLETE_TERMS),  # a user's values stay
        ):
            changed = f"SELECT id, {values} FROM terms JOIN {nodes} USING (name) WHERE " + _differ(
                "terms", nodes, _TERM_VALUES
            )
            self._apply("Updating terms", changed, statement)

    def _write_rules(self) -> None:
        self._apply(
            "Writing rules",
            f"""WITH ids AS (FROM created UNION ALL SELECT name, id FROM nodes)
                SELECT a.id AS a, b.id AS b, {_columns("wanted", RULE_PROPERTIES)}
                FROM wanted ANTI JOIN present USING (lhs, rhs, relation)
                JOIN ids a ON a.name = lhs JOIN ids b ON b.name = rhs""",
            _CREATE_RULES,
            total=self._count("FROM wanted ANTI JOIN present USING (lhs, rhs, relation)"),
        )
        if self._count("FROM edges"):  # a first load is spared a scan of its rules
            self._apply(
                "Updating rules",
                f"""SELECT id, coalesce(present.weight, -1) AS weight_read, {_columns("wanted", RULE_PROPERTIES)}
                    FROM wanted JOIN present USING (lhs, rhs, relation)
                    WHERE {_differ("wanted", "present", RULE_PROPERTIES)}""",
                f"{_UNEDITED} SET r += {_cypher_map(RULE_PROPERTIES)}",
            )

    def _remove_rules(self) -> int:
        """Give the number that stay because a user has put properties on them."""
        if not self._count("FROM edges"):
            return 0
        vanished = """
            SELECT id, coalesce(weight, -1) AS weight_read,
                (lhs, rhs) IN (SELECT (lhs, rhs) FROM withdrawn) AS is_withdrawn
            FROM edges ANTI JOIN theirs USING (id)
            ANTI JOIN (FROM present SEMI JOIN wanted USING (lhs, rhs, relation)) USING (id)
        """
        rows = sorted(self._apply("Removing rules", vanished, _REMOVE_RULES), key=repr)
        kept = [f"{lhs} ⇒ {rhs}" for lhs, rhs, _, stays in rows if stays]
        self._note(
            "Rules that no source has any more, kept as manual rules for the properties that you gave them", kept
        )
        gone = [f"{lhs} ⇒ {rhs} {dict(added)}" for lhs, rhs, added, stays in rows if not stays]
        self._note("Edits in Cypher that are withdrawn, with the properties that you gave them", gone)
        return len(kept)

    def _remove_terms(self) -> int:
        """Give the number that stay because a user's data depends on them."""
        vanished = f"SELECT id, name FROM our_nodes ANTI JOIN terms USING (name) WHERE kind <> '{PHRASE}'"
        used = sorted(f'"{name}"' for (name,) in self._apply("Removing terms", vanished, _REMOVE_TERMS))
        self._note("Terms that no source has any more, kept as your data uses them", used)
        return len(used)

    def _note(self, heading: str, items: list[str]) -> None:
        if items:
            self._progress.note(f"{heading}: {listed(items)}.")

    def _count(self, query: str) -> int:
        return count_rows(self._database, query)

    def _apply(self, description: str, query: str, statement: str, total: int | None = None) -> list[Any]:
        return [row for _, rows in self._send(description, query, statement, total) for row in rows]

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
