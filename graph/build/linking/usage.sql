-- Reads: noun_mention, thing, gist
-- Writes: usage, usage_fit
--
-- The topic on which each word is used, and how well each use of it as a type fits that. The word itself is taken out
-- of every text, since all have it.

CREATE TABLE mention AS
SELECT id, key, min(head) AS head, bool_or(relation = 'is-a') AS is_member,
    bool_and(wording IS NOT DISTINCT FROM 'conjunct') AS is_conjunct
FROM noun_mention WHERE NOT contains(key, ' ') OR key IN (SELECT key FROM thing WHERE NOT named) GROUP BY id, key;

-- Members are sampled apart from the other mentions.
CREATE TABLE sampled AS
FROM mention QUALIFY row_number() OVER (PARTITION BY key, is_member ORDER BY is_conjunct, hash(id), id) <= members_for_a_topic();

CREATE TABLE sampled_topic AS
WITH pooled AS (
    SELECT key, replace(string_agg(words, ' ') FILTER (is_member), min(head), '') AS of_members,
        replace(string_agg(words, ' ') FILTER (NOT is_member), min(head), '') AS of_mentions
    FROM sampled JOIN gist USING (id) GROUP BY key
)
SELECT key, topic_of(of_members) AS members_topic, topic_of(of_mentions) AS mentions_topic FROM pooled;

CREATE TABLE usage_fit AS
SELECT id, key, closeness(topic_of(replace(words, head, '')), members_topic) AS topic_fit, len(string_split(words, ' ')) AS words
FROM mention JOIN gist USING (id) JOIN sampled_topic USING (key) WHERE is_member;

CREATE TABLE usage AS
WITH fitting AS (
    SELECT key, round(avg(topic_fit), 3) AS usual_fit, round(stddev_pop(topic_fit), 3) AS spread FROM usage_fit GROUP BY key
), counted AS (
    SELECT key, count_if(is_member) AS as_a_type, count_if(NOT is_member) AS otherwise, count_if(is_conjunct) AS as_a_conjunct
    FROM mention GROUP BY key
)
FROM sampled_topic JOIN counted USING (key) LEFT JOIN fitting USING (key);
