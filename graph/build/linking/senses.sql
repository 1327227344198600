-- Reads: noun_mention, spelling, sense, own, chosen, word_feature, thing, prominence
-- Writes: offered_use, word_term
--
-- Each use of a common noun gets its `term`. An article takes the place of a word whose uses mostly mean it. Any other
-- word gathers all its uses, so that it lists them, and those whose sense shows get a further rule.

-- The term that stands for each word. Where no use is a type, a plain title is what the word means.
CREATE TABLE word_term AS
WITH plain AS (
    SELECT key, arg_max(sense, (coalesce(chance, 0), -length(sense), sense)) AS sense
    FROM sense LEFT JOIN by_word_model('word_feature') USING (key, sense)
    WHERE is_plain AND private_to IS NULL AND (chance >= doubted() AND it_is_mostly_another_type < doubted()
        OR types_mean_it >= nearly_all() OR key NOT IN (SELECT key FROM chosen))
    GROUP BY key
), lowered AS (
    -- "The sun" and "iPhone" are names that happen to begin in lower case.
    SELECT spelling.key, name FROM spelling JOIN thing ON name = capitalised(word) LEFT JOIN prominence USING (name)
    WHERE named AND NOT person AND (NOT is_lower(word) OR mentions >= a_few())
        AND spelling.key NOT IN (SELECT key FROM noun_mention WHERE relation = 'is-a')
)
SELECT key, head, coalesce(sense, name, word) AS term, coalesce(sense, name) IS NOT NULL AS is_article
FROM spelling LEFT JOIN plain USING (key) LEFT JOIN lowered USING (key);

CREATE TABLE offered_use AS
WITH best AS (
    SELECT id, key, sense, certainty_of(likelihood) AS sureness, grounds FROM chosen
    QUALIFY row_number() OVER (PARTITION BY id, key ORDER BY likelihood DESC, sense) = 1
), noun AS (
    SELECT capitalised(name) AS title, name, key, is_count_noun, person FROM thing WHERE NOT named
    QUALIFY row_number() OVER (PARTITION BY title ORDER BY name) = 1
), offered AS (
    SELECT mention.*, word_term.term AS usual, is_article, CASE WHEN own.is_private THEN own.sense END AS private,
        best.sense, sureness, grounds,
        -- Only a count noun is a sense of another word: [[Cricket|cricketer]] is none.
        CASE WHEN noun.key = mention.key AND relation <> 'is-a' OR noun.key <> mention.key AND relation = 'is-a'
            AND is_count_noun AND noun.person = mention.person THEN noun.name END AS linked
    FROM noun_mention AS mention JOIN word_term USING (key) LEFT JOIN own USING (key, source)
    LEFT JOIN best ON best.id = mention.id AND best.key = mention.key AND relation = 'is-a'
    LEFT JOIN noun ON title = target
), mention AS NOT MATERIALIZED (
    SELECT * EXCLUDE (target), private IS NULL AND sense IS NOT NULL AS is_weighed FROM offered
), termed AS (
    SELECT * REPLACE (NULL AS grounds), coalesce(private, usual) AS term, false AS is_further FROM mention
    WHERE NOT (is_article AND (is_weighed OR linked IS NOT NULL AND relation <> 'is-a'))
    UNION ALL BY NAME
    SELECT * REPLACE (certainty * sureness AS certainty), sense AS term, sense <> usual AS is_further FROM mention
    WHERE is_weighed AND sureness >= if(is_article, least_chance(), doubted())
    UNION ALL BY NAME
    SELECT * REPLACE (NULL AS grounds), linked AS term, true AS is_further FROM mention WHERE linked IS NOT NULL
)
SELECT * EXCLUDE (usual, is_article, private, sense, sureness, linked, is_weighed) FROM termed WHERE term <> lhs;

-- Refuses: common nouns spelt like a named thing
DELETE FROM offered_use WHERE relation = 'is-a' AND term IN (SELECT name FROM thing WHERE named)
    OR term IN (SELECT lower(name) FROM thing WHERE named AND place)
        AND term IN (SELECT term FROM offered_use GROUP BY term HAVING count(*) < a_few());
