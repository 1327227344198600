-- Reads: type_use, type, word_pointer, kind_rule, phrase, renamed, word_term, thing, clue, said_with, called
-- Reads: description, article_word, type_of_key, head_edge
-- Writes: stated_step, joinable, comparison
--
-- The pairs of types that are to be weighed, and how their members compare.

-- What a type's own entry says that it is; and what a category or another entry's list says.
CREATE TABLE stated_step AS
SELECT lhs, type_use.term AS rhs, type.key AS one, type_use.key AS other, method, wording, certainty, is_further,
    sentence_hash, source
FROM type_use JOIN type ON type.term = lhs WHERE is_defined  -- a rule table is taken at its word
UNION ALL BY NAME
SELECT specific.term AS lhs, coalesce(general.term, thing.name) AS rhs, specific.key AS one,
    coalesce(general.key, thing.key) AS other, method, certainty, false AS is_further, sentence_hash, kind_rule.source
FROM kind_rule JOIN phrase ON phrase.phrase = lhs JOIN word_term AS specific USING (key)
LEFT JOIN renamed ON title = rhs AND renamed.source = kind_rule.source
LEFT JOIN thing ON method = 'listed-kind' AND thing.name = coalesce(renamed.name, kind_rule.rhs) AND NOT named
LEFT JOIN phrase AS wider ON method = 'category' AND wider.phrase = rhs LEFT JOIN word_term AS general ON general.key = wider.key
WHERE other <> one
UNION ALL BY NAME
SELECT lhs, rhs, own.key AS one, general.key AS other, 'head' AS method, certainty, false AS is_further
FROM head_edge JOIN type AS own ON own.term = lhs JOIN type AS general ON general.term = rhs WHERE own.is_defined;

-- Two terms that may be one type: by a pointer, as a title and its plural, or as "breed of dog" and "dog breed".
CREATE TABLE joinable AS
WITH noun AS (
    SELECT name AS term, key FROM thing WHERE NOT named AND is_plain(name) UNION SELECT term, key FROM type WHERE is_plain(term)
), reworded AS (
    SELECT term, key, key_of(regexp_extract(key, '^(.+) of (?:the )?(.+)$', 2)) || ' ' || split_part(key, ' of ', 1) AS other
    FROM noun WHERE contains(key, ' of ')
), respelt AS (
    -- British and American spellings differ in their unstressed vowels, and in s and z.
    SELECT term, key, key IN (SELECT key FROM type_of_key) AS is_type,
        key[:3] || regexp_replace(translate(key[4:], 'z', 's'), '[aeiou]+', '', 'g') AS skeleton
    FROM word_term WHERE NOT contains(key, ' ') AND length(key) > 6 AND is_plain(term) AND is_lower(term[2:])
), pair AS (
    SELECT a.term AS lhs, b.term AS rhs, a.key AS one, b.key AS other, 'respelt' AS clue
    FROM respelt AS a JOIN respelt AS b USING (skeleton) 
    WHERE a.key < b.key AND (a.is_type OR b.is_type) AND damerau_levenshtein(a.key, b.key) = 1
        AND NOT starts_with(b.key, a.key) AND closeness(topic_of(a.key), topic_of(b.key)) > doubted()  -- no misspelling has a topic
    UNION ALL
    SELECT term AS lhs, rhs, key AS one, target_key AS other, method AS clue FROM word_pointer WHERE relation IS NULL
    UNION ALL
    SELECT a.name, b.name, key, key, 'plural' FROM thing AS a JOIN thing AS b USING (key)
    WHERE NOT a.named AND NOT b.named AND is_plain(a.name) AND is_plain(b.name) AND a.name > b.name
    UNION ALL
    SELECT reworded.term, noun.term, reworded.key, noun.key, 'reworded' FROM reworded JOIN noun ON noun.key = other
), both_ways AS (
    FROM pair UNION ALL SELECT rhs, lhs, other, one, clue || ' back' FROM pair
)
SELECT lhs, rhs, min(one) AS one, min(other) AS other, list(DISTINCT clue) AS clues FROM both_ways WHERE lhs <> rhs GROUP BY ALL;

CREATE TABLE pair AS
SELECT one, unnest([other, head_of(other)]) AS other FROM (SELECT DISTINCT one, other FROM stated_step)
UNION SELECT one, other FROM joinable
UNION SELECT one, other FROM clue;

CREATE TABLE comparison AS
WITH wider AS (
    SELECT other, head, stem_of(head) AS head_stem, stem_of(regexp_extract(other, '(\w+) \w+$', 1)) AS modifier_stem
    FROM (SELECT other, head_of(other) AS head FROM (SELECT DISTINCT other FROM pair))
), own_text AS (
    SELECT key AS one, id FROM thing WHERE NOT named AND is_plain(name) AND key IN (SELECT one FROM pair)
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY length(name), name) = 1
), fitted AS (
    SELECT one, other, round(sum(weight), 6) AS text_fit FROM pair JOIN own_text USING (one) JOIN article_word USING (id)
    JOIN description ON key = other AND description.stem = article_word.stem GROUP BY ALL
)
SELECT pair.one, pair.other, likeness, covered, covering, text_fit, forth.instead, back.instead AS instead_back,
    forth.together, called.share AS called, of_head.share AS head_share, of_modifier.share AS modifier_share
FROM pair JOIN wider USING (other) LEFT JOIN likeness('pair', 'description') USING (one, other)
LEFT JOIN fitted USING (one, other) LEFT JOIN said_with AS forth USING (one, other)
LEFT JOIN said_with AS back ON back.one = pair.other AND back.other = pair.one
LEFT JOIN called ON called.key = pair.one AND called.head = wider.head
LEFT JOIN description AS of_head ON of_head.key = pair.one AND of_head.stem = head_stem
LEFT JOIN description AS of_modifier ON of_modifier.key = pair.one AND of_modifier.stem = modifier_stem;
