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
_CELLS = """
SELECT a.number AS one, b.number AS other, path_number.number AS path, count::FLOAT AS count
FROM path JOIN path_number USING (path) JOIN node_number AS a ON a.node = one JOIN node_number AS b ON b.node = other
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
    cells = database.sql(_CELLS).fetchnumpy()
    if not len(cells["path"]):
        return
    codes = np.concatenate([cells["one"] << 32 | cells["other"], cells["other"] << 32 | cells["one"]])
    pairs, rows = np.unique(codes, return_inverse=True)
    columns = np.concatenate([2 * cells["path"], 2 * cells["path"] + 1])
    counts = sparse.csr_array((np.tile(cells["count"], 2), (rows, columns)))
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
