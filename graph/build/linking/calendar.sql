-- Reads: name_edge
-- Writes: time_edge
--
-- The `calendar` method: a year lies in its decade, and a decade in its century. A year before Christ has no decade.

CREATE TABLE time_edge AS
WITH said AS (
    SELECT DISTINCT rhs AS name FROM name_edge WHERE is_time(relation, rhs)
), once AS (
    SELECT name AS lhs, wider_time(name) AS rhs FROM said
)
SELECT DISTINCT lhs, rhs, 'time' AS relation, 'calendar' AS method, 1 AS certainty
FROM (FROM once UNION ALL SELECT rhs, wider_time(rhs) FROM once) WHERE rhs IS NOT NULL;
