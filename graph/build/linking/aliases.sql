-- Reads: name_pointer, article, use, kind, prominence, settled_term
-- Writes: alias
--
-- The other names of things. An alias is `named` where it is really what the thing is called.

CREATE TABLE offered AS FROM name_pointer;

-- Definitions often say "the UK" and never spell it out. Initials stand for a name that is said more often than they.
INSERT INTO offered BY NAME
WITH initials AS (
    SELECT name AS lhs, mentions FROM prominence
    WHERE regexp_full_match(name, '[A-Z]{2,6}') AND mentions > 1 AND name NOT IN (SELECT upper(lhs) FROM name_pointer)
), full_name AS (
    SELECT name AS rhs, key, mentions, array_to_string(regexp_extract_all(name, '\b[A-Z]'), '') AS lhs
    FROM prominence JOIN article USING (name) WHERE named AND is_plain(name)
)
SELECT lhs, rhs, 'alias' AS method, 1 AS uses, key_of(lhs) AS key, full_name.key AS target_key, true AS named,
    unsure() * full_name.mentions / sum(full_name.mentions) OVER (PARTITION BY lhs) AS certainty
FROM initials JOIN full_name USING (lhs) QUALIFY full_name.mentions >= initials.mentions AND certainty > doubted();

-- People type a name without its accents.
INSERT INTO offered BY NAME
SELECT strip_accents(name) AS lhs, name AS rhs, 'alias' AS method, 1 AS uses, key_of(lhs) AS key, article.key AS target_key,
    named, source, 1 AS certainty
FROM article WHERE lhs <> name AND is_plain(name) AND lower(lhs) NOT IN (SELECT lower(lhs) FROM name_pointer);

-- Refuses: names that are another term's
DELETE FROM offered WHERE capitalised(lhs) IN (SELECT capitalised(name) FROM article)
    OR lhs IN (SELECT term FROM use WHERE relation = 'is-a' OR is_lower(term)
        UNION ALL SELECT name FROM settled_term WHERE kind <> 'alias')
    -- Look-up would take "jaguar" for this alias, and no longer for the article Jaguar.
    OR key <> target_key AND lhs <> upper(lhs) AND (method = 'link' OR is_lower(lhs)) AND lower(lhs) IN (
        SELECT lower(name) FROM article UNION ALL SELECT key FROM article WHERE NOT named AND is_plain(name));

-- Refuses: common nouns that link to a named thing
DELETE FROM offered WHERE named AND (
    method = 'link' AND is_lower(lhs) AND lhs <> upper(lhs)
    OR method <> 'alias' AND is_lower(lhs[2:]) AND key IN (SELECT key FROM kind WHERE members >= a_few()));

CREATE TABLE alias AS
WITH spelt AS (
    SELECT offered.* REPLACE (
        first_value(lhs) OVER (PARTITION BY lower(lhs), rhs ORDER BY is_lower(lhs), method = 'link', lhs) AS lhs,
        -- Of several things whose definitions give a name, the better known is the likelier meant.
        certainty * if(method = 'alias', (1 + coalesce(mentions, 0))
            / sum(1 + coalesce(mentions, 0)) OVER (PARTITION BY lhs, method), 1) AS certainty)
    FROM offered LEFT JOIN prominence ON name = rhs
), redirected AS (
    SELECT DISTINCT lower(lhs) AS spelling, rhs FROM offered WHERE method = 'redirect'
)
SELECT lhs, rhs, coalesce(relation, 'names') AS relation, method, sentence_hash, spelt.source, uses, spelt.key,
    -- The wiki's own redirect outranks other pages' claims to the name.
    certainty * if(method <> 'redirect' AND lower(lhs) IN (SELECT spelling FROM redirected)
        AND (lower(lhs), rhs) NOT IN (SELECT (spelling, rhs) FROM redirected), doubted(), 1) AS certainty,
    CASE WHEN NOT spelt.named OR relation <> 'names' OR method = 'link' AND uses = 1 THEN false
        WHEN method = 'alias' THEN true
        ELSE is_name_of(lhs, rhs, left(coalesce(definition, ''), subject_length())) END AS named
FROM spelt LEFT JOIN article ON name = rhs;
