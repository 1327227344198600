-- Reads: thing, type, type_use, gist
-- Writes: topic
--
-- What each common noun is about: by its own entry, by its members' entries, and by its name.

CREATE TABLE sampled AS
SELECT term, head, words FROM (
    FROM (SELECT DISTINCT id, term, lot_of(lhs) AS lot FROM type_use WHERE certainty > doubted())
    JOIN (SELECT term, head FROM type WHERE members > 1 OR is_defined) USING (term)
    QUALIFY row_number() OVER (PARTITION BY term ORDER BY lot, id) <= members_for_a_topic()
) JOIN gist USING (id);

CREATE TABLE of_members AS
SELECT term, topic_of(replace(string_agg(words, ' '), min(head), '')) AS members_topic FROM sampled GROUP BY term;

CREATE TABLE topic AS
WITH of_entry AS (
    SELECT name AS term, topic_of(words) AS entry_topic FROM thing JOIN gist USING (id) WHERE NOT named
), united AS (
    SELECT term, round(avg(closeness(topic_of(replace(words, head, '')), members_topic)), 3) AS unity
    FROM sampled JOIN of_members USING (term) GROUP BY term HAVING count(*) >= a_few()
)
SELECT *, topic_of(lower(unqualified(term))) AS name_topic FROM of_entry FULL JOIN of_members USING (term) LEFT JOIN united USING (term);
