-- Reads: rule, alias, article, thing, renamed
-- Writes: guessed_name
--
-- Links each proper name on a right side to its article.

CREATE TABLE resolved AS
WITH usual AS (
    SELECT lower(lhs) AS spelling, rhs AS name, certainty FROM alias
    WHERE relation = 'names' AND (method <> 'link' OR uses > 1 AND certainty >= unsure())
    QUALIFY row_number() OVER (PARTITION BY spelling ORDER BY certainty DESC, rhs) = 1
), several AS (
    SELECT split_part(unqualified(name), ', ', 1) AS name, count_if(place) AS places
    FROM thing WHERE named GROUP BY ALL HAVING count(*) > 1
), mention AS (
    SELECT DISTINCT rhs, target, source FROM rule WHERE named AND NOT is_time(relation, rhs)
), found AS (
    SELECT mention.*, coalesce(own.name, linked.name, CASE WHEN forwarded.certainty >= unsure() THEN forwarded.name END) AS meant,
        coalesce(exact.name, definite.name, usual.name, lowered.name) AS guessed,
        if(guessed = usual.name AND exact.name IS NULL, usual.certainty, 1) AS certainty,
        CASE WHEN starts_with(target, rhs || ', ') THEN target[length(rhs) + 3:] END AS region
    FROM mention
    LEFT JOIN renamed AS own ON own.title = rhs AND own.source = mention.source
    LEFT JOIN (SELECT name FROM thing) AS linked ON linked.name = target
    LEFT JOIN usual AS forwarded ON forwarded.spelling = lower(target)
    LEFT JOIN (SELECT name FROM thing) AS exact ON exact.name = rhs
    LEFT JOIN (SELECT name FROM thing) AS definite ON definite.name = 'The ' || rhs
    LEFT JOIN usual ON usual.spelling = lower(rhs)
    LEFT JOIN (SELECT lower(name) AS spelling, min(name) AS name FROM thing GROUP BY ALL) AS lowered
        ON lowered.spelling = lower(rhs) AND rhs <> upper(rhs)
), checked AS (
    SELECT found.*, contains(guessed || context, region) AS is_confirmed,
        meant IS NULL AND (guessed IN (SELECT name FROM several) OR guessed <> rhs) AS is_ambiguous,
        meant IS NULL AND guessed IN (SELECT name FROM several WHERE places > 1) AS is_one_of_places
    FROM found LEFT JOIN article ON name = guessed
)
SELECT rhs, target, source, CASE
        WHEN meant IS NOT NULL THEN meant
        -- "Paris, Texas" is not the Paris whose article never speaks of Texas.
        WHEN is_ambiguous AND NOT is_confirmed AND NOT countries(region) THEN target
        ELSE coalesce(guessed, rhs) END AS term,
    (meant IS NULL AND term = guessed AND is_confirmed IS NOT true AND NOT countries(term)) IS true AS is_guess,
    if(is_guess, certainty * if(is_one_of_places, likely(), 1), 1) AS certainty
FROM checked;

CREATE TABLE guessed_name AS
SELECT id, lhs, term AS rhs, coalesce(relation, 'refers-to') AS relation, method,
    rule.certainty * resolved.certainty AS certainty, sentence_hash, rule.source, is_guess, rule.rhs AS spelling,
    rule.certainty AS stated_certainty
FROM rule JOIN resolved
    ON rule.rhs = resolved.rhs AND rule.source = resolved.source AND rule.target IS NOT DISTINCT FROM resolved.target
WHERE named AND NOT is_time(relation, rule.rhs)
UNION ALL
SELECT id, lhs, rhs, relation, method, certainty, sentence_hash, source, false, rhs, certainty FROM rule
WHERE named AND is_time(relation, rhs);
