-- Reads: type_use, thing, kind, spelling
-- Writes: type, type_of_key
--
-- Each term that has members, with its `extent`: those and the members of its kinds, two steps down.

CREATE TABLE type AS
WITH member AS (
    SELECT DISTINCT id, lhs, term FROM type_use WHERE certainty > doubted()
), size AS (
    SELECT term, count(*) AS members FROM member GROUP BY term
), under AS (
    SELECT lhs, member.term, members FROM member JOIN size ON size.term = lhs
), once AS (
    SELECT term AS lhs, sum(members) AS below FROM under GROUP BY term
), twice AS (
    SELECT term, count(*) AS kinds, sum(members + coalesce(below, 0)) AS below FROM under LEFT JOIN once USING (lhs) GROUP BY term
), made_of AS (
    SELECT term, avg(named::INT) AS named_share, avg(place::INT) AS place_share, avg(person::INT) AS person_share
    FROM member JOIN thing USING (id) GROUP BY term
), keyed AS (
    SELECT term, min(key) AS key FROM type_use GROUP BY term
), every AS (
    SELECT term, id, coalesce(thing.key, keyed.key) AS key, is_defined, is_count_noun
    FROM keyed LEFT JOIN thing ON name = term
)
SELECT term, id, key, head_of(key) AS head, is_defined IS true AS is_defined, members,
    members + coalesce(below, 0) AS extent, coalesce(kinds, 0) AS kinds, made_of.* EXCLUDE (term),
    -- What is said of a vague word's own members seldom holds for those that come to it by way of its kinds.
    vague_types(key) OR id IS NULL AND extent >= many() * members AND extent >= well_known() AS is_crossroads,
    coalesce(NOT is_count_noun, instances = 0 AND sounds_abstract(key), false) AS is_mass_noun
FROM every JOIN size USING (term) JOIN made_of USING (term) LEFT JOIN twice USING (term)
LEFT JOIN (SELECT key, instances FROM kind) USING (key);

-- The main term of each word. One with a nationality is a type and a condition, and is compared with no other.
CREATE TABLE type_of_key AS
SELECT type.* FROM type JOIN spelling USING (key) WHERE (members > 1 OR is_defined) AND NOT has_nationality(word)
QUALIFY row_number() OVER (PARTITION BY key ORDER BY members DESC, term) = 1;
