"""Turns what was read, or a graph without evidence, into the files that a store keeps: one per source and table."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import ConstantExpression, DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph.evidence import SCHEMAS, Loaded, Source
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.parquet_files import count_rows, digest_of, rows_of
from entailgraph.graph.record import CYPHER_SOURCE, OWN_RULES, PASSAGES, RULES, TERMS, Kept, Record

LINKED, RULE_TABLE = "linked graph", "rule table"  # kinds of source
STATISTICS = "statistics_"  # starts the name of a table of what a linked graph had counted in corpora

# A manual rule as the user gave it. The sides of an `exact` one are the names of terms.
OWN = pa.schema(
    dict.fromkeys(("lhs", "rhs", "relation", "sentence", "source"), pa.string())
    | {"weight": pa.float64(), "exact": pa.bool_()}
)
IS_MANUAL = f"list_contains(methods, '{MANUAL}')"
_OWN_COLUMNS = "lhs, rhs, relation, sentence, source, weight"
_ZSTD_LEVEL = 3


class Shelf:
    """A folder of new files of evidence."""

    def __init__(self, database: DuckDBPyConnection, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._database, self._folder = database, folder
        self.files: dict[str, Path] = {}

    def keep(self, tables: Mapping[str, DuckDBPyRelation]) -> dict[str, str]:
        """Write the tables that have rows, and give the names of their files."""
        names = {}
        for table, rows in tables.items():
            draft = self._folder / os.urandom(8).hex()
            rows.create_view("shelved")
            options = f"FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL {_ZSTD_LEVEL}"
            self._database.execute(f"COPY shelved TO {ConstantExpression(str(draft))} ({options})")
            if count_rows(draft):
                names[table] = name = f"evidence-{digest_of(draft)}.{table}.parquet"
                self.files[name] = draft.replace(self._folder / name)
        return names

    def source(self, source: Source, tables: Mapping[str, DuckDBPyRelation]) -> Kept:
        files = self.keep(tables)
        return Kept(source, files, {table: count_rows(self.files[name]) for table, name in files.items()})

    def loaded(self, loaded: Loaded, source: Source) -> Kept:
        """One of the sources that were read, with its manual rules apart."""
        part = loaded.only([source])
        found = {table: files for table in SCHEMAS if (files := part.files_of(table))}
        tables = {table: rows_of(self._database, files, SCHEMAS[table]) for table, files in found.items()}
        for table, exact in (("rules", False), ("linked_rules", True)):
            if table in found:
                own = tables[table].filter(f"method = '{MANUAL}'").select(f"{_OWN_COLUMNS}, {exact} AS exact")
                tables[OWN_RULES] = own.union(tables[OWN_RULES]) if OWN_RULES in tables else own
                tables[table] = tables[table].filter(f"method <> '{MANUAL}'")
        return replace(self.source(source, tables), skipped=dict(loaded.skipped_by.get(source.name, {})))

    def own_sources(self, record: Record) -> Iterator[Kept]:
        """The manual rules of a graph without evidence, as the sources that they came from."""
        rules = self._own_rules(record)
        known = {source.name: source for source in record.info.sources}
        for (name,) in rules.select("source").distinct().order("source").fetchall():
            rows = rules.filter(f"source = {ConstantExpression(name)}")
            yield self.source(known.get(name, Source(name, RULE_TABLE, "")), {OWN_RULES: rows})

    def linked(self, record: Record, name: str, *, with_own_rules: bool) -> Kept:
        """A graph without evidence, as one source that is linked already."""
        source = f"{ConstantExpression(name)} AS source"
        rows_of(self._database, [record.rules], RULES).filter(f"NOT {IS_MANUAL}").create_view("extracted")
        terms = rows_of(self._database, [record.terms], TERMS)
        tables = {
            "linked_rules": self._database.sql(
                f"SELECT * EXCLUDE (methods, source), unnest(methods) AS method, source AS origin, {source} "
                "FROM extracted"
            ),
            "linked_terms": terms.filter(IS_LINKED_TERM.format(rules="extracted")).select(f"* EXCLUDE (key), {source}"),
        }
        if record.passages:
            passages = rows_of(self._database, [record.passages], PASSAGES)
            tables["passages"] = passages.select(f"term AS title, * EXCLUDE (term), {source}")
        if with_own_rules:
            tables[OWN_RULES] = self._own_rules(record)
        for file in sorted(record.statistics.glob("*.parquet")) if record.statistics else ():
            tables[STATISTICS + file.stem] = self._database.read_parquet(str(file))
        kept = self.source(Source(name, LINKED, ""), tables)
        digest = hashlib.sha256(repr(kept.files).encode()).hexdigest()
        info = record.info
        kept = replace(kept, skipped=info.skipped, origins=info.sources, qualifiers=info.qualifiers)
        return replace(kept, source=Source(name, LINKED, digest))

    def without_origins(self, kept: Kept, files: Mapping[str, Path], names: Iterable[str]) -> Kept:
        """A linked graph less the rules that these sources gave, and the articles that only they defined."""
        gone = set(names)
        tables = {table: self._database.read_parquet(str(files[name])) for table, name in kept.files.items()}
        self._database.register("gone", pa.table({"origin": pa.array(gone, pa.string())}))
        if OWN_RULES in tables:
            tables[OWN_RULES] = tables[OWN_RULES].filter("source NOT IN (FROM gone)")
        if "linked_rules" in tables:
            tables["linked_rules"].create_view("had")
            self._database.execute("""
                CREATE OR REPLACE TABLE undefined AS
                SELECT lhs FROM had SEMI JOIN gone USING (origin)
                EXCEPT SELECT lhs FROM had ANTI JOIN gone USING (origin) WHERE origin IS NOT NULL;
                CREATE OR REPLACE VIEW staying AS FROM had ANTI JOIN gone USING (origin) ANTI JOIN undefined USING (lhs)
            """)
            tables["linked_rules"] = self._database.table("staying")
            defined = "name NOT IN (FROM undefined)"
            terms = tables["linked_terms"].select(
                f"* REPLACE (if({defined} OR kind <> 'article', kind, 'word') AS kind, "
                f"if({defined}, definition, NULL) AS definition)"
            )
            tables["linked_terms"] = terms.filter(IS_LINKED_TERM.format(rules="staying"))
            if "passages" in tables:
                tables["passages"] = tables["passages"].filter("title NOT IN (FROM undefined)")
        smaller = self.source(kept.source, tables)
        origins = tuple(origin for origin in kept.origins if origin.name not in gone)
        return replace(kept, files=smaller.files, rows=smaller.rows, origins=origins)

    def _own_rules(self, record: Record) -> DuckDBPyRelation:
        rules = rows_of(self._database, [record.rules], RULES).select(
            f"* REPLACE (coalesce(source, '{MANUAL}') AS source)"
        )
        return rules.filter(f"{IS_MANUAL} AND source <> '{CYPHER_SOURCE}'").select(f"{_OWN_COLUMNS}, true AS exact")


# Linking makes no other terms than articles and the sides of its rules.
IS_LINKED_TERM = "kind = 'article' OR name IN (SELECT unnest([lhs, rhs]) FROM {rules})"


def as_loaded(database: DuckDBPyConnection, sources: Sequence[Kept], files: Mapping[str, Path], folder: Path) -> Loaded:
    """The kept evidence as linking takes it. A file with other columns than today's is written anew in `folder`."""
    origins = {}
    for kept in sources:
        for table in sorted(kept.files.keys() & SCHEMAS.keys()):
            file = files[kept.files[table]]
            if pq.read_schema(file).names != SCHEMAS[table].names:
                rows_of(database, [file], SCHEMAS[table]).write_parquet(str(file := folder / file.name))
            origins[file] = kept.name
    seeds = sorted({(lhs, rhs, relation) for kept in sources for lhs, rhs, relation in kept.seeds})
    return Loaded(list(origins), [kept.source for kept in sources], {}, list(origins.values()), seeds)
