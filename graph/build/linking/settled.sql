-- What is linked already: the graph that sources are added to, and the rules of an exported graph.
-- These rules stay as they are. They also come back as old evidence, so that new words find the old articles, and so
-- that what is known of a type's members counts them all.

CREATE TABLE exported AS
SELECT lhs, rhs, relation, methods_in(bit_or(bit)) AS methods, max(weight) AS weight, min(sentence) AS sentence,
    min(if(certainty IS NULL, source.name, origin)) AS source, max(certainty) AS certainty
FROM (
    SELECT given.* REPLACE (coalesce(given.relation, method.relation) AS relation), bit
    FROM given JOIN method USING (method) WHERE verbatim
) JOIN source USING (source)
GROUP BY lhs, rhs, relation;

CREATE VIEW settled_rule AS
FROM base_rule
UNION ALL BY NAME
SELECT * EXCLUDE (weight, certainty), CASE WHEN certainty IS NOT NULL THEN certainty WHEN weight IS NULL OR weight = weigh(1, methods, relation) THEN 1
    ELSE weight / support(methods, relation) END AS certainty
FROM exported;

-- An export has no terms, but its edges tell their kinds.
CREATE TABLE settled_term AS
WITH side AS (
    SELECT lhs AS name, relation = 'names' AS is_alias, methods = ['head'] OR relation = 'same-as' AS is_type,
        NOT list_has_all(['head', 'shared-members', 'manual', 'redirect', 'link', 'alias'], methods) AS is_defined
    FROM exported
    UNION ALL
    SELECT rhs, false, relation IN ('is-a', 'same-as'), false FROM exported
)
FROM base_term
UNION ALL BY NAME
SELECT name, key_of(name) AS key, NOT (bool_or(is_type) OR is_lower(name)) AS named,
    CASE WHEN bool_or(is_alias) THEN 'alias' WHEN bool_or(is_defined) THEN 'article' ELSE 'word' END AS kind
FROM side ANTI JOIN base_term USING (name) GROUP BY name;

INSERT INTO rule BY NAME
SELECT lhs, CASE WHEN term.kind = 'article' THEN term.key ELSE rhs END AS rhs, relation, false AS named,
    CASE WHEN list_contains(methods, 'life-dates') THEN 'life-dates' ELSE 'be-complement' END AS method,
    1 AS count, 1 AS certainty, old() AS source
FROM settled_rule JOIN settled_term AS term ON term.name = rhs
WHERE relation = 'is-a' AND certainty > 0 AND NOT list_has_all(['hearst', 'learned-pattern'], methods)
    AND lhs IN (SELECT name FROM settled_term WHERE kind = 'article');

INSERT INTO rule BY NAME
SELECT lhs, rhs, 'redirect' AS method, 1 AS count, 1 AS certainty, old() AS source
FROM settled_rule WHERE relation = 'names' AND certainty > 0 AND list_contains(methods, 'redirect');
