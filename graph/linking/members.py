"""What the members of each type have in common: whether they are people, and the words that describe them.

A type's own definition is one sentence, and may be about another sense. Its members are many, and are about the
sense in use. So they are the check on every step between types.
"""

from entailgraph.graph.linking.workspace import Workspace

_PEOPLE = r"""
CREATE TABLE cue AS
SELECT name, name IN (SELECT lhs FROM rule WHERE method = 'life-dates') AS dated,
    regexp_matches(context, '\b(He|She|His|Her|who|born)\b') AS personal,
    regexp_matches(context, '[.)] Its? ') OR regexp_matches(definition, '^The ') AS impersonal
FROM article WHERE named;

CREATE TABLE kind AS
WITH counted AS (
    SELECT key, any_value(head) AS head, count(DISTINCT lhs) AS members,
        count(DISTINCT lhs) FILTER (path IS DISTINCT FROM 'kind of') AS instances, count(DISTINCT name) AS named,
        count(DISTINCT name) FILTER (dated) AS dated,
        count(DISTINCT name) FILTER (impersonal AND NOT personal) AS impersonal
    FROM rule JOIN phrase ON phrase = rhs LEFT JOIN cue ON name = lhs
    WHERE relation = 'is-a' AND method NOT IN ('life-dates', 'manual') GROUP BY key
)
SELECT *, CASE WHEN head = 'person' THEN true
    WHEN dated >= 0.4 * named AND dated > 9 * impersonal THEN true
    WHEN dated < 0.05 * members AND (named >= 10 OR impersonal >= 2) THEN false END AS person
FROM counted;

-- A noun whose entry begins "A singer is a person who" needs no members to show it, nor does a kind of such a noun.
UPDATE kind SET person = true WHERE person IS NULL AND impersonal = 0 AND key IN (
    SELECT key FROM article JOIN rule ON lhs = name WHERE rhs = 'person' AND relation = 'is-a' AND NOT article.named);
UPDATE kind SET person = true FROM kind AS general
WHERE kind.person IS NULL AND kind.impersonal = 0 AND general.key = kind.head AND general.person;

UPDATE article SET person = verdict.person, place = verdict.place FROM (
    SELECT lhs, CASE
            WHEN bool_or(dated) AND (bool_or(personal) OR bool_or(kind.person) OR NOT coalesce(bool_and(NOT kind.person), false)) THEN true
            WHEN bool_or(cue.impersonal AND NOT personal) THEN false
            WHEN bool_or(kind.person AND path IS DISTINCT FROM 'conjunct') AND NOT bool_or(kind.person IS false AND kind.key <> kind.head AND path IS NULL) THEN true
            ELSE false END AS person,
        coalesce(bool_or(places(phrase.head)), false) AS place
    FROM (SELECT lhs, rhs, path, method, dated, personal, impersonal FROM rule LEFT JOIN cue ON name = lhs WHERE relation = 'is-a' AND method <> 'manual') AS cue
    JOIN phrase ON phrase = rhs
    LEFT JOIN (SELECT key, head, person FROM kind) AS kind ON kind.key = CASE WHEN method <> 'life-dates' THEN phrase.key END
    GROUP BY lhs
) AS verdict WHERE name = lhs;
"""

# The likeness of two types is the cosine of their members' words, each weighted by how few types it describes.
_PROFILES = """
CREATE TABLE profile AS
WITH sampled AS (
    SELECT key, lhs FROM (SELECT DISTINCT key, lhs FROM rule JOIN phrase ON phrase = rhs WHERE relation = 'is-a' AND method <> 'manual')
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
