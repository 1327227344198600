"""What was counted in a store's corpora: similar words, opposites and learned patterns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.build.corpus.distributions import MEASURES, Distributions
from entailgraph.graph.build.corpus.tables import ANTONYMS, PATTERNS, STATISTICS
from entailgraph.graph.errors import InputError, StoreError, UnknownTermError
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import Record
from entailgraph.graph.search.array_files import Array, ArrayWriter
from entailgraph.graph.search.texts import Texts, write_texts
from entailgraph.graph.stores.base import Store
from entailgraph.graph.stores.embedded.store import EmbeddedStore
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_DISTANCES = ("information_radius", "skew")
_DIGITS = 4
PATH, RULE = "path", "rule"
_PATTERN_FIELDS = (*PATTERNS.names, "kind", "support", "confidence")
_LATER_TABLES = ("statement", "horn")  # a store of format 1 has statistics without these
_RARE = 0.02  # of the word's own contexts; with fewer, a word is included in any common one by chance


def embedded(store: Store, what: str) -> EmbeddedStore:
    if not isinstance(store, EmbeddedStore):
        raise InputError(f"{what} needs corpus statistics, which only a folder keeps; build into one with --store.")
    return store


@contextmanager
def statistics_views(record: Record) -> Iterator[DuckDBPyConnection]:
    """A database with a view of each table of statistics, empty where the store has none."""
    import duckdb

    from entailgraph.graph.database import scratch_database

    with scratch_database() as database:
        try:
            for name, schema in STATISTICS.items():
                if file := _file_in(record.statistics, name):
                    database.read_parquet(str(file)).create_view(name)
                else:
                    database.from_arrow(schema.empty_table()).create(name)
            yield database
        except (duckdb.IOException, duckdb.InvalidInputException) as error:
            raise StoreError(f"{record.statistics} is damaged; restore it, or build again with --replace.") from error


@contextmanager
def statements_of(store: Store, what: str) -> Iterator[DuckDBPyConnection]:
    """The same for a store whose view `statement` has rows."""
    with statistics_views(embedded(store, what).read(Path())) as database:
        if not database.sql("FROM statement LIMIT 1").fetchall():
            raise InputError(f"{store.address} holds no statements; add a corpus, without --patterns-only.")
        yield database


def word_vectors(store: EmbeddedStore, progress: Progress) -> Mapping[str, Array]:
    def make(record: Record, writer: ArrayWriter) -> None:
        with progress.task("Indexing the contexts"), statistics_views(record) as database:
            words, distributions = Distributions.of_counts(database)
        write_texts(writer, "word", [words])
        for name, values in distributions.arrays.items():
            writer.append(name, values)

    return store.cached("contexts-1", make)


def spellings(text: str) -> list[str]:
    """The forms in which a corpus may have counted a text, likeliest first."""
    spaced = " ".join(text.replace("_", " ").split())
    return [spaced, names.singular_phrase(spaced), names.key(spaced), spaced.title(), spaced.upper()]


def similar(store: Store, text: str, measure: str, limit: int, progress: Progress) -> Result:
    if (column := measure.replace("-", "_")) not in MEASURES:
        raise InputError(f'There is no measure "{measure}"; choose among {", ".join(MEASURES).replace("_", "-")}.')
    folder = embedded(store, "`similar`")
    arrays = word_vectors(folder, progress)
    if not len(words := Texts(arrays, "word")):
        raise InputError(f"{store.address} holds no contexts; add a corpus, without --patterns-only.")
    word = next((place for spelling in spellings(text) for place in words.find(spelling)), None)
    if word is None:
        from rapidfuzz import fuzz, process

        near = process.extract(text, words.decode(np.arange(len(words))), scorer=fuzz.ratio, score_cutoff=75)
        raise UnknownTermError(text, [name for name, _, _ in near])
    measures = Distributions(arrays).with_all(word)
    is_listed = (measures["jaccard"] > 0) & (arrays["size"] >= _RARE * arrays["size"][word])
    is_listed[word] = False
    others = np.flatnonzero(is_listed)
    ranks = measures[column][others].round(_DIGITS) * (1 if column in _DISTANCES else -1)
    others = others[ranks.argsort(kind="stable")[: limit or None]]
    opposed = {other for other, sure in _antonyms_of(folder, words[word]).items() if sure >= 0.5}
    terms = words.take(others)
    columns = [terms, *(abs(measures[name][others]).round(_DIGITS).tolist() for name in MEASURES)]
    rows = list(zip(*columns, (term in opposed for term in terms), strict=True))
    notes = [f'"{text}" is taken as "{words[word]}".'] * (words[word] != text)
    return Result.of(("term", *MEASURES, "antonym"), rows, notes)


def antonyms(store: Store, text: str, min_confidence: float) -> Result:
    if _file(folder := embedded(store, "`antonyms`"), "antonym") is None:
        raise InputError(f"{store.address} holds no antonyms; add a corpus or WordNet.")
    rows = [row for row in _antonyms_of(folder, text).items() if row[1] >= min_confidence]
    return Result.of(("term", "confidence"), sorted(rows, key=lambda row: (-row[1], row[0])))


def patterns(store: Store, kind: str | None) -> Result:
    """The paths of text, and then the Horn rules of the graph. A field that one kind lacks is None there."""
    if kind not in (None, PATH, RULE):
        raise InputError(f'There is no kind of pattern "{kind}"; choose {PATH} or {RULE}.')
    folder, rows = embedded(store, "`patterns`"), []
    for its_kind, name, size in ((PATH, "pattern", "seeds"), (RULE, "horn", "support")):
        if kind in (None, its_kind) and (file := _file(folder, name)):
            table = _read(file, STATISTICS[name])
            ordered = table.sort_by([("relation", "ascending"), (size, "descending"), ("pattern", "ascending")])
            rows += [dict.fromkeys(_PATTERN_FIELDS) | row | {"kind": its_kind} for row in ordered.to_pylist()]
    return Result.of(_PATTERN_FIELDS, rows)


def opposites(store: EmbeddedStore) -> list[tuple[str, str, float]]:
    """Each pair of antonyms both ways, with its confidence."""
    rows = _read(file, ANTONYMS).to_pydict().values() if (file := _file(store, "antonym")) else ()
    return [row for one, other, sure in zip(*rows, strict=True) for row in ((one, other, sure), (other, one, sure))]


def _antonyms_of(store: EmbeddedStore, text: str) -> dict[str, float]:
    key = names.key(text)
    return {other: sure for one, other, sure in opposites(store) if one[:1] == key[:1] and names.key(one) == key}


def _file(store: EmbeddedStore, table: str) -> Path | None:
    return _file_in(store.read(Path()).statistics, table)


def _file_in(folder: Path | None, table: str) -> Path | None:
    file = folder / f"{table}.parquet" if folder else None
    return file if file and (table not in _LATER_TABLES or file.exists()) else None


def _read(file: Path, schema: pa.Schema) -> pa.Table:
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(file) as opened:
            return opened.read(schema.names)
    except (OSError, pa.ArrowException) as error:
        raise StoreError(f"{file} is missing or damaged; restore it, or build again with --replace.") from error
