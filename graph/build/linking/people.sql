-- Reads: article, typed, cue, tallied, person_feature
-- Writes: kind, thing
--
-- Which types are of people, and which articles are people and places.

CREATE TABLE noun AS SELECT id, chance, called_a_title_or_term FROM by_person_model('person_feature');

-- A few members with life dates do not make people of what the type's own entry shows to be none: Koko was a gorilla.
CREATE TABLE denied AS
WITH entry AS (
    SELECT key, bool_or(is_count_noun) AS is_count_noun FROM cue JOIN noun USING (id) WHERE is_plain GROUP BY key
    HAVING max(chance) < 1 - most() AND bool_or(called_a_title_or_term) IS NOT true
)
SELECT key FROM tallied JOIN entry USING (key) WHERE person AND (dated < many() OR NOT is_count_noun);

-- Where the members do not tell, the entry does.
CREATE TABLE kind AS
WITH affirmed AS (
    SELECT key FROM cue JOIN noun USING (id) WHERE is_plain GROUP BY key HAVING min(chance) > doubted()
)
SELECT * REPLACE (CASE
    WHEN key IN (FROM denied) OR head IN (FROM denied) THEN false
    WHEN person IS NULL AND impersonal = 0 AND (key IN (FROM affirmed) OR head IN (FROM affirmed)) THEN true
    ELSE person END AS person)
FROM tallied;

CREATE TABLE thing AS
WITH called AS (
    SELECT id, bool_or(places(typed.head)) AS a_place,
        bool_or(person IS true AND NOT vague_types(key) AND method <> 'category') AS a_kind_of_person,
        bool_or(person IS false AND wording IS NULL AND is_complement(method)) AS a_thing,
        bool_or(key IN (FROM denied) AND wording IS NULL AND is_complement(method)) AS a_thing_with_a_life
    FROM typed JOIN kind USING (key) GROUP BY id
)
SELECT article.* EXCLUDE (definition, context), definition IS NOT NULL AS is_defined, a_place IS true AS place, (CASE
    WHEN NOT article.named THEN chance > doubted()
    WHEN is_dated THEN a_kind_of_person OR (is_personal OR a_thing IS NOT true) AND a_thing_with_a_life IS NOT true
    ELSE a_kind_of_person AND (is_personal OR NOT is_impersonal) AND (is_surely_personal OR NOT a_thing) END) IS true AS person
FROM article JOIN cue USING (id) LEFT JOIN called USING (id) LEFT JOIN noun USING (id);
