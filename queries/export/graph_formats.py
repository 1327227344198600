"""Rules as GraphML and as SKOS. The text is put together in SQL, since a graph in memory takes a kilobyte a rule."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph.record import ALIAS
from entailgraph.graph.relations import IS_A, NAMES, SAME_AS, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import START
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search_many
from entailgraph.queries.aliases import real_names

_BATCH = 1 << 14
# XML has no way to write most control characters, so each becomes its picture, as U+0007 becomes ␇.
_CONTROLS = [code for code in range(32) if chr(code) not in "\t\n\r"]
_MACROS = rf"""
    CREATE MACRO visible(text) AS CASE WHEN regexp_matches(text, '[\x00-\x08\x0b\x0c\x0e-\x1f\x{{fffe}}\x{{ffff}}]')
        THEN translate(text, array_to_string([chr(code) FOR code IN {[*_CONTROLS, 0xFFFE, 0xFFFF]}], ''),
            '{"".join(chr(0x2400 + code) for code in _CONTROLS)}��')
        ELSE text END;
    CREATE MACRO xml(text) AS visible(text).replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;')
        .replace('"', '&quot;').replace(chr(9), '&#9;').replace(chr(10), '&#10;').replace(chr(13), '&#13;');
    CREATE MACRO token(name) AS url_encode(name).replace('_', '%5F').replace('~', '%7E').replace('%20', '_')
        .replace('%', ':');
    CREATE MACRO datum(key, value) AS '<data key="' || key || '">' || xml(value::VARCHAR) || '</data>';
    CREATE MACRO literal(text) AS '"' || text.replace('\', '\\').replace('"', '\"')
        .replace(chr(10), '\n').replace(chr(13), '\r') || '"@en';
"""
_KEYS = {
    "node": {"label": "string", "kind": "string", "named": "boolean", "definition": "string"},
    "edge": {"relation": "string", "weight": "double", "methods": "string", "sentence": "string", "origin": "string"},
}

# Each statement makes one join: two at once on a large graph do not fit in memory, even with spilling.
_NUMBERING = f"""
    CREATE MACRO concept(name) AS '<' || getvariable('base') || url_encode(name) || '>';
    CREATE TABLE half AS SELECT id AS start, rhs, relation FROM edges JOIN numbers ON name = lhs;
    CREATE TABLE numbered AS SELECT start, id AS goal, relation FROM half JOIN numbers ON name = rhs WHERE start <> id;
    DROP TABLE half;
    CREATE TABLE entries AS SELECT name, definition FROM nodes WHERE kind <> '{ALIAS}';
    CREATE TABLE concepts AS SELECT id, name, definition FROM entries JOIN numbers USING (name);
    DROP TABLE entries;
    DELETE FROM numbered WHERE goal NOT IN (SELECT id FROM concepts);
    CREATE TABLE links AS FROM numbered WHERE relation <> '{NAMES}' AND start IN (SELECT id FROM concepts);
"""
# SKOS does not ask that its `broader` carry over to members, so `defined-as` is one too.
_STATEMENTS = f"""
    CREATE TABLE pointers(subject, place, property, object) AS
        SELECT DISTINCT start, 4, 'broader', goal FROM links WHERE relation IN {TO_TYPES}
        UNION ALL SELECT DISTINCT goal, 5, 'narrower', start FROM links WHERE relation IN {TO_TYPES}
        UNION ALL SELECT start, 6, 'closeMatch', goal FROM links WHERE relation = '{SAME_AS}'
        UNION ALL SELECT start, 7, 'related', goal FROM related;
    INSERT INTO pointers
        SELECT goal, if(term IS NULL, 3, 2), if(term IS NULL, 'hiddenLabel', 'altLabel'), start
        FROM numbered LEFT JOIN real ON alias = start AND term = goal WHERE relation = '{NAMES}';
    CREATE TABLE said(id, place, text) AS
        SELECT subject, place, concat('  skos:', property, ' ', if(place < 4, literal(name), concept(name)), ' ;')
        FROM pointers JOIN numbers ON id = object;
    INSERT INTO said
        SELECT id, 0, concept(name) || ' a skos:Concept ; skos:prefLabel ' || literal(name) || ' ;' FROM concepts
        UNION ALL SELECT id, 1, '  skos:definition ' || literal(definition) || ' ;' FROM concepts WHERE definition <> ''
        UNION ALL SELECT id, 9, '  skos:inScheme scheme: .' FROM concepts;
    INSERT INTO said
        SELECT id, 8, '  skos:topConceptOf scheme: ;' FROM concepts
        WHERE id NOT IN (SELECT start FROM links WHERE relation IN {TO_TYPES});
"""


def graphml(database: DuckDBPyConnection, rules: DuckDBPyRelation, chosen: list[str]) -> tuple[int, Iterator[str]]:
    """The number of rules, and the file. A node's id is its name, escaped to make an NMTOKEN as GraphML asks."""
    _prepare(database, rules, chosen)

    def text() -> Iterator[str]:
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        for owner, keys in _KEYS.items():
            for key, kind in keys.items():
                yield f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n'
        yield '<graph edgedefault="directed">\n'
        yield from _lines(
            database.sql("""
                SELECT concat('<node id="', token(name), '">', datum('label', name), datum('kind', kind),
                    datum('named', named), datum('definition', definition), '</node>')
                FROM (FROM nodes ORDER BY name)
            """)
        )
        # The rule's `source` is called `origin`, as graph tools keep that name for an edge's start.
        yield from _lines(
            database.sql("""
                SELECT concat('<edge source="', token(lhs), '" target="', token(rhs), '">', datum('relation', relation),
                    datum('weight', weight), datum('methods', array_to_string(methods, '|')),
                    datum('sentence', sentence), datum('origin', source), '</edge>')
                FROM (FROM edges ORDER BY lhs, rhs, relation)
            """)
        )
        yield "</graph>\n</graphml>\n"

    return _count(database, "edges"), text()


def skos(
    database: DuckDBPyConnection, rules: DuckDBPyRelation, chosen: list[str], snapshot: Snapshot, base: str
) -> tuple[int, Iterator[str]]:
    """The number of concepts, and the file. Aliases are labels, and all other terms are concepts."""
    _prepare(database, rules, chosen)
    database.execute("SET VARIABLE base = ?", [base])
    database.register("numbers", pa.table({"name": snapshot.names.to_arrow(), "id": np.arange(len(snapshot.flags))}))
    database.execute(_NUMBERING)
    ids = np.asarray(database.sql("SELECT id FROM concepts").fetchnumpy()["id"])
    places, real, _ = real_names(snapshot, ids)
    database.register("real", pa.table({"alias": real, "term": ids[places]}))
    others = f"SELECT DISTINCT start, goal FROM links WHERE relation NOT IN {*TO_TYPES, SAME_AS}"
    loose = database.sql(others).fetchnumpy()
    starts, goals = np.asarray(loose["start"]), np.asarray(loose["goal"])
    # SKOS forbids `related` between a concept and one above it.
    is_free = ~(_is_under(snapshot, starts, goals) | _is_under(snapshot, goals, starts))
    database.register("related", pa.table({"start": starts[is_free], "goal": goals[is_free]}))
    database.execute(_STATEMENTS)

    def text() -> Iterator[str]:
        yield f"@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix scheme: <{base}> .\n\n"
        yield 'scheme: a skos:ConceptScheme ; skos:prefLabel "entailgraph"@en .\n'
        yield from _lines(database.sql("SELECT text FROM said ORDER BY id, place, text"))

    return len(ids), text()


def _prepare(database: DuckDBPyConnection, rules: DuckDBPyRelation, chosen: list[str]) -> None:
    """The views `edges`, without rejections, and `nodes`: their ends, and the chosen terms."""
    rules.filter("weight > 0").create_view("edges")
    database.register("chosen", pa.table({"name": pa.array(chosen, pa.string())}))
    database.execute(f"""
        {_MACROS}
        CREATE VIEW nodes AS FROM terms
            WHERE name IN (SELECT lhs FROM edges UNION SELECT rhs FROM edges UNION FROM chosen)
    """)


def _is_under(snapshot: Snapshot, starts: Array, goals: Array) -> Array:
    """By any run of `broader`, in which a `defined-as` rule need not be the first."""
    is_joined = np.zeros(len(starts), bool)
    for chains in search_many(snapshot, starts, Scope(0, relations=(IS_A,), any_chain=True), goals=goals):
        is_joined[chains.field(START)] = True
    return is_joined


def _count(database: DuckDBPyConnection, view: str) -> int:
    return database.table(view).count("*").fetchall()[0][0]


def _lines(relation: DuckDBPyRelation) -> Iterator[str]:
    for batch in relation.to_arrow_reader(_BATCH):
        yield "\n".join([*batch[0].to_pylist(), ""])
