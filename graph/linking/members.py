"""What the members of each type have in common: whether they are people, and the words that describe them.

A type's own definition is one sentence, and may be about another sense. Its members are many, and are about the
sense in use. So they are the check on every step between types.
"""

from entailgraph.graph.linking.workspace import Workspace

_PEOPLE = r"""
CREATE TABLE cue AS
SELECT name AS lhs, named, name IN (SELECT lhs FROM rule WHERE method = 'life-dates') AS dated,
    coalesce(regexp_matches(CASE WHEN named THEN context ELSE definition END, '\b(He|She|His|Her|who|whose|born)\b'), false) AS personal,
    named AND (regexp_matches(context, '^The |[.)] Its? ') OR regexp_matches(unqualified(name), ' [a-z]{5,}\b| (Inc|Ltd)\b')) AS impersonal
FROM article;

CREATE TABLE typed AS
SELECT lhs, key, head, path, method FROM rule JOIN phrase ON phrase = rhs
WHERE relation = 'is-a' AND method NOT IN ('life-dates', 'manual');

-- A conjunct may be a mere modifier, so it tells nothing of its word.
CREATE TABLE kind AS
WITH counted AS (
    SELECT key, any_value(head) AS head, count(DISTINCT lhs) AS members,
        count(DISTINCT lhs) FILTER (path IS NULL OR path = 'disjunct') AS instances,
        count(DISTINCT lhs) FILTER (is_plain) AS plain, count(DISTINCT lhs) FILTER (is_plain AND named) AS named,
        count(DISTINCT lhs) FILTER (is_plain AND dated) AS dated,
        count(DISTINCT lhs) FILTER (is_plain AND impersonal AND NOT personal) AS impersonal
    FROM (SELECT *, path IS DISTINCT FROM 'conjunct' AS is_plain FROM typed) LEFT JOIN cue USING (lhs) GROUP BY key
)
SELECT *, CASE WHEN key = 'person' OR dated >= 0.4 * named AND dated > 6 * impersonal THEN true
    WHEN dated < 0.08 * plain AND (named >= 10 OR impersonal >= 2) THEN false END AS person
FROM counted;

-- Football is played by people, and a parse that stops short makes it seem to be them.
UPDATE kind SET person = false WHERE person AND key IN (
    SELECT key FROM article WHERE NOT named AND name = unqualified(name) AND NOT counted AND NOT regexp_matches(key, '(er|or|ist|ian|man)$')
        AND name NOT IN (SELECT lhs FROM cue WHERE personal) AND name NOT IN (SELECT lhs FROM typed WHERE vague_types(head)));

-- A noun whose entry begins "A singer is a person who" needs no members to show it, nor does a kind of such a noun.
UPDATE kind SET person = true WHERE person IS NULL AND impersonal = 0
    AND key IN (SELECT article.key FROM article JOIN typed ON lhs = name WHERE typed.key = 'person' AND NOT named);
UPDATE kind SET person = true FROM kind AS general
WHERE kind.person IS NULL AND kind.impersonal = 0 AND general.key = kind.head AND general.person;

UPDATE article SET person = true FROM cue WHERE name = lhs AND dated;
UPDATE article SET place = verdict.place, person = CASE
    WHEN dated THEN personal OR as_person OR NOT as_thing
    WHEN article.named THEN as_person AND (personal OR NOT impersonal) AND (NOT as_thing OR regexp_matches(context, '\b(He|She|born)\b'))
    WHEN article.key IN (SELECT key FROM kind WHERE NOT person) THEN false
    ELSE said_so OR as_person AND (personal OR NOT as_thing OR article.key IN (SELECT key FROM kind WHERE person)) END
FROM (
    SELECT lhs, bool_or(key = 'person' AND method <> 'category') AS said_so, bool_or(places(typed.head)) AS place,
        bool_or(person IS true AND NOT vague_types(key) AND method <> 'category') AS as_person,
        bool_or(person IS false AND path IS NULL AND method LIKE 'be-%') AS as_thing
    FROM typed JOIN kind USING (key) GROUP BY lhs
) AS verdict JOIN cue USING (lhs) WHERE name = lhs;
"""

# The likeness of two types is the cosine of their members' words, each weighted by how few types it describes.
_PROFILES = """
CREATE TABLE profile AS
WITH sampled AS (
    SELECT key, lhs FROM (SELECT DISTINCT key, lhs FROM typed)
    SEMI JOIN (FROM kind WHERE members >= 5) USING (key)
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY hash(lhs)) <= 200
), stemmed AS (
    SELECT name AS lhs, stems_of(context) AS stems FROM article WHERE name IN (SELECT lhs FROM sampled)
), counted AS (
    SELECT key, stem, count(*) AS uses FROM (SELECT key, unnest(stems) AS stem FROM sampled JOIN stemmed USING (lhs))
    WHERE NOT contains(key, stem) GROUP BY ALL HAVING uses > 1
), weighted AS (
    SELECT key, stem, sqrt(uses - 1) * ln(1 + (SELECT count(DISTINCT key) FROM sampled) / count(*) OVER (PARTITION BY stem)) AS weight
    FROM counted
), best AS (
    FROM weighted QUALIFY row_number() OVER (PARTITION BY key ORDER BY weight DESC, stem) <= 150
)
SELECT key, stem, weight / sqrt(sum(weight * weight) OVER (PARTITION BY key)) AS weight FROM best;

-- For a table of pairs of keys, `one` and `other`. It has no row where either type has too few members to tell.
CREATE MACRO likeness(pairs) AS TABLE
WITH known AS (
    SELECT DISTINCT one, other FROM query_table(pairs)
    WHERE one IN (SELECT key FROM kind WHERE members >= 10) AND other IN (SELECT key FROM kind WHERE members >= 10)
)
SELECT one, other, round(coalesce(sum(a.weight * b.weight), 0), 6) AS likeness
FROM known LEFT JOIN profile AS a ON a.key = one LEFT JOIN profile AS b ON b.key = other AND b.stem = a.stem
GROUP BY one, other;
"""


def describe_members(work: Workspace) -> None:
    """Makes `kind`, a row per type, and `likeness`. Tells which articles are about people or places."""
    work.run(_PEOPLE)
    work.run(_PROFILES)
