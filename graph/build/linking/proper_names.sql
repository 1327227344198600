-- Links each proper name on a right side to its article, and checks that the relation suits what it names.

CREATE TABLE mention AS
WITH usual AS (
    SELECT lower(lhs) AS spelling, rhs AS name FROM alias
    WHERE relation = 'names' AND certainty >= 0.8 AND (method <> 'link' OR uses > 1)
    QUALIFY row_number() OVER (PARTITION BY spelling ORDER BY certainty DESC, rhs) = 1
), several AS (
    SELECT split_part(unqualified(name), ', ', 1) AS name, count_if(place) AS places
    FROM article WHERE named GROUP BY ALL HAVING count(*) > 1
), distinct_name AS (
    SELECT DISTINCT rhs, target, source FROM rule WHERE named AND NOT gives_a_name(method) AND method <> 'manual'
), found AS (
    SELECT distinct_name.*, coalesce(own.name, linked.name, forwarded.name) AS meant,
        coalesce(exact.name, definite.name, usual.name) AS guessed,
        CASE WHEN starts_with(target, rhs || ', ') THEN target[length(rhs) + 3:] END AS region
    FROM distinct_name
    LEFT JOIN renamed AS own ON own.title = rhs AND own.source = distinct_name.source
    LEFT JOIN (SELECT name FROM article) AS linked ON linked.name = target
    LEFT JOIN usual AS forwarded ON forwarded.spelling = lower(target)
    LEFT JOIN (SELECT name FROM article) AS exact ON exact.name = rhs
    LEFT JOIN (SELECT name FROM article) AS definite ON definite.name = 'The ' || rhs
    LEFT JOIN usual ON usual.spelling = lower(rhs)
), checked AS (
    SELECT found.*, contains(guessed || context, region) AS is_confirmed,
        meant IS NULL AND guessed IN (SELECT name FROM several) AS is_ambiguous,
        meant IS NULL AND guessed IN (SELECT name FROM several WHERE places > 1) AS is_one_of_places
    FROM found LEFT JOIN article ON name = guessed
), resolved AS (
    SELECT rhs, target, source, CASE
            WHEN meant IS NOT NULL THEN meant
            -- "Paris, Texas" is not the Paris whose article never speaks of Texas.
            WHEN (is_ambiguous OR guessed <> rhs) AND NOT is_confirmed AND NOT countries(region) THEN target
            ELSE coalesce(guessed, rhs) END AS term,
        is_one_of_places AND is_confirmed IS NOT true AND term = guessed AND NOT countries(term) AS is_guess
    FROM checked
)
SELECT lhs, term AS rhs, coalesce(relation, 'refers-to') AS relation, method,
    certainty * if(is_guess, likely(), 1) AS certainty, said, rule.source
FROM rule JOIN resolved
    ON rule.rhs = resolved.rhs AND rule.source = resolved.source AND rule.target IS NOT DISTINCT FROM resolved.target
WHERE named AND NOT gives_a_name(method) AND method <> 'manual';

CREATE TABLE place AS
SELECT rhs AS name FROM (SELECT DISTINCT rhs FROM mention) LEFT JOIN article ON name = rhs
WHERE countries(rhs) OR place AND named OR name IS NULL AND len([word FOR word IN words_of(rhs) IF places(word)]) > 0
-- A name that no source defines is taken for a place where a place is said to lie in it.
UNION
SELECT rhs FROM mention WHERE relation = 'located-in' AND lhs IN (SELECT name FROM article WHERE place)
    AND rhs NOT IN (SELECT lhs FROM use WHERE relation = 'is-a')
    AND len([word FOR word IN string_split(rhs, ' ') IF institutions(word)]) = 0;

UPDATE mention SET relation = 'refers-to'
WHERE method LIKE 'all-nouns-%' AND lhs IN (SELECT name FROM article WHERE definition IS NOT NULL) AND (
    relation IN ('located-in', 'origin') AND rhs NOT IN (SELECT name FROM place)
    OR relation IN ('located-in', 'created-by') AND lhs IN (SELECT name FROM article WHERE person)
    OR relation = 'created-by' AND rhs IN (SELECT name FROM place UNION SELECT name FROM article WHERE NOT named));

INSERT INTO edge BY NAME FROM mention;
INSERT INTO undefined SELECT DISTINCT rhs, 'word', true FROM mention;

DROP TABLE mention;
DROP TABLE alias;
