-- Reads: article, rule, phrase
-- Writes: typed, cue, tallied
--
-- Which types seem to be of people, by their members. A type's own definition is one sentence, and may be about another
-- sense. Its members are many, and are about the sense in use.

CREATE TABLE typed AS
SELECT id, key, head, wording, method, source FROM rule JOIN phrase ON phrase = rhs
WHERE relation = 'is-a' AND method <> 'life-dates';

CREATE TABLE cue AS
SELECT id, key, named, is_count_noun, is_plain(name) AS is_plain,
    id IN (SELECT id FROM rule WHERE method = 'life-dates') AS is_dated,
    regexp_matches(if(named, context, definition), '\b(He|She|His|Her|who|whose|born)\b') IS true AS is_personal,
    regexp_matches(context, '\b(He|She|born)\b') AS is_surely_personal,
    named AND (regexp_matches(context, '^The |[.)] Its? ')
        OR regexp_matches(unqualified(name), ' [a-z]{5,}\b| (Inc|Ltd)\b')) AS is_impersonal
FROM article;

-- A row per type. `person` is null where the members do not tell. A conjunct may be a mere modifier, and has no vote.
CREATE TABLE tallied AS
WITH member AS (
    SELECT key, head, id, bool_or(wording IS NULL OR wording = 'disjunct') AS is_instance,
        bool_or(wording IS DISTINCT FROM 'conjunct') AS votes
    FROM typed GROUP BY ALL
), tally AS (
    SELECT member.key, min(head) AS head, count(*) AS members, count_if(is_instance) AS instances,
        count_if(votes) AS voters, count_if(votes AND named) AS named, count_if(votes AND is_dated) AS dated,
        count_if(votes AND is_impersonal AND NOT is_personal) AS impersonal
    FROM member JOIN cue USING (id) GROUP BY member.key
), activity AS (
    -- Football is played by people, and a parse that stops short of "player" makes it seem to be them.
    SELECT key FROM cue WHERE NOT named AND is_plain AND NOT is_count_noun AND NOT is_personal
        AND id NOT IN (SELECT id FROM typed WHERE vague_types(head))
        AND NOT regexp_matches(key, '(^person|er|or|ist|ian|man)$')
), by_itself AS (
    SELECT *, CASE
        WHEN key = 'person' OR dated >= dated_among_people() * named AND dated > dated_per_impersonal() * impersonal
            THEN key NOT IN (FROM activity) OR dated >= well_known()
        WHEN dated < dated_among_things() * voters AND (named >= many() OR impersonal > 1) THEN false
        -- "A singer is a person who" needs no members to show it.
        WHEN impersonal = 0 AND key IN (SELECT cue.key FROM cue JOIN typed USING (id) WHERE typed.key = 'person' AND NOT named)
            THEN true END AS person
    FROM tally
)
SELECT own.* REPLACE (coalesce(own.person, CASE
    WHEN if(head.person, own.impersonal = 0, own.dated < dated_among_people() * own.voters) THEN head.person END
) AS person)
FROM by_itself AS own LEFT JOIN by_itself AS head ON head.key = own.head;
