"""From evidence to terms and weighted rules, in stages of SQL over tables that spill to disk."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.linking.cycles import break_cycles
from entailgraph.graph.linking.workspace import Workspace, stage_text
from entailgraph.graph.profiles import Profile, load_profile
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import RULES, TERMS, Info, Record

# The files of stages/, in order. Each says at its top what it makes.
STAGES = (
    "cleaning",
    "settled",
    "articles",
    "members",
    "senses",
    "common_nouns",
    "heads",
    "pointers",
    "synonyms",
    "aliases",
    "proper_names",
    "steps",
    "shared_members",
    "merging",
    "corrections",
)
_MEMORY = "2GB"
_REJECTIONS_SHOWN = 5

_RULES = """
SELECT lhs, rhs, relation, weigh(certainty, methods, relation) AS weight, methods, certainty, sentence, source
FROM (
    SELECT final.* REPLACE (methods_in(methods) AS methods, coalesce(final.sentence, sentence.sentence) AS sentence)
    FROM final LEFT JOIN sentence USING (said)
) ORDER BY lhs, rhs, relation
"""
_TERMS = """
SELECT name, key, kind, named, definition FROM term
WHERE kind = 'article' OR name IN (SELECT lhs FROM final UNION ALL SELECT rhs FROM final) ORDER BY name
"""


def link(
    loaded: Loaded,
    folder: Path,
    profile: Profile,
    *,
    base: Record | None = None,
    qualifier: str | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> Record:
    """Link, merge and weigh the evidence into a record in `folder`, on top of `base` where there is one.

    The qualifier is for every source that is added to a base, and otherwise for the last one.
    """
    before = base.info if base else Info(profile)
    qualified = {source.name: qualifier for source in (loaded.sources if base else loaded.sources[-1:]) if qualifier}
    qualifiers = tuple(dict.fromkeys([*before.qualifiers, *qualified.values()]))
    files = Record.in_folder(folder, before)
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_database(folder, _MEMORY) as database, progress.task("Linking", len(STAGES) + 2, "stages") as advance:
        if workers:
            database.execute("SET threads = ?", [workers])
        work = Workspace(database, loaded, profile, qualified)
        work.view("base_term", [base.terms] if base else [], TERMS)
        work.view("base_rule", [base.rules] if base else [], RULES)
        work.table("qualifier", pa.table({"qualifier": pa.array(qualifiers, pa.string())}))
        for stage in STAGES:
            work.run(stage)
            advance(1)
        _report_unmatched(work, progress)
        break_cycles(work)
        advance(1)
        database.sql(_RULES).write_parquet(str(files.rules), compression="zstd")
        database.sql(_TERMS).write_parquet(str(files.terms), compression="zstd")
        advance(1)
    skipped = Counter(before.skipped) + Counter(loaded.skipped) + work.refused
    return Record.in_folder(folder, Info(profile, (*before.sources, *loaded.sources), dict(skipped), qualifiers))


@contextmanager
def extracted_rules(loaded: Loaded) -> Iterator[pa.RecordBatchReader]:
    """The cleaned rules before linking: lhs, rhs, method, relation, source, sentence."""
    with scratch_database() as database:
        work = Workspace(database, loaded, load_profile(), {})
        work.run("cleaning")
        yield database.sql(stage_text("extracted")).to_arrow_reader()


def _report_unmatched(work: Workspace, progress: Progress) -> None:
    if unmatched := work.rows("FROM unmatched ORDER BY ALL"):
        shown = "; ".join(f"{lhs} ⇒ {rhs}" for lhs, rhs in unmatched[:_REJECTIONS_SHOWN])
        more = f"; and {len(unmatched) - _REJECTIONS_SHOWN:,} more" if len(unmatched) > _REJECTIONS_SHOWN else ""
        progress.note(f"These rejections match no rule or chain, and are kept for later sources: {shown}{more}.")
        work.refused["rejections that matched nothing"] += len(unmatched)
