"""A low-rank model of which words are kinds of which, after Roller, Kiela and Nickel (2018).

A word's row holds the types that the graph and the patterns give it. Its projection on the matrix's main directions
also has the types that such words usually have. A word of the corpus also has the rows of the words most like it.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from scipy import sparse

from entailgraph.graph.build.corpus.distributions import Distributions
from entailgraph.graph.build.reach import KINDS, reached
from entailgraph.graph.search.array_files import Array, ArrayWriter
from entailgraph.graph.search.flags import IS_ALIAS, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.texts import Texts, write_texts

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_RANK = 200
_ROWS_PER_DIRECTION = 6  # a small matrix needs a rank far below its size, or nothing is smoothed
_MOST_NAMES = 30_000  # whose rows are fitted; the many names would otherwise decide every direction
_MOST_TYPES = 20_000
_MOST_TEACHERS = 20_000  # the commonest words that have types, among which neighbours are sought
_NEIGHBOURS = 25
_FAINT = 0.003  # the squared likeness below which neighbours say little

_CELLS = f"""
CREATE TABLE stated AS
SELECT lower(lhs) AS word, lower(rhs) AS type, 1 - exp(sum((1 + ln(count)) * ln(1 - 0.6 * weight / count))) AS value
FROM counts WHERE method = 'hearst' AND feature <> 'also known as' AND word <> type GROUP BY ALL;

CREATE TABLE cell AS
SELECT word, type, round(max(value), 6) AS value FROM (
    SELECT a.key AS word, b.key AS type, confidence AS value
    FROM reached JOIN term AS a ON a.id = start JOIN term AS b ON b.id = term
    UNION ALL FROM stated
) WHERE word <> type GROUP BY ALL;

CREATE TABLE type AS
SELECT type, (row_number() OVER (ORDER BY type) - 1)::INT AS place, size FROM (
    SELECT type, round(sum(value), 4) AS size FROM cell GROUP BY type ORDER BY size DESC, type LIMIT {_MOST_TYPES});

CREATE TABLE word AS
SELECT word, (row_number() OVER (ORDER BY word) - 1)::INT AS row
FROM (SELECT DISTINCT word FROM cell)
"""
_MATRIX = "SELECT row, place, value::FLOAT AS value FROM {} JOIN word USING (word) JOIN type USING (type) ORDER BY ALL"
_TEACHERS = f"""
SELECT vector, row FROM spoken JOIN word ON word = lower(spoken) ORDER BY uses DESC, vector LIMIT {_MOST_TEACHERS}
"""


def write_model(
    database: "DuckDBPyConnection", snapshot: Snapshot, vectors: Mapping[str, Array], to: ArrayWriter
) -> None:
    """From the view `counts`, the graph, and the words' context vectors."""
    from sklearn.utils.extmath import randomized_svd

    kinds = snapshot.flags & (NAMED | IS_ALIAS)
    named = np.flatnonzero((kinds == NAMED) & (np.diff(snapshot.forward.offsets) > 0))
    starts = np.concatenate([np.flatnonzero(kinds == 0), named[:: 1 + len(named) // _MOST_NAMES]])
    database.register("reached", reached(snapshot, starts, KINDS))
    database.register("term", pa.table({"id": np.arange(len(kinds)), "key": snapshot.keys.to_arrow()}))
    spoken = Texts(vectors, "word").to_arrow()
    database.register("spoken", pa.table({"spoken": spoken, "vector": np.arange(len(spoken)), "uses": vectors["uses"]}))
    database.execute(_CELLS)
    words = database.sql("SELECT word FROM word ORDER BY row").to_arrow_table()[0]
    types, sizes = database.sql("SELECT type, size FROM type ORDER BY place").to_arrow_table().columns
    cells, stated = (
        sparse.csr_array((found["value"], (found["row"], found["place"])), (len(words), len(types)))
        for found in (database.sql(_MATRIX.format(table)).fetchnumpy() for table in ("cell", "stated"))
    )
    scaled = _unit_rows(cells @ sparse.diags_array(_scale(np.asarray(sizes))))
    rank = min(_RANK, len(types), 1 + len(words) // _ROWS_PER_DIRECTION)
    directions = randomized_svd(scaled, rank, n_iter=2, random_state=0)[2] if rank else np.empty((0, 0))
    teachers = database.sql(_TEACHERS).fetchnumpy()
    write_texts(to, "word", words.chunks)
    write_texts(to, "type", types.chunks)
    to.append("sizes", np.asarray(sizes))
    to.append("directions", directions.T.astype(np.float32))
    to.append("teachers", teachers["vector"])
    likeness = Distributions(vectors).unit_rows()[teachers["vector"]].T.tocsr()
    for name, matrix in (("stated", stated), ("taught", cells[teachers["row"]]), ("likeness", likeness)):
        for part in ("data", "indices", "indptr"):
            to.append(f"{name}.{part}", getattr(matrix, part))
        to.append(f"{name}.shape", np.array(matrix.shape))


class Model:
    """Rows are sparse, with a column for each of `types`."""

    def __init__(self, arrays: Mapping[str, Array], vectors: Mapping[str, Array]) -> None:
        self.words, self.types, self.sizes = Texts(arrays, "word"), Texts(arrays, "type"), arrays["sizes"]
        self._directions = arrays["directions"].reshape(len(self.types), -1 if len(self.types) else 0)
        self._teachers, self._contexts = arrays["teachers"], Distributions(vectors).unit_rows()
        self.stated, self._taught, self._likeness = (
            sparse.csr_array(tuple(arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr")), shape)
            for name in ("stated", "taught", "likeness")
            for shape in [tuple(arrays[f"{name}.shape"])]
        )

    def projected(self, rows: sparse.csr_array, words: Array, types: Array) -> Array:
        """The cells at these words and types of the rows' low-rank projection."""
        scale = _scale(self.sizes)
        factors = (rows @ sparse.diags_array(scale)) @ self._directions
        return (np.einsum("ij,ij->i", factors[words], self._directions[types]) / scale[types]).clip(0, 1)

    def of_neighbours(self, vectors: Array) -> sparse.csr_array:
        """For each of these words of the corpus, or -1, the mean row of the words with the most similar contexts."""
        spoken = np.flatnonzero(vectors >= 0)
        weights = np.zeros((len(vectors), len(self._teachers)), np.float32)
        weights[spoken] = (self._contexts[vectors[spoken]] @ self._likeness).toarray() ** 2
        weights[vectors[:, None] == self._teachers] = 0
        if len(self._teachers) > _NEIGHBOURS:
            weights[weights < np.partition(weights, -_NEIGHBOURS)[:, [-_NEIGHBOURS]]] = 0
        return sparse.csr_array(weights / (weights.sum(axis=1, keepdims=True) + _FAINT)) @ self._taught


def _scale(sizes: Array) -> Array:
    """Without it, a few types such as *person* would be all that the directions tell."""
    return ((sizes + 5) ** -0.25).astype(np.float32)


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1) + np.float32(1e-12))) @ matrix
