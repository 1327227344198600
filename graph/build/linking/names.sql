-- Reads: draft, name_feature, rule, phrase
-- Writes: article
--
-- Each article is now `named`, or is a common noun.

CREATE TABLE article AS
WITH written_as_name AS (
    -- Whatever its own entry suggests, a title that other entries nearly always write as a name is one.
    SELECT rhs AS name FROM rule LEFT JOIN (SELECT lower(phrase) AS word, sum(uses) AS uses FROM phrase GROUP BY ALL) ON word = lower(rhs)
    WHERE named AND relation <> 'refers-to' GROUP BY rhs HAVING count(*) >= many() * (1 + coalesce(any_value(uses), 0))
)
SELECT draft.* REPLACE (name IN (FROM written_as_name) OR coalesce(chance > doubted() AND NOT regexp_full_match(name, '[a-z -]+'), named,
    -- A glossary has too few entries for the model to go by, so there the spelling decides.
    NOT (is_lower(name) OR regexp_matches(unqualified(name), ' [a-z]+$') OR sounds_abstract(unqualified(name))
        OR key IN (SELECT key FROM phrase WHERE is_lower(phrase)))) AS named)
FROM draft LEFT JOIN (SELECT id, chance FROM by_name_model('name_feature')) USING (id);
