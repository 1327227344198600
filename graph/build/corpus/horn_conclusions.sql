-- Reads: horn, fact, numbered
-- Writes: concluded
-- What the Horn rules say of the terms that have no fact of their relation. A rule between two types joins these.

CREATE TABLE concluded AS
WITH said AS (
    SELECT lhs, value AS rhs, horn.relation, precision, pattern
    FROM horn JOIN fact ON fact.relation = first AND fact.rhs = constant WHERE first <> horn.relation
    UNION ALL
    SELECT a.lhs, b.rhs, horn.relation, precision, pattern
    FROM horn JOIN fact AS a ON a.relation = first JOIN fact AS b ON b.relation = second AND b.lhs = a.rhs
), lacking AS (
    FROM said ANTI JOIN fact USING (lhs, relation) WHERE lhs IN (SELECT name FROM numbered WHERE named)
    UNION ALL SELECT constant, value, relation, precision, pattern FROM horn WHERE first = relation
)
SELECT lhs, rhs, relation, max(precision) AS certainty, arg_max(pattern, (precision, pattern)) AS sentence
FROM lacking WHERE lhs <> rhs AND precision >= 0.25 GROUP BY ALL;
