"""A store's whole record in DuckDB, for the questions that read all of it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph.database import scratch_database
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import Info, Record
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import Store


@contextmanager
def record_views(store: Store, progress: Progress) -> Iterator[tuple[DuckDBPyConnection, Info]]:
    """A database with the views `terms` and `rules`."""
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch, scratch_database() as database:
        record = store.read(Path(scratch), progress)
        database.read_parquet(str(record.terms)).create_view("terms")
        database.read_parquet(str(record.rules)).create_view("rules")
        yield database, record.info


@contextmanager
def record_of(terms: DuckDBPyRelation, rules: DuckDBPyRelation, info: Info) -> Iterator[Record]:
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        record = Record.in_folder(Path(scratch), info)
        terms.write_parquet(str(record.terms))
        rules.write_parquet(str(record.rules))
        yield record


def rules_within(database: DuckDBPyConnection, scope: Scope) -> DuckDBPyRelation:
    scope.check()  # only known names reach the query
    rules = database.table("rules").filter(f"weight >= {float(scope.min_confidence)}")
    if scope.relations:
        rules = rules.filter(f"list_contains({list(scope.relations)}, relation)")
    return rules.filter(f"list_has_any(methods, {list(scope.methods)})") if scope.methods else rules
