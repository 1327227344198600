"""From evidence to terms and weighted rules. Each stage is a module, and a few statements over the tables before it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.linking.articles import find_articles
from entailgraph.graph.linking.cleaning import plain_rules, read_evidence
from entailgraph.graph.linking.corrections import apply_corrections
from entailgraph.graph.linking.cycles import break_cycles
from entailgraph.graph.linking.heads import join_phrases
from entailgraph.graph.linking.members import describe_members
from entailgraph.graph.linking.merging import merge, write
from entailgraph.graph.linking.proper_names import link_proper_names
from entailgraph.graph.linking.redirects import link_redirects
from entailgraph.graph.linking.senses import link_common_nouns
from entailgraph.graph.linking.settled import read_settled
from entailgraph.graph.linking.shared_members import join_types
from entailgraph.graph.linking.upper import weigh_steps
from entailgraph.graph.linking.workspace import Workspace
from entailgraph.graph.profiles import Profile
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.record import Info, Record


def link(
    loaded: Loaded,
    folder: Path,
    profile: Profile,
    *,
    base: Record | None = None,
    qualifier: str | None = None,
    progress: Progress = SILENT,
) -> Record:
    """Link, merge and weigh the evidence into a record in `folder`, on top of `base` where there is one.

    The qualifier is for every source that is added to a base, and otherwise for the last one.
    """
    before = base.info if base else Info(profile)
    qualifiers = tuple(dict.fromkeys([*before.qualifiers, qualifier] if qualifier else before.qualifiers))
    qualified = [source.name for source in (loaded.sources if base else loaded.sources[-1:]) if qualifier]
    files = Record.in_folder(folder, before)
    folder.mkdir(parents=True, exist_ok=True)
    stages: Sequence[Callable[[Workspace], None]] = (
        lambda work: read_evidence(work, loaded),
        lambda work: read_settled(work, base, profile),
        lambda work: find_articles(work, qualifier, qualified),
        describe_members,
        link_common_nouns,
        join_phrases,
        link_redirects,
        link_proper_names,
        weigh_steps,
        join_types,
        merge,
        lambda work: apply_corrections(work, qualifiers, progress),
        lambda work: break_cycles(work, profile),
        lambda work: write(work, files.terms, files.rules, profile),
    )
    with scratch_database(folder) as database, progress.task("Linking", len(stages), "stages") as advance:
        work = Workspace(database)
        for stage in stages:
            stage(work)
            advance(1)
    skipped = Counter(before.skipped) + Counter(loaded.skipped) + work.refused
    return Record.in_folder(folder, Info(profile, (*before.sources, *loaded.sources), dict(skipped), qualifiers))


@contextmanager
def extracted_rules(loaded: Loaded) -> Iterator[pa.RecordBatchReader]:
    """The cleaned rules before linking: lhs, rhs, method, relation, source, sentence."""
    with scratch_database() as database:
        work = Workspace(database)
        read_evidence(work, loaded)
        yield plain_rules(work)
