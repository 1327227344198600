-- What the members of each type have in common: whether they are people, and the words that describe them.
-- A type's own definition is one sentence, and may be about another sense. Its members are many, and are about the
-- sense in use. So they are the check on every sense and on every step between types.

CREATE TABLE cue AS
SELECT name AS lhs, named,
    name IN (SELECT lhs FROM rule WHERE method = 'life-dates') AS dated,
    regexp_matches(if(named, context, definition), '\b(He|She|His|Her|who|whose|born)\b') IS true AS personal,
    regexp_matches(context, '\b(He|She|born)\b') AS surely_personal,
    named AND (regexp_matches(context, '^The |[.)] Its? ')
        OR regexp_matches(unqualified(name), ' [a-z]{5,}\b| (Inc|Ltd)\b')) AS impersonal
FROM article;

CREATE TABLE typed AS
SELECT lhs, key, head, path, method FROM rule JOIN phrase ON phrase = rhs
WHERE relation = 'is-a' AND method NOT IN ('life-dates', 'manual');

-- A row per type. `person` is null where the members do not tell. A conjunct may be a mere modifier, and has no say.
CREATE TABLE kind AS
WITH member AS (
    SELECT key, head, lhs, bool_or(path IS NULL OR path = 'disjunct') AS is_instance,
        bool_or(path IS DISTINCT FROM 'conjunct') AS has_say
    FROM typed GROUP BY ALL
), counted AS (
    SELECT key, min(head) AS head, count(*) AS members, count_if(is_instance) AS instances, count_if(has_say) AS voters,
        count_if(has_say AND named) AS named, count_if(has_say AND dated) AS dated,
        count_if(has_say AND impersonal AND NOT personal) AS impersonal
    FROM member JOIN cue USING (lhs) GROUP BY key
)
SELECT *, CASE
    WHEN key = 'person' OR dated >= 0.4 * named AND dated > 6 * impersonal THEN true
    WHEN dated < 0.08 * voters AND (named >= 10 OR impersonal >= 2) THEN false END AS person
FROM counted;

-- Football is played by people, and a parse that stops short of "player" makes it seem to be them.
UPDATE kind SET person = false
WHERE person AND NOT regexp_matches(key, '(^person|er|or|ist|ian|man)$') AND key IN (
    SELECT key FROM article JOIN cue ON lhs = name
    WHERE NOT article.named AND is_plain(name) AND NOT counted AND NOT personal
        AND name NOT IN (SELECT lhs FROM typed WHERE vague_types(head)));

-- A noun whose entry begins "A singer is a person who" needs no members to show it, nor does a kind of such a noun.
UPDATE kind SET person = true WHERE person IS NULL AND impersonal = 0
    AND key IN (SELECT article.key FROM article JOIN typed ON lhs = name WHERE typed.key = 'person' AND NOT named);

UPDATE kind SET person = general.person FROM kind AS general
WHERE kind.person IS NULL AND general.key = kind.head
    AND if(general.person, kind.impersonal = 0, kind.dated < 0.4 * kind.voters);

CREATE TABLE called AS
SELECT lhs, bool_or(places(typed.head)) AS place,
    bool_or(key = 'person' AND method <> 'category') AS a_person,
    bool_or(person IS true AND NOT vague_types(key) AND method <> 'category') AS a_kind_of_person,
    bool_or(person IS false AND path IS NULL AND is_complement(method)) AS a_thing
FROM typed JOIN kind USING (key) GROUP BY lhs;

UPDATE article SET place = called.place IS true, person = (CASE
    WHEN dated THEN personal OR a_kind_of_person OR a_thing IS NOT true
    WHEN article.named THEN a_kind_of_person AND (personal OR NOT impersonal) AND (surely_personal OR NOT a_thing)
    WHEN key IN (SELECT key FROM kind WHERE NOT person) THEN false
    ELSE a_person OR a_kind_of_person AND (personal OR NOT a_thing OR key IN (SELECT key FROM kind WHERE person))
    END) IS true
FROM cue LEFT JOIN called USING (lhs) WHERE name = lhs AND (dated OR called.place OR a_person OR a_kind_of_person);

-- The words that describe a type's members, each weighted by how few types it describes. A sample of them will do.
CREATE TABLE profile AS
WITH sampled AS (
    FROM (SELECT DISTINCT key, lhs FROM typed WHERE key IN (SELECT key FROM kind WHERE members >= 10))
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY hash(lhs), lhs) <= 200
), stemmed AS (
    SELECT name AS lhs, stems_of(context) AS stems FROM article WHERE name IN (SELECT lhs FROM sampled)
), counted AS (
    SELECT key, stem, count(*) AS uses FROM (SELECT key, unnest(stems) AS stem FROM sampled JOIN stemmed USING (lhs))
    WHERE NOT contains(key, stem) GROUP BY ALL HAVING uses > 1
), weighted AS (
    SELECT key, stem,
        sqrt(uses - 1) * ln(1 + (SELECT count(DISTINCT key) FROM sampled) / count(*) OVER (PARTITION BY stem)) AS weight
    FROM counted
), best AS (
    FROM weighted QUALIFY row_number() OVER (PARTITION BY key ORDER BY weight DESC, stem) <= 150
)
SELECT key, stem, weight / sqrt(sum(weight * weight) OVER (PARTITION BY key)) AS weight FROM best;

-- The cosine of two types' profiles, for a table of keys `one` and `other`. It has no row where a type has no profile.
CREATE MACRO likeness(pairs) AS TABLE
WITH known AS (
    SELECT DISTINCT one, other FROM query_table(pairs)
    WHERE one IN (SELECT key FROM profile) AND other IN (SELECT key FROM profile)
)
SELECT one, other, round(coalesce(sum(a.weight * b.weight), 0), 6) AS likeness
FROM known JOIN profile AS a ON a.key = one LEFT JOIN profile AS b ON b.key = other AND b.stem = a.stem
GROUP BY one, other;

DROP TABLE cue;
DROP TABLE typed;
DROP TABLE called;
