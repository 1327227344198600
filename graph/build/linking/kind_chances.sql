-- Reads: kind_feature, kind_topic, kind_weight, kind_model, word_term
-- Writes: kind_chance
--
-- The chance that a noun is of each broad kind, where there is any. A kind's own term is of it for sure.

CREATE TABLE kind_chance AS
WITH summed AS (
    SELECT term, kind, sum(value * weight) AS log_odds FROM kind_feature JOIN kind_weight USING (feature) GROUP BY ALL
), by_topics AS (
    SELECT term, kind, intercept + coalesce(closeness(entry_topic, entry), 0) + coalesce(closeness(name_topic, name), 0)
        + coalesce(closeness(members_topic, members), 0) * members_count AS log_odds
    FROM kind_topic, kind_model
), every AS (
    SELECT term, kind, round(1 / (1 + exp(-by_topics.log_odds - round(coalesce(summed.log_odds, 0), 6))), 4) AS chance
    FROM by_topics LEFT JOIN summed USING (term, kind) WHERE chance >= least_chance()
    UNION ALL SELECT term, kind, 1 FROM kind_model JOIN word_term ON key = kind
)
SELECT term, kind, max(chance) AS chance FROM every GROUP BY ALL;
