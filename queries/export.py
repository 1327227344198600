"""Takes rules out of a store: as a table, as files for Neo4j's importer, or into another store."""

import dataclasses
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from entailgraph.graph import table_files
from entailgraph.graph.chains import Scope
from entailgraph.graph.kernel import TERM
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import NAMES
from entailgraph.graph.stores.base import Store
from entailgraph.graph.traversal import search_many
from entailgraph.queries.lookup import NO_TERM, look_up_many, require, unknown_among
from entailgraph.queries.members import everything_under
from entailgraph.queries.record_views import record_of, record_views, rules_within

FIELDS = ("lhs", "rhs", "relation", "weight", "methods")


def export_table(store: Store, path: Path, format: str | None, replace: bool, scope: Scope, progress: Progress) -> int:
    format = table_files.format_of(path, format)
    table_files.check_target(path, format, FIELDS, replace)
    with record_views(store, progress) as (database, _), progress.task("Writing the rules"):
        rules = rules_within(database, scope).select(*FIELDS).order("lhs, rhs, relation")
        return table_files.write_table(path, format, rules.to_arrow_reader(1 << 16))


def export_for_importer(store: Store, folder: Path, scope: Scope, progress: Progress) -> str:
    """Write the files for `neo4j-admin database import`, and give the command that loads them."""
    from entailgraph.graph.stores.neo4j.importer import write_import_files

    with (
        record_views(store, progress) as (database, info),
        record_of(database.table("terms"), rules_within(database, scope), info) as record,
    ):
        return write_import_files(record, folder)


def copy_all(store: Store, target: Store, progress: Progress) -> None:
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        target.write(store.read(Path(scratch), progress), progress)


def copy_part(
    store: Store, target: Store, types: Sequence[str], texts: Sequence[str], scope: Scope, progress: Progress
) -> None:
    """Copy these terms and all that stands under these types, with what they entail and with their aliases."""
    snapshot = store.snapshot(progress=progress)
    terms = look_up_many(snapshot, texts)[0]
    if len(texts) and not types and (terms == NO_TERM).all():
        require(store, snapshot, texts[0])
    for note in unknown_among(texts, terms):
        progress.note(note)
    is_kept = np.zeros(len(snapshot.flags), bool)
    is_kept[terms[terms != NO_TERM]] = True
    for text in types:
        is_kept[everything_under(store, snapshot, text, scope)] = True
    for chains in search_many(snapshot, np.flatnonzero(is_kept), scope):
        is_kept[chains.labels[:, TERM]] = True

    with record_views(store, progress) as (database, info):
        database.register("chosen", pa.table({"name": snapshot.names.take(np.flatnonzero(is_kept))}))
        database.execute(
            f"CREATE TABLE kept AS FROM chosen UNION SELECT lhs FROM rules "
            f"WHERE relation = '{NAMES}' AND rhs IN (FROM chosen)"
        )
        # The part does not hold its sources whole, so `add` must not take them for known.
        sources = tuple(dataclasses.replace(source, digest="") for source in info.sources)
        kept_terms = database.sql("FROM terms WHERE name IN (FROM kept) ORDER BY name")
        kept_rules = database.sql(
            "FROM rules WHERE lhs IN (FROM kept) AND rhs IN (FROM kept) ORDER BY lhs, rhs, relation"
        )
        with record_of(kept_terms, kept_rules, dataclasses.replace(info, sources=sources)) as record:
            target.write(record, progress)
