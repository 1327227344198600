-- Reads: name_mention, thing, article, type_use, prominence
-- Writes: name_edge
--
-- Checks that the relation of each named right side suits what it names, and that a guessed place is the one meant.

CREATE TABLE place AS
SELECT rhs AS name FROM (SELECT DISTINCT rhs FROM name_mention) LEFT JOIN thing ON name = rhs
WHERE countries(rhs) OR place AND named OR name IS NULL AND len([word FOR word IN words_of(rhs) IF places(word)]) > 0
-- A name that no source defines is taken for a place where a place is said to lie in it, or a person to be born there.
UNION
SELECT rhs FROM name_mention
WHERE (relation = 'located-in' AND id IN (SELECT id FROM thing WHERE place) OR relation IN ('born-in', 'died-in'))
    AND rhs NOT IN (SELECT lhs FROM type_use)
    AND len([word FOR word IN string_split(rhs, ' ') IF institutions(word)]) = 0;

-- Many places share a name. A little-known one must be spoken of with another place of the same text.
CREATE TABLE stray AS
WITH placed AS (
    SELECT DISTINCT id, rhs, spelling, is_guess FROM name_mention
    WHERE relation IN ('located-in', 'born-in', 'died-in') AND NOT is_time(relation, rhs)
), guess AS (
    SELECT placed.id, rhs, context FROM placed JOIN article ON name = rhs
    WHERE is_guess AND rhs NOT IN (SELECT name FROM prominence WHERE mentions >= well_known())
)
SELECT id, guess.rhs FROM guess JOIN placed AS other USING (id) WHERE other.rhs <> guess.rhs
GROUP BY ALL HAVING NOT bool_or(contains(context, other.spelling));

-- Nor can it lie in another country than the title's place or a better known one:
-- a suburb of Birmingham in Alabama is not in England.
INSERT INTO stray
WITH within AS (
    SELECT DISTINCT id, lhs, rhs, is_guess FROM name_mention WHERE relation = 'located-in' AND id IN (SELECT id FROM thing WHERE place)
), step AS (
    SELECT lhs, rhs FROM within UNION SELECT rhs, rhs FROM within
), country AS (
    SELECT step.lhs AS name, list(DISTINCT next.rhs) AS lands FROM step JOIN step AS next ON next.lhs = step.rhs
    WHERE step.lhs IN (SELECT rhs FROM within) AND countries(next.rhs) GROUP BY ALL
), placed AS (
    SELECT id, rhs, is_guess, lands, (ends_with(lhs, ', ' || rhs), mentions) AS standing
    FROM within JOIN country ON country.name = rhs JOIN prominence USING (name)
)
SELECT DISTINCT id, guess.rhs FROM placed AS guess JOIN placed AS other USING (id)
WHERE guess.is_guess AND other.standing > guess.standing AND NOT list_has_any(guess.lands, other.lands);

CREATE TABLE name_edge AS
SELECT lhs, rhs, method, sentence_hash, name_mention.source,
    certainty * if(relation <> 'refers-to' AND (id, rhs) IN (SELECT (id, rhs) FROM stray), doubted(), 1) AS certainty,
    if(is_defined AND method NOT IN ('infobox-field', 'title') AND NOT is_time(relation, rhs) AND (
        relation IN ('located-in', 'origin', 'born-in', 'died-in') AND rhs NOT IN (SELECT name FROM place)
        OR relation IN ('located-in', 'created-by') AND person
        OR relation = 'created-by' AND rhs IN (SELECT name FROM place UNION SELECT name FROM thing WHERE NOT named)
    ), 'refers-to', relation) AS relation
FROM name_mention JOIN thing USING (id)
WHERE NOT (relation = 'time' AND regexp_full_match(lhs, '\d+(s|\w\w century)?( BC)?'));  -- that is the calendar's to say

-- Of two places that lie in each other, the one in which more things lie is the larger.
-- Refuses: places that would lie in their own part
DELETE FROM name_edge USING (
    WITH within AS (SELECT DISTINCT lhs, rhs FROM name_edge WHERE relation = 'located-in'),
    size AS (SELECT rhs AS name, count(*) AS things FROM within GROUP BY rhs)
    SELECT within.lhs, within.rhs FROM within JOIN within AS back ON back.lhs = within.rhs AND back.rhs = within.lhs
    JOIN size AS whole ON whole.name = within.lhs JOIN size AS part ON part.name = within.rhs
    WHERE whole.things > part.things
) AS inverted WHERE relation = 'located-in' AND name_edge.lhs = inverted.lhs AND name_edge.rhs = inverted.rhs;

-- Ireland lies in the Atlantic Ocean, and its roads do not.
UPDATE name_edge SET certainty = certainty * doubted()
WHERE relation = 'located-in' AND regexp_matches(rhs, '\b(Ocean|Sea|Lake|Gulf|Bay)\b')
    AND lhs IN (SELECT DISTINCT rhs FROM name_edge WHERE relation IN ('located-in', 'origin'));

-- Nor does what lies in the Alps lie in each of their countries.
UPDATE name_edge SET certainty = certainty * doubted()
FROM (
    SELECT lhs FROM name_edge WHERE relation = 'located-in' AND countries(rhs) GROUP BY lhs HAVING count(DISTINCT rhs) >= a_few()
) AS spanning
WHERE relation = 'located-in' AND countries(rhs) AND name_edge.lhs = spanning.lhs
    AND spanning.lhs IN (SELECT DISTINCT rhs FROM name_edge WHERE relation = 'located-in');

-- Whoever died in Paris did not die when France was founded.
UPDATE name_edge SET certainty = certainty * doubted()
WHERE relation = 'time' AND lhs IN (SELECT DISTINCT rhs FROM name_edge WHERE relation IN ('located-in', 'born-in', 'died-in'));
