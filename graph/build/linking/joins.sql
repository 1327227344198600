-- Reads: pointer_feature, proposal_feature, word_pointer, type, noun_edge, thing, head_edge, settled_term
-- Reads: word_term, kind, kind_model, prominence
-- Writes: join_edge, headless
--
-- Synonyms, narrower words and fields, and the steps that members show: the method `shared-members`.

-- A glossary or a small wiki that gives one word for another is taken at its word.
CREATE TABLE weighed AS
SELECT lhs, rhs, clues, CASE WHEN NOT is_vouched THEN grounds END AS grounds, if(is_vouched, 1, chance) AS chance
FROM (
    SELECT *, (is_beyond_checking AND NOT (adds_gender OR is_its_ending OR person_and_thing OR doer_and_deed) IS true
        AND (NOT both_have_entries IS true AND (given_as_its_other_name OR gives_it_as_other_name)
            OR type_redirects_to_it OR as_common_a_type_redirects_from_it AND NOT word_to_phrase)) IS true AS is_vouched
    FROM by_pointer_model('pointer_feature'))
-- A misspelling leads to its word, and is no answer. Nor is an actor an actress, or football a footballer.
-- And a much used word has too many senses for links alone to tell what all its members are. Nor do they tell which
-- entry a phrase's last word means: a link from "club" to Sports club passes over the article Club.
WHERE is_vouched OR NOT (to_a_rare_word OR adds_gender OR person_and_thing OR clues = ['link'] AND members > ln(many())
    OR list_has_all(['link', 'link back'], clues) AND ends_with_it AND both_have_entries) IS true
UNION ALL BY NAME
SELECT lhs, rhs, chance, grounds, ['members'] AS clues FROM by_proposal_model('proposal_feature')
WHERE chance >= chance_to_infer() AND NOT adds_gender AND lhs NOT IN (SELECT name FROM settled_term);

CREATE TABLE joined AS
WITH large AS (
    SELECT term FROM type WHERE extent >= well_known()
    UNION SELECT term FROM word_term WHERE key IN (SELECT kind FROM kind_model)
), crowded AS (
    FROM large UNION SELECT rhs FROM weighed WHERE chance >= chance_to_join_many() AND lhs IN (FROM large)
), best AS (
    SELECT lhs, rhs, certainty_of_step(max(chance)) AS certainty, arg_max(grounds, (chance, grounds)) AS grounds,
        flatten(list(clues)) AS clues
    FROM weighed  -- a wrong step costs the more, the more members take it
    WHERE chance >= if(lhs IN (FROM crowded), chance_to_join_many(), chance_to_join())
    GROUP BY lhs, rhs
), step AS (
    -- Where a channel is a TV channel, the two are one, since a phrase is a kind of its head.
    FROM best UNION ALL SELECT * REPLACE (rhs AS lhs, lhs AS rhs) FROM best
    WHERE (best.rhs, best.lhs) IN (SELECT (lhs, rhs) FROM head_edge EXCEPT SELECT (lhs, rhs) FROM best)
)
SELECT step.*, if(back.lhs IS NULL, 'is-a', 'same-as') AS relation
FROM step LEFT JOIN step AS back ON back.lhs = step.rhs AND back.rhs = step.lhs;

