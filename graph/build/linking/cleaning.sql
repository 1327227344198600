-- From `given`, all the evidence, to `rule`: the all-nouns rules in their bands, less the rules that say nothing.

-- The thesis scores a path by C_T(p) / C(p). One more in the divisor keeps a path that was seen once from the top.
CREATE TABLE band AS
WITH counted AS (
    SELECT path, count(*) FILTER (method = 'all-nouns') AS from_title, sum(count) AS in_all
    FROM given WHERE method IN ('all-nouns', 'path') GROUP BY path HAVING from_title > 0
), ranked AS (
    SELECT path, sum(from_title) OVER (ORDER BY from_title / (in_all + 1) DESC, path) - from_title AS above,
        sum(from_title) OVER () AS total
    FROM counted
)
SELECT path, ['all-nouns-top', 'all-nouns-middle', 'all-nouns-bottom'][1 + (3 * above // total)::INT] AS method
FROM ranked;

CREATE TABLE rule AS
WITH banded AS (
    SELECT given.* REPLACE (
        coalesce(band.method, given.method) AS method, CASE WHEN band.method IS NULL THEN given.path END AS path)
    FROM given LEFT JOIN band ON band.path = CASE WHEN given.method = 'all-nouns' THEN given.path END
    WHERE given.method NOT IN ('entry', 'ambiguous', 'list', 'path') AND NOT verbatim
), related AS (
    -- Linking tells the relation of a name or a qualifier from its two sides.
    SELECT banded.* REPLACE (coalesce(banded.relation, CASE
        WHEN NOT gives_a_name(method) AND NOT (method = 'parenthesis' AND named IS NOT NULL) THEN method.relation END
    ) AS relation), method.relation AS usual_relation
    FROM banded JOIN method USING (method)
)
SELECT lhs, rhs, method, relation, target, path, count, source,
    coalesce(named, relation <> 'is-a' AND NOT is_lower(rhs)) AS named,
    if(weight IS NULL, 1, weight / support([method], coalesce(relation, usual_relation))) AS certainty,
    md5_number_lower(sentence) AS said  -- hash() collides on like texts
FROM related;

-- Refuses: rules that point to a stop word
DELETE FROM rule WHERE method <> 'manual' AND NOT gives_a_name(method) AND (
    rhs IN ('', 'thing', 'something', 'it', 'the')
    OR relation = 'refers-to' AND (function_words(rhs) OR empty_nouns(lower(rhs))));

-- A type may repeat a word, as Yellow River is a river, and so may a place or a maker.
-- Refuses: rules that only repeat their left side
DELETE FROM rule WHERE method <> 'manual' AND NOT gives_a_name(method) AND (
    lower(rhs) = lower(lhs) OR relation = 'refers-to' AND list_has_all(words_of(unqualified(lhs)), words_of(rhs)));
