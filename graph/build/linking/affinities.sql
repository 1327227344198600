-- Reads: stated_step, joinable, clue, type, type_of_key, topic, kind_chance
-- Writes: affinity
--
-- For each pair of terms that is to be weighed: how close their topics are, and whether their broad kinds agree.

CREATE TABLE side AS
SELECT lhs, rhs FROM stated_step UNION SELECT lhs, rhs FROM joinable
UNION SELECT a.term, b.term FROM clue JOIN type_of_key AS a ON a.key = one JOIN type_of_key AS b ON b.key = other;

-- A rare phrase has hardly a member but the left side, so its head speaks for it.
CREATE TABLE spoken_for AS
SELECT lhs, rhs, coalesce(main.term, rhs) AS general
FROM side LEFT JOIN type ON type.term = rhs AND type.members < a_few() AND NOT type.is_defined
LEFT JOIN type_of_key AS main ON main.key = type.head;

CREATE TABLE by_topics AS
SELECT lhs, rhs, closeness(own.entry_topic, wide.entry_topic) AS entries_on_one_topic,
    closeness(own.members_topic, wide.members_topic) AS members_on_one_topic,
    closeness(own.entry_topic, wide.members_topic) AS entry_on_the_topic_of_its_members,
    closeness(own.members_topic, wide.entry_topic) AS members_on_the_topic_of_its_entry,
    closeness(own.name_topic, wide.name_topic) AS names_on_one_topic,
    closeness(coalesce(own.entry_topic, own.members_topic), wide.name_topic) AS on_the_topic_of_its_name,
    closeness(own.entry_topic, own.members_topic) AS entry_describes_members,
    closeness(wide.entry_topic, wide.members_topic) AS its_entry_describes_its_members,
    own.unity AS members_have_one_topic, wide.unity AS its_members_have_one_topic
FROM spoken_for LEFT JOIN topic AS own ON own.term = lhs LEFT JOIN topic AS wide ON wide.term = general;

-- By how much the right side is surer of some broad kind than the left, and how surely they share one.
CREATE TABLE by_kinds AS
WITH known AS (
    FROM side WHERE lhs IN (SELECT term FROM topic)
), wanted AS (
    SELECT lhs, rhs, max(general.chance - coalesce(own.chance, 0)) AS lacked, max(least(general.chance, coalesce(own.chance, 0))) AS shared
    FROM known JOIN kind_chance AS general ON general.term = rhs
    LEFT JOIN kind_chance AS own ON own.term = lhs AND own.kind = general.kind GROUP BY ALL
), brought AS (
    SELECT lhs, rhs, max(own.chance - coalesce(general.chance, 0)) AS brought
    FROM known JOIN kind_chance AS own ON own.term = lhs
    LEFT JOIN kind_chance AS general ON general.term = rhs AND general.kind = own.kind GROUP BY ALL
)
SELECT lhs, rhs, greatest(lacked, 0) AS lacks_its_kind, shared AS shares_its_kind, greatest(brought, 0) AS has_a_kind_that_it_lacks
FROM wanted FULL JOIN brought USING (lhs, rhs);

CREATE TABLE affinity AS FROM by_topics LEFT JOIN by_kinds USING (lhs, rhs);
