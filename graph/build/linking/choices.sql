-- Reads: noun_mention, sense, sense_feature, sense_offer, thing, source
-- Writes: own, chosen, word_feature
--
-- The likelihood of each sense for each use of a word as a type, and what speaks for one article as the word's term.

CREATE TABLE weighed AS
SELECT id, key, sense, linked_here, person_and_thing, linked_elsewhere, shares_more_than_other_senses, chance, grounds
FROM by_sense_model('sense_feature');

-- A source's own sense is the one that its qualifier sets apart, or the one entry that a glossary has for the word.
-- Other glossaries mean that entry too.
CREATE TABLE own AS
SELECT key, sense.source, arg_max(sense, (private_to IS NOT NULL, sense)) AS sense, bool_or(private_to IS NOT NULL) AS is_private
FROM sense JOIN source USING (source)
WHERE private_to IS NOT NULL OR is_small AND is_plain AND NOT vague_types(key)
    AND key IN (SELECT key FROM sense GROUP BY key HAVING count(*) = 1)
GROUP BY ALL;

CREATE TABLE chosen AS
WITH vouched AS (
    SELECT DISTINCT id, key, sense FROM noun_mention AS mention JOIN source USING (source) JOIN own USING (key)
    WHERE relation = 'is-a' AND (own.source = mention.source OR is_small AND NOT is_private)
), in_glossary AS (
    SELECT id, thing.name FROM thing JOIN source USING (source) WHERE is_small
), described AS (
    SELECT weighed.*, vouched.id IS NOT NULL AS is_vouched, shares_more_than_other_senses > 1
        AND id IN (SELECT id FROM in_glossary) AND sense IN (SELECT name FROM in_glossary) AS leads
    FROM weighed LEFT JOIN vouched USING (id, key, sense)
)
SELECT id, key, sense, CASE
        WHEN person_and_thing THEN 0
        WHEN linked_here THEN 1
        WHEN is_vouched THEN (linked_elsewhere IS NOT true)::INT
        WHEN leads THEN greatest(chance, unsure())  -- among a glossary's own senses, a lead of two words decides
        ELSE chance END AS likelihood,
    CASE WHEN likelihood = chance THEN grounds END AS grounds
FROM described;

CREATE TABLE word_feature AS
WITH meant AS (
    SELECT sense, round(avg(likelihood), 4) AS share FROM chosen GROUP BY sense
), gendered AS (
    SELECT DISTINCT key FROM noun_mention WHERE relation = 'gender'
), described AS (
    SELECT *, as_a_type / (as_a_type + otherwise) AS type_share,
        if(key IN (FROM gendered), 1, mentions_closeness) AS closeness
    FROM sense_offer JOIN meant USING (sense) WHERE is_plain
)
SELECT key, sense, share AS types_mean_it,
    share * type_share AS it_is_mostly_such_a_type,
    (1 - share) * type_share AS it_is_mostly_another_type,
    (1 - share) * ln(1 + as_a_type - as_a_conjunct) AS members_would_be_lost,
    closeness * (1 - type_share) AS mentions_are_on_its_topic,
    members_closeness AS members_are_on_its_topic,
    word_closeness AS usual_topic_of_the_word,
    ln(senses) AS other_senses,
    is_ambiguous AS ambiguous_word,
    vague_types(key) AS vague_word,
    contains(key, ' ') AS several_words,
    person AS people,
    NOT is_count_noun AS mass_noun
FROM described;
