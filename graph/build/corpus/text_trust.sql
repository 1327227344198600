-- Reads: reached, meaning, numbered, counts, stated_pattern, relational_noun, sort, seed
-- Writes: known, matched, path, trusted
-- From `reached`, the chains of the graph so far, to the pairs that it knows; and the patterns' matches by node.

CREATE TABLE known AS
SELECT own.node AS one, if(named, name, key) AS other, relation::VARCHAR AS relation, max(confidence) AS confidence,
    min(hops) AS hops
FROM reached JOIN (SELECT DISTINCT id, node FROM meaning) AS own ON own.id = start JOIN numbered ON numbered.id = term
GROUP BY ALL;

CREATE TABLE matched AS
SELECT a.node AS one, b.node AS other, method, feature AS pattern, relation, sum(count) AS count,
    round(sum(weight), 4) AS weight, any_value(precision) AS precision, any_value(is_ambiguous) AS is_ambiguous
FROM counts JOIN stated_pattern USING (method, feature)
JOIN meaning AS a ON a.text = lhs JOIN meaning AS b ON b.text = rhs
WHERE one <> other GROUP BY one, other, method, feature, relation;

CREATE MACRO is_empty(node) AS vague_types(node) OR empty_nouns(node) OR node IN (FROM relational_noun);

-- A noun's sorts follow from its types in the graph or in the text, or from a definition that calls it a part.
CREATE TABLE sorted AS
WITH typed AS (
    SELECT one, other FROM known WHERE relation = 'is-a' AND confidence >= 0.45
    UNION ALL SELECT one, other FROM matched
    WHERE relation = 'is-a' AND weight >= 1 AND one NOT IN (SELECT one FROM known)
    UNION ALL SELECT one, 'component' FROM known WHERE relation = 'part-of' AND hops = 1
    UNION ALL SELECT one, 'component' FROM matched WHERE pattern = 'is part of' AND weight >= 1
    UNION ALL SELECT type, type FROM sort
    UNION ALL SELECT key, 'component' FROM numbered
    WHERE NOT named AND is_plain(name) AND regexp_matches(definition,
        ' (is|are) (an?|the|one of the)( [a-z,-]+){0,3} (parts?|section|portion|structure|covering|end) (of|on|at|in) ')
)
SELECT one AS node, list(DISTINCT sort) AS sorts FROM typed JOIN sort ON type = other GROUP BY one;

-- Girju's filter: how far the sorts of two nouns let an ambiguous pattern mean a part and its whole.
CREATE MACRO suits(part, whole) AS CASE
    WHEN list_has_any(whole, ['place', 'organization']) THEN 0
    WHEN list_has_any(part, ['person', 'place', 'organization']) THEN 0
    WHEN list_contains(part, 'body part') AND list_has_any(whole, ['creature', 'body part']) THEN 1
    WHEN list_contains(part, 'component') AND list_has_any(whole, ['creature', 'body part', 'artifact']) THEN 0.9
    WHEN list_has_any(part, ['artifact', 'body part']) AND list_contains(whole, 'artifact') THEN 0.45
    WHEN list_has_any(whole, ['creature', 'body part', 'artifact']) AND NOT list_contains(part, 'creature') THEN 0.25
    ELSE 0 END;

UPDATE matched SET precision = precision * suits(
    coalesce((SELECT sorts FROM sorted WHERE node = one), []),
    coalesce((SELECT sorts FROM sorted WHERE node = other), []))
WHERE is_ambiguous;

DELETE FROM matched WHERE precision = 0 OR is_ambiguous AND (is_empty(one) OR sounds_abstract(one) AND precision < 0.3);

CREATE TABLE path AS
SELECT a.node AS one, b.node AS other, feature AS path, sum(count) AS count
FROM counts JOIN meaning AS a ON a.text = lhs JOIN meaning AS b ON b.text = rhs
WHERE method = 'joined' AND one <> other GROUP BY ALL;

-- Patterns are learned from the graph's confident rules, and from what the stated patterns are surest of.
CREATE TABLE trusted AS
SELECT one, other, relation, max(confidence) AS confidence, false AS is_users FROM (
    SELECT one, other, relation, confidence FROM known WHERE confidence >= 0.8 AND relation <> 'same-as'
    UNION ALL
    SELECT one, other, relation, 1 - exp(sum(count * ln(1 - precision * weight / count))) AS confidence FROM matched
    WHERE precision >= 0.5 GROUP BY one, other, relation HAVING confidence >= 0.7
) WHERE NOT is_empty(other) GROUP BY ALL
UNION ALL
SELECT DISTINCT a.node, b.node, relation, 1, true
FROM seed JOIN meaning AS a ON a.text = lhs JOIN meaning AS b ON b.text = rhs;
