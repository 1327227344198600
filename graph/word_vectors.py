"""What a text is about, as a point in a space where texts on one topic lie close though they share no word.

The vectors are fitted to Wikipedia by benchmarks/fit_word_vectors.py. A telling word has a long one.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from entailgraph.graph.stems import stem

VECTORS = Path(__file__).with_name("word_vectors.npz")
DIMENSIONS = 96


@cache
def _vectors() -> tuple[dict[str, int], np.ndarray[Any, Any]]:
    """The row of each stem. Row 0 is empty, and stands for all other words."""
    with np.load(VECTORS) as stored:
        rows = {name: row for row, name in enumerate(stored["stems"].tobytes().decode().split(), 1)}
        return rows, np.vstack([np.zeros(DIMENSIONS, np.int8), stored["vectors"]], dtype=np.float32)


@lru_cache(maxsize=1 << 17)
def _row_of(written: str) -> int:
    word = written.strip("\"'(),.:;!?")
    return _vectors()[0].get(stem(word), 0) if word.islower() else 0


def topics(texts: Sequence[str] | pa.Array) -> np.ndarray[Any, Any]:
    """A row of length 1 for each text, so that the product of two is their cosine. Without a known word it is all 0.

    A word with a capital is taken for a name, and left out: names would make every two texts on one country alike.
    """
    from scipy.sparse import csr_array

    vectors = _vectors()[1]
    split = pc.ascii_split_whitespace(pa.array(texts, pa.string()).fill_null(""))
    words = split.flatten().dictionary_encode()
    places = np.fromiter(map(_row_of, words.dictionary.to_pylist()), np.int32)
    counts = csr_array(
        (np.ones(len(words), np.float32), places[words.indices.to_numpy()], split.offsets.to_numpy().copy()),
        shape=(len(split), len(vectors)),
    )
    summed = counts @ vectors  # of whole numbers, so that the order of the words changes no digit
    return np.asarray(summed / np.maximum(np.linalg.norm(summed, axis=1, keepdims=True), 1))
