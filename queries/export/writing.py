"""Takes rules out of a store: as a file of some format, as files for Neo4j's importer, or into another store."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from entailgraph.graph import table_files
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import Info
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import COMMON, IS_ALIAS
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply import gazetteer
from entailgraph.queries.export import formats, graph_formats, synonyms
from entailgraph.queries.export.selection import choose, narrow
from entailgraph.queries.lookup.resolving import resolved
from entailgraph.queries.record_views import record_of, record_views, rules_within

FIELDS = ("lhs", "rhs", "relation", "weight", "methods")
_PATTERN_FIELDS = ("label", "pattern", "id", "confidence")
_NO_TYPE = "TERM"  # the label of a pattern whose term has no type
_SET_START = '{"synonyms_set": ['
_SET_SIZE = 10_000  # rules that Elasticsearch takes in one set


@dataclass(frozen=True)
class Order:
    """What a user asks to have exported."""

    scope: Scope
    has_cut_off: bool = True  # else a table holds its rules whatever their weight
    types: Sequence[str] = ()
    texts: Sequence[str] | None = None
    ambiguous: bool = False
    query_time: bool = False
    limit: int = 0
    base_uri: str | None = None

    @property
    def is_part(self) -> bool:
        return bool(self.types) or self.texts is not None


def export(store: Store, path: Path, format: str | None, replace: bool, order: Order, progress: Progress) -> int | str:
    """Give the number of things written; for Neo4j's importer, the command that loads the files."""
    format = formats.format_of(path, format)
    _check(format, order)
    if format != formats.NEO4J_IMPORT:
        table_files.check_target(path, replace)
    job = _Export(store, path, order, progress)
    match format:
        case formats.NEO4J_IMPORT:
            return job.for_importer()
        case formats.GRAPHML | formats.SKOS:
            return job.graph(format)
        case formats.SOLR | formats.ELASTICSEARCH:
            return job.synonyms(as_set=format == formats.ELASTICSEARCH and table_files.extension_of(path) == "json")
        case formats.GAZETTEER:
            return job.gazetteer()
        case formats.SPACY:
            return job.patterns()
        case _:
            return job.table(format)


def _check(format: str, order: Order) -> None:
    of_chains = (*formats.SYNONYMS, formats.GAZETTEER, formats.SPACY)
    order.scope.check(of_rules=format not in of_chains)
    for option, is_given, suited in (
        ("--ambiguous", order.ambiguous, of_chains),
        ("--query-time", order.query_time, formats.SYNONYMS),
        ("--limit", order.limit, formats.SYNONYMS),
        ("--base-uri", order.base_uri is not None, (formats.SKOS,)),
    ):
        if is_given and format not in suited:
            raise InputError(f"{option} is for {', '.join(suited)}, and not for {format}.")
    if (order.scope.max_hops or order.scope.any_chain) and not order.is_part and format not in of_chains:
        raise InputError(f"As {format}, single rules are written; options for chains need --type or --terms.")
    if order.base_uri is not None:
        formats.check_base_uri(order.base_uri)


def _in_both_cases(snapshot: Snapshot, names: pa.Table) -> pa.Table:
    """A pattern minds case, and a common noun has its title's capital only at the start of a sentence."""
    terms = pc.index_in(names["term"].cast(pa.large_string()), snapshot.names.to_arrow()).to_numpy()
    common = names.filter(snapshot.flags[terms] & COMMON > 0)
    common = common.filter(pc.match_substring_regex(common["surface"], r"^\p{Lu}\P{Lu}+$"))
    lowered = common.set_column(0, "surface", pc.utf8_lower(common["surface"]))
    return pa.concat_tables([names, lowered.filter(pc.invert(pc.is_in(lowered["surface"], names["surface"])))])


