"""Refits graph/word_vectors.npz to the openings and the prose of Wikipedia.

    python benchmarks/fit_word_vectors.py DATA_FOLDER

Two stems are counted together where they stand in one stretch of text. The vectors are the leading singular vectors of
their positive pointwise mutual information (Levy, Goldberg and Dagan, 2015).
"""

import gzip
import json
import re
import sys
from pathlib import Path

import numpy as np
from accuracy.reference import LEADS, PROSE
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from entailgraph.graph.stems import stem
from entailgraph.graph.word_vectors import DIMENSIONS, VECTORS
from entailgraph.graph.wordlists import words

STEMS = 20_000
CONTEXTS = 8_000  # the commonest stems
STRETCH = 16  # stems
SMOOTHING = 0.75  # the power of a context's count
HALF_WEIGHT = 2e-3  # the share of all stretches at which a word counts half
EMPTY = words("function_words") | words("stop_words")


def stretches(file):
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            found = [stem(word) for word in re.findall(r"\b[a-z]{3,}\b", row["text"]) if word not in EMPTY]
            yield from (found[start : start + STRETCH] for start in range(0, len(found), STRETCH))


def fit(files):
    counter = CountVectorizer(analyzer=list, binary=True, max_features=STEMS, dtype=np.float32)
    # Stubs that a program wrote repeat the same few words, and count once.
    seen = counter.fit_transform(dict.fromkeys(tuple(each) for file in files for each in stretches(file)))
    uses = np.asarray(seen.sum(axis=0)).ravel()
    pairs = csr_array(seen.T @ seen[:, np.argsort(-uses, kind="stable")[:CONTEXTS]]).tocoo()
    of_stem, of_context = pairs.sum(axis=1), pairs.sum(axis=0) ** SMOOTHING
    pairs.data = np.log(pairs.data * of_context.sum() / (of_stem[pairs.row] * of_context[pairs.col])).clip(0)
    pairs.eliminate_zeros()
    left, strengths, _ = randomized_svd(normalize(pairs.tocsr()), DIMENSIONS + 1, n_iter=5, random_state=0)
    vectors = normalize((left * np.sqrt(strengths))[:, 1:])  # the first direction is what all words share
    vectors *= (HALF_WEIGHT / (HALF_WEIGHT + uses / seen.shape[0]))[:, None] ** 0.5
    return counter.get_feature_names_out(), np.round(vectors * 127 / abs(vectors).max()).astype(np.int8)


if __name__ == "__main__":
    data = Path(sys.argv[1])
    stems, vectors = fit([*(data / "wiki" / name for name in LEADS), data / PROSE])
    np.savez_compressed(VECTORS, stems=np.frombuffer(" ".join(stems).encode(), np.uint8), vectors=vectors)
