-- Reads: use, spelling, word_term, article, thing, settled_term, settled_rule
-- Writes: type_use, head_edge
--
-- The `head` method: a phrase is a kind of itself less a modifier, unless an entry says otherwise. `type_use` has the
-- is-a uses that remain.

CREATE TABLE type_term AS
SELECT key, min(head) AS head, term, person, count(DISTINCT id) AS members
FROM use WHERE relation = 'is-a' AND NOT is_further GROUP BY key, term, person;

-- A water polo player is no polo player: no cut goes through a compound whose entry never uses its last word alone,
-- other than to compare: table tennis is "derived from tennis".
CREATE TABLE shortening AS
WITH compound AS (
    SELECT key FROM article WHERE NOT named AND len(string_split(key, ' ')) = 2 AND definition IS NOT NULL
        AND NOT contains(regexp_replace(replace(lower(context), key, ''),
            '\b(derived from|(similar|related|compared) to|than|like|unlike) \w+( \w+)?', '', 'g'), split_part(key, ' ', 2))
), cut AS (
    SELECT key, unnest(phrases) AS shorter, generate_subscripts(phrases, 1) AS step
    FROM (SELECT key, shorter_phrases(word) AS phrases FROM spelling SEMI JOIN type_term USING (key)
          WHERE contains(word, ' '))
)
SELECT key, key_of(shorter) AS shorter, step FROM cut
WHERE cut.shorter IS NOT NULL AND (NOT contains(cut.shorter, ' ')
    OR array_to_string(string_split(key, ' ')[step : step + 1], ' ') NOT IN (SELECT key FROM compound));

-- A sea lion is no lion. A phrase whose entry gives it a type keeps its head only where something shows that it is
-- one: the entry uses the word, or its members' texts do ("The party was founded..."), or it is said of people.
CREATE TABLE idiom AS
WITH defined AS (
    SELECT DISTINCT type_term.key, head, term, ' ' || replace(lower(context), rtrim(type_term.key, 'y'), '') AS rest,
        id IN (SELECT id FROM use WHERE relation = 'is-a' AND NOT vague_types(key)) AS has_a_type
    FROM type_term JOIN article ON name = term JOIN thing USING (id)
    WHERE contains(type_term.key, ' ') AND NOT thing.person AND NOT type_term.person AND NOT vague_types(head)
        AND is_defined
), called AS (
    SELECT term, avg(contains(replace(lower(article.context), defined.key, ''), 'the ' || defined.head || ' ')::INT) AS share
    FROM defined JOIN (SELECT DISTINCT id, term FROM use WHERE relation = 'is-a') USING (term)
    JOIN article USING (id) GROUP BY term
)
SELECT key, term FROM defined JOIN called USING (term)
WHERE has_a_type AND share < rarely() AND NOT contains(rest, ' ' || rtrim(head, 'y'))
    -- A minor planet is "neither a planet nor a comet".
    OR regexp_matches(rest, ' (not|neither|nor)( \w+){0,3} (an?|as) (\w+ )?' || regexp_escape(head) || '\b');

CREATE TABLE type_use AS SELECT * EXCLUDE (relation) FROM use WHERE relation = 'is-a';

-- Refuses: heads that the phrase's own entry denies
DELETE FROM type_use
USING (SELECT id, shorter, sentence_hash FROM type_use JOIN idiom USING (key, term) JOIN shortening USING (key)) AS denied
WHERE type_use.id = denied.id AND key = shorter AND type_use.sentence_hash = denied.sentence_hash;

-- A phrase's parent is the longest shorter one that is a type in its own right, in the sense that its members took, and
-- as surely as they did: a computer bus is no Bus.
CREATE TABLE head_edge AS
WITH main AS (
    SELECT key, term, arg_max(person, (members, person)) AS person FROM type_term ANTI JOIN idiom USING (term)
    GROUP BY key, term
), parent AS (
    SELECT term, person, arg_min(shorter, (step, shorter)) AS key FROM main JOIN shortening USING (key)
    WHERE (shorter, person) IN (SELECT (key, person) FROM type_term) GROUP BY main.key, term, person
), member AS MATERIALIZED (
    SELECT DISTINCT id, term, parent.key FROM type_use JOIN parent USING (term)
), taken AS (
    SELECT member.term, general.term AS parent, count(*) AS votes, avg(certainty) AS certainty
    FROM member JOIN (SELECT id, key, term, max(certainty) AS certainty FROM type_use WHERE NOT is_further GROUP BY ALL)
        AS general USING (id, key)
    GROUP BY ALL
    UNION ALL
    SELECT parent.term, general.term, 1 - 1 / members, CASE
        WHEN parent.term IN (SELECT term FROM member) AND is_article THEN doubted() ELSE 1 END
    FROM parent JOIN type_term AS general USING (key, person) JOIN word_term USING (key)
)
SELECT term AS lhs, arg_max(parent, (votes, parent)) AS rhs, round(arg_max(certainty, (votes, parent)), 4) AS certainty
FROM taken WHERE term NOT IN (SELECT name FROM settled_term WHERE kind = 'word')
    AND term NOT IN (SELECT DISTINCT rhs FROM settled_rule WHERE relation = 'is-a')
GROUP BY term;

-- What belongs to a dog breed or a moth species is a dog or a moth.
INSERT INTO head_edge
SELECT DISTINCT type_term.term, word_term.term, likely() FROM type_term
JOIN word_term ON word_term.key = regexp_extract(type_term.key, '(\w+) \w+$', 1)
WHERE ranks_of_life(type_term.head) AND word_term.term IN (SELECT term FROM type_term WHERE members >= a_few())
    AND word_term.term IN (SELECT term FROM type_use WHERE wording = 'kind of' AND NOT named);
