-- Reads: name_rule, renamed, forward, thing, undefining, word_term, use, prominence
-- Writes: word_pointer, name_pointer, missing
--
-- Redirects, links and aliases all point from a name to a title. Those from an ordinary word to a common noun may join
-- two types, and the others are names. `missing` has the titles that no source defines.

CREATE TABLE title AS
SELECT capitalised(name) AS spelling, name FROM thing QUALIFY row_number() OVER (PARTITION BY spelling ORDER BY name) = 1;

-- A title that no source defines may be a redirect in another case, or a definition's other name for its subject.
CREATE TABLE elsewhere AS
SELECT spelling, arg_max(rhs, (is_redirect, coalesce(mentions, 0), rhs)) AS rhs FROM (
    SELECT lower(title) AS spelling, rhs, true AS is_redirect FROM forward WHERE relation IS NULL
    UNION ALL SELECT lower(lhs), rhs, false FROM name_rule WHERE method = 'alias' AND lhs = upper(lhs)
) LEFT JOIN prominence ON name = rhs WHERE rhs IN (SELECT name FROM thing) GROUP BY spelling;

CREATE TABLE pointing AS
SELECT lhs, coalesce(renamed.name, forward.rhs, elsewhere.rhs, name_rule.rhs) AS rhs, method,
    coalesce(name_rule.relation, forward.relation) AS relation, sum(uses) AS uses, max(certainty) AS certainty,
    min(sentence_hash) AS sentence_hash, min(nullif(name_rule.source, settled_source())) AS source
FROM name_rule LEFT JOIN renamed ON renamed.title = name_rule.rhs AND renamed.source = name_rule.source
LEFT JOIN forward ON forward.title = name_rule.rhs LEFT JOIN title ON title.spelling = capitalised(name_rule.rhs)
LEFT JOIN elsewhere ON elsewhere.spelling = CASE WHEN title.name IS NULL THEN lower(name_rule.rhs) END
WHERE lhs <> '' GROUP BY 1, 2, 3, 4;

-- Refuses: redirects that go in a circle
DELETE FROM pointing WHERE rhs IN (SELECT title FROM forward);

-- Refuses: redirects and links to pages that define nothing
DELETE FROM pointing WHERE capitalised(rhs) NOT IN (SELECT spelling FROM title)
    AND (rhs IN (SELECT title FROM undefining) OR regexp_matches(rhs, '^Lists? of |\(disambiguation\)$'));

-- A link is as certain as that use of its anchor is usual. Most only repeat their title: they count, and make no rule.
CREATE TABLE titled AS
WITH merged AS (
    SELECT lhs, coalesce(exact.name, title.name, rhs) AS rhs, method, relation, sum(uses) AS uses,
        max(certainty) AS certainty, min(sentence_hash) AS sentence_hash, coalesce(min(source), settled_source()) AS source
    FROM pointing LEFT JOIN (SELECT name FROM thing) AS exact ON exact.name = rhs
    LEFT JOIN title ON spelling = capitalised(rhs)
    GROUP BY 1, 2, 3, 4
)
SELECT * REPLACE (certainty * if(method = 'link', uses / sum(uses) OVER (PARTITION BY lhs, method), 1) AS certainty)
FROM merged QUALIFY lower(lhs) <> lower(unqualified(rhs));

-- Such a title is a common noun where a link or a definition spells it in lower case.
CREATE TABLE missing AS
WITH spelt AS (
    SELECT rhs, key_of(rhs) AS key, bool_or(method = 'link' AND is_lower(lhs)) AS has_lower_anchor
    FROM titled ANTI JOIN thing ON name = rhs GROUP BY rhs
)
SELECT rhs, key, NOT (is_lower(rhs) OR is_lower(rhs[2:]) AND (has_lower_anchor OR word_term.term IS NOT NULL)) AS named,
    if(named OR NOT is_plain(rhs), rhs, coalesce(word_term.term, lower(rhs[1]) || rhs[2:])) AS term
FROM spelt LEFT JOIN word_term USING (key);

-- Look-up forgives a plural.
CREATE TABLE pointer AS
WITH keyed AS MATERIALIZED (
    SELECT titled.* REPLACE (coalesce(missing.term, rhs) AS rhs), key_of(lhs) AS key,
        coalesce(thing.key, missing.key) AS target_key, coalesce(thing.named, missing.named) AS named,
        person IS true AS person, is_count_noun IS NOT false AS is_count_noun, is_defined IS true AS is_defined
    FROM titled LEFT JOIN thing ON name = rhs LEFT JOIN missing USING (rhs)
)
FROM keyed WHERE key <> target_key OR named AND method <> 'link';

-- A word is ordinary where it has an entry, or definitions use it, or its spelling shows that it is no mere name.
CREATE TABLE word_pointer AS
WITH used AS (
    SELECT key, min(term) FILTER (term NOT IN (SELECT name FROM thing)) AS word, count(DISTINCT id) AS mentions
    FROM use GROUP BY key
), entry AS (
    SELECT key, arg_min(name, (length(name), name)) AS name FROM thing WHERE NOT named AND is_plain(name) GROUP BY key
), judged AS MATERIALIZED (
    SELECT pointer.*, coalesce(name, word, key) AS term, name IS NOT NULL AS has_entry, coalesce(mentions, 0) AS mentions,
        is_agent_of(lhs, rhs) AND NOT person AS is_agent, turns_around(lhs, rhs) AS is_turned
    FROM pointer LEFT JOIN used USING (key) LEFT JOIN entry USING (key)
    WHERE NOT named AND is_plain(lhs) AND relation IS DISTINCT FROM 'names'
        -- A title begins with a capital whatever it is. A name in a sentence does so because it is one.
        AND (is_lower(lhs) OR word = lhs OR is_lower(lhs[2:]) AND (method <> 'alias' OR mentions >= a_few()))
)
FROM judged WHERE has_entry OR mentions > 0 OR is_agent OR is_turned;

CREATE TABLE name_pointer AS FROM pointer WHERE lhs NOT IN (SELECT lhs FROM word_pointer);
