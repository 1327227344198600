"""Reads the evidence, sorts all-nouns into its three bands, and drops the rules that say nothing."""

import pyarrow as pa

from entailgraph.graph.evidence import EVIDENCE, Loaded
from entailgraph.graph.linking.workspace import Workspace

# The thesis's score is C_T(p) / C(p). One more in the divisor keeps a path that was seen once from the top.
_BANDS = """
CREATE TABLE band AS
WITH counted AS (
    SELECT path, count(*) FILTER (method = 'all-nouns') AS from_title, sum(count) AS in_all
    FROM given WHERE method IN ('all-nouns', 'path') GROUP BY path HAVING from_title > 0
), ranked AS (
    SELECT path, (sum(from_title) OVER (ORDER BY from_title / (in_all + 1) DESC, path) - from_title)
        / sum(from_title) OVER () AS share_above
    FROM counted
)
SELECT path, CASE WHEN share_above < 1 / 3 THEN 'all-nouns-top' WHEN share_above < 2 / 3 THEN 'all-nouns-middle'
    ELSE 'all-nouns-bottom' END AS method
FROM ranked
"""

# A sentence is long and stands in many rows, so they carry its hash, `said`.
_RULES = """
CREATE TABLE sentence AS
SELECT hash(sentence) AS said, any_value(sentence) AS sentence FROM given WHERE sentence IS NOT NULL GROUP BY said;

CREATE TABLE rule AS
SELECT lhs, rhs, coalesce(band.method, given.method) AS method, relation, named, target,
    CASE WHEN given.method <> 'all-nouns' THEN given.path END AS path, count, coalesce(weight, 1) AS certainty,
    CASE WHEN sentence IS NOT NULL THEN hash(sentence) END AS said, source, false AS old
FROM given LEFT JOIN band ON band.path = CASE WHEN given.method = 'all-nouns' THEN given.path END
WHERE given.method NOT IN ('entry', 'ambiguous', 'list', 'path') AND NOT verbatim;

UPDATE rule SET relation = CASE WHEN method LIKE 'all-nouns-%' OR method = 'be-complement-indirect' THEN 'refers-to'
    ELSE 'is-a' END
WHERE relation IS NULL AND method NOT IN ('redirect', 'link', 'alias', 'parenthesis');

CREATE MACRO gives_a_name(method) AS method IN ('redirect', 'link', 'alias');
"""


def read_evidence(work: Workspace, loaded: Loaded) -> None:
    """Makes `given`, all the evidence, and `rule`, the clean rules in it."""
    if loaded.files:
        work.database.read_parquet([str(file) for file in loaded.files]).create_view("given")
    else:
        work.table("given", EVIDENCE.empty_table())
    sources = [source.name for source in loaded.sources]
    work.table(
        "source",
        pa.table({"source": pa.array(sources, pa.string()), "rank": pa.array(range(len(sources)), pa.int64())}),
    )
    work.run(_BANDS)
    work.run(_RULES)
    work.refuse(
        "rules that point to a stop word",
        """DELETE FROM rule WHERE method <> 'manual' AND NOT gives_a_name(method)
           AND (function_words(rhs) AND relation IS DISTINCT FROM 'is-a' OR rhs IN ('', 'thing', 'something', 'it', 'the')
                OR empty_nouns(lower(rhs)) AND relation = 'refers-to')""",
    )
    # A type may repeat a word, as Yellow River is a river, and so may a place or a maker.
    work.refuse(
        "rules that only repeat their left side",
        """DELETE FROM rule WHERE method <> 'manual' AND NOT gives_a_name(method) AND (
               lower(rhs) = lower(lhs)
               OR relation = 'refers-to' AND list_has_all(words_of(unqualified(lhs)), words_of(rhs)))""",
    )
    work.run(
        """DELETE FROM rule USING (SELECT DISTINCT lhs, rhs FROM rule WHERE relation NOT IN ('refers-to', 'names')
                                   AND method <> 'manual' AND NOT gives_a_name(method)) AS typed
           WHERE rule.relation = 'refers-to' AND rule.method LIKE 'all-nouns-%'
               AND rule.lhs = typed.lhs AND rule.rhs = typed.rhs"""
    )


def plain_rules(work: Workspace) -> pa.RecordBatchReader:
    """The rules as they stand before linking, each once."""
    return work.run(
        """SELECT lhs, rhs, method,
               coalesce(relation, CASE WHEN gives_a_name(method) THEN 'names' ELSE 'refers-to' END) AS relation,
               source, min(sentence) AS sentence
           FROM rule LEFT JOIN sentence USING (said)
           WHERE NOT (gives_a_name(method) AND capitalised(lhs) = capitalised(rhs)) AND certainty > 0
           GROUP BY ALL ORDER BY ALL"""
    ).to_arrow_reader()
