"""One load of a record into Neo4j, from the checks before it to the mark that it has finished."""

from __future__ import annotations

import math
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entailgraph.graph.errors import StoreError
from entailgraph.graph.parquet_files import digest_of
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import Record
from entailgraph.graph.stores.neo4j import files, server
from entailgraph.graph.stores.neo4j.derived import fingerprint, mark_format_1
from entailgraph.graph.stores.neo4j.importer import write_tables
from entailgraph.graph.stores.neo4j.local import DATABASE, server_folder
from entailgraph.graph.stores.neo4j.marker import (
    LOADING,
    READY,
    Marker,
    derived_properties,
    marker_properties,
    read_marker,
    update_marker,
)
from entailgraph.graph.stores.neo4j.marks import Authorship
from entailgraph.graph.stores.neo4j.reading import count_terms
from entailgraph.graph.stores.neo4j.schema import indexes, opened
from entailgraph.graph.stores.neo4j.sync import Expected, Sync, count_rows

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from entailgraph.graph.stores.neo4j.cached import GraphCache
    from entailgraph.graph.stores.neo4j.connection import Connection

# Terms and rules together. Fewer go over Bolt in less time than the server takes to restart.
IMPORT_FROM_ROWS = 300_000
_AWAIT_SECONDS = 86_400
_TRANSACTIONS = f"SHOW TRANSACTIONS YIELD database WHERE database = '{DATABASE}' RETURN count(*)"


def check_guest(connection: Connection) -> Marker | None:
    """Refuse a database whose nodes with our label are somebody else's."""
    marker = read_marker(connection)
    if marker is None and count_terms(connection):
        raise StoreError(
            f"{connection.address} has :{connection.label} nodes that entailgraph did not make; "
            "give its terms another label with --label."
        )
    return marker


def mark_derived(connection: Connection, marker: Marker) -> None:
    """Give our mark to the derived edges of a graph of format 1."""
    if marker.has_unmarked_derived:
        mark_format_1(connection)
        update_marker(connection, derived_properties(marker.derivations, ""))


class Load:
    """Its caller is the sole writer."""

    def __init__(self, connection: Connection, cache: GraphCache, progress: Progress) -> None:
        self._connection, self._cache, self._progress = connection, cache, progress
        self._id = uuid.uuid4().hex

    def run(self, record: Record) -> None:
        before = check_guest(self._connection)
        with self._cache.locked():
            record = self._cache.keep_unfinished(record, self._id, before.load if before else None)
        passages = f"evidence-{digest_of(record.passages)}.term_passages.parquet" if record.passages else None
        given = {file.name: file for file in record.evidence}
        given |= {passages: record.passages} if passages and record.passages else {}
        needed = record.info.files | ({passages} if passages else set())
        with ThreadPoolExecutor(1) as thread:
            indexing = thread.submit(self._cache.index, record)  # meanwhile, the snapshot for the first question
            with opened(record, self._cache.folder) as database:
                expected = Expected(count_rows(database, "FROM terms"), count_rows(database, "FROM rules"))
                weights = database.sql("SELECT coalesce(sum(weight), 0) FROM rules").fetchall()[0][0]
                loading = marker_properties(LOADING, self._id, record.info, self._connection.label)
                is_imported = expected.terms + expected.edges >= IMPORT_FROM_ROWS and self._import(database, loading)
                files.upload(self._connection, needed, given, self._progress)  # before a marker names them
                if not is_imported:
                    expected = self._sync(database, record, before, loading)
            self._create_indexes()
            self._check_counts(expected)
            stamps = before.derivations if before else {}
            update_marker(
                self._connection,
                marker_properties(READY, self._id, record.info, self._connection.label)
                | derived_properties(stamps, fingerprint(record) if stamps else "")
                | {"passages": passages, "authorship": None},
            )
            files.remove_others(self._connection, needed)
            moment = None if expected.edited else self._moment_with(weights)
        with self._cache.locked():
            if moment and not indexing.exception():
                self._cache.publish(record, moment)
            self._cache.drop_unfinished()
            self._cache.keep_files(needed)
        self._progress.note(
            f"Wrote {expected.terms:,} terms and {expected.edges:,} rules to {self._connection.address}."
        )

    def _sync(
        self, database: DuckDBPyConnection, record: Record, before: Marker | None, loading: dict[str, Any]
    ) -> Expected:
        sync = Sync(self._connection, database, self._progress)
        if count_terms(self._connection):
            self._create_indexes()  # reading needs them; a first load is quicker without
        if before:
            mark_derived(self._connection, before)
        sync.compare(before.authorship if before else Authorship(), record.withdrawn)
        update_marker(self._connection, loading)
        return sync.run()

    def _import(self, database: DuckDBPyConnection, marker: dict[str, Any]) -> bool:
        """Use the offline importer if the server is our own and holds nothing. It stays up until the files are done."""
        local = self._connection.local
        if not (local and local.process() and self._connection.database == DATABASE and self._holds_nothing()):
            return False
        with _staging() as staging:
            with self._progress.task("Importing offline"):
                server.run_admin(local.version, write_tables(database, marker, staging), staging)
            if not self._holds_nothing():
                return False
            with self._connection.across_restart():
                server.restart_with(staging, self._progress)
        return True

    def _holds_nothing(self) -> bool:
        """No data, no index of a user's, and no transaction but our lock and the one that asks."""
        connection = self._connection
        if connection.value("MATCH (n) RETURN count(n)") or connection.value(_TRANSACTIONS) > 2:
            return False
        found = connection.value("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN collect(name)")
        return all(name.startswith("entail_") for name in found)

    def _create_indexes(self) -> None:
        with self._progress.task("Indexing in Neo4j"):
            wanted = indexes(self._connection.label)
            for statement in wanted.values():
                self._connection.commit_in_steps(statement)
            ours = "SHOW INDEXES YIELD name WHERE name IN $names RETURN collect(name)"
            for name in self._connection.value(ours, names=list(wanted)):
                self._connection.rows("CALL db.awaitIndex($name, $seconds)", name=name, seconds=_AWAIT_SECONDS)

    def _check_counts(self, expected: Expected) -> None:
        def matches(terms: str, edges: str) -> bool:
            return (self._connection.value(terms), self._connection.value(edges)) == (expected.terms, expected.edges)

        # The first pair is read off Neo4j's statistics, and includes what a user has attached to other nodes.
        if not matches(
            "MATCH (t:Term) RETURN count(t)", "MATCH (:Term)-[r:ENTAILS]->() RETURN count(r)"
        ) and not matches(
            "MATCH (t:Term) WHERE t.name >= '' RETURN count(t)",
            "MATCH (a:Term)-[r:ENTAILS]->(:Term) WHERE a.name >= '' RETURN count(r)",
        ):
            raise StoreError(
                f"{self._connection.address} does not hold the {expected.terms:,} terms and {expected.edges:,} rules "
                "that it should, as if they were edited during the load; run the same command again."
            )

    def _moment_with(self, weights: float) -> str | None:
        """The present moment, if nobody has re-weighed an edge during the load."""
        marker = read_marker(self._connection)
        found = self._connection.value("MATCH (:Term)-[r:ENTAILS]->() RETURN sum(toFloatOrNull(r.weight))")
        return marker.moment if marker and math.isclose(found, weights, rel_tol=1e-10, abs_tol=1e-6) else None


@contextmanager
def _staging() -> Iterator[Path]:
    """Beside the server's data, so that it can be renamed into place."""
    for abandoned in server_folder().glob("importing-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="importing-", dir=server_folder()) as folder:
        yield Path(folder)
