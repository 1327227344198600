-- Reads: horn, fact, numbered
-- Writes: concluded
-- What the Horn rules say of the terms that have no fact of their relation. A rule between two types joins these.

-- The terms that lack a fact are a rule's exceptions far more often than others are, hence the power. Four kinds of
-- rule stay below the default cut-off:
CREATE TABLE weighed AS
WITH term AS (
    SELECT name, named, regexp_matches(unqualified(name), if(kind = 'word', '^\p{Lu}.* | \p{Lu}', ' \p{Lu}')) AS has_name
    FROM numbered WHERE name IN (SELECT unnest([constant, value]) FROM horn)
)
SELECT horn.*, precision * confidence ** 10 * CASE
    -- A plain type that gives a name mostly shows which articles were written: all wards so far may be in Tanzania.
    WHEN first = 'is-a' AND concluded.named AND NOT given.has_name THEN 0.45
    -- A place holds things of all kinds, though most that have articles are villages.
    WHEN first = 'located-in' AND relation = 'is-a' THEN 0.45
    -- Every member would take a step between two types.
    WHEN first = relation THEN 0.45
    -- What the members have only by another of their types hides such a step: most models are actors too.
    WHEN is_inherited AND first IN ('is-a', 'located-in') AND relation <> 'located-in' THEN 0.45
    ELSE 1 END AS certainty
FROM horn LEFT JOIN term AS given ON given.name = constant LEFT JOIN term AS concluded ON concluded.name = value
WHERE certainty >= 0.25;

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
