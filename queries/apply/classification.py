"""Sorts documents into categories of which only the names are given."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from entailgraph.graph.progress import Progress
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply import category_profiles
from entailgraph.queries.apply.category_profiles import Categories, Cue
from entailgraph.queries.apply.matching import Matcher, Text, folded, longest_first, plain
from entailgraph.queries.apply.word_counts import Vocabulary, widened
from entailgraph.queries.results import Result

FIELDS = ("id", "label", "score", "words")
_WORDS = 5  # that are named for a document
_TELLING = 0.1  # of the first word's part in a score
_EVIDENCE = 0.0075  # the least cosine between a document and its category
_NO_CATEGORY = 0.01


def classify(
    store: Store | None,
    documents: Iterable[tuple[str, str]],
    categories: Categories,
    scope: Scope,
    bootstrap: bool,
    min_score: float,
    progress: Progress,
) -> Result:
    """Without a store, only the names themselves count."""
    listed = list(documents)
    if not listed:
        return Result.of(FIELDS, [], ["There are no documents."])
    ids, texts, vocabulary = [id for id, _ in listed], [text for _, text in listed], Vocabulary()
    counts = vocabulary.count_strings(list(map(plain, texts)))
    words = vocabulary.words.copy()
    if store:
        profiles = category_profiles.of_graph(store, categories, scope, vocabulary, progress)
    else:
        profiles = category_profiles.of_names(categories)
    phrases, cue_counts, cue_weights = _find_cues(texts, profiles.cues, len(categories), progress)
    features = _weighed(hstack([counts, cue_counts], format="csr"))
    weights = hstack(
        [widened(profiles.words, len(vocabulary))[:, : len(words)], cue_weights], format="csr", dtype=np.float32
    ).toarray()

    evidence = features @ weights.T
    lengths = np.sqrt(features.power(2).sum(axis=1))
    cosines = evidence / np.maximum(lengths, 1e-9)[:, None]
    scores, notes = _shares(cosines), profiles.notes
    if bootstrap:
        from entailgraph.queries.apply.bootstrapping import self_train

        with progress.task("Training on the surest labels"):
            trained = self_train(features, scores)
        if trained:
            scores, weights = trained
        else:
            notes.append("Too few documents or categories are labelled to train on, so --bootstrap changes nothing.")

    best, labels = scores.argmax(axis=1), list(categories)
    top = scores[np.arange(len(ids)), best]
    is_labelled = (top > 0) & (top >= min_score) & ((scores == top[:, None]).sum(axis=1) == 1)
    decided = _deciding(features, weights, best, words + phrases)
    rows = [
        (id, labels[label], round(score, 4), its_words) if is_clear else (id, None, 0.0, [])
        for id, label, score, its_words, is_clear in zip(ids, best, top.tolist(), decided, is_labelled, strict=True)
    ]
    if abstained := len(ids) - int(is_labelled.sum()):
        notes.append(
            f"No label for {abstained:,} of {len(ids):,} documents: too little in them speaks for one category."
        )
    return Result.of(FIELDS, rows, notes)


def _find_cues(
    texts: Sequence[str], cues: Sequence[Cue], categories: int, progress: Progress
) -> tuple[list[str], csr_array, csr_array]:
    """The cues that occur: their spellings, their counts in each text, and their weights for each category."""
    matcher = Matcher((cue.text, cue.is_common) for cue in cues)
    numbers: dict[str, int] = {}
    seen: dict[tuple[int, ...], int] = {}
    weights: dict[tuple[int, int], float] = {}
    spellings: list[str] = []
    rows = []
    with progress.task("Reading the documents", len(texts), "documents") as advance:
        for text in texts:
            row: Counter[int] = Counter()
            for _, _, places in longest_first(list(matcher.find(Text(text)))):
                if (number := seen.get(tuple(places))) is None:
                    spelling = cues[places[0]].text
                    number = seen[tuple(places)] = numbers.setdefault(folded(spelling), len(numbers))
                    spellings += [spelling] * (number == len(spellings))
                    for _, _, category, weight in map(cues.__getitem__, places):
                        weights[category, number] = max(weight, weights.get((category, number), 0))
                row[number] += 1
            rows.append(row)
            advance(1)
    counts = {(place, number): count for place, row in enumerate(rows) for number, count in row.items()}
    return spellings, _matrix(counts, len(texts), len(numbers)), _matrix(weights, categories, len(numbers))


def _matrix(cells: dict[tuple[int, int], float] | dict[tuple[int, int], int], height: int, width: int) -> csr_array:
    places = np.array(list(cells), np.int64).reshape(-1, 2).T
    return csr_array((np.array(list(cells.values()), np.float32), tuple(places)), (height, width))


def _weighed(counts: csr_array) -> csr_array:
    """A word counts less each time that it comes again, and less the more of the documents have it."""
    counts.data = 1 + np.log(counts.data)
    documents = np.bincount(counts.indices, minlength=counts.shape[1])
    return (counts @ diags_array(np.log((counts.shape[0] + 10) / (documents + 1)))).tocsr()


def _shares(cosines: Array) -> Array:
    """Each category's share of the evidence, beside a little for none of them."""
    shares = cosines / (cosines.sum(axis=1, keepdims=True) + _NO_CATEGORY)
    return shares * (cosines.max(axis=1, keepdims=True) >= _EVIDENCE)


def _deciding(features: csr_array, weights: Array, best: Array, spellings: Sequence[str]) -> list[list[str]]:
    """The words of each document that add most to its label."""
    rows = np.repeat(np.arange(len(best)), np.diff(features.indptr))
    parts = features.data * weights[best[rows], features.indices]
    decided = []
    for start, end in pairwise(features.indptr.tolist()):
        own = parts[start:end]
        places = [at for at in np.argsort(-own, kind="stable")[: 2 * _WORDS] if own[at] > max(_TELLING * own.max(), 0)]
        words = {(word := spellings[features.indices[start + at]]).lower(): word for at in places}
        decided.append(list(words.values())[:_WORDS])
    return decided
