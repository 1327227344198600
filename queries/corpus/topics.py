"""A labelled hierarchy of the topics of some documents, by clustering them in a latent space (Kashyap and others)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import ClusterNode, linkage, to_tree
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from entailgraph.graph.errors import InputError
from entailgraph.graph.search.array_files import Array
from entailgraph.queries.apply.word_counts import Vocabulary
from entailgraph.queries.results import Result

_ROOT = "all documents"
_MOST_TOPICS = 20  # unless the user says how many
_DIMENSIONS_PER_TOPIC = 5
_LABEL_WORDS = 3
_GROUP_LEVELS = 2  # between the root and a topic
_Row = tuple[Any, str, float, str, int]


def topic_tree(documents: Iterable[tuple[Any, str]], topics: int | None, root: str | None = None) -> Result:
    """A row for each topic and then for each document. The confidence is the cosine of a child and its parent."""
    if topics is not None and topics < 2:
        raise InputError(f"A hierarchy has at least 2 topics, not {topics}.")
    listed = list(documents)
    weights, words = _weigh([text for _, text in listed])
    placed = np.flatnonzero(np.diff(weights.indptr))
    if len(placed) < (topics or 2) or len(words) < 2:
        raise InputError(f"{topics or 2} topics take as many documents that share words, and there are {len(placed)}.")
    weights = weights[placed]
    count = topics or int(np.clip(round(np.sqrt(len(placed) / 2)), 2, _MOST_TOPICS))
    dimensions = max(2, min(_DIMENSIONS_PER_TOPIC * count, len(placed) // 3, len(words)))
    points = normalize(TruncatedSVD(dimensions, random_state=0).fit_transform(weights))
    count = min(count, len(np.unique(points.round(6), axis=0)))
    if count < 2:
        raise InputError("The documents all have the same words, so they have one topic.")
    clusters = KMeans(count, n_init=5, random_state=0).fit_predict(points)
    tree = _Tree(weights, words, points, clusters, root or _ROOT)
    rows = [
        *tree.rows,
        *(
            (listed[place][0], tree.labels[cluster], _cosine(point, tree.centres[cluster]), "document", 1)
            for place, cluster, point in zip(placed.tolist(), clusters.tolist(), points, strict=True)
        ),
    ]
    left_out = len(listed) - len(placed)
    notes = [f"Documents that share no word with another are left out: {left_out:,}."] * bool(left_out)
    return Result.of(("child", "parent", "confidence", "kind", "documents"), rows, notes)


def _weigh(texts: list[str]) -> tuple[sparse.csr_array, list[str]]:
    """TF-IDF of the words that stand in several documents, and in no more than most of a large collection."""
    if not texts:
        raise InputError("There are no documents.")
    vocabulary = Vocabulary()
    counts = vocabulary.count_strings(texts)
    spread = np.bincount(counts.indices, minlength=len(vocabulary))
    kept = np.flatnonzero((spread >= 2 + len(texts) // 4_000) & (spread <= max(20, 0.3 * len(texts))))
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, kept]) if len(kept) else counts[:, kept]
    return sparse.csr_array(weights), [vocabulary.words[number] for number in kept]


class _Tree:
    """The clusters are its leaves, and Ward's method joins them. `labels` and `centres` are by cluster."""

    def __init__(self, weights: sparse.csr_array, words: list[str], points: Array, clusters: Array, root: str) -> None:
        members = sparse.csr_array((np.ones(len(clusters)), (clusters, np.arange(len(clusters)))))
        self._sizes, self._words, self._word_sums = members.sum(axis=1), words, members @ weights
        self.centres: Array = members @ points
        self.labels: dict[int, str] = {}
        self.rows: list[_Row] = []
        self._taken = {root}
        self._add_children(to_tree(linkage(normalize(self.centres), "ward")), root, 0)

    def _add_children(self, node: ClusterNode, label: str, depth: int) -> None:
        whole = node.pre_order()
        for child in sorted(_parts(node, depth), key=lambda part: -self._sizes[part.pre_order()].sum()):
            own = child.pre_order()
            name = self._label(own, whole)
            likeness = _cosine(self.centres[own].sum(axis=0), self.centres[whole].sum(axis=0))
            self.rows.append((name, label, likeness, "topic", int(self._sizes[own].sum())))
            if child.is_leaf():
                self.labels[child.id] = name
            else:
                self._add_children(child, name, depth + 1)

    def _label(self, own: list[int], whole: list[int]) -> str:
        """The words that set some clusters apart from their siblings. Those of a group run through its clusters."""
        means = self._word_sums[own].toarray() / self._sizes[own][:, None]
        rest = [cluster for cluster in whole if cluster not in own]
        apart = np.sqrt(means).mean(axis=0) ** 2 - self._word_sums[rest].sum(axis=0) / self._sizes[rest].sum()
        ranked = [self._words[number] for number in (-apart).argsort(kind="stable")[: 4 * _LABEL_WORDS]]
        size = min(_LABEL_WORDS, max(1, int((apart > 0).sum())))
        labels = [", ".join(ranked[:end]) for end in range(size, len(ranked) + 1)]
        label = next((label for label in labels if label not in self._taken), f"{labels[0]} {len(self._taken)}")
        self._taken.add(label)
        return label


def _parts(node: ClusterNode, depth: int) -> list[ClusterNode]:
    """A node is split at its widest gaps, into about as many parts as each of these will have."""
    wanted = node.count if depth >= _GROUP_LEVELS or node.count <= 4 else round(np.sqrt(node.count))
    parts = [node]
    while len(parts) < wanted:
        widest = max((part for part in parts if not part.is_leaf()), key=lambda part: part.dist)
        parts = [*(part for part in parts if part is not widest), widest.left, widest.right]
    return parts


def _cosine(one: Array, other: Array) -> float:
    return round(max(0.0, float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-12))), 3)
