-- Reads: offered_use, member_feature, kind
-- Writes: use
--
-- A rule that makes an entry a member of a type is as certain as the model finds it.

CREATE TABLE use AS
WITH weighed AS (
    SELECT id, rhs AS term, max(chance) AS chance, arg_max(grounds, (chance, grounds)) AS doubts
    FROM by_member_model('member_feature') GROUP BY id, term
)
SELECT offered_use.* REPLACE (coalesce(certainty_of_step(chance), certainty)
        -- Bands are filed among winners and artists, and are no people.
        * if(method = 'category' AND relation = 'is-a' AND named AND NOT person AND head IN (SELECT key FROM kind WHERE kind.person),
            doubted(), 1) AS certainty,
    if(chance IS NULL, grounds, doubts) AS grounds)
FROM offered_use LEFT JOIN weighed ON weighed.id = offered_use.id AND weighed.term = offered_use.term AND relation = 'is-a';
