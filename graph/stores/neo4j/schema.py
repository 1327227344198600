"""The indexes of the graph, and what a record must be like to fit them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.graph.database import scratch_database
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.parquet_files import rows_of
from entailgraph.graph.record import RULES, Record
from entailgraph.graph.stores.addresses import terms_with_urls
from entailgraph.graph.stores.labels import index_name, labelled
from entailgraph.graph.stores.neo4j.marks import MARK, RULE_MARK, TERM_MARK

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_INDEXES = {
    "key": "CREATE INDEX {} IF NOT EXISTS FOR (t:Term) ON (t.key)",
    "name": "CREATE CONSTRAINT {} IF NOT EXISTS FOR (t:Term) REQUIRE t.name IS UNIQUE",
    "search": "CREATE FULLTEXT INDEX {} IF NOT EXISTS FOR (t:Term) ON EACH [t.name] "
    "OPTIONS {{indexConfig: {{`fulltext.analyzer`: 'standard-folding'}}}}",
}
MEGABYTES = 900  # for DuckDB, so that with the batches in flight the process stays under 2 GB
_LONGEST_NAME = 8_000  # bytes that Neo4j can index


def indexes(label: str) -> dict[str, str]:
    """The statement that makes each index, by its name."""
    names = {use: index_name(label, use) for use in _INDEXES}
    return {name: labelled(_INDEXES[use].format(name), label) for use, name in names.items()}


@contextmanager
def opened(record: Record, near: Path | None = None) -> Iterator[DuckDBPyConnection]:
    """A database with the views `terms` and `rules`: the record as nodes and edges, with their marks."""
    import duckdb

    with scratch_database(near, MEGABYTES) as database:
        try:
            terms_with_urls(database, record).select(f"*, {TERM_MARK} AS {MARK}").create_view("terms")
            rows_of(database, [record.rules], RULES).select(f"*, {RULE_MARK} AS {MARK}").create_view("rules")
            long = f"SELECT name FROM terms WHERE greatest(strlen(name), strlen(key)) > {_LONGEST_NAME} LIMIT 1"
            if name := database.execute(long).fetchone():
                raise InputError(f'The term "{name[0][:40]}…" is longer than the {_LONGEST_NAME:,} bytes Neo4j allows.')
            yield database
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise StoreError(f"The graph could not be prepared for Neo4j: {cause}") from error