@dataclass(frozen=True)
class _Export:
    store: Store
    path: Path
    order: Order
    progress: Progress

    def table(self, format: str) -> int:
        with self._views() as (database, _, _), self.progress.task("Writing the rules"):
            rules = rules_within(database, self._table_scope()).select(*FIELDS).order("lhs, rhs, relation")
            return table_files.write_table(self.path, format, rules.to_arrow_reader(1 << 16))

    def for_importer(self) -> str:
        from entailgraph.graph.stores.neo4j.importer import write_import_files

        with (
            self._views() as (database, info, _),
            record_of(database.table("terms"), rules_within(database, self._table_scope()), info) as record,
        ):
            return write_import_files(record, self.path)

    def graph(self, format: str) -> int:
        with self._views() as (database, _, chosen), self.progress.task("Writing the graph"):
            rules = rules_within(database, self.order.scope)
            if format == formats.SKOS:
                base = self.order.base_uri or formats.DEFAULT_BASE_URI
                count, text = graph_formats.skos(database, rules, chosen, self._snapshot(), base)
            else:
                count, text = graph_formats.graphml(database, rules, chosen)
            table_files.write_text(self.path, text)
        return count

    def synonyms(self, as_set: bool) -> int:
        """A set is the body of a request to Elasticsearch, which applies it only to queries."""
        order = self.order
        texts, at_query_time = order.texts or (), order.query_time or as_set
        wishes = synonyms.Wishes(texts, order.ambiguous, at_query_time, order.limit, resolved(self.store, texts))
        snapshot, count = self._snapshot(), 0
        terms = self._chosen(snapshot) if order.is_part else np.flatnonzero(snapshot.flags & IS_ALIAS == 0)

        def text() -> Iterator[str]:
            nonlocal count
            use = "queries" if wishes.query_time else "documents, at index time"
            yield _SET_START if as_set else f"# Written by entail export. Apply it to {use}.\n"
            for line in synonyms.synonym_lines(snapshot, terms, order.scope, wishes, self.progress):
                count += 1
                if as_set:
                    rule = json.dumps({"id": f"entail-{count}", "synonyms": line}, ensure_ascii=False)
                    yield f"{',' * (count > 1)}\n{rule}"
                else:
                    yield f"{line}\n"
            yield "\n]}\n" * as_set

        with self.progress.task("Writing the synonyms"):
            table_files.write_text(self.path, text())
        if as_set and count > _SET_SIZE:
            self.progress.note(f"Elasticsearch 8 takes {_SET_SIZE:,} rules in a set; for more, export a .txt file.")
        return count

    def gazetteer(self) -> int:
        extension = table_files.extension_of(self.path)
        format = extension if extension in table_files.FORMATS else "tsv"
        return table_files.write_table(self.path, format, self._names().to_reader(1 << 16))

    def patterns(self) -> int:
        names = _in_both_cases(self._snapshot(), self._names())
        columns = [names["type"].fill_null(_NO_TYPE), names["surface"], names["term"], names["confidence"]]
        return table_files.write_table(self.path, "jsonl", pa.table(columns, _PATTERN_FIELDS).to_reader(1 << 16))

    def _names(self) -> pa.Table:
        order = self.order
        rows = gazetteer.gazetteer(self.store, order.types, order.texts, order.scope, order.ambiguous, self.progress)
        for note in rows.notes:
            self.progress.note(note)
        schema = pa.schema({field: pa.float64() if field == "confidence" else pa.string() for field in rows.fields})
        return pa.table(list(map(rows.column, rows.fields)), schema=schema)

    @contextmanager
    def _views(self) -> Iterator[tuple[DuckDBPyConnection, Info, list[str]]]:
        """The views `terms` and `rules` of what was asked for, and the names of the terms that were chosen."""
        with record_views(self.store, self.progress) as (database, info):
            if not self.order.is_part:
                yield database, info, []
                return
            snapshot = self._snapshot()
            chosen = self._chosen(snapshot)
            narrow(database, snapshot, chosen, self.order.scope._replace(relations=(), methods=()))
            yield database, info, snapshot.names.take(chosen)

    def _chosen(self, snapshot: Snapshot) -> Array:
        """Relations and methods filter what is written, and do not change who is a member."""
        scope = self.order.scope._replace(relations=(), methods=())
        return choose(self.store, snapshot, self.order.types, self.order.texts or (), scope, self.progress)

    def _table_scope(self) -> Scope:
        return self.order.scope if self.order.has_cut_off else self.order.scope._replace(min_confidence=0)

    def _snapshot(self) -> Snapshot:
        return self.store.snapshot(progress=self.progress)
