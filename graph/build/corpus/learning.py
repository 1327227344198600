"""The learned patterns of a corpus, and the pairs that they match."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from entailgraph.graph.build.corpus.espresso import learn
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.relations import IS_A, PART_OF

_NUMBERS = """
CREATE TABLE path_number AS
SELECT path, (row_number() OVER (ORDER BY path) - 1)::INT AS number FROM (SELECT DISTINCT path FROM path);
CREATE TABLE node_number AS
SELECT node, row_number() OVER (ORDER BY node) AS number FROM (SELECT DISTINCT node FROM meaning);
CREATE TABLE learned (relation VARCHAR, number INTEGER, reliability DOUBLE, precision DOUBLE, seeds BIGINT)
"""
MOST_CELLS = 6_000_000  # of the matrix of pairs by patterns, which then takes about 0.6 GB while it is learned from
# Each path is read both ways. A large corpus is sampled by left sides, which keeps a pattern's precision as it is.
_CELLS = """
WITH cell AS (
    SELECT one, other, 2 * number AS pattern, count FROM path JOIN path_number USING (path)
    UNION ALL SELECT other, one, 2 * number + 1, count FROM path JOIN path_number USING (path)
), sampled AS (
    FROM node_number
    WHERE md5_number_lower(node) % (1 + 2 * (SELECT count(*) FROM path) // ?) = 0
        OR node IN (SELECT one FROM trusted WHERE is_users)
)
SELECT a.number << 32 | b.number AS pair, pattern, count::FLOAT AS count
FROM cell JOIN sampled AS a ON a.node = one JOIN node_number AS b ON b.node = other
"""
_TRUSTED = """
SELECT a.number << 32 | b.number AS pair, confidence
FROM trusted JOIN node_number AS a ON a.node = one JOIN node_number AS b ON b.node = other
WHERE relation = ? AND is_users = ? ORDER BY pair
"""


def learn_patterns(work: Workspace) -> None:
    """Fill the table `learned`. A path is two patterns: `number` is twice its own, and one more for the way back.

    The user's seeds are learned from on their own, as the graph's many pairs would drown them.
    """
    database = work.database
    database.execute(_NUMBERS)
    cells = database.execute(_CELLS, [MOST_CELLS]).fetchnumpy()
    if not len(cells["pair"]):
        return
    pairs, rows = np.unique(cells.pop("pair"), return_inverse=True)
    counts = sparse.csr_array((cells.pop("count"), (rows.astype(np.int32), cells.pop("pattern"))))
    for relation in (IS_A, PART_OF):
        for is_users in (False, True):
            seeds = database.execute(_TRUSTED, [relation, is_users]).fetchnumpy()
            places = pairs.searchsorted(seeds["pair"]).clip(max=len(pairs) - 1)
            if not (is_met := pairs[places] == seeds["pair"]).any():
                continue
            trust = np.zeros(len(pairs), np.float32)
            trust[places[is_met]] = seeds["confidence"][is_met]
            learned = learn(counts, pairs >> 32, pairs & 0xFFFFFFFF, trust)
            relations = pa.array([relation] * len(learned.patterns), pa.string())
            database.from_arrow(pa.table([relations, *learned], list("abcde"))).insert_into("learned")
