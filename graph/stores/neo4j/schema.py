"""The indexes of the graph, and what a record must be like to fit them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.graph.database import scratch_database
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.record import Record
from entailgraph.graph.stores.neo4j.marker import Authorship

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

INDEXES = {
    "entail_term_key": "CREATE INDEX entail_term_key IF NOT EXISTS FOR (t:Term) ON (t.key)",
    "entail_term_name": "CREATE CONSTRAINT entail_term_name IF NOT EXISTS FOR (t:Term) REQUIRE t.name IS UNIQUE",
}
MEGABYTES = 900  # for DuckDB, so that with the batches in flight the process stays under 2 GB
_LONGEST_NAME = 8_000  # bytes that Neo4j can index


@contextmanager
def opened(record: Record, near: Path | None = None) -> Iterator[tuple[DuckDBPyConnection, Authorship]]:
    """A database with the record as the views `terms` and `rules`, and how to know its edges again."""
    import duckdb

    with scratch_database(near, MEGABYTES) as database:
        try:
            database.read_parquet(str(record.terms)).create_view("terms")
            database.read_parquet(str(record.rules)).create_view("rules")
            long = f"SELECT name FROM terms WHERE greatest(strlen(name), strlen(key)) > {_LONGEST_NAME} LIMIT 1"
            if name := database.execute(long).fetchone():
                raise InputError(f'The term "{name[0][:40]}…" is longer than the {_LONGEST_NAME:,} bytes Neo4j allows.')
            manual = f"SELECT DISTINCT coalesce(source, '') FROM rules WHERE list_contains(methods, '{MANUAL}')"
            sources = tuple(sorted(source for (source,) in database.sql(manual).fetchall()))
            yield database, Authorship((record.info.profile,), sources)
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise StoreError(f"The graph could not be prepared for Neo4j: {cause}") from error
