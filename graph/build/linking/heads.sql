-- The `head` method: a phrase is a kind of itself less a modifier, unless an entry says otherwise.

-- A water polo player is no polo player: no cut goes through a compound whose entry never uses its last word alone.
CREATE TABLE shortening AS
WITH compound AS (
    SELECT key FROM article WHERE NOT named AND len(string_split(key, ' ')) = 2 AND definition IS NOT NULL
        AND NOT contains(replace(lower(context), key, ''), split_part(key, ' ', 2))
), cut AS (
    SELECT key, unnest(phrases) AS shorter, generate_subscripts(phrases, 1) AS step
    FROM (SELECT key, shorter_phrases(word) AS phrases FROM spelling SEMI JOIN type_term USING (key)
          WHERE contains(word, ' '))
)
SELECT key, key_of(shorter) AS shorter, step FROM cut
WHERE NOT contains(cut.shorter, ' ')
    OR array_to_string(string_split(key, ' ')[step : step + 1], ' ') NOT IN (SELECT key FROM compound);

-- A sea lion is no lion. A phrase whose entry gives it a definite type keeps its head only where something shows that
-- it is one: the entry uses the word, or its members' texts do ("The party was founded..."), or it is said of people.
CREATE TABLE idiom AS
WITH defined AS (
    SELECT DISTINCT type_term.key, head, term, context FROM type_term JOIN article ON name = term
    WHERE contains(type_term.key, ' ') AND NOT article.person AND NOT type_term.person AND NOT vague_types(head)
        AND definition IS NOT NULL AND name IN (SELECT lhs FROM use WHERE relation = 'is-a' AND NOT vague_types(head))
), called AS (
    SELECT term, avg(contains(lower(article.context), 'the ' || defined.head || ' ')::INT) AS share
    FROM defined JOIN (SELECT DISTINCT lhs, term FROM use WHERE relation = 'is-a') USING (term)
    JOIN article ON name = lhs GROUP BY term
)
SELECT key, term FROM defined JOIN called USING (term)
WHERE share < 0.02
    AND NOT contains(' ' || replace(lower(context), rtrim(key, 'y'), ''), ' ' || rtrim(head, 'y'));

-- Refuses: heads that the phrase's own entry denies
DELETE FROM use
USING (SELECT lhs, shorter, said FROM use JOIN idiom USING (key, term) JOIN shortening USING (key)) AS denied
WHERE use.lhs = denied.lhs AND key = shorter AND use.said = denied.said;

-- A phrase's parent is the longest shorter one that is a type in its own right, in the sense that its members took.
CREATE TABLE head_edge AS
WITH main AS (
    SELECT key, term, arg_max(person, (members, person)) AS person FROM type_term ANTI JOIN idiom USING (term)
    GROUP BY key, term
), parent AS (
    SELECT term, person, arg_min(shorter, step) AS key FROM main JOIN shortening USING (key)
    WHERE (shorter, person) IN (SELECT (key, person) FROM type_term) GROUP BY main.key, term, person
), several AS (
    SELECT key FROM type_term GROUP BY key, person HAVING count(*) > 1
), member AS MATERIALIZED (
    SELECT lhs, term, parent.key FROM use JOIN parent USING (term) WHERE parent.key IN (SELECT key FROM several)
), taken AS (
    SELECT member.term, general.term AS parent, count(*) AS votes
    FROM member JOIN (FROM use SEMI JOIN several USING (key) WHERE relation = 'is-a' AND NOT is_further) AS general
        USING (lhs, key)
    GROUP BY ALL
    UNION ALL
    SELECT parent.term, general.term, 1 - 1 / members FROM parent JOIN type_term AS general USING (key, person)
)
SELECT term AS lhs, arg_max(parent, (votes, parent)) AS rhs FROM taken GROUP BY term;

INSERT INTO edge BY NAME
SELECT lhs, rhs, 'is-a' AS relation, 'head' AS method, 1 AS certainty FROM head_edge
WHERE lhs NOT IN (SELECT name FROM settled_term WHERE kind = 'word')
    AND lhs NOT IN (SELECT DISTINCT rhs FROM settled_rule WHERE relation = 'is-a');
