"""From what was found and counted in corpora to weighted rules."""

import json
import unicodedata
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import pyarrow as pa

from entailgraph.graph import names, wordlists
from entailgraph.graph.build.corpus.antonyms import find_antonyms
from entailgraph.graph.build.corpus.counting import count
from entailgraph.graph.build.corpus.distributions import Vectors
from entailgraph.graph.build.corpus.fusion import fuse
from entailgraph.graph.build.corpus.horn import add_conclusions, mine_rules
from entailgraph.graph.build.corpus.learning import learn_patterns
from entailgraph.graph.build.corpus.sorts import find_sorts, sort_words
from entailgraph.graph.build.reach import reached
from entailgraph.graph.build.templates.fillers import add_corpus_templates
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.relations import IS_A, PART_OF, SAME_AS
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.snapshot import Snapshot

_KNOWN = Scope(0.3, relations=(IS_A, SAME_AS, PART_OF))
_SEEDS = pa.schema({"lhs": pa.string(), "rhs": pa.string(), "relation": pa.string()})


def find_corpus_rules(work: Workspace, snapshot: Snapshot, seeds: Sequence[tuple[str, str, str]]) -> None:
    """Make the tables `found`, `new_term` and `new_antonym`, and the statistics to keep."""
    rows = [
        {"lhs": one, "rhs": other, "relation": relation}
        for lhs, rhs, relation in seeds
        for one, other in product(_as_in_text(lhs), _as_in_text(rhs))
    ]
    work.table("seed", pa.Table.from_pylist(rows, _SEEDS))
    work.table("stated_pattern", _stated_patterns())
    for table, listed in (("relational_noun", "relational_nouns"), ("empty_type", "empty_types")):
        work.table(table, pa.table({"noun": sorted(wordlists.words(listed))}))
    sorts = wordlists.mapping("sorts")
    work.table("sort", pa.table({"type": list(sorts), "sort": list(sorts.values())}))
    work.table("sort_word", pa.table({"text": sort_words()}))
    count(work)
    work.run("corpus/text_meanings")
    starts = work.database.sql("SELECT DISTINCT id FROM meaning WHERE id IS NOT NULL").fetchnumpy()["id"]
    work.table("reached", reached(snapshot, starts, _KNOWN))
    work.run("corpus/text_trust")
    work.drop(["reached"])
    learn_patterns(work)
    work.run("corpus/text_candidates")
    work.drop(["path"])
    _compare_contexts(work)
    work.run_all(("corpus/text_rules", "corpus/sort_rules", "corpus/text_terms"))
    work.drop(["occurrence", "candidate", "known", "matched", "meaning"])
    add_corpus_templates(work)
    mine_rules(work, snapshot)
    add_conclusions(work, snapshot)


def _compare_contexts(work: Workspace) -> None:
    """All that needs the matrix of contexts, which is freed afterwards."""
    vectors = Vectors(work.database)
    find_antonyms(work, vectors)
    fuse(work, vectors)
    find_sorts(work, vectors)


def _stated_patterns() -> pa.Table:
    """The relation of each pattern that the loaders match, and how often one clean match of it is right.

    An ambiguous pattern is that often right where the two terms' sorts suit it.
    """
    shipped = json.loads(Path(__file__).with_name("patterns.json").read_text(encoding="utf-8"))
    return pa.Table.from_pylist(
        [
            {**group, "feature": pattern, "precision": precision, "patterns": None}
            for group in shipped
            for pattern, precision in group["patterns"].items()
        ]
    ).drop_columns("patterns")


def _as_in_text(text: str) -> tuple[str, str]:
    """As a name, and as a common noun."""
    return unicodedata.normalize("NFC", text), names.key(text)
