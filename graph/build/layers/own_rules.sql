-- From the manual rules as they were given, in `said`, and the meanings of their names, in `meant`,
-- to one word on each pair, in `own`.

CREATE TABLE worded AS
WITH looked_up AS (
    SELECT said.*, one.name, one.kind, coalesce(one.term, lhs) AS one, coalesce(other.term, rhs) AS other,
        -- A rule from an alias to one of its own terms is about the name. Any other is about the term behind it.
        NOT exact AND (relation = 'names' OR (one.name, other.term) IN (SELECT (lhs, rhs) FROM naming))
            IS true AS is_about_name
    FROM said LEFT JOIN meant AS one ON one.text = if(exact, NULL, lhs)
    LEFT JOIN meant AS other ON other.text = if(exact, NULL, rhs)
), linked AS (
    SELECT CASE WHEN is_about_name THEN if(kind = 'alias', name, lhs) WHEN one = other THEN lhs ELSE one END AS lhs,
        other AS rhs, if(is_about_name, 'names', relation) AS relation, weight, sentence, source, rank, exact
    FROM looked_up
)
FROM (
    FROM linked
    UNION ALL SELECT * REPLACE (rhs AS lhs, lhs AS rhs) FROM linked WHERE relation = 'same-as' AND NOT exact
) WHERE lhs <> rhs;

-- The latest word on a pair wins. Within one source, the lower weight does.
CREATE TABLE own AS
SELECT lhs, rhs, relation, min(weight) AS weight, ['manual'] AS methods, min(weight) AS certainty,
    min(sentence) AS sentence, min(source) AS source, rank
FROM (FROM worded QUALIFY rank = max(rank) OVER (PARTITION BY lhs, rhs)) GROUP BY lhs, rhs, relation, rank;

-- The terms that only these rules have, and the aliases that they use as the names of other things.
CREATE TABLE own_term AS
WITH side AS (
    SELECT lhs AS name, relation = 'names' AS is_alias, false AS is_type FROM own
    UNION ALL SELECT rhs, false, relation IN ('is-a', 'defined-as') FROM own
), new AS (
    FROM side ANTI JOIN base_term USING (name)
    UNION ALL
    FROM side SEMI JOIN (SELECT name FROM meant WHERE near IS NOT NULL AND kind = 'word') USING (name)
    WHERE NOT is_alias
)
SELECT name, if(bool_and(is_alias), 'alias', 'word') AS kind, name <> lower(name) AND NOT bool_or(is_type) AS named
FROM new GROUP BY name;

-- The rules that chains can take from the user's new types, and from the left sides of rejections.
CREATE TABLE onward AS
WITH step AS (
    SELECT lhs, rhs, relation, weight, false AS is_own FROM base_rule
    UNION ALL SELECT lhs, rhs, relation, weight, true FROM own WHERE weight > 0
), inner_term AS (
    SELECT rhs FROM step UNION SELECT lhs FROM own
)
FROM step WHERE lhs IN (FROM inner_term);
