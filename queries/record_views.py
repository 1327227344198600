"""A store's whole record in DuckDB, for the questions that read all of it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph.database import scratch_database
from entailgraph.graph.parquet_files import rows_of, write_query
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import PASSAGES, PASSAGES_FILE, RULES, TERMS, Info, Record
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import Store


@contextmanager
def record_views(store: Store, progress: Progress) -> Iterator[tuple[DuckDBPyConnection, Info]]:
    """A database with the views `terms` and `rules`."""
    with whole_record(store, progress) as (database, record, _):
        yield database, record.info


@contextmanager
def whole_record(store: Store, progress: Progress) -> Iterator[tuple[DuckDBPyConnection, Record, Path]]:
    """The same database, the record behind it, and a scratch folder."""
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch, scratch_database() as database:
        record = store.read(Path(scratch), progress)
        database.read_parquet(str(record.terms)).create_view("terms")
        rows_of(database, [record.rules], RULES).create_view("rules")
        yield database, record, Path(scratch)


@contextmanager
def record_of(terms: DuckDBPyRelation, rules: DuckDBPyRelation, info: Info) -> Iterator[Record]:
    """A graph that no longer follows from the evidence in `info`."""
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        record = Record.in_folder(Path(scratch), info.without_evidence())
        terms.write_parquet(str(record.terms))
        rules.write_parquet(str(record.rules))
        yield record


@contextmanager
def part_of(
    store: Store, types: Sequence[str], texts: Sequence[str], scope: Scope, progress: Progress
) -> Iterator[Record]:
    """These terms and all that stands under these types, with what they entail, their aliases and their passages."""
    from entailgraph.queries.export.selection import choose, narrow

    snapshot = store.snapshot(progress=progress)
    chosen = choose(store, snapshot, types, texts, scope, progress)
    with whole_record(store, progress) as (database, record, scratch):
        narrow(database, snapshot, chosen, scope)
        if record.passages:
            passages = database.read_parquet(str(record.passages)).filter("term IN (SELECT name FROM terms)")
            write_query(passages.order("ALL"), scratch / PASSAGES_FILE, PASSAGES)
        used = {name for (name,) in database.sql("SELECT DISTINCT source FROM rules").fetchall()}
        sources = tuple(source for source in record.info.sources if source.name in used)
        part = Record.in_folder(scratch, Info(record.info.profile, sources, {}, record.info.qualifiers))
        write_query(database.table("terms").order("name"), part.terms, TERMS)
        write_query(database.table("rules").order("lhs, rhs, relation"), part.rules, RULES)
        yield part


def rules_within(database: DuckDBPyConnection, scope: Scope) -> DuckDBPyRelation:
    scope.check(of_rules=True)  # only known names reach the query
    rules = database.table("rules").filter(f"weight >= {float(scope.min_confidence)}")
    if scope.relations:
        rules = rules.filter(f"list_contains({list(scope.relations)}, relation)")
    return rules.filter(f"list_has_any(methods, {list(scope.methods)})") if scope.methods else rules
