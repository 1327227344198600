"""Read-only Cypher on the embedded store, in a LadybugDB file that is built from the Parquet record."""

import glob
import json
import math
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from filelock import FileLock

from entailgraph.graph.database import scratch_database
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.parquet_files import count_rows, rows_of
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import DERIVED, FORMAT, PHRASE, RULES, Record
from entailgraph.graph.stores.addresses import terms_with_urls
from entailgraph.graph.stores.cypher_errors import failed, timed_out

READ_ONLY = "Cypher on the embedded store is read-only; copy the store to Neo4j to edit it in Cypher."
_TEXT_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n\r]*|/\*.*?\*/""", re.DOTALL)
_BEYOND_THE_GRAPH = re.compile(
    r"(?:(?:EXPLAIN|PROFILE|LOGICAL|FORCE)\s+)*(?:COPY|EXPORT|IMPORT|INSTALL|UNINSTALL|UPDATE|ATTACH|LOAD)\b",
    re.IGNORECASE,
)
_TABLES = """
CREATE NODE TABLE Term(name STRING PRIMARY KEY, key STRING, kind STRING, named BOOLEAN, definition STRING, url STRING);
CREATE NODE TABLE EntailStore(
    format INT64 PRIMARY KEY, state STRING, `profile` STRING, sources STRING[], info STRING, derived STRING
);
CREATE REL TABLE ENTAILS(
    FROM Term TO Term,
    relation STRING, weight DOUBLE, methods STRING[], certainty DOUBLE, sentence STRING, source STRING,
    grounds STRING
);
CREATE REL TABLE DERIVED(FROM Term TO Term, relation STRING, confidence DOUBLE, hops INT64, via STRING[]);
CREATE REL TABLE MEMBER_OF(FROM Term TO Term, confidence DOUBLE);
CREATE REL TABLE SUBTYPE_OF(FROM Term TO Term, root STRING, confidence DOUBLE);
"""
# LadybugDB takes columns by position.
_ROWS = {
    "Term": f"FROM terms UNION ALL BY NAME SELECT DISTINCT rhs AS name, '{PHRASE}' AS kind "
    "FROM derived ANTI JOIN terms ON name = rhs",
    "ENTAILS": "FROM rules",
    "DERIVED": "SELECT lhs, rhs, relation, confidence, hops, via FROM derived WHERE hops IS NOT NULL",
    "MEMBER_OF": "SELECT lhs, rhs, confidence FROM derived WHERE member",
    "SUBTYPE_OF": "SELECT lhs, rhs, root, confidence FROM derived WHERE root IS NOT NULL",
}


class Graph(NamedTuple):
    record: Record
    derived: Path | None
    derived_state: str


def run_cypher(
    graph: Graph, cache_file: Path, query: str, parameters: Mapping[str, Any], *, timeout: float, progress: Progress
) -> list[dict[str, Any]]:
    """The rows of a query. `cache_file` stands for this state of the store, and is built unless it can be opened."""
    _check(query, parameters)
    ladybug = _library()
    with _opened(graph, cache_file, progress) as database, ladybug.Connection(database) as connection:
        connection.set_query_timeout(math.ceil(timeout * 1000))
        try:
            result = connection.execute(query, dict(parameters))
        except RuntimeError as error:
            raise _explained(error, timeout) from error
        with result:
            return [dict(zip(result.get_column_names(), map(_plain, row), strict=True)) for row in result]


def _opened(graph: Graph, cache_file: Path, progress: Progress) -> Any:
    with suppress(RuntimeError):  # missing, damaged, or in the file format of another release
        return _open(cache_file, read_only=True)
    cache_file.parent.mkdir(parents=True, exist_ok=True)
    with progress.task("Loading the graph for Cypher, once"), FileLock(f"{cache_file}.lock"):
        with suppress(RuntimeError):  # another reader may have been quicker
            return _open(cache_file, read_only=True)
        _build(graph, cache_file)
    return _open(cache_file, read_only=True)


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
    except ModuleNotFoundError as error:
        raise StoreError(
            "Cypher on the embedded store needs LadybugDB, which has no build for this Python or system; "
            "copy the store to Neo4j, which `entail neo4j start` runs, and ask there."
        ) from error
    except (ImportError, OSError) as error:
        raise StoreError(f"Cypher on the embedded store needs LadybugDB, which does not load: {error}.") from error
    return ladybug


def _open(file: Path, *, read_only: bool) -> Any:
    memory = psutil.virtual_memory().total // 3  # left alone, it takes four fifths
    threads = 0 if read_only else 1  # on several, a COPY of a million terms often deadlocks
    return _library().Database(file, read_only=read_only, buffer_pool_size=memory, max_num_threads=threads)


def _build(graph: Graph, cache_file: Path) -> None:
    """Built aside and renamed, so that no reader meets half a file."""
    with tempfile.TemporaryDirectory(prefix="building-", dir=cache_file.parent) as folder:
        work = Path(folder)
        files = _write_tables(graph, work)
        try:
            with _open(work / "graph", read_only=False) as database, _library().Connection(database) as connection:
                connection.execute(_TABLES)
                for table, file in files.items():
                    connection.execute(f"COPY {table} FROM {_literal(file)}")
                _describe(connection, graph)
                connection.execute("CHECKPOINT")
        except RuntimeError as error:
            raise StoreError(f"The file for Cypher could not be built in {cache_file.parent}: {error}") from error
        (work / "graph").replace(cache_file)


def _write_tables(graph: Graph, folder: Path) -> dict[str, Path]:
    """A file for each table that has rows. LadybugDB reads only some of Parquet's encodings."""
    files = {table: folder / f"{table}.parquet" for table in _ROWS}
    with scratch_database(folder) as database:
        terms_with_urls(database, graph.record).create_view("terms")
        rows_of(database, [graph.record.rules], RULES).create_view("rules")
        rows_of(database, [graph.derived] if graph.derived else [], DERIVED).create_view("derived")
        for table, query in _ROWS.items():
            database.sql(query).write_parquet(str(files[table]))
    return {table: file for table, file in files.items() if count_rows(file)}


def _describe(connection: Any, graph: Graph) -> None:
    record = graph.record
    connection.execute(
        "CREATE (:EntailStore {format: $format, state: 'ready', `profile`: $name, sources: $sources, info: $info, "
        "derived: $derived})",
        {
            "derived": graph.derived_state,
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
