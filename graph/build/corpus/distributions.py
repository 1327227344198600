"""Words as vectors of their dependency contexts, and the measures that compare two of them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa

from entailgraph.graph.search.array_files import Array

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from scipy.sparse import csr_array

# The first three are 1 for the same contexts and the next two 0. The last two say how far the first word's
# contexts are also the second's, as a narrower word's are a wider one's.
MEASURES = ("lin", "cosine", "jaccard", "information_radius", "skew", "weeds", "inclusion")
_ALPHA = 0.99
_CHUNK = 1 << 21  # contexts compared at a time
_USES_PER_RARE = 1_000_000  # a word needs one more use for each so many that the corpus has, up to five
MOST_CELLS = 10_000_000  # of the matrix, which then takes about 0.6 GB while it is made
_WORD_CONTEXTS = "SELECT lhs, feature, count FROM counts WHERE method = 'context'"
# Where there are too many cells, the rarest words are left out.
_CONTEXTS = """
CREATE OR REPLACE TEMP TABLE context_count AS
WITH word AS (
    SELECT lhs, sum(count) AS uses, count(*) AS cells FROM ({counts}) GROUP BY lhs
), kept AS (
    SELECT lhs FROM word QUALIFY uses >= least(5, 1 + sum(uses) OVER () / {uses_per_rare})
        AND sum(cells) OVER (ORDER BY uses DESC, lhs) <= {most_cells}
), cell AS (
    FROM ({counts}) SEMI JOIN kept USING (lhs)
)
SELECT lhs, row, place, count::FLOAT AS count FROM cell
JOIN (SELECT lhs, (row_number() OVER (ORDER BY lhs) - 1)::INT AS row FROM kept) USING (lhs)
JOIN (SELECT feature, (row_number() OVER (ORDER BY feature) - 1)::INT AS place FROM cell GROUP BY feature)
    USING (feature)
