-- Reads: fact, holds, subject
-- Writes: mined
-- Horn rules of one or two conditions. Each is found on half of the subjects, and its precision measured on the rest.
-- A graph is incomplete, so a subject lowers a rule's confidence only where it has some other fact of that relation.
-- Its precision counts every subject that lacks the conclusion.

CREATE TABLE own AS SELECT fact.*, is_held_out FROM fact JOIN subject ON name = lhs;

CREATE TABLE informed AS SELECT DISTINCT lhs, relation FROM holds;

-- In a graph of some size, almost any condition seems to give a value that so many have: born in the 20th century.
CREATE TABLE commonplace AS
SELECT relation, rhs FROM holds JOIN (SELECT relation, count(*) AS subjects FROM informed GROUP BY ALL) USING (relation)
GROUP BY ALL HAVING count(*) > greatest(1000, 0.2 * any_value(subjects));

-- first(X, constant) ⇒ relation(X, value)
CREATE TABLE by_constant AS
WITH body AS (
    SELECT lhs, relation AS first, rhs AS constant, is_held_out FROM own
    QUALIFY count(*) OVER (PARTITION BY relation, rhs) >= 2 * fewest_cases()
), met AS (
    SELECT first, constant, relation, rhs AS value, count_if(NOT is_held_out) AS support,
        count_if(is_held_out) AS held_right, min(lhs) AS example, 2 * count(is_stated) < count(*) AS is_inherited
    FROM body JOIN holds USING (lhs) ANTI JOIN commonplace USING (relation, rhs)
    LEFT JOIN (SELECT lhs, relation, rhs, true AS is_stated FROM own) USING (lhs, relation, rhs)
    WHERE rhs <> constant AND (relation <> first OR first = 'is-a')
    GROUP BY ALL HAVING support >= fewest_cases()
), judged AS (
    SELECT first, constant, relation, count_if(NOT is_held_out) AS cases
    FROM body JOIN informed USING (lhs) GROUP BY ALL
)
SELECT met.*, cases, sized.* EXCLUDE (first, constant), NULL::VARCHAR AS second
FROM met JOIN judged USING (first, constant, relation)
JOIN (SELECT first, constant, count(*) AS covered, count_if(is_held_out) AS held FROM body GROUP BY ALL) AS sized
    USING (first, constant);

-- first(X, Y) ∧ second(Y, Z) ⇒ relation(X, Z)
CREATE TABLE by_path AS
WITH body AS (
    SELECT DISTINCT own.lhs, own.relation AS first, fact.relation AS second, fact.rhs, is_held_out
    FROM own JOIN fact ON fact.lhs = own.rhs WHERE own.relation <> 'is-a' AND fact.relation <> 'is-a'
)
SELECT first, second, relation, count_if(is_met AND NOT is_held_out) AS support, count_if(NOT is_held_out) AS cases,
    count_if(is_met AND is_held_out) AS held_right, any_value(held) AS held, any_value(covered) AS covered,
    min(lhs) FILTER (is_met) AS example
FROM body JOIN informed USING (lhs) LEFT JOIN (SELECT *, true AS is_met FROM holds) USING (lhs, relation, rhs)
JOIN (SELECT first, second, count(*) AS covered, count_if(is_held_out) AS held FROM body GROUP BY ALL)
    USING (first, second)
WHERE relation <> first GROUP BY first, second, relation HAVING support >= fewest_cases();

CREATE TABLE mined AS
SELECT first, second, constant, relation, value, support::BIGINT AS support, round(support / cases, 4) AS confidence,
    round(held_right / (held + 1), 4) AS precision, covered AS pairs, example, is_inherited
FROM (FROM by_constant UNION ALL BY NAME FROM by_path)
WHERE confidence >= if(first = relation, 0.95, 0.8) AND precision >= 0.4;
