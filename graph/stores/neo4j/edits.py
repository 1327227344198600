"""Nodes and edges as users may have left them, and the terms and rules that they stand for."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.json

from entailgraph.graph import names
from entailgraph.graph.errors import StoreError
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.record import CYPHER_SOURCE, KINDS, PHRASE, RULES, TERMS, WORD
from entailgraph.graph.relations import IS_A, RELATIONS
from entailgraph.graph.stores.neo4j.marks import MARK, RULE_PROPERTIES, sql_texts

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from entailgraph.graph.stores.neo4j.marks import Authorship

# Cypher for a row of each table, from the node `t` and from the edge `(a)-[r]->(b)`.
NODE_ROW = ", ".join(f"t.{name}" for name in TERMS.names)
EDGE_ROW = ", ".join(["a.name", "b.name", *(f"r.{name}" for name in RULE_PROPERTIES)])
EDGES = RULES.append(pa.field(MARK, pa.int64()))

_SHORT_COLUMN = 8_000
_PYTHON_TYPES: dict[pa.DataType, set[type]] = {
    pa.string(): {str},
    pa.int64(): {int},
    pa.float64(): {float, int},
    pa.bool_(): {bool},
    pa.list_(pa.string()): {list},
}


def node_table(rows: Sequence[Sequence[Any]], schema: pa.Schema = TERMS) -> pa.Table:
    """A node that was made by hand needs no more than a name."""
    complete = [row if isinstance(row[1], str) and row[2] in KINDS else _completed(*row) for row in rows]
    return edge_table(complete, schema)


def _completed(name: str, key: Any, kind: Any, *rest: Any) -> list[Any]:
    return [name, key if isinstance(key, str) else names.key(name), kind if kind in (*KINDS, PHRASE) else WORD, *rest]


def edge_table(rows: Sequence[Sequence[Any]], schema: pa.Schema = EDGES) -> pa.Table:
    """Neo4j Community cannot hold a property to a type, so a value may be of any."""
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    return pa.table([_column(values, field) for values, field in zip(columns, schema, strict=True)], schema=schema)


def _column(values: Sequence[Any], field: pa.Field) -> pa.Array:
    expected = _PYTHON_TYPES[field.type] | {type(None)}
    if not set(map(type, values)) <= expected:
        stand_in = {"weight": math.nan, "relation": "?"}.get(field.name)  # these two are refused later, by name
        values = [value if type(value) in expected else stand_in for value in values]
    try:
        return _array(values, field.type)
    except (pa.ArrowTypeError, pa.ArrowInvalid):  # a list of numbers, or an integer beyond a float's precision
        lists = pa.types.is_list(field.type)
        return pa.array([value and (list(map(str, value)) if lists else float(value)) for value in values], field.type)


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """`pa.array` imports pandas, which takes longer than a question. A short column goes by way of JSON instead."""
    if len(values) > _SHORT_COLUMN:
        return pa.array(values, kind)
    text = json.dumps({"values": values}, default=str).encode()
    whole = pyarrow.json.ReadOptions(use_threads=False, block_size=len(text) + 1)
    typed = pyarrow.json.ParseOptions(explicit_schema=pa.schema({"values": pa.list_(kind)}))
    return pyarrow.json.read_json(pa.BufferReader(text), whole, typed)["values"].chunk(0).values


# The terms that the tables `nodes` and `edges` stand for. A derived phrase is none until a user gives it a rule.
TERMS_SQL = f"""
    SELECT * REPLACE (if(kind = '{PHRASE}', '{WORD}', kind) AS kind) FROM nodes
    WHERE kind <> '{PHRASE}' OR name IN (SELECT unnest([lhs, rhs]) FROM edges) ORDER BY name
"""


def outranked_sql(rule: str) -> str:
    """DuckDB SQL for whether one of the edges in `theirs` takes the place of `rule`."""
    return f"""EXISTS (
        FROM theirs WHERE theirs.lhs = {rule}.lhs AND theirs.rhs = {rule}.rhs
        AND (coalesce(theirs.relation, '{IS_A}') = {rule}.relation OR NOT list_contains({rule}.methods, '{MANUAL}')))"""


def rules_sql(database: DuckDBPyConnection, authorship: Authorship) -> str:
    """DuckDB SQL for the rules that the tables `nodes` and `edges` stand for. Refuses an impossible edge."""
    # A term can appear or vanish between the reading of the nodes and that of the edges.
    database.execute(f"""
        CREATE VIEW judged AS SELECT *, {authorship.our_edge()} AS ours FROM edges
        WHERE lhs IN (SELECT name FROM nodes) AND rhs IN (SELECT name FROM nodes);
        CREATE TABLE theirs AS FROM judged WHERE NOT ours
    """)
    impossible = database.execute(f"""
        SELECT lhs, rhs, weight, relation FROM edges
        WHERE weight NOT BETWEEN 0 AND 1 OR NOT list_contains({sql_texts(RELATIONS)}, relation) ORDER BY ALL LIMIT 1
    """).fetchone()
    if impossible:
        raise StoreError(_refusal(*impossible))
    # Of two edges of theirs for one rule the lower counts, so that a rejection holds.
    return f"""
        SELECT {", ".join(RULES.names)} FROM judged WHERE ours AND NOT {outranked_sql("judged")}
        UNION ALL
        SELECT lhs, rhs, coalesce(relation, '{IS_A}'), min(coalesce(weight, 1)), ['{MANUAL}'],
               min(coalesce(weight, 1)), min(sentence), '{CYPHER_SOURCE}', NULL
        FROM theirs GROUP BY 1, 2, 3
        ORDER BY 1, 2, 3
    """


def _refusal(lhs: str, rhs: str, weight: float | None, relation: str | None) -> str:
    edge = f'The ENTAILS edge from "{lhs}" to "{rhs}"'
    if weight is None or 0 <= weight <= 1:
        return f'{edge} has the relation "{relation}"; set it to one of {", ".join(RELATIONS)}.'
    has = "a weight that is no number" if math.isnan(weight) else f"the weight {weight:g}"
    return f"{edge} has {has}; set it to a number from 0 to 1."
