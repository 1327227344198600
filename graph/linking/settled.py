"""What is linked already: the graph that a source is added to, and the rules of an exported graph.

Settled rules stay as they are. They also come back as old evidence, so that new words find the old articles, and so
that what is known of a type's members counts them all.
"""

from entailgraph.graph.linking.workspace import Workspace
from entailgraph.graph.profiles import Profile
from entailgraph.graph.record import RULES, TERMS, Record

_EXPORTED = """
CREATE TABLE exported AS
SELECT lhs, rhs, relation, list_sort(list(DISTINCT method)) AS methods, max(weight) AS weight,
    min(sentence) AS sentence, min(source) AS source
FROM (SELECT * REPLACE (coalesce(relation, CASE WHEN gives_a_name(method) THEN 'names' ELSE 'is-a' END) AS relation)
      FROM given WHERE verbatim)
GROUP BY lhs, rhs, relation;

CREATE VIEW settled_rule AS
FROM base_rule UNION ALL BY NAME
SELECT * EXCLUDE (weight), CASE WHEN weight IS NULL OR abs(weight - {support}) < 0.0001 AND methods <> ['manual'] THEN 1
    ELSE weight / {support} END AS certainty
FROM exported;

-- An export has no terms, but its edges tell their kinds.
CREATE TABLE settled_term AS
WITH side AS (
    SELECT lhs AS name, relation = 'names' AS is_alias, false AS is_type,
        len(list_filter(methods, lambda m: m NOT IN ('head', 'shared-members', 'manual') AND NOT gives_a_name(m))) > 0 AS is_defined
    FROM exported UNION ALL
    SELECT rhs, false, relation IN ('is-a', 'same-as'), false FROM exported
)
FROM base_term UNION ALL BY NAME
SELECT name, key_of(name) AS key,
    CASE WHEN bool_or(is_alias) THEN 'alias' WHEN bool_or(is_defined) THEN 'article' ELSE 'word' END AS kind,
    NOT (bool_or(is_type) OR is_lower(name)) AS named
FROM side ANTI JOIN base_term USING (name) GROUP BY name;

INSERT INTO rule BY NAME
SELECT lhs, CASE WHEN term.kind = 'article' THEN term.key ELSE rhs END AS rhs, relation, false AS named, 1 AS count,
    CASE WHEN list_contains(methods, 'life-dates') THEN 'life-dates' ELSE 'be-complement' END AS method,
    1 AS certainty, '' AS source, true AS old
FROM settled_rule JOIN settled_term AS term ON term.name = rhs
WHERE relation = 'is-a' AND certainty > 0 AND lhs IN (SELECT name FROM settled_term WHERE kind = 'article');

INSERT INTO rule BY NAME
SELECT lhs, rhs, 'redirect' AS method, 1 AS count, 1 AS certainty, '' AS source, true AS old
FROM settled_rule WHERE relation = 'names' AND list_contains(methods, 'redirect');
"""


def read_settled(work: Workspace, base: Record | None, profile: Profile) -> None:
    """Makes `settled_term` and `settled_rule`."""
    if base:
        work.database.read_parquet(str(base.terms)).create_view("base_term")
        work.database.read_parquet(str(base.rules)).create_view("base_rule")
    else:
        work.table("base_term", TERMS.empty_table())
        work.table("base_rule", RULES.empty_table())
    work.run(_EXPORTED.replace("{support}", profile.support_sql()))
