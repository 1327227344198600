"""From evidence to terms and weighted rules, in stages of SQL over tables that spill to disk."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from entailgraph.graph.build.cycles import break_cycles
from entailgraph.graph.build.workspace import Workspace, stage_text
from entailgraph.graph.database import scratch_database
from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import CORPUS, LEXICON, Loaded
from entailgraph.graph.profiles import Profile, load_profile
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import RULES, TERMS, Info, Record
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF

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
_MEGABYTES = 2000
_ROWS_PER_MEGABYTE = 100_000  # for what cannot spill to disk; English Wikipedia then gets 5 GB in all
_REJECTIONS_SHOWN = 5
Pair = tuple[str, str]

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

    The qualifier is for every source that is added to a base, and otherwise for the last one that defines terms.
    WordNet comes after those, and corpora last, since each is read in the light of the graph so far.
    """
    defining = [source for source in loaded.sources if source.kind not in (LEXICON, CORPUS)]
    if qualifier and not defining:
        raise InputError("--qualifier sets the titles of a wiki or glossary apart; a corpus and WordNet have none.")
    qualified = {source.name: qualifier for source in (defining if base else defining[-1:]) if qualifier}
    earlier = base.info.sources if base else ()
    unmatched: set[Pair] = set()
    if defining or not loaded.sources:
        base, unmatched = _link_entries(loaded.only(defining), folder, profile, base, qualified, workers, progress)
    for kind in (LEXICON, CORPUS):
        if sources := [source for source in loaded.sources if source.kind == kind]:
            from entailgraph.graph.build.attaching import attach  # only these builds need SciPy

            before = base.info if base else Info(profile)
            base, overruled = attach(loaded.only(sources), folder / kind, base, before, workers, progress)
            unmatched -= overruled
    assert base
    skipped = Counter(base.info.skipped) + Counter(loaded.skipped) + _report_unmatched(sorted(unmatched), progress)
    return replace(base, info=replace(base.info, sources=(*earlier, *loaded.sources), skipped=dict(skipped)))


def _link_entries(
    loaded: Loaded,
    folder: Path,
    profile: Profile,
    base: Record | None,
    qualified: dict[str, str],
    workers: int | None,
    progress: Progress,
) -> tuple[Record, set[Pair]]:
    """The record, and the rejections that matched nothing."""
    before = base.info if base else Info(profile)
    qualifiers = tuple(dict.fromkeys([*before.qualifiers, *qualified.values()]))
    files = Record.in_folder(folder, before)
    folder.mkdir(parents=True, exist_ok=True)
    rows = sum(pq.read_metadata(file).num_rows for file in [*loaded.files, *([base.rules] if base else [])])
    with (
        scratch_database(folder, _MEGABYTES + rows // _ROWS_PER_MEGABYTE, workers) as database,
        progress.task("Linking", len(STAGES) + 2, "stages") as advance,
    ):
        work = Workspace(database, loaded, profile, qualified)
        work.view("base_term", [base.terms] if base else [], TERMS)
        work.view("base_rule", [base.rules] if base else [], RULES)
        work.table("qualifier", pa.table({"qualifier": pa.array(qualifiers, pa.string())}))
        for stage in STAGES:
            work.run(f"linking/{stage}")
            advance(1)
        unmatched = set(work.rows("FROM unmatched"))
        break_cycles(work)
        advance(1)
        database.sql(_RULES).write_parquet(str(files.rules), compression="zstd")
        database.sql(_TERMS).write_parquet(str(files.terms), compression="zstd")
        advance(1)
    skipped = Counter(before.skipped) + work.refused
    info = Info(profile, (*before.sources, *loaded.sources), dict(skipped), qualifiers)
    return Record.in_folder(folder, info, base.statistics if base else None), unmatched


@contextmanager
def extracted_rules(loaded: Loaded) -> Iterator[pa.RecordBatchReader]:
    """The cleaned rules before linking: lhs, rhs, method, relation, source, sentence.

    Those of WordNet and of corpora are the ones that pass the default cut-off when each kind is built on its own.
    """
    defining = [source for source in loaded.sources if source.kind not in (LEXICON, CORPUS)]
    with scratch_database() as database, tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        work = Workspace(database, loaded.only(defining), load_profile(), {})
        work.run("linking/cleaning")
        rules = database.sql(stage_text("linking/extracted"))
        for kind in (LEXICON, CORPUS):
            if sources := [source for source in loaded.sources if source.kind == kind]:
                found = database.read_parquet(str(link(loaded.only(sources), Path(scratch), load_profile()).rules))
                sure = found.filter(f"weight >= {DEFAULT_CUT_OFF}")
                rules = rules.union(sure.select("lhs, rhs, unnest(methods) AS method, relation, source, sentence"))
        yield rules.to_arrow_reader()


def _report_unmatched(unmatched: list[Pair], progress: Progress) -> Counter[str]:
    if unmatched:
        shown = "; ".join(f"{lhs} ⇒ {rhs}" for lhs, rhs in unmatched[:_REJECTIONS_SHOWN])
        more = f"; and {len(unmatched) - _REJECTIONS_SHOWN:,} more" if len(unmatched) > _REJECTIONS_SHOWN else ""
        progress.note(f"These rejections match no rule or chain, and are kept for later sources: {shown}{more}.")
    return Counter({"rejections that matched nothing": len(unmatched)})
