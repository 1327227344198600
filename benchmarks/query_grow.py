"""Makes a larger store of a real one's shape, by giving each proper name that nothing entails more namesakes.

python benchmarks/query_grow.py STORE TARGET RULES
"""

import math
import sys
from contextlib import closing

from entailgraph.graph.progress import SILENT
from entailgraph.graph.stores import open_store
from entailgraph.queries.record_views import record_of, record_views


def main(store, target, wanted):
    with record_views(open_store(store), SILENT) as (database, info):
        database.execute("""
            CREATE TABLE leaves AS
            FROM terms WHERE named AND name NOT IN (SELECT rhs FROM rules WHERE relation != 'names');
            CREATE TABLE theirs AS FROM rules WHERE lhs IN (SELECT name FROM leaves)
        """)
        (present, copied), *_ = database.sql("SELECT count(*), (SELECT count(*) FROM theirs) FROM rules").fetchall()
        copies = f"(SELECT ' #' || range AS mark FROM range({math.ceil((int(wanted) - present) / copied)}))"
        terms = database.sql(f"""
            FROM terms UNION ALL
            SELECT leaves.* REPLACE (name || mark AS name, key || mark AS key) FROM leaves, {copies}
        """)
        rules = database.sql(f"""
            FROM rules UNION ALL
            SELECT theirs.* REPLACE (
                lhs || mark AS lhs, CASE WHEN rhs IN (SELECT name FROM leaves) THEN rhs || mark ELSE rhs END AS rhs
            ) FROM theirs, {copies}
        """)
        with record_of(terms, rules, info) as record, closing(open_store(target)) as larger:
            larger.write(record)


if __name__ == "__main__":
    main(*sys.argv[1:])
