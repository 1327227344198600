-- Each `use` of a common noun on a right side gets its `term`: the article that it means there, or the word.

-- A join that is built on many equal keys cannot spill to disk, so the redirects are followed on distinct targets.
CREATE TABLE followed_target AS
SELECT title, rhs FROM forward SEMI JOIN (SELECT DISTINCT target FROM rule) ON title = target;

CREATE TABLE noun_rule AS
SELECT lhs, phrase.key, head, method, relation, path, certainty, said, source,
    capitalised(coalesce(followed_target.rhs, target)) AS target
FROM rule JOIN phrase ON phrase = rule.rhs LEFT JOIN followed_target ON title = target
WHERE NOT named AND NOT gives_a_name(method) AND method <> 'manual';

CREATE TABLE unlinked AS
SELECT noun_rule.* EXCLUDE (relation), article.named, article.person,
    -- A qualifier is a type where it qualifies a name, and many such things are of that type.
    coalesce(relation, CASE
        WHEN article.named AND NOT vague_types(head)
            AND (noun_rule.key, article.person) IN (SELECT (key, person IS true) FROM kind WHERE instances >= 20)
        THEN 'is-a' ELSE 'refers-to' END) AS relation
FROM noun_rule JOIN article ON name = lhs;

DROP TABLE noun_rule;

-- Refuses: types that make a person a thing, or a thing a person
DELETE FROM unlinked USING kind WHERE unlinked.key = kind.key AND relation = 'is-a' AND (
    unlinked.person <> kind.person
    OR unlinked.person AND path = 'conjunct' AND kind.person IS NULL AND members > 2 AND dated < 0.2 * members);

-- For a word of several senses, the one with which a use's own text shares most words, and by how many.
CREATE TABLE by_context AS
WITH open AS (
    SELECT key FROM sense WHERE private_to IS NULL GROUP BY key HAVING count(*) > 1 OR NOT bool_or(is_plain(name))
), telling AS (
    FROM (SELECT key, name, unnest(stems) AS stem FROM sense SEMI JOIN open USING (key)
          WHERE private_to IS NULL AND NOT is_regional)
    WHERE NOT contains(key, stem) QUALIFY count(*) OVER (PARTITION BY key, stem) = 1
), own AS (
    SELECT key, lhs, unnest(stems_of(context)) AS stem
    FROM (SELECT DISTINCT key, lhs FROM unlinked SEMI JOIN open USING (key) WHERE relation = 'is-a')
    JOIN (SELECT name AS lhs, context FROM article) USING (lhs)
), shared AS (
    SELECT key, lhs, name, count(*) AS words FROM own JOIN telling USING (key, stem) WHERE name <> lhs GROUP BY ALL
)
SELECT key, lhs, name, 2 * words - sum(words) OVER (PARTITION BY key, lhs) AS margin
FROM shared QUALIFY row_number() OVER (PARTITION BY key, lhs ORDER BY words DESC, name) = 1;

-- In order: the source's own sense, the link in the definition, the context, the usual sense.
CREATE TABLE chosen AS
WITH noun AS (
    SELECT name, key, counted, person FROM article WHERE NOT named
), measured AS (
    SELECT key, word, key IN (SELECT key FROM profile) AS is_measured FROM spelling
), private AS (
    SELECT key, private_to AS source, min(name) AS own FROM sense WHERE private_to IS NOT NULL GROUP BY ALL
), offered AS (
    SELECT unlinked.*, word, own, sure,
        -- Only a count noun is a sense of another word: [[Cricket|cricketer]] is none.
        CASE WHEN link.key = unlinked.key OR link.counted AND relation = 'is-a' THEN link.name END AS linked,
        CASE WHEN target IS NOT NULL AND NOT (lower(target) IN (unlinked.key, unlinked.key || 's')) THEN NULL
            WHEN margin >= 2 + is_measured::INT + (is_measured AND sure IS true)::INT THEN by_context.name
            WHEN margin >= if(is_measured, 2, 1) AND by_context.name <> usual.name THEN NULL
            ELSE usual.name END AS guessed
    FROM unlinked JOIN measured USING (key) LEFT JOIN usual USING (key) LEFT JOIN by_context USING (key, lhs)
    LEFT JOIN private USING (key, source)
    LEFT JOIN (FROM noun QUALIFY row_number() OVER (PARTITION BY capitalised(name) ORDER BY name) = 1) AS link
        ON capitalised(link.name) = target
)
SELECT offered.* EXCLUDE (own, sure, linked, guessed, target),
    -- He is a midfielder, and no position. What is called "a unit" is seldom what the article Unit is about.
    CASE WHEN name <> lhs AND (name = own OR relation <> 'is-a'
        OR offered.person = noun.person AND (name = linked OR NOT vague_types(offered.key))) THEN name END AS sense,
    (name = own OR sure AND noun.key = offered.key) IS true AS replaces,
    own IS NULL AND linked IS NULL AS is_guess
FROM offered LEFT JOIN noun ON name = coalesce(own, linked, guessed);

-- A word with no sure sense gathers all its uses, so that it lists them. Those whose sense shows get a further rule.
CREATE TABLE use AS
SELECT * EXCLUDE (word, sense, replaces, is_guess),
    coalesce(CASE WHEN replaces THEN sense END, word) AS term, false AS is_further
FROM chosen
UNION ALL
SELECT * EXCLUDE (word, sense, replaces, is_guess) REPLACE (certainty * if(is_guess, likely(), 1) AS certainty),
    sense, true
FROM chosen WHERE sense IS NOT NULL AND NOT replaces AND (relation = 'is-a' OR NOT is_guess);

DROP TABLE chosen;
DROP TABLE unlinked;

-- Refuses: common nouns spelt like a named thing
DELETE FROM use WHERE term = lhs OR term IN (SELECT name FROM article WHERE named)
    OR term IN (SELECT lower(name) FROM article WHERE named AND place)
        AND term IN (SELECT term FROM use GROUP BY term HAVING count(*) < 3);

-- A few odd uses would make a word, which look-up would then take in place of the article that all others mean.
-- Refuses: odd uses of a word that nearly always means one article
DELETE FROM use WHERE term IN (
    SELECT word FROM use JOIN usual USING (key) JOIN spelling USING (key) WHERE sure AND word <> name
    GROUP BY word HAVING count_if(term = name) >= 10 * count_if(term = word) AND NOT vague_types(word));

INSERT INTO undefined SELECT DISTINCT term, 'word', false FROM use ANTI JOIN article ON name = term;

CREATE TABLE type_term AS
SELECT key, min(head) AS head, term, person, count(DISTINCT lhs) AS members
FROM use WHERE relation = 'is-a' AND NOT is_further GROUP BY key, term, person;
