-- What several stages of linking use.

-- Sources are numbered by their names. This one stands for what is linked already: linking reads its rules as evidence,
-- and writes none of them again.
CREATE MACRO settled_source() AS 0;

CREATE MACRO certainty_of(chance) AS least(1, chance / usual_precision());
-- The chains of judged samples are right more often than the product of their steps' chances, so a step's odds are raised.
CREATE MACRO certainty_of_step(chance) AS
    certainty_of(pow(chance, sharpness()) / (pow(chance, sharpness()) + pow(1 - chance, sharpness())));

-- Samples are drawn by name. A new article changes the numbers of the others, and must not change the samples.
CREATE MACRO lot_of(name) AS hash(name);

CREATE MACRO gives_a_name(method) AS method IN ('redirect', 'link', 'alias');
CREATE MACRO is_complement(method) AS method IN ('be-complement', 'be-complement-indirect');
CREATE MACRO is_time(relation, name) AS
    (relation = 'time' OR relation IN ('born-in', 'died-in') AND regexp_matches(name, '^\d')) IS true;
CREATE MACRO negates(one, other) AS regexp_replace(one, '^(in|un|non|anti)[- ]?', '') = other AND one <> other;
CREATE MACRO marks_gender(noun) AS regexp_matches(noun, '(ess|woman|ette|enne|trix|mna)$');

CREATE MACRO closeness(one, other) AS round(array_inner_product(one, other), 3);  -- of two topics, up to 1

-- For a table of keys `one` and `other`: the cosine of the two types' descriptions, and how much of each the other
-- covers. It has no row where a type has no description.
CREATE MACRO likeness(pairs, descriptions) AS TABLE
WITH known AS (
    SELECT DISTINCT one, other FROM query_table(pairs)
    WHERE one IN (SELECT key FROM query_table(descriptions)) AND other IN (SELECT key FROM query_table(descriptions))
), shared AS (
    SELECT one, other, sum(a.weight * b.weight) AS likeness, sum(a.weight * a.weight) AS covered,
        sum(b.weight * b.weight) AS covering
    FROM known JOIN query_table(descriptions) AS a ON a.key = one
    JOIN query_table(descriptions) AS b ON b.key = other AND b.stem = a.stem GROUP BY one, other
)
SELECT one, other, round(coalesce(likeness, 0), 6) AS likeness, round(coalesce(covered, 0), 6) AS covered,
    round(coalesce(covering, 0), 6) AS covering
FROM known LEFT JOIN shared USING (one, other);
