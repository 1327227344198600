"""From evidence to a linked graph: entries first, then WordNet, then corpora."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from entailgraph.graph.build.linking import link_entries, unlinked_rules
from entailgraph.graph.evidence import CORPUS, LEXICON, Loaded
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.profiles import Profile, load_profile
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import Info, Record
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF

# Linking leaves the user's own rules to the top layer. A rejection is no rule, and these rows have no weight to say so.
_OWN_RULES = f"""
    SELECT DISTINCT lhs, rhs, method, coalesce(relation, '{IS_A}'), source, sentence
    FROM (FROM rules UNION ALL BY NAME FROM linked_rules) WHERE method = '{MANUAL}' AND coalesce(weight, 1) > 0
    ORDER BY ALL
"""


def link(
    loaded: Loaded,
    folder: Path,
    profile: Profile,
    *,
    base: Record | None = None,
    qualified: Mapping[str, str] | None = None,
    previous_terms: Path | None = None,
    statistics: Path | None = None,
    workers: int | None = None,
    progress: Progress = SILENT,
) -> Record:
    """The graph that the evidence gives, without manual rules, as a record in `folder`.

    WordNet and corpora are each read in the light of the graph so far: that of the entries, or where there are none,
    `base`. The corpora's counts are added to `statistics`, which a graph that is linked already may bring.
    """
    if defining := [source for source in loaded.sources if source.kind not in (LEXICON, CORPUS)]:
        base = link_entries(loaded.only(defining), folder, profile, qualified or {}, previous_terms, workers, progress)
        base = replace(base, statistics=statistics)
    for kind in (LEXICON, CORPUS):
        if sources := [source for source in loaded.sources if source.kind == kind]:
            from entailgraph.graph.build.attaching import attach  # only these builds need SciPy

            before = base.info if base else Info(profile)
            base = attach(loaded.only(sources), folder / kind, base, before, workers, progress)
    assert base
    return replace(base, info=replace(base.info, sources=tuple(loaded.sources)))


@contextmanager
def extracted_rules(loaded: Loaded) -> Iterator[pa.RecordBatchReader]:
    """The cleaned rules before linking: lhs, rhs, method, relation, source, sentence.

    Those of WordNet and of corpora are the ones that pass the default cut-off when each kind is built on its own.
    """
    defining = [source for source in loaded.sources if source.kind not in (LEXICON, CORPUS)]
    with (
        unlinked_rules(loaded.only(defining)) as (database, rules),
        tempfile.TemporaryDirectory(prefix="entail-") as scratch,
    ):
        rules = rules.union(database.sql(_OWN_RULES))
        for kind in (LEXICON, CORPUS):
            if sources := [source for source in loaded.sources if source.kind == kind]:
                found = database.read_parquet(str(link(loaded.only(sources), Path(scratch), load_profile()).rules))
                sure = found.filter(f"weight >= {DEFAULT_CUT_OFF}")
                rules = rules.union(sure.select("lhs, rhs, unnest(methods) AS method, relation, source, sentence"))
        yield rules.to_arrow_reader()
