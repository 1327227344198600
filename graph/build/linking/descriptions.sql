-- Reads: article, typed, kind
-- Writes: gist, article_word, description
--
-- The words of each article, and those that describe each type's members. Names are left out: they would make every
-- two texts about one country alike.

CREATE TABLE gist AS SELECT id, common_words(context || if(named, '', ' ' || lower(name))) AS words FROM article;

CREATE TABLE token AS SELECT id, unnest(string_split(words, ' ')) AS word FROM gist WHERE words <> '';

CREATE TABLE repeated AS SELECT word FROM token GROUP BY word HAVING count(*) > 1;

CREATE TABLE vocabulary AS SELECT word, stem_of(word) AS stem FROM repeated;

CREATE TABLE article_word AS SELECT id, stem FROM token JOIN vocabulary USING (word);

-- A word weighs the more, the fewer types it describes. The weights of each type have the length 1.
CREATE TABLE description AS
WITH sampled AS (
    SELECT *, least(count(*) OVER (PARTITION BY key), members_sampled()) AS size FROM (
        SELECT DISTINCT key, id, lot_of(name) AS lot FROM typed JOIN (SELECT id, name FROM article) USING (id)
        WHERE wording IS DISTINCT FROM 'conjunct' AND key IN (SELECT key FROM kind WHERE voters >= members_to_describe()))
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY lot, id) <= members_sampled()
), tally AS (
    SELECT key, stem, count(*) AS uses, any_value(size) AS size FROM sampled JOIN article_word USING (id)
    GROUP BY key, stem HAVING uses > 1 AND NOT contains(key, rtrim(stem, 'i'))
), best AS (
    SELECT key, stem, least(uses / size, 1) AS share,
        sqrt(uses - 1) * ln(1 + (SELECT count(DISTINCT key) FROM sampled) / count(*) OVER (PARTITION BY stem)) AS weight
    FROM tally
), kept AS (
    FROM best QUALIFY row_number() OVER (PARTITION BY key ORDER BY weight DESC, stem) <= words_kept()
)
SELECT key, stem, share, round(weight / sqrt(sum(weight * weight) OVER (PARTITION BY key)), 6) AS weight FROM kept;
