-- The other pointers are names. An `alias` is `named` where it is really what the thing is called.

-- Refuses: names that are another term's
DELETE FROM pointer WHERE capitalised(lhs) IN (SELECT spelling FROM title)
    OR lhs IN (SELECT name FROM undefined UNION ALL SELECT name FROM settled_term WHERE kind <> 'alias')
    -- Look-up would take "jaguar" for this alias, and no longer for the article Jaguar.
    OR key <> target_key AND lhs <> upper(lhs) AND (method = 'link' OR is_lower(lhs)) AND lower(lhs) IN (
        SELECT lower(name) FROM article UNION ALL SELECT key FROM article WHERE NOT named AND is_plain(name));

-- Refuses: common nouns that link to a named thing
DELETE FROM pointer WHERE named AND (
    method = 'link' AND is_lower(lhs) AND lhs <> upper(lhs)
    OR method <> 'alias' AND is_lower(lhs[2:]) AND key IN (SELECT key FROM kind WHERE members >= 3));

CREATE TABLE alias AS
WITH spelt AS (
    SELECT * REPLACE (first_value(lhs) OVER (
        PARTITION BY lower(lhs), rhs ORDER BY is_lower(lhs), method = 'link', lhs) AS lhs)
    FROM pointer
), redirected AS (
    SELECT DISTINCT lower(lhs) AS spelling, rhs FROM pointer WHERE method = 'redirect'
)
SELECT lhs, rhs, coalesce(relation, 'names') AS relation, method, said, source, uses,
    -- The wiki's own redirect outranks other pages' claims to the name.
    certainty * if(method <> 'redirect' AND lower(lhs) IN (SELECT spelling FROM redirected)
        AND (lower(lhs), rhs) NOT IN (SELECT (spelling, rhs) FROM redirected), doubted(), 1) AS certainty,
    CASE WHEN NOT spelt.named OR relation <> 'names' OR method = 'link' AND uses = 1 THEN false
        WHEN method = 'alias' THEN true
        ELSE is_name_of(lhs, rhs, left(coalesce(definition, ''), 250)) END AS named
FROM spelt LEFT JOIN article ON name = rhs;

DROP TABLE pointer;

INSERT INTO undefined
SELECT lhs, if(bool_or(relation = 'names'), 'alias', 'word') AS kind,
    bool_or(named) OR kind = 'word' AND NOT is_lower(lhs[2:])
FROM alias GROUP BY lhs;

INSERT INTO edge BY NAME SELECT * EXCLUDE (named, uses) FROM alias;
