"""Files and arguments for Neo4j's offline importer, which fills an empty database fastest."""

from __future__ import annotations

import shlex
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from entailgraph.graph.errors import InputError
from entailgraph.graph.record import Record
from entailgraph.graph.stores.labels import label_of
from entailgraph.graph.stores.neo4j.local import DATABASE
from entailgraph.graph.stores.neo4j.marker import READY, marker_properties
from entailgraph.graph.stores.neo4j.marks import MARK
from entailgraph.graph.stores.neo4j.schema import indexes, opened

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

_TERMS, _STORE, _RULES, _INDEXES = _FILES = ("terms.csv", "store.csv", "rules.csv", "indexes.cypher")
_BETWEEN_ITEMS = "\x1f"
_FIRST_LINE = "// Written by entailgraph. Run it once the imported database has started.\n"


def write_import_files(record: Record, folder: Path) -> str:
    """Write the files into `folder`, and give the commands that load them into a server that holds nothing yet."""
    label, script = label_of(None), folder.absolute() / _INDEXES
    ours = script.is_file() and script.read_bytes().startswith(_FIRST_LINE.encode())
    if not ours and (taken := [name for name in _FILES if (folder / name).exists()]):
        raise InputError(f"{folder / taken[0]} exists already; choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    script.write_bytes((_FIRST_LINE + "".join(f"{statement};\n" for statement in indexes(label).values())).encode())
    with opened(record) as database:
        marker = marker_properties(READY, uuid.uuid4().hex, record.info.without_evidence(), label)
        arguments = write_tables(database, marker, folder)
    commands = [["neo4j-admin", *arguments], ["neo4j", "start"], ["cypher-shell", "--file", str(script)]]
    return "\n".join(map(shlex.join, commands))


def write_tables(database: DuckDBPyConnection, marker: dict[str, Any], folder: Path) -> list[str]:
    """Write the views `terms` and `rules` as CSV, and give the arguments for `neo4j-admin`."""
    folder = folder.absolute()
    # Numbering the nodes here spares the importer its look-up of both ends of every edge.
    database.execute("CREATE TABLE numbered AS SELECT row_number() OVER () AS id, * FROM terms")
    mark = f'{MARK} AS "{MARK}:long"'
    terms = f'SELECT id AS ":ID", name, key, kind, named AS "named:boolean", definition, url, {mark} FROM numbered'
    rules = f"""
        SELECT a.id AS ":START_ID", b.id AS ":END_ID", relation, weight AS "weight:double",
            array_to_string(methods, '{_BETWEEN_ITEMS}') AS "methods:string[]", certainty AS "certainty:double",
            sentence, source, grounds, rules.{mark}
        FROM rules JOIN numbered a ON a.name = lhs JOIN numbered b ON b.name = rhs
    """
    row = {":ID": 0, **marker}
    row["format:long"] = row.pop("format")
    row["sources:string[]"] = _BETWEEN_ITEMS.join(row.pop("sources")) or None
    _write_csv(database.from_arrow(pa.Table.from_pylist([row])), folder / _STORE)
    _write_csv(database.sql(terms), folder / _TERMS)
    _write_csv(database.sql(rules), folder / _RULES)
    breaks = "contains(text, chr(10)) OR contains(text, chr(13))"
    texts = "SELECT concat(name, definition) AS text FROM numbered "
    texts += "UNION ALL SELECT concat(sentence, source, grounds) FROM rules"
    multiline = (
        database.execute(f"FROM ({texts}) WHERE {breaks} LIMIT 1").fetchone()
        or not "".join(marker["sources"]).isprintable()
    )
    return [
        *("database", "import", "full", DATABASE),
        f"--nodes=EntailStore={folder / _STORE}",
        f"--nodes={marker['label']}={folder / _TERMS}",
        f"--relationships=ENTAILS={folder / _RULES}",
        *("--id-type=actual", "--array-delimiter=U+001F", "--bad-tolerance=0"),
        f"--multiline-fields={str(bool(multiline)).lower()}",  # with them, it reads on one thread
    ]


def _write_csv(rows: DuckDBPyRelation, path: Path) -> None:
    rows.write_csv(str(path), header=True, quoting="all")  # or the importer would trim the spaces around a name
