"""Turns a record into the arrays of a snapshot, in bounded memory."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from entailgraph.graph.errors import StoreError
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.record import ALIAS, ARTICLE, Record
from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search import packing, words
from entailgraph.graph.search.array_files import ArrayWriter
from entailgraph.graph.search.flags import COMMON, IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.patching import Patch
from entailgraph.graph.search.texts import write_texts
from entailgraph.graph.search.words_writer import write_word_index

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

LAYOUT = f"{packing.LAYOUT}, words {words.VERSION}, corrected"  # a snapshot of another layout is made again
WORDS = "words"  # the folder of the word index
_MEGABYTES = 2500  # for the words and the edges, which are sorted at the same time
_BATCH = 1 << 18
_NO_PASSAGES = "SELECT '' AS term, '' AS part, '' AS label, '' AS text, 0 AS file_row_number WHERE false"

_TERMS = f"""
    CREATE TABLE terms AS
    SELECT (row_number() OVER (ORDER BY name) - 1)::INTEGER AS id, name, coalesce(key, name) AS key,
        (CASE kind WHEN '{ARTICLE}' THEN {IS_ARTICLE} WHEN '{ALIAS}' THEN {IS_ALIAS} ELSE 0 END
         + CASE WHEN named THEN {NAMED} WHEN NOT named THEN {COMMON} ELSE 0 END)::UTINYINT AS flags
    FROM term_file
"""
_BITS = f"({list(packing.METHOD_BITS.values())}::BIGINT[])[list_position({list(packing.METHOD_BITS)}, method)]"
_METHODS = f"coalesce(list_bit_or([{_BITS} FOR method IN methods]), 0)"
# hash() is ten times as quick as the others. It collides on like names unless it sees them twice, once shifted.
_CODES = ("hash(name, 'a' || name)", "md5_number_lower('a' || name)", "md5_number_lower('b' || name)")
_RULES = f"""
    SELECT code(lhs) AS lhs, code(rhs) AS rhs, file_row_number::UINTEGER AS rule,
        CASE WHEN weight = 0 THEN 0 ELSE {packing.HOP_COST}
            + least({packing.MAX_COST}, round(-ln(least(weight, 1)) * {packing.COST_SCALE})::BIGINT) END AS cost,
        (CASE WHEN weight = 0 THEN {packing.REJECTED} ELSE list_position({list(RELATIONS)}, relation) - 1 END
         + {_METHODS})::BIGINT AS tag
    FROM rule_file
    WHERE weight > 0 OR weight = 0 AND list_contains(methods, '{MANUAL}')
"""
# One join at a time, and on numbers: two at once on the names do not fit in memory, even with spilling.
_EDGES = f"""
    CREATE TABLE half AS SELECT id AS lhs, rhs, rule, cost, tag FROM ({_RULES}) LEFT JOIN codes ON code = lhs;
    CREATE TABLE edges AS SELECT lhs, id AS rhs, rule, cost, tag FROM half LEFT JOIN codes ON code = rhs;
    DROP TABLE half;
    DROP TABLE codes;
    CREATE TABLE rejected AS SELECT lhs, rhs FROM edges WHERE cost = 0;
    DELETE FROM edges USING rejected WHERE cost > 0 AND edges.lhs = rejected.lhs AND edges.rhs = rejected.rhs;
