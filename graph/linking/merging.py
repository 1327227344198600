"""One weighted edge per lhs, rhs and relation, and the terms at their ends."""

from pathlib import Path

from entailgraph.graph.linking.workspace import Workspace
from entailgraph.graph.profiles import Profile

_TERMS = """
CREATE TABLE term AS
SELECT name, key, 'article' AS kind, named, definition FROM article
UNION ALL BY NAME
FROM settled_term WHERE kind <> 'article' AND name NOT IN (SELECT name FROM article)
UNION ALL BY NAME
SELECT name, key_of(name) AS key, kind, named FROM (
    SELECT name, max(kind) AS kind, CASE WHEN max(kind) = 'word' THEN bool_and(named) FILTER (kind = 'word') ELSE bool_or(named) END AS named
    FROM undefined ANTI JOIN article USING (name) ANTI JOIN settled_term USING (name) GROUP BY name);

-- Old edges keep pointing to a word that a new source has now defined.
INSERT INTO edge BY NAME
WITH defined AS (
    SELECT word.name AS word, article.name AS article FROM settled_term AS word JOIN article USING (key, named)
    WHERE word.kind = 'word' AND NOT article.old AND article.name = unqualified(article.name) AND word.name <> article.name
        AND (NOT named OR lower(word.name) = lower(article.name))
)
SELECT unnest([word, article]) AS lhs, unnest([article, word]) AS rhs, 'same-as' AS relation, 'head' AS method,
    1 AS certainty, false AS old FROM defined;
"""

_EDGES = """
CREATE TABLE merged AS
SELECT lhs, rhs, relation, list_sort(list(DISTINCT method)) AS methods, round(max(certainty), 4) AS certainty,
    arg_min_null(said, (said IS NULL, method NOT LIKE 'be-%', rank, method, said)) AS said,
    arg_min_null(source, (said IS NULL, method NOT LIKE 'be-%', rank, method, said)) AS source
FROM edge LEFT JOIN source USING (source) WHERE NOT old AND lhs <> rhs AND certainty > 0 GROUP BY lhs, rhs, relation;

-- A relation that is known makes "refers to" needless.
DELETE FROM merged WHERE relation = 'refers-to' AND (lhs, rhs) IN (SELECT (lhs, rhs) FROM merged WHERE relation <> 'refers-to');

CREATE TABLE final AS
SELECT lhs, rhs, relation,
    CASE WHEN list_contains(settled.methods, 'manual') THEN settled.methods
        ELSE list_sort(list_distinct(list_concat(settled.methods, merged.methods))) END AS methods,
    CASE WHEN list_contains(settled.methods, 'manual') THEN settled.certainty
        ELSE greatest(settled.certainty, merged.certainty) END AS certainty,
    CASE WHEN settled.sentence IS NULL AND NOT list_contains(coalesce(settled.methods, []), 'manual') THEN said END AS said,
    settled.sentence, coalesce(settled.source, merged.source) AS source, settled.methods IS NOT NULL AS is_settled
FROM merged FULL JOIN settled_rule AS settled USING (lhs, rhs, relation);

DROP TABLE merged;
"""


def merge(work: Workspace) -> None:
    """Makes `term` and `final`."""
    work.run(_TERMS)
    work.refuse(
        "names that are another term's",
        """DELETE FROM edge USING term WHERE name = lhs AND (relation = 'names') <> (kind = 'alias') AND NOT old""",
    )
    work.run("DELETE FROM edge USING term WHERE name = rhs AND kind = 'alias'")
    work.run(_EDGES)


def write(work: Workspace, terms: Path, rules: Path, profile: Profile) -> None:
    work.database.sql(
        f"""SELECT lhs, rhs, relation, {profile.weight_sql()} AS weight, methods, certainty,
                coalesce(final.sentence, sentence.sentence) AS sentence, source
            FROM final LEFT JOIN sentence USING (said) ORDER BY lhs, rhs, relation"""
    ).write_parquet(str(rules), compression="zstd")
    work.database.sql(
        """SELECT name, key, kind, named, definition FROM term
           WHERE kind = 'article' OR name IN (SELECT lhs FROM final UNION ALL SELECT rhs FROM final) ORDER BY name"""
    ).write_parquet(str(terms), compression="zstd")
