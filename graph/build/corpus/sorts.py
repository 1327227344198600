"""The sort of a noun that no source defines, from the verbs and adjectives that it takes (Socher and others)."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse
from threadpoolctl import threadpool_limits

from entailgraph.graph import wordlists
from entailgraph.graph.build.corpus.distributions import Vectors
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.search.array_files import Array

# A feature is what several sorts share, so that it never contradicts the sort.
FEATURES = {
    "organism": ("person", "animal", "plant"),
    "physical object": ("person", "animal", "plant", "artifact", "place"),
}
_FEWEST_EXAMPLES = 3  # of a sort
_MOST_EXAMPLES = 40_000
_HELD_OUT = 5  # one example in so many shows how far the classifier can be trusted
_ENOUGH_TO_HOLD_OUT = 500
_LOWEST = 0.25

# A noun is an example where all its types are of one sort.
_NOUNS = """
WITH typed AS (
    SELECT one, other FROM known WHERE relation = 'is-a' AND confidence >= 0.7
    UNION ALL SELECT one, other FROM matched
    WHERE relation = 'is-a' AND weight >= 1 AND one NOT IN (SELECT one FROM known)
    UNION ALL SELECT type, type FROM sort_type
), example AS (
    SELECT one AS node, min(sort) AS sort FROM typed JOIN sort_type ON type = other
    GROUP BY one HAVING count(DISTINCT sort) = 1
)
SELECT text, node, named, sort FROM meaning SEMI JOIN with_contexts USING (text) LEFT JOIN example USING (node)
WHERE sure ORDER BY md5(node), text
"""
_SORTED = pa.schema({"text": pa.string(), "node": pa.string(), "sort": pa.string(), "chance": pa.float64()})


def sort_words() -> list[str]:
    """The types that rules of the method `sort` lead to."""
    return [*dict.fromkeys(wordlists.mapping("ontological_sorts").values()), *FEATURES]


def find_sorts(work: Workspace, vectors: Vectors) -> None:
    """Make the table `noun_sort`: the `chance` of each likely sort and feature of each noun that has contexts."""
    sorts = wordlists.mapping("ontological_sorts")
    work.table("sort_type", pa.table({"type": list(sorts), "sort": list(sorts.values())}))
    work.table("with_contexts", pa.table({"text": vectors.words}))
    nouns = work.database.sql(_NOUNS).to_arrow_table()
    work.drop(["sort_type", "with_contexts"])
    rows = vectors.rows_of(nouns["text"])
    contexts, parts = vectors.distributions.unit_rows(), [_SORTED.empty_table()]
    # Names are mostly of people and places, and common nouns are not, so each has a classifier of its own.
    for is_named in (True, False):
        alike = np.array(nouns["named"].to_pylist(), bool) == is_named
        parts += _sorted(nouns.filter(alike), contexts[rows[alike]])
    work.table("noun_sort", pa.concat_tables(parts))


def _sorted(nouns: pa.Table, contexts: sparse.csr_array) -> Iterator[pa.Table]:
    labels = np.array(nouns["sort"].fill_null("").to_pylist(), str)
    names, sizes = np.unique(labels[labels != ""], return_counts=True)
    examples = np.flatnonzero(np.isin(labels, names[sizes >= _FEWEST_EXAMPLES]))[:_MOST_EXAMPLES]
    shared = np.flatnonzero(np.bincount(contexts[examples].indices, minlength=contexts.shape[1]) > 1)
    if len(set(labels[examples])) < 2 or not len(shared):
        return
    with threadpool_limits(1):
        chances = _chances(contexts[:, shared], labels, examples)
    for sort, chance in chances.items():
        columns = [nouns["text"], nouns["node"], pa.repeat(sort, len(nouns)), chance.round(4)]
        yield pa.table(columns, schema=_SORTED).filter(chance >= _LOWEST)


def _chances(features: sparse.csr_array, labels: Array, examples: Array) -> dict[str, Array]:
    from sklearn.isotonic import IsotonicRegression
    from sklearn.linear_model import LogisticRegression

    held = examples[: len(examples) // _HELD_OUT if len(examples) >= _ENOUGH_TO_HOLD_OUT else 0]
    taught = examples[len(held) :]
    classifier = LogisticRegression(C=10, tol=1e-3, max_iter=300).fit(features[taught], labels[taught])
    sorts = classifier.classes_
    probabilities = classifier.predict_proba(features).astype(float)
    # Where all the sorts that were learned share a feature, every noun would seem to have it.
    told_apart = {name: of for name, of in FEATURES.items() if not np.isin(sorts, of).all()}
    members = {sort: (sort,) for sort in sorts.tolist()} | told_apart
    chances = {name: probabilities[:, np.isin(sorts, of)].sum(axis=1) for name, of in members.items()}
    if len(held):
        is_right = sorts[probabilities[held].argmax(axis=1)] == labels[held]
        calibration = IsotonicRegression(out_of_bounds="clip").fit(probabilities[held].max(axis=1), is_right)
        chances = {name: np.minimum(chance, calibration.predict(chance)) for name, chance in chances.items()}
    return chances