"""
_CORRECTED = f"SELECT DISTINCT rhs FROM edges WHERE tag & {packing.METHOD_BITS[MANUAL]} > 0 ORDER BY rhs"
_STRAY = "SELECT rule FROM edges WHERE lhs IS NULL OR rhs IS NULL OR tag IS NULL ORDER BY rule LIMIT 1"


def write_snapshot(
    record: Record,
    folder: Path,
    *,
    standalone: bool = True,
    same_passages: Path | None = None,
    with_words: bool = True,
    earlier: Path | None = None,
) -> None:
    """Write the snapshot of a record. Unless it is `standalone`, it needs the record's files to stay where they are.

    `same_passages` is the folder of an earlier snapshot of identical passages, whose word index is used again.
    `earlier` is that of a snapshot whose rules differ only in those of `record.touched`; its edges are used again.
    """
    # DuckDB takes longer to import than a question takes to answer.
    from concurrent.futures import ThreadPoolExecutor, wait

    import duckdb

    from entailgraph.graph.database import scratch_database

    writer = ArrayWriter(folder)
    with scratch_database(folder, _MEGABYTES) as database:
        try:
            database.execute("SET preserve_insertion_order = false")
            files = {"term_file": record.terms, "rule_file": record.rules, "passage_file": record.passages}
            for view, path in files.items():
                read = f"FROM read_parquet({duckdb.ConstantExpression(str(path))}, file_row_number = true)"
                database.execute(f"CREATE VIEW {view} AS {read if path else _NO_PASSAGES}")
            database.execute(_TERMS)
            count = len(database.table("terms"))
            with ThreadPoolExecutor(1) as other_core, database.cursor() as cursor:
                edges = other_core.submit(_write_rules, cursor, writer, record, count, earlier)
                try:
                    _write_terms(database, writer)
                    same_words = same_passages / WORDS if same_passages else None
                    articles = write_word_index(database, folder / WORDS, same_words) if with_words else None
                except BaseException:
                    cursor.interrupt()
                    wait([edges])
                    raise
                edges.result()
            if articles is not None:
                writer.append("articles", articles.astype(np.int64))
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise StoreError(f"The graph in {record.terms} and {record.rules} cannot be indexed: {cause}") from error
    tables = {name: path for name, path in (("rules", record.rules), ("passages", record.passages)) if path}
    if standalone:
        for name, path in tables.items():
            tables[name] = folder / f"{name}.parquet"
            tables[name].unlink(missing_ok=True)  # a reader may still have the old file open
            shutil.copyfile(path, tables[name])
    facts = {"layout": LAYOUT, "qualifiers": record.info.qualifiers}
    facts |= {name: os.path.relpath(path, folder) for name, path in tables.items()}
    writer.finish(facts, [*tables.values()] if standalone else [record.terms, *tables.values()])


def _write_terms(database: DuckDBPyConnection, writer: ArrayWriter) -> None:
    for column in ("name", "key"):
        batches = database.sql(f"SELECT {column} FROM terms ORDER BY id").to_arrow_reader(_BATCH)
        write_texts(writer, column, (batch[0] for batch in batches))
    flags = database.sql("SELECT flags FROM terms ORDER BY id").fetchnumpy()["flags"]
    writer.append("flags", np.asarray(flags))


def _write_rules(
    database: DuckDBPyConnection, writer: ArrayWriter, record: Record, terms: int, earlier: Path | None
) -> None:
    patch = Patch(database, earlier, record.touched) if earlier and record.touched is not None else None
    _code_names(database, record)
    database.execute(_EDGES)
    if stray := database.sql(_STRAY).fetchall():
        ((lhs, relation, rhs),) = database.sql(
            f"SELECT lhs, relation, rhs FROM rule_file WHERE file_row_number = {stray[0][0]}"
        ).fetchall()
        raise StoreError(f'{record.rules} has an unknown term or relation in "{lhs}" {relation} "{rhs}".')
    writer.append("corrected", np.asarray(database.sql(_CORRECTED).fetchnumpy()["rhs"], np.int64))
    _write_edges(database, writer, "forward", "lhs", "rhs", terms, patch)
    _write_edges(database, writer, "backward", "rhs", "lhs", terms, patch)


def _code_names(database: DuckDBPyConnection, record: Record) -> None:
    """Give each name a 64-bit code that no other has. At Wikipedia's size, one try in 100,000 fails."""
    for code in _CODES:
        database.execute(f"""
            CREATE OR REPLACE MACRO code(name) AS {code};
            CREATE OR REPLACE TABLE codes AS SELECT code(name) AS code, id FROM terms
        """)
        if np.diff(np.sort(database.sql("SELECT code FROM codes").fetchnumpy()["code"])).all():
            return
    raise StoreError(f"{record.terms} has a name twice.")


def _write_edges(
    database: DuckDBPyConnection, writer: ArrayWriter, name: str, near: str, far: str, terms: int, patch: Patch | None
) -> None:
    query = f"SELECT {near}, cost, ({far}::BIGINT << {packing.TERM_SHIFT}) | tag AS link, rule FROM edges"
    order = f"{near}, cost, {far}, tag & {packing.RELATION_MASK}"
    degrees = np.zeros(terms + 1, np.int64)
    writer.append(f"{name}.edges", np.empty(0, np.int64))
    writer.append(f"{name}.rules", np.empty(0, np.uint32))
    batches = database.sql(f"{query} ORDER BY {order}").to_arrow_reader(_BATCH)
    pieces = ([*map(np.from_dlpack, batch.columns)] for batch in batches)  # to_numpy would import pandas
    for owners, costs, links, rules in patch.merged(name, list(pieces)) if patch else pieces:
        writer.append(f"{name}.edges", np.column_stack([costs, links]))
        writer.append(f"{name}.rules", rules)
        degrees[owners[0] + 1 : owners[-1] + 2] += np.bincount(owners - owners[0])
    writer.append(f"{name}.offsets", degrees.cumsum())
