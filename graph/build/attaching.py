"""Adds the rules of WordNet or of corpora to the graph that the other sources made."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from entailgraph.graph.build.corpus.rules import find_corpus_rules
from entailgraph.graph.build.corpus.tables import STATISTICS
from entailgraph.graph.build.cycles import break_cycles
from entailgraph.graph.build.reach import snapshot_of
from entailgraph.graph.build.wordnet.rules import find_wordnet_rules
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import LEXICON, Loaded
from entailgraph.graph.parquet_files import rows_of
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import RULES, TERMS, Info, Record

_MEGABYTES = 2000
_NUMBERED = "CREATE TABLE numbered AS SELECT row_number() OVER (ORDER BY name) - 1 AS id, * FROM base_term"
_WITHOUT_CYCLES = """
DELETE FROM attached WHERE (lhs, rhs, relation) IN (
    SELECT (lhs, rhs, relation) FROM climbing ANTI JOIN final USING (lhs, rhs, relation))
"""
_RULES = """
WITH changed AS (
    SELECT attached.* EXCLUDE (is_old) REPLACE (methods_in(attached.methods) AS methods,
        coalesce(old.sentence, attached.sentence) AS sentence, if(is_old, old.source, attached.source) AS source),
        if(old.certainty = attached.certainty, old.grounds, NULL) AS grounds
    FROM attached
    LEFT JOIN (FROM base_rule SEMI JOIN attached USING (lhs, rhs, relation)) AS old USING (lhs, rhs, relation)
), replaced AS (
    SELECT lhs, rhs, relation FROM attached WHERE is_old UNION ALL FROM vetoed
)
FROM (
    FROM base_rule ANTI JOIN replaced USING (lhs, rhs, relation)
    UNION ALL BY NAME SELECT *, weigh(certainty, methods, relation) AS weight FROM changed
) ORDER BY lhs, rhs, relation
"""
_TERMS = """
FROM (
    FROM base_term
    UNION ALL FROM new_term WHERE kind = 'article' OR name IN (SELECT unnest([lhs, rhs]) FROM attached)
) ORDER BY name
"""


def attach(
    loaded: Loaded, folder: Path, base: Record | None, before: Info, workers: int | None, progress: Progress
) -> Record:
    """The sources are all corpora, or all WordNets."""
    is_wordnet = loaded.sources[0].kind == LEXICON
    record = Record.in_folder(folder, before, statistics := folder / "statistics")
    statistics.mkdir(parents=True)
    task = progress.task("Joining WordNet" if is_wordnet else "Weighing the text's rules")
    with scratch_database(folder, _MEGABYTES, workers) as database, task:
        work = Workspace(database, loaded, before.profile)
        view_graph(work, base)
        for name, schema in STATISTICS.items():  # a store may be older than one of these tables
            kept = base.statistics.glob(f"{name}.parquet") if base and base.statistics else ()
            work.view(f"old_{name}", list(kept), schema)
        if is_wordnet:
            find_wordnet_rules(work, snapshot_of(base, folder))
        else:
            find_corpus_rules(work, snapshot_of(base, folder), loaded.seeds)
        work.run("attaching")
        work.refused["rules between antonyms"] += work.rows("SELECT count(*) FROM vetoed")[0][0]
        break_cycles(work)
        work.rows(_WITHOUT_CYCLES)
        database.sql(_RULES).write_parquet(str(record.rules), compression="zstd")
        database.sql(_TERMS).write_parquet(str(record.terms), compression="zstd")
        for name, schema in STATISTICS.items():
            table = database.table(f"old_{name}" if is_wordnet and name != "antonym" else name)
            table.select(*schema.names).order("ALL").write_parquet(
                str(statistics / f"{name}.parquet"), compression="zstd"
            )
    info = replace(before, skipped=dict(Counter(before.skipped) + work.refused))
    return replace(record, info=info, passages=base.passages if base else None)


def view_graph(work: Workspace, base: Record | None) -> None:
    """Make the views `base_term` and `base_rule`, and `numbered`: the terms with their numbers in a snapshot."""
    work.view("base_term", [base.terms] if base else [], TERMS)
    rows_of(work.database, [base.rules] if base else [], RULES).create_view("base_rule")
    work.rows(_NUMBERED)
