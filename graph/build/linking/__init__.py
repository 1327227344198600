"""Links the evidence of wikis, glossaries and rule tables."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from entailgraph.graph.build.cycles import break_cycles
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.profiles import Profile
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import RULES, TERMS, Info, Record

STAGES = (
    "cleaning settled articles members senses common_nouns heads pointers synonyms aliases proper_names steps "
    "shared_members merging"
).split()
_MEGABYTES = 2000
_ROWS_PER_MEGABYTE = 100_000  # for what cannot spill to disk; English Wikipedia then gets 5 GB in all

_RULES = """
SELECT lhs, rhs, relation, weigh(certainty, methods, relation) AS weight, methods, certainty, sentence, source
FROM (
    SELECT final.* REPLACE (methods_in(methods) AS methods, coalesce(final.sentence, sentence.sentence) AS sentence)
    FROM final LEFT JOIN sentence USING (said)
) ORDER BY lhs, rhs, relation
"""
_TERMS = """
SELECT name, key, kind, named, definition FROM term
WHERE kind = 'article' OR name IN (SELECT lhs FROM final UNION SELECT rhs FROM final) ORDER BY name
"""
_PASSAGES = """
SELECT coalesce(renamed.name, title) AS term, part, label, text
FROM (SELECT passages.* REPLACE (source.source AS source) FROM passages JOIN source ON name = passages.source)
LEFT JOIN renamed USING (title, source) WHERE term IN (SELECT name FROM article) ORDER BY ALL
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
    qualifiers = tuple(sorted(set(qualified.values())))
    record = Record.in_folder(folder, Info(profile, tuple(loaded.sources), {}, qualifiers))
    passages = folder / "passages.parquet"
    folder.mkdir(parents=True, exist_ok=True)
    rows = sum(pq.read_metadata(file).num_rows for file in loaded.files)
    loaded = replace(loaded, sources=sorted(loaded.sources, key=lambda source: source.name))
    with (
        scratch_database(folder, _MEGABYTES + rows // _ROWS_PER_MEGABYTE, workers) as database,
        progress.task("Linking", len(STAGES) + 2, "stages") as advance,
    ):
        work = Workspace(database, loaded, profile, dict(qualified))
        work.rows(
            "CREATE VIEW base_term AS SELECT name, key_of(name) AS key, kind, named, definition FROM linked_terms"
        )
        work.view("base_rule", [], RULES)
        work.view("previous_term", [previous_terms] if previous_terms else [], TERMS)
        work.table("qualifier", pa.table({"qualifier": pa.array(qualifiers, pa.string())}))
        for stage in STAGES:
            work.run(f"linking/{stage}")
            advance(1)
        break_cycles(work)
        advance(1)
        for query, file in ((_RULES, record.rules), (_TERMS, record.terms), (_PASSAGES, passages)):
            database.sql(query).write_parquet(str(file), compression="zstd")
        advance(1)
    return replace(record, info=replace(record.info, skipped=dict(+work.refused)), passages=passages)
