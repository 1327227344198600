"""Sums a corpus's observations, and the counts that the store had, into the table `counts`."""

from entailgraph.graph.build.corpus.tables import COUNTS
from entailgraph.graph.build.workspace import Workspace

_ROWS_AT_ONCE = 16_000_000  # sums spill to disk, but a hundred million rows at once exhaust the memory even so
_METHODS = "SELECT method FROM observations UNION ALL SELECT method FROM old_counts"
_IS_COUNTED = "method IN ('context', 'opposed')"
_COUNTED = "SELECT method, lhs, rhs, feature, uses AS count, sureness AS weight FROM observations WHERE {part}"
# A sentence that several documents share counts once.
_STATED = """
SELECT method, lhs, rhs, feature, 1 AS count, max(sureness) AS weight FROM observations WHERE {part}
GROUP BY method, lhs, rhs, feature, hash(sentence)
"""
# Most paths join one pair, and could never become a pattern.
_ADD = """
CREATE TABLE summed AS
SELECT method, lhs, rhs, feature, sum(count)::BIGINT AS count, round(sum(weight), 4) AS weight
FROM ({rows} UNION ALL FROM old_counts WHERE {part}) GROUP BY ALL;
INSERT INTO counts FROM summed
ANTI JOIN (SELECT method, feature FROM summed WHERE method = 'joined' GROUP BY ALL HAVING count(*) < 3)
    USING (method, feature);
DROP TABLE summed
"""


def count(work: Workspace) -> None:
    """A large corpus is summed in parts, each with all the rows of some features."""
    work.table("counts", COUNTS.empty_table())
    for kind, rows in ((_IS_COUNTED, _COUNTED), (f"NOT {_IS_COUNTED}", _STATED)):
        ((size,),) = work.rows(f"SELECT count(*) FROM ({_METHODS}) WHERE {kind}")
        parts = 1 + size // _ROWS_AT_ONCE
        for number in range(parts):
            part = f"{kind} AND hash(feature) % {parts} = {number}"
            work.rows(_ADD.format(rows=rows.format(part=part), part=part))
