-- Reads: type_use, use, type_of_key, thing, article, article_word, description
-- Writes: said_with, called, by_topic, clue
--
-- What hints that one type lies under another where no definition says so. Each `clue` proposes a pair of keys.

CREATE TABLE known AS FROM type_of_key WHERE members >= members_to_describe() AND key <> 'person';

-- Where one source calls someone a singer and another does not, the other often says "musician" instead. Types that one
-- source names together are two things, however often they meet: poet and critic.
CREATE TABLE said_with AS
WITH said AS (
    SELECT DISTINCT id, key, if(is_complement(method), source::VARCHAR, method) AS witness FROM type_use
    WHERE key IN (SELECT key FROM known) AND method <> 'life-dates'
), silent AS (
    SELECT DISTINCT said.key AS one, id, other.witness
    FROM said JOIN (SELECT DISTINCT id, witness FROM said) AS other USING (id)
    ANTI JOIN said AS same ON same.id = said.id AND same.witness = other.witness AND same.key = said.key
), chances AS (
    SELECT one, count(DISTINCT id) AS chances FROM silent GROUP BY one
), instead AS (
    SELECT one, key AS other, count(DISTINCT id) AS instead FROM silent JOIN said USING (id, witness) GROUP BY ALL
), together AS (
    SELECT a.key AS one, b.key AS other, count(DISTINCT id) AS together
    FROM said AS a JOIN said AS b USING (id, witness) WHERE a.key <> b.key GROUP BY ALL
)
SELECT one, other, coalesce(instead, 0) AS witnesses, coalesce(instead / (chances + a_few()), 0) AS instead,
    coalesce(together / (members + a_few()), 0) AS together
FROM instead FULL JOIN together USING (one, other) LEFT JOIN chances USING (one) JOIN known ON key = one;

-- The text of a sitcom goes on with "The series", and that of a studio with "The company".
CREATE TABLE called AS
WITH word AS (
    SELECT id, regexp_extract(unnest(list_distinct(regexp_extract_all(context,
        '\. The [a-z]{3,}[ '']|[a-z,] the [a-z]{3,}(?:''s| is| was| has| had| [a-z]+ed) '))), 'he ([a-z]+)', 1) AS head
    FROM article WHERE named
), member AS (
    SELECT DISTINCT id, key FROM type_use WHERE key IN (SELECT key FROM known) AND id IN (SELECT id FROM word)
), speaking AS (
    SELECT key, count(*) AS speakers FROM member GROUP BY key
)
SELECT key, head, count(DISTINCT id) AS witnesses, witnesses / (any_value(speakers) + a_few()) AS share
FROM member JOIN word USING (id) JOIN speaking USING (key) GROUP BY key, head;

CREATE TABLE defined AS SELECT DISTINCT lhs, key FROM type_use WHERE NOT named AND certainty > doubted();

-- A zoologist's topic is a science. So is a botanist's, and a botanist is a scientist, as the word itself suggests.
CREATE TABLE by_topic AS
WITH topic AS (
    SELECT key AS one, term, unnest(topics_of(key)) AS key FROM type_of_key WHERE person_share > most()
), general AS (
    SELECT DISTINCT one, topic.term, unnest([defined.key, above.key]) AS key
    FROM topic JOIN thing USING (key) JOIN defined ON lhs = name
    LEFT JOIN type_of_key AS step ON step.key = defined.key LEFT JOIN defined AS above ON above.lhs = step.term
    WHERE NOT named AND NOT person AND is_plain(name)
), precedent AS (
    SELECT defined.key AS other, general.key, one FROM general JOIN defined ON lhs = term
    UNION SELECT one, key, one FROM topic
)
SELECT general.one, other, count(DISTINCT precedent.one) AS precedents
FROM general JOIN precedent USING (key)
WHERE other IN (SELECT key FROM known WHERE kinds > 0 AND key = head AND person_share > most()) AND NOT vague_types(key)
GROUP BY ALL;

CREATE TABLE clue AS
WITH mentioned AS (
    SELECT type.key AS one, use.key AS other FROM type_of_key AS type JOIN use USING (id) WHERE relation <> 'is-a'
), parted AS (
    SELECT key, head, key[: -length(head) - 2] AS modifier, members FROM known WHERE ends_with(key, ' ' || head)
), found AS (
    SELECT one, other, 'said instead' AS clue FROM said_with WHERE witnesses > 1 AND instead >= rarely()
    UNION ALL SELECT key, head, 'called' FROM called WHERE witnesses > 1 AND share >= rarely()
    UNION ALL SELECT one, other, 'topic' FROM by_topic
    UNION ALL SELECT one, other, 'in definition' FROM mentioned
    UNION ALL SELECT other, one, 'in its definition' FROM mentioned
    UNION ALL
    SELECT type.key, general.key, 'in opening' FROM type_of_key AS type JOIN article_word USING (id)
    JOIN (SELECT key, stem_of(key) AS stem FROM known WHERE key = head AND kinds > 0) AS general USING (stem)
    WHERE type.members >= a_few()
    UNION ALL
    SELECT specific.key, type.key, 'in its opening' FROM known AS type JOIN article_word USING (id)
    JOIN (SELECT key, stem_of(key) AS stem FROM known WHERE key = head) AS specific USING (stem) WHERE kinds > 0
    UNION ALL
    -- Television show and television series
    SELECT a.key, b.key, 'same modifier' FROM parted AS a JOIN parted AS b USING (modifier) WHERE b.members >= many()
    UNION ALL
    -- A drama series is a television series where its members speak of television.
    SELECT description.key, general.key, 'same head'
    FROM description JOIN known USING (key)
    JOIN (SELECT key, head, stem_of(regexp_extract(modifier, '\w+$')) AS stem FROM parted WHERE members >= many()) AS general
        USING (stem)
    WHERE share >= promising() AND (known.head = general.head
        OR (description.key, general.head) IN (SELECT (key, head) FROM called WHERE witnesses > 1))
    UNION ALL
    -- A municipality is "a city, town or village": none of them for sure, but what they all are.
    SELECT option.one, defined.key, 'all options' FROM (
        SELECT type.key AS one, type_use.term, count(*) OVER (PARTITION BY type.key) AS options
        FROM type_of_key AS type JOIN (SELECT DISTINCT id, term FROM type_use WHERE wording = 'disjunct') AS type_use USING (id)
    ) AS option JOIN defined ON lhs = term
    GROUP BY ALL HAVING count(*) >= greatest(2, any_value(options) / 2)
)
SELECT one, other, list(DISTINCT clue) AS clues FROM found
WHERE one <> other AND NOT ends_with(one, ' ' || other) AND other IN (SELECT key FROM known)
    AND one IN (SELECT key FROM type_of_key WHERE key <> 'person')
GROUP BY one, other;
