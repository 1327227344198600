-- Reads: noun_mention, thing, gist
-- Writes: usage, usage_fit
--
-- The topic on which each word is used, and how well each use of it as a type fits that. The word itself is taken out
-- of every text, since all have it.

CREATE TABLE mention AS
SELECT id, key, min(head) AS head, lot_of(min(lhs)) AS lot, bool_or(relation = 'is-a') AS is_member,
    bool_and(wording IS NOT DISTINCT FROM 'conjunct') AS is_conjunct
FROM noun_mention WHERE NOT contains(key, ' ') OR key IN (SELECT key FROM thing WHERE NOT named) GROUP BY id, key;

-- Members are sampled apart from the other mentions, and in two halves, so that none is compared with its own text.
CREATE TABLE sampled AS
SELECT *, row_number() OVER (PARTITION BY key, is_member ORDER BY is_conjunct, lot, id) AS turn FROM mention
QUALIFY turn <= members_for_a_topic();

CREATE TABLE pooled AS
SELECT key, is_member, turn % 2 AS half, replace(string_agg(words, ' '), min(head), '') AS words
FROM sampled JOIN gist USING (id) GROUP BY ALL;

CREATE TABLE sampled_topic AS
SELECT key, topic_of(string_agg(words, ' ') FILTER (is_member)) AS members_topic,
    topic_of(string_agg(words, ' ') FILTER (NOT is_member)) AS mentions_topic
FROM pooled GROUP BY key;

CREATE TABLE usage_fit AS
WITH others AS (
    SELECT key, 1 - half AS half, topic_of(words) AS topic FROM pooled WHERE is_member
    UNION ALL SELECT key, -1, members_topic FROM sampled_topic
), member AS (
    SELECT id, key, mention.head, coalesce(turn % 2, -1) AS half FROM mention LEFT JOIN sampled USING (id, key)
    WHERE mention.is_member
)
SELECT id, key, closeness(topic_of(replace(words, head, '')), topic) AS topic_fit, len(string_split(words, ' ')) AS words
FROM member JOIN gist USING (id) LEFT JOIN others USING (key, half);

CREATE TABLE usage AS
WITH fitting AS (
    SELECT key, round(avg(topic_fit), 3) AS usual_fit, round(stddev_pop(topic_fit), 3) AS spread FROM usage_fit GROUP BY key
), counted AS (
    SELECT key, count_if(is_member) AS as_a_type, count_if(NOT is_member) AS otherwise, count_if(is_conjunct) AS as_a_conjunct
    FROM mention GROUP BY key
)
FROM sampled_topic JOIN counted USING (key) LEFT JOIN fitting USING (key);
