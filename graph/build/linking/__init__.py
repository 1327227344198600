"""Links the evidence of wikis, glossaries and rule tables, in stages of SQL over tables that spill to disk."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from entailgraph.graph.build.cycles import break_cycles
from entailgraph.graph.build.linking.workspace import LinkingWorkspace
from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.parquet_files import write_query
from entailgraph.graph.profiles import Profile, load_profile
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import PASSAGES, RULES, TERMS, Info, Record

# The files of this folder, in order. Each says at its top what it reads and writes.
STAGES = tuple(
    f"linking/{name}"
    for names in (
        "settled rules meanings articles name_features names",  # what the entries are
        "tallies person_features people descriptions",  # which are people, and what they speak of
        "mentions usage sense_features choices senses",  # what their common nouns mean
        "member_features members heads types",  # which types they are of
        "topics kind_features kind_chances pointers clues comparisons affinities",  # how their types compare
        "step_features steps join_features joins broad_kinds",  # which steps lead from type to type
        "twin_features twins aliases proper_names namesakes places calendar",  # what their names mean
        "merging passages",
    )
    for name in names.split()
)
_MEGABYTES = 2000
_ROWS_PER_MEGABYTE = 100_000  # for what cannot spill to disk; passages need none of it
_FEW_ROWS = 1_500_000  # of evidence; with fewer, a second thread within a statement costs time and saves none
_MANY_ROWS = 20_000_000  # with more, one statement keeps every core busy, and needs all the memory
_MOST_LANES = 3  # more statements can seldom run at once

# A record has few combinations of methods, so each is spelt out once.
_RULES = f"""
WITH combination AS MATERIALIZED (
    SELECT methods AS bits, methods_in(methods) AS methods FROM (SELECT DISTINCT methods FROM final)
)
SELECT {", ".join(RULES.names)} FROM (
    SELECT final.* REPLACE (combination.methods AS methods, coalesce(sentence.sentence, final.sentence) AS sentence),
        weigh(certainty, combination.methods, relation) AS weight
    FROM final JOIN combination ON bits = final.methods LEFT JOIN sentence USING (sentence_hash)
) ORDER BY lhs, rhs, relation
"""
_TERMS = f"""
SELECT {", ".join(TERMS.names)} FROM term
WHERE kind = 'article' OR name IN (SELECT lhs FROM final UNION SELECT rhs FROM final) ORDER BY name
"""


def link_entries(
    loaded: Loaded,
    folder: Path,
    profile: Profile,
    qualified: Mapping[str, str],
    previous_terms: Path | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> Record:
    """The graph that the evidence gives, whatever the order of its sources. Manual rules are left to the top layer.

    `qualified` has the qualifier of each source that has one. A name among `previous_terms` keeps its meaning.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rows = sum(pq.read_metadata(file).num_rows for file in {*loaded.files} - {*loaded.files_of("passages")})
    with (
        scratch_database(folder, _MEGABYTES + rows // _ROWS_PER_MEGABYTE, workers) as database,
        progress.task("Linking", len(STAGES) + 1, "stages") as advance,
    ):
        work = LinkingWorkspace(database, loaded, profile, qualified, previous_terms)
        lanes = _share_cores(database, rows)
        work.run_all(STAGES, advance, keep=("term",), lanes=lanes)
        break_cycles(work)
        info = Info(profile, tuple(loaded.sources), dict(+work.refused), tuple(sorted(set(qualified.values()))))
        record = write_record(database, folder, info, lanes)
        advance(1)
    return record


def _share_cores(database: duckdb.DuckDBPyConnection, rows: int) -> int:
    """Set the threads of each statement, and give the number of statements to run at a time."""
    ((cores,),) = database.execute("SELECT current_setting('threads')").fetchall()
    if rows < _FEW_ROWS:
        database.execute("SET threads = 1")
    return min(cores, _MOST_LANES) if rows < _MANY_ROWS else 1


def write_record(database: duckdb.DuckDBPyConnection, folder: Path, info: Info, lanes: int = 1) -> Record:
    files, passages = Record.in_folder(folder, info), folder / "passages.parquet"
    with ThreadPoolExecutor(lanes) as threads:
        written = threads.map(
            lambda query, path, schema: write_query(database.cursor().sql(query), path, schema),
            (_RULES, "FROM passage ORDER BY ALL", _TERMS),
            (files.rules, passages, files.terms),
            (RULES, PASSAGES, TERMS),
        )
        rules, passages, terms = written
    return Record(terms, rules, info, passages=passages)


@contextmanager
def unlinked_rules(loaded: Loaded) -> Iterator[tuple[duckdb.DuckDBPyConnection, duckdb.DuckDBPyRelation]]:
    """The cleaned rules before linking, in a database of their own: lhs, rhs, method, relation, source, sentence."""
    with scratch_database() as database:
        LinkingWorkspace(database, loaded, load_profile(), {}).run_all([*STAGES[:2], "linking/extracted"])
        yield database, database.table("extracted").order("ALL")
