-- Reads: thing, type, description, article_word, type_use, topic
-- Writes: kind_feature, kind_topic
--
-- What tells the broad kind of a common noun: the words of its members and of its own entry, and the types that it is
-- given. No word of its own name is a feature, so the model cannot learn answers by heart.

CREATE TABLE noun AS
SELECT name AS term, key, id FROM thing WHERE NOT named AND is_defined
UNION SELECT term, key, id FROM type WHERE members >= members_to_describe() AND is_lower(term[2:]) AND NOT has_nationality(term);

CREATE TABLE kind_feature AS
WITH own_word AS (
    SELECT DISTINCT term, stem FROM noun JOIN article_word USING (id) WHERE NOT contains(key, rtrim(stem, 'i'))
), main AS (
    SELECT term, key FROM noun JOIN type USING (term, key) QUALIFY members = max(members) OVER (PARTITION BY key)
)
SELECT term, 'entry: ' || stem AS feature, round(sqrt(many() / (many() + count(*) OVER (PARTITION BY term))), 4) AS value
FROM own_word
UNION ALL
SELECT term, 'members: ' || stem, round(a_few() * weight * least(count(*) OVER (PARTITION BY term) / full_description(), 1), 4)
FROM main JOIN description USING (key)
UNION ALL
SELECT noun.term, 'type: ' || type_use.key, round(max(certainty), 4) FROM noun JOIN type_use USING (id) GROUP BY 1, 2
UNION ALL
SELECT term, unnest(['people', 'places', 'names', 'unity']), unnest([person_share, place_share, named_share, coalesce(unity, 0)])
FROM noun JOIN type USING (term) LEFT JOIN topic USING (term) WHERE members >= a_few();

-- The topic of a few members counts for less than that of many.
CREATE TABLE kind_topic AS
SELECT term, entry_topic, members_topic, name_topic, round(coalesce(members / (members + a_few()), 0), 4) AS members_count
FROM topic SEMI JOIN noun USING (term) LEFT JOIN type USING (term);
