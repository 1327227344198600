-- Reads: guessed_name, thing, article
-- Writes: name_mention
--
-- Where a name is no article's whole title, the entry that uses it tells its namesakes apart: the Victoria of a town in
-- Australia is "Victoria (Australia)", and not "Victoria, Texas".

CREATE TABLE bearer AS
SELECT split_part(unqualified(name), ', ', 1) AS spelling, name, place, NOT is_plain(name) AS is_in_brackets,
    regexp_extract(name, '(\w+)\)$', 1) || regexp_extract(name, ', ([^,)]+)$', 1) AS qualifier
FROM thing WHERE named AND NOT person AND spelling <> name AND (place OR NOT is_lower(qualifier))
    AND qualifier NOT IN ('city', 'town', 'village');  -- such a title sets a town apart from the region that is meant

CREATE TABLE rival AS
SELECT DISTINCT id, spelling, bearer.* EXCLUDE (spelling), name = rhs AS was_guessed
FROM guessed_name JOIN bearer USING (spelling)
WHERE CASE WHEN relation IN ('located-in', 'origin', 'born-in', 'died-in') THEN place ELSE relation = 'belongs-to' END
    AND (is_guess OR rhs NOT IN (SELECT name FROM thing)) AND spelling NOT IN (SELECT name FROM thing WHERE is_defined);

CREATE TABLE meant AS
WITH other AS (
    SELECT DISTINCT id, spelling AS other FROM guessed_name SEMI JOIN rival USING (id) WHERE NOT is_time(relation, rhs)
), agreeing AS (
    SELECT id, spelling, name, count(*) AS names
    FROM rival JOIN other USING (id) JOIN (SELECT name, context FROM article) USING (name)
    WHERE other <> spelling AND contains(name || context, other) GROUP BY ALL
), compared AS (
    -- A title with a comma is a town's, and its region must be spoken of. One in brackets is a region's or a body's.
    SELECT id, spelling, name, contains(context, if(qualifier = spelling, name, qualifier)) AS is_said,
        [contains(context, name)::INT, is_said::INT, coalesce(names, 0), is_in_brackets::INT, was_guessed::INT] AS signs
    FROM rival LEFT JOIN agreeing USING (id, spelling, name) JOIN (SELECT id, context FROM article) USING (id)
    WHERE is_said OR is_in_brackets AND names > 0
), ranked AS (
    FROM compared QUALIFY rank() OVER (PARTITION BY id, spelling ORDER BY signs DESC) = 1
)
SELECT id, spelling, min(name) AS name FROM ranked GROUP BY id, spelling HAVING count(*) = 1;

CREATE TABLE name_mention AS
SELECT guessed_name.* EXCLUDE (stated_certainty) REPLACE (coalesce(name, rhs) AS rhs, is_guess AND name IS NULL AS is_guess,
    if(name IS NULL, certainty, stated_certainty * likely()) AS certainty)
FROM guessed_name LEFT JOIN meant USING (id, spelling);