"""


class Distributions:
    """A sparse matrix by rows: `offsets` into `contexts`, with each entry's `share` of its row and its `weight`."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays
        self._offsets, self._contexts = arrays["offsets"], arrays["contexts"]
        self._shares, self._weights = arrays["shares"], arrays["weights"]

    @classmethod
    def of_counts(cls, database: "DuckDBPyConnection", query: str = _WORD_CONTEXTS) -> tuple[pa.Array, Self]:
        """The words in order, and their vectors, weighted by positive PMI. The query selects lhs, feature and count."""
        from scipy import sparse

        database.execute(_CONTEXTS.format(counts=query, uses_per_rare=_USES_PER_RARE, most_cells=MOST_CELLS))
        words = database.sql("SELECT DISTINCT lhs FROM context_count ORDER BY lhs").to_arrow_table()[0].combine_chunks()
        cells = database.sql("SELECT row, place, count FROM context_count").fetchnumpy()
        database.execute("DROP TABLE context_count")
        shape = len(words), int(cells["place"].max(initial=0)) + 1
        counts = sparse.csr_array((cells["count"], (cells["row"], cells["place"])), shape)
        counts.sort_indices()
        rows = np.repeat(np.arange(len(words)), np.diff(counts.indptr))
        uses, spread = counts.sum(axis=1), counts.sum(axis=0)
        shares = counts.data / uses[rows]
        # PMI overrates what is rare: the exponent is Levy's remedy, and the discount Pantel's.
        expected = spread**0.75 / max((spread**0.75).sum(), 1)
        discount = counts.data / (counts.data + 1) * spread[counts.indices] / (spread[counts.indices] + 1)
        weights = np.maximum(np.log2(shares / expected[counts.indices]), 0) * discount
        totals = {"sum": weights, "square": weights**2, "size": weights > 0}
        arrays = {name: np.bincount(rows, values, len(words)).astype(np.float32) for name, values in totals.items()}
        arrays |= {"offsets": counts.indptr.astype(np.int64), "contexts": counts.indices.astype(np.int32)}
        return words, cls(arrays | {"uses": uses, "shares": shares, "weights": weights.astype(np.float32)})

    def unit_rows(self) -> "csr_array":
        """The weights as a matrix whose rows have length 1, so that a product of two is their cosine."""
        from scipy.sparse import csr_array

        lengths = np.repeat(np.sqrt(self.arrays["square"] + np.float32(1e-12)), np.diff(self._offsets))
        shape = len(self._offsets) - 1, int(self._contexts.max(initial=0)) + 1
        return csr_array((self._weights / lengths, self._contexts, self._offsets.astype(np.int32)), shape)

    def with_all(self, word: int) -> dict[str, Array]:
        """Each measure, from one word to every word."""
        own = np.arange(self._offsets[word], self._offsets[word + 1])
        entries = np.full(self._contexts.max() + 1, -1, np.int32)
        entries[self._contexts[own]] = own
        theirs = np.flatnonzero((entries >= 0)[self._contexts])
        others = np.arange(len(self._offsets) - 1)
        pairs = self._offsets.searchsorted(theirs, "right") - 1
        return self._measures(np.full(len(others), word), others, pairs, entries[self._contexts[theirs]], theirs)

    def of_pairs(self, ones: Array, others: Array) -> dict[str, Array]:
        """Each measure for each pair. The shorter row's contexts are looked up in the longer."""
        sizes = np.diff(self._offsets)
        codes = np.repeat(np.arange(len(sizes)) << 32, sizes) | self._contexts
        is_turned = sizes[ones] > sizes[others]
        short, long = np.where(is_turned, others, ones), np.where(is_turned, ones, others)
        ends = sizes[short].cumsum()
        pieces = []
        for chunk in np.split(np.arange(len(ones)), np.flatnonzero(np.diff(ends // _CHUNK)) + 1):
            lengths = sizes[short[chunk]]
            pairs = np.repeat(np.arange(len(chunk)), lengths)
            near = np.repeat(self._offsets[short[chunk] + 1] - lengths.cumsum(), lengths) + np.arange(len(pairs))
            wanted = long[chunk][pairs].astype(np.int64) << 32 | self._contexts[near]
            far = codes.searchsorted(wanted).clip(max=len(codes) - 1)
            is_shared = codes[far] == wanted
            pairs, near, far = pairs[is_shared], near[is_shared], far[is_shared]
            turned = is_turned[chunk][pairs]
            pieces.append(
                self._measures(
                    ones[chunk], others[chunk], pairs, np.where(turned, far, near), np.where(turned, near, far)
                )
            )
        return {name: np.concatenate([piece[name] for piece in pieces]) for name in MEASURES}

    def _measures(self, ones: Array, others: Array, pairs: Array, own: Array, theirs: Array) -> dict[str, Array]:
        """Every measure follows from the contexts that a pair shares: the entries `own` and `theirs` of `pairs`."""

        def total(values: Array) -> Array:
            return np.bincount(pairs, values, len(ones))

        a, b, p, q = self._weights[own], self._weights[theirs], self._shares[own], self._shares[theirs]
        both = (a > 0) & (b > 0)
        sums, squares, sizes = (self.arrays[name] + 1e-9 for name in ("sum", "square", "size"))
        shared = total(both)
        return {
            "lin": total((a + b) * both) / (sums[ones] + sums[others]),
            "cosine": total(a * b) / np.sqrt(squares[ones] * squares[others]),
            "jaccard": shared / (sizes[ones] + sizes[others] - shared),
            "information_radius": 2 + total(p * np.log2(p / (p + q)) + q * np.log2(q / (p + q))),
            "skew": total(p * np.log2(p / (_ALPHA * q + (1 - _ALPHA) * p))) - (1 - total(p)) * np.log2(1 - _ALPHA),
            "weeds": total(a * both) / sums[ones],
            "inclusion": shared / sizes[ones],
        }


class Vectors:
    """Distributions by the words themselves."""

    def __init__(self, database: "DuckDBPyConnection", query: str = _WORD_CONTEXTS) -> None:
        self.words, self.distributions = Distributions.of_counts(database, query)

    def rows_of(self, words: pa.ChunkedArray) -> Array:
        """-1 for a word that has none."""
        import pyarrow.compute as pc

        return np.asarray(pc.index_in(words, self.words).fill_null(-1))

    def compare(self, ones: pa.ChunkedArray, others: pa.ChunkedArray) -> dict[str, Array]:
        """Each measure for each pair of words, or -1 where the corpus has too little of one of them."""
        rows = [self.rows_of(ones), self.rows_of(others)]
        is_known = (rows[0] >= 0) & (rows[1] >= 0)
        measures = {name: np.full(len(ones), -1.0) for name in MEASURES}
        if is_known.any():
            for name, values in self.distributions.of_pairs(rows[0][is_known], rows[1][is_known]).items():
                measures[name][is_known] = values
        return measures
