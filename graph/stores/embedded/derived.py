"""The derived edges that outlast a write."""

from collections.abc import Collection, Iterator
from pathlib import Path

import pyarrow as pa

from entailgraph.graph.database import scratch_database
from entailgraph.graph.parquet_files import flush, rows_of, write_query
from entailgraph.graph.record import DERIVED
from entailgraph.graph.stores.base import Derivation


def carry_over(derived: Path, terms: Path, target: Path) -> None:
    """Keep the derived edges whose terms remain, as a Neo4j store does."""
    with scratch_database(target.parent) as database:
        database.read_parquet(str(terms)).select("name").create_view("terms")
        ends_in_a_phrase = "relation IS NULL AND member"
        remains = f"lhs IN (FROM terms) AND (rhs IN (FROM terms) OR {ends_in_a_phrase})"
        flush(write_query(rows_of(database, [derived], DERIVED).filter(remains), target, DERIVED))


def not_renewed(derived: Path, renewed: Collection[Derivation]) -> Iterator[pa.RecordBatch]:
    """The derived edges that belong to none of these derivations."""
    with scratch_database(derived.parent) as database:
        rows_of(database, [derived], DERIVED).create_view("derived")
        database.register("renewed", pa.Table.from_pylist([each._asdict() for each in renewed]))
        yield from database.sql("""
            FROM derived ANTI JOIN renewed
            ON name = coalesce(root, rhs) AND (kind = 'taxonomy') = (root IS NOT NULL)
        """).to_arrow_reader()
