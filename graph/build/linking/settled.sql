-- Reads: linked_rules, linked_terms, pages, method
-- Writes: settled_rule, settled_term, recalled
--
-- What is linked already stays as it is: an exported graph, or a store whose evidence is gone. Its articles that no
-- other source defines are `recalled`, so that new words find them.

CREATE TABLE settled_rule AS
WITH merged AS (
    SELECT lhs, rhs, coalesce(linked_rules.relation, method.relation) AS relation, methods_in(bit_or(bit)) AS methods,
        max(weight) AS weight, max(certainty) AS certainty, min(sentence) AS sentence, min(grounds) AS grounds,
        min(if(certainty IS NULL, source, origin)) AS source
    FROM linked_rules JOIN method USING (method) GROUP BY 1, 2, 3
)
SELECT * EXCLUDE (weight) REPLACE (coalesce(certainty, CASE
    WHEN weight IS NULL OR weight = weigh(1, methods, relation) THEN 1
    ELSE weight / support(methods, relation) END) AS certainty)
FROM merged;

-- An export has no terms, but its edges tell their kinds.
CREATE TABLE settled_term AS
WITH side AS (
    SELECT lhs AS name, relation = 'names' AS is_alias, methods = ['head'] OR relation = 'same-as' AS is_type,
        NOT list_has_all(['head', 'calendar', 'shared-members', 'manual', 'redirect', 'link', 'alias'], methods)
            AS is_defined
    FROM settled_rule
    UNION ALL
    SELECT rhs, false, relation IN ('is-a', 'defined-as', 'same-as'), false FROM settled_rule
), every AS (
    SELECT name, kind, named, definition FROM linked_terms
    QUALIFY row_number() OVER (PARTITION BY name ORDER BY source) = 1
    UNION ALL BY NAME
    SELECT name, NOT (bool_or(is_type) OR is_lower(name)) AS named,
        CASE WHEN bool_or(is_alias) THEN 'alias' WHEN bool_or(is_defined) THEN 'article' ELSE 'word' END AS kind
    FROM side ANTI JOIN linked_terms USING (name) GROUP BY name
)
SELECT *, key_of(name) AS key FROM every;

CREATE TABLE recalled AS
SELECT name, named, definition FROM settled_term
WHERE kind = 'article' AND name NOT IN (SELECT title FROM pages WHERE kind = 'entry');
