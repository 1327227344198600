-- Reads: horn, fact, numbered
-- Writes: concluded
-- What the Horn rules say of the terms that have no fact of their relation. A rule between two types joins these.

-- The terms that lack a fact are a rule's exceptions far more often than others are, hence the power. And where a plain
-- type gives a name, that mostly shows which articles were written: the wards so far may all be in Tanzania.
CREATE TABLE weighed AS
SELECT horn.*, precision ** 4 * if(is_by_chance, 0.45, 1) AS certainty FROM (
    SELECT horn.*, first = 'is-a' AND value IN (SELECT name FROM numbered WHERE named) AND NOT (
        regexp_matches(constant, '^\p{Lu}') AND constant IN (SELECT name FROM numbered WHERE kind = 'word')
            AND contains(constant, ' ') OR regexp_matches(unqualified(constant), ' \p{Lu}')) AS is_by_chance
    FROM horn
) AS horn WHERE certainty >= 0.25;

CREATE TABLE concluded AS
WITH said AS (
    SELECT lhs, value AS rhs, weighed.relation, certainty, pattern
    FROM weighed JOIN fact ON fact.relation = first AND fact.rhs = constant WHERE first <> weighed.relation
    UNION ALL
    SELECT a.lhs, b.rhs, weighed.relation, certainty, pattern
    FROM weighed JOIN fact AS a ON a.relation = first JOIN fact AS b ON b.relation = second AND b.lhs = a.rhs
), lacking AS (
    FROM said ANTI JOIN fact USING (lhs, relation) WHERE lhs IN (SELECT name FROM numbered WHERE named IS NOT false)
    UNION ALL SELECT constant, value, relation, certainty, pattern FROM weighed WHERE first = relation
)
SELECT lhs, rhs, relation, round(max(certainty), 4) AS certainty, arg_max(pattern, (certainty, pattern)) AS sentence
FROM lacking WHERE lhs <> rhs GROUP BY ALL;
