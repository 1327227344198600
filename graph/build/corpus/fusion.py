"""One confidence for each candidate rule of the text, from all the evidence for it."""

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from entailgraph.graph.build.corpus.classifier import cross_validated
from entailgraph.graph.build.corpus.distributions import Vectors
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.relations import IS_A, PART_OF
from entailgraph.graph.search.array_files import Array

_FEWEST_EXAMPLES = 200  # of each class; with fewer, the patterns' own precisions stand
_MOST_EXAMPLES = 100_000  # of more, a sample teaches
_FOLDS = 3
_FEATURES = """
    prior, best, matches, patterns, clearness, of_one, of_other, prior / of_one, prior / of_other,
    in_list, strangers, items, size, path_support, path_reliability, reversed, through, of_type_known,
    one_named, one_uses, other_uses, other_members, is_empty, has_empty_head, is_one_empty,
    len(string_split(one, ' ')), len(string_split(other, ' ')), ends_with(lower(one), ' ' || other)
"""


def fuse(work: Workspace, vectors: Vectors) -> None:
    """Make the table `fused`, with the `chance` that each candidate is right.

    The classifier learns which candidates the graph has, among those that it could have. It never scores a left side
    that it was trained on. The graph lacks many right rules, so the patterns' own precisions keep a say.
    """
    work.rows("CREATE TABLE fused (one VARCHAR, other VARCHAR, relation VARCHAR, chance DOUBLE)")
    for relation in (IS_A, PART_OF):
        candidates = work.database.table("candidate").filter(f"relation = '{relation}'").order("one, other")
        rows = candidates.select(
            "one, other, relation, one_text, other_text, prior, is_known IS true AS label, "
            f"could_be_known AND NOT is_defining AS is_example, md5_number_lower(one) % {_FOLDS} AS fold"
        ).to_arrow_table()
        labels, is_example = np.asarray(rows["label"]), np.asarray(rows["is_example"])
        if min(labels[is_example].sum(), (~labels[is_example]).sum()) < _FEWEST_EXAMPLES:
            continue
        stated = work.rows(f"SELECT feature FROM stated_pattern WHERE relation = '{relation}' ORDER BY feature")
        flags = "".join(f", list_contains(stated, $${name}$$)" for (name,) in stated)
        columns = [
            column.cast(pa.float32(), safe=False).fill_null(0)
            for column in candidates.select(_FEATURES + flags).to_arrow_table()
        ]
        columns += vectors.compare(rows["one_text"], rows["other_text"]).values()
        features = np.stack([np.round(columns.pop(0), 4) for _ in range(len(columns))], axis=1, dtype=np.float32)
        is_example = is_example & (np.cumsum(is_example) % (1 + is_example.sum() // _MOST_EXAMPLES) == 0)
        with threadpool_limits(1):  # its threads spin, and on a busy machine take many times as long
            learned = cross_validated(features, labels, is_example, np.asarray(rows["fold"]))
        chances = _combined(learned, np.asarray(rows["prior"]))
        work.database.from_arrow(rows.select([0, 1, 2]).append_column("chance", pa.array(chances))).insert_into("fused")


def _combined(learned: Array, prior: Array) -> Array:
    return learned**0.4 * prior**0.8
