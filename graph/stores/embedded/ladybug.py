"""Read-only Cypher on the embedded store, in a LadybugDB file that is built from the Parquet record."""

import glob
import json
import math
import re
import tempfile
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import psutil

from entailgraph.graph.database import scratch_database
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.record import DERIVED, FORMAT, RULES, TERMS, Record
from entailgraph.graph.stores.cypher_errors import failed, timed_out

READ_ONLY = "Cypher on the embedded store is read-only; copy the store to Neo4j to edit it in Cypher."
_TEXT_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n\r]*|/\*.*?\*/""", re.DOTALL)
_BEYOND_THE_GRAPH = re.compile(
    r"(?:(?:EXPLAIN|PROFILE|LOGICAL|FORCE)\s+)*(?:COPY|EXPORT|IMPORT|INSTALL|UNINSTALL|UPDATE|ATTACH|LOAD)\b",
    re.IGNORECASE,
)
_TABLES = """
CREATE NODE TABLE Term(name STRING PRIMARY KEY, key STRING, kind STRING, named BOOLEAN, definition STRING);
CREATE NODE TABLE EntailStore(format INT64 PRIMARY KEY, state STRING, `profile` STRING, sources STRING[], info STRING);
CREATE REL TABLE ENTAILS(
    FROM Term TO Term,
    relation STRING, weight DOUBLE, methods STRING[], certainty DOUBLE, sentence STRING, source STRING
);
CREATE REL TABLE DERIVED(FROM Term TO Term, relation STRING, confidence DOUBLE, hops INT64, via STRING[]);
CREATE REL TABLE MEMBER_OF(FROM Term TO Term, confidence DOUBLE);
"""


def run_cypher(
    record: Record, derived: Path | None, cache_file: Path, query: str, parameters: Mapping[str, Any], *, timeout: float
) -> list[dict[str, Any]]:
    """The rows of a query. `cache_file` stands for this state of the store, and is built unless it can be opened."""
    _check(query, parameters)
    ladybug = _library()
    try:
        database = _open(cache_file, read_only=True)
    except RuntimeError:  # missing, damaged, or in the file format of another release
        _build(record, derived, cache_file)
        database = _open(cache_file, read_only=True)
    with database, ladybug.Connection(database) as connection:
        connection.set_query_timeout(math.ceil(timeout * 1000))
        try:
            result = connection.execute(query, dict(parameters))
        except RuntimeError as error:
            raise _explained(error, timeout) from error
        with result:
            return [dict(zip(result.get_column_names(), map(_plain, row), strict=True)) for row in result]


def _check(query: str, parameters: Mapping[str, Any]) -> None:
    """A read-only LadybugDB would still write files and fetch extensions, and takes a missing parameter for null."""
    code = _TEXT_OR_COMMENT.sub(" ", query).strip().rstrip(";")
    if ";" in code:
        raise InputError("Give one Cypher statement at a time.")
    if _BEYOND_THE_GRAPH.match(code):
        raise InputError(READ_ONLY)
    if missing := sorted(set(re.findall(r"\$(\w+)", code)) - set(parameters)):
        raise failed(f"Expected parameter(s): {', '.join(missing)}")


def _library() -> Any:
    try:
        import ladybug
    except (ImportError, OSError) as error:
        raise StoreError(f"Cypher on the embedded store needs LadybugDB, which does not load: {error}.") from error
    return ladybug


def _open(file: Path, *, read_only: bool) -> Any:
    memory = psutil.virtual_memory().total // 3  # left alone, it takes four fifths
    threads = 0 if read_only else 1  # on several, a COPY of a million terms often deadlocks
    return _library().Database(file, read_only=read_only, buffer_pool_size=memory, max_num_threads=threads)


def _build(record: Record, derived: Path | None, cache_file: Path) -> None:
    """Built aside and renamed, so that no reader meets half a file."""
    cache_file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="building-", dir=cache_file.parent) as folder:
        work = Path(folder)
        tables = {"Term": (record.terms, TERMS.names, "true"), "ENTAILS": (record.rules, RULES.names, "true")}
        if derived:
            tables["DERIVED"] = (derived, DERIVED.names[:-1], "true")
            tables["MEMBER_OF"] = (derived, ["lhs", "rhs", "confidence"], "member")
        try:
            with _open(work / "graph", read_only=False) as database, _library().Connection(database) as connection:
                connection.execute(_TABLES)
                for table, (file, columns, condition) in tables.items():
                    if _select(file, columns, condition, work / f"{table}.parquet"):
                        connection.execute(f"COPY {table} FROM {_literal(work / f'{table}.parquet')}")
                _describe(connection, record)
                connection.execute("CHECKPOINT")
        except RuntimeError as error:
            raise StoreError(f"The file for Cypher could not be built in {cache_file.parent}: {error}") from error
        (work / "graph").replace(cache_file)


def _select(file: Path, columns: list[str], condition: str, target: Path) -> int:
    """LadybugDB takes columns by position, and reads only some of Parquet's encodings."""
    with scratch_database(target.parent) as database:
        rows = database.read_parquet(str(file)).filter(condition).select(*columns)
        rows.write_parquet(str(target))
        return int(rows.count("*").fetchall()[0][0])


def _describe(connection: Any, record: Record) -> None:
    connection.execute(
        "CREATE (:EntailStore {format: $format, state: 'ready', `profile`: $name, sources: $sources, info: $info})",
        {
            "format": FORMAT,
            "name": record.info.profile.name,
            "sources": [source.name for source in record.info.sources],
            "info": json.dumps(record.info.to_dict()),
        },
    )


def _literal(path: Path) -> str:
    return "'" + glob.escape(path.absolute().as_posix()).replace("\\", "\\\\").replace("'", "\\'") + "'"


def _explained(error: RuntimeError, timeout: float) -> InputError:
    if str(error).startswith("Interrupted"):
        return timed_out(timeout)
    if "read-only" in str(error):
        return InputError(READ_ONLY)
    return failed(str(error))


def _plain(value: Any) -> Any:
    """As from Neo4j: a node or an edge is its properties, and a path is its nodes and edges in turn."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if not isinstance(value, dict):
        return value if value is None or isinstance(value, str | int | float) else str(value)
    if "_RELS" in value:
        nodes, edges = _plain(value["_NODES"]), _plain(value["_RELS"])
        first, second = (nodes, edges) if len(nodes) > len(edges) else (edges, nodes)
        return [*(step for pair in zip(first, second, strict=False) for step in pair), *first[-1:]]
    if "_LABEL" in value:
        return {name: _plain(item) for name, item in value.items() if item is not None and not name.startswith("_")}
    return {name: _plain(item) for name, item in value.items()}