CREATE TABLE pointer_edge AS
WITH evidenced AS (
    SELECT term AS lhs, rhs, method, sentence_hash, source FROM word_pointer
    UNION ALL SELECT rhs, term, method, sentence_hash, source FROM word_pointer
), described AS (
    SELECT word_pointer.*, coalesce(members, 0) AS members, person_share > most() IS true AS is_person,
        method = 'alias' AND term = upper(term) AS is_abbreviation, 1 + coalesce(prominence.mentions, 0) AS fame,
        if(is_abbreviation, fame / sum(fame) OVER (PARTITION BY term, method), 1) AS share
    FROM word_pointer LEFT JOIN type USING (term) LEFT JOIN prominence ON name = rhs WHERE term <> rhs
), related AS (
    SELECT term AS lhs, rhs, method, certainty * share AS certainty, sentence_hash, source, is_person, CASE
        WHEN has_entry THEN NULL
        WHEN relation IS NOT NULL THEN relation
        -- TV stands for Television, whatever else is called "a TV".
        WHEN is_abbreviation AND term NOT IN (SELECT lhs FROM joined) THEN 'defined-as'
        -- Cryptographer and Cryptography; Baseball player and Baseball
        WHEN NOT person AND method <> 'alias' AND (
            is_agent AND (is_person OR NOT is_count_noun OR members = 0) OR is_person AND is_turned AND NOT is_count_noun)
            THEN 'field'
        WHEN method <> 'link' OR uses >= a_few() THEN 'refers-to' END AS relation
    FROM described WHERE (term, rhs) NOT IN (SELECT (lhs, rhs) FROM joined)
)
SELECT * EXCLUDE (is_person) REPLACE (certainty * if(relation = 'field' AND NOT is_person, unsure(), 1) AS certainty)
FROM related WHERE relation IS NOT NULL
UNION ALL BY NAME
SELECT lhs, rhs, relation, certainty, grounds, sentence_hash, source,
    coalesce(method, if(list_contains(clues, 'members'), 'shared-members', 'head')) AS method
FROM joined LEFT JOIN evidenced USING (lhs, rhs);

-- As a movie is a film, a movie director is a film director.
CREATE TABLE reworded AS
WITH synonym AS (
    SELECT key_of(lhs) AS word, key_of(rhs) AS other, max(certainty) AS certainty FROM joined
    WHERE relation = 'same-as' AND NOT contains(lhs || rhs, ' ') AND word <> other GROUP BY word, other
), part AS (
    SELECT key, term, person_share, unnest(string_split(key, ' ')) AS word FROM type WHERE contains(key, ' ')
)
SELECT part.term AS lhs, other.term AS rhs, 'same-as' AS relation, 'head' AS method, max(certainty) * likely() AS certainty
FROM part JOIN synonym USING (word) JOIN type AS other
    ON other.key = trim(replace(' ' || part.key || ' ', ' ' || word || ' ', ' ' || synonym.other || ' '))
WHERE (part.person_share > most()) = (other.person_share > most())
    AND NOT (part.term IN (SELECT name FROM settled_term) AND other.term IN (SELECT name FROM settled_term))
GROUP BY ALL;

CREATE TABLE join_edge AS
FROM pointer_edge UNION ALL BY NAME FROM reworded
UNION ALL BY NAME
-- Nearly all cricketers have life dates, so a cricketer is a person, and so is a former one.
SELECT term AS lhs, person AS rhs, 'is-a' AS relation, 'shared-members' AS method, 1 AS certainty
FROM type, (SELECT arg_max(term, members) AS person FROM type WHERE key = 'person')
WHERE person_share >= nearly_all() AND members >= a_few() AND named_share > most() AND term <> person
    AND key IN (SELECT key FROM kind WHERE kind.person)
    AND term NOT IN (SELECT lhs FROM head_edge UNION ALL SELECT name FROM settled_term);

-- A synonym has its article's entry, and so no head of its own: a motion picture is no picture.
CREATE TABLE headless AS
SELECT DISTINCT synonym.lhs, head_edge.rhs FROM pointer_edge AS synonym JOIN head_edge USING (lhs)
WHERE relation = 'same-as' AND gives_a_name(method) AND synonym.lhs NOT IN (SELECT name FROM thing)
    AND head_of(key_of(synonym.lhs)) <> head_of(key_of(synonym.rhs)) AND NOT vague_types(head_edge.rhs)
    AND (synonym.rhs, head_edge.rhs) NOT IN (SELECT (lhs, rhs) FROM noun_edge WHERE relation = 'is-a' AND certainty > doubted());
