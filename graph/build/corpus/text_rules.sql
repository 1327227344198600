-- Reads: occurrence, candidate, fused, known, noun_sort, base_rule
-- Writes: text_rule
-- From the candidates and their chances to the rules of the patterns.

-- A window spills to disk, where an aggregate of sentences would not.
CREATE TABLE shown AS
SELECT * REPLACE (max(sureness) OVER pair AS sureness) FROM occurrence
WINDOW pair AS (PARTITION BY one, other, relation, method)
QUALIFY row_number() OVER (pair ORDER BY NOT sure, -occurrence.sureness, length(sentence), sentence, lhs, rhs) = 1;

CREATE TABLE weighed AS
SELECT one, other, lhs, rhs, relation, method, sentence, source, sure,
    one_named, one_extent, other_members, is_known IS true AS is_known,
    coalesce(chance, prior * if(reversed >= prior AND relation <> 'same-as', 0.5, 1))
        * if(is_empty OR is_one_empty OR regexp_matches(other, ' (term|name|word)$'), 0.5, 1) AS chance
FROM shown JOIN candidate USING (one, other, relation) LEFT JOIN fused USING (one, other, relation)
-- A learned pattern that only repeats a stated one's match is no further evidence.
QUALIFY method <> 'learned-pattern'
    OR sureness > max(if(method = 'learned-pattern', 0, sureness)) OVER (PARTITION BY one, other, relation);

-- A kind has the sort of its type. A building is a place and an artifact, so only the sorts of beings truly clash.
CREATE TABLE family AS
SELECT node, arg_max(if(sort IN ('person', 'animal'), sort, 'thing'), (chance, sort)) AS family FROM noun_sort
WHERE chance >= 0.8 AND sort NOT IN ('organism', 'physical object') GROUP BY node;

UPDATE weighed SET chance = chance * 0.5
WHERE relation = 'is-a' AND NOT is_known
    AND (SELECT family FROM family WHERE node = one) <> (SELECT family FROM family WHERE node = other);

-- A match that is this weak makes no rule, though it may confirm one.
DELETE FROM weighed WHERE lhs = rhs OR chance < 0.25 AND NOT is_known;

-- Refuses: rules from text whose terms are unsure
DELETE FROM weighed WHERE NOT sure
    AND (lhs, rhs, relation) NOT IN (SELECT (lhs, rhs, relation) FROM base_rule SEMI JOIN weighed USING (lhs, rhs));

-- Refuses: rules from text that would turn a known one around
DELETE FROM weighed WHERE NOT is_known AND relation <> 'same-as'
    AND (other, one, relation) IN (SELECT (one, other, relation) FROM known WHERE confidence >= 0.5);

-- A name that the graph has types for may be another thing's in the text. The new type must go with one of the old.
CREATE TABLE step AS SELECT lhs, rhs FROM base_rule WHERE relation = 'is-a' AND weight >= 0.5 AND methods <> ['head'];

CREATE TABLE asked AS
SELECT DISTINCT lhs, rhs FROM weighed SEMI JOIN step USING (lhs)
WHERE relation = 'is-a' AND one_named AND NOT is_known AND other_members >= 10;

-- The other types that a type's members usually have, by 300 of them.
CREATE TABLE usual AS
WITH member AS MATERIALIZED (
    SELECT lhs, rhs, least(count(*) OVER (PARTITION BY rhs), 300) AS members FROM step SEMI JOIN asked USING (rhs)
    QUALIFY row_number() OVER (PARTITION BY rhs ORDER BY md5(lhs)) <= 300
)
SELECT member.rhs, step.rhs AS other FROM member JOIN step USING (lhs)
GROUP BY member.rhs, step.rhs HAVING count(*) >= greatest(2, 0.02 * any_value(members));

CREATE TABLE beside AS SELECT asked.*, step.rhs AS other FROM asked JOIN step USING (lhs);

CREATE TABLE misfit AS FROM asked EXCEPT SELECT lhs, rhs FROM beside SEMI JOIN usual USING (rhs, other);

-- Every member of a type would take a step from it, and a sentence about the word says too little of them.
UPDATE weighed SET chance = least(chance, 0.45)
WHERE (lhs, rhs) IN (SELECT (lhs, rhs) FROM misfit) OR NOT is_known AND (
    one_extent >= 5 OR relation = 'same-as' AND other_members >= 5);

-- A rule weighs what its chance is, up to the precision of its method.
CREATE TABLE text_rule AS
WITH rule AS (
    SELECT lhs, rhs, relation, method, least(1, chance / support([method], relation)) AS certainty, sentence, source
    FROM weighed
)
FROM rule UNION ALL SELECT * REPLACE (rhs AS lhs, lhs AS rhs) FROM rule WHERE relation = 'same-as';
