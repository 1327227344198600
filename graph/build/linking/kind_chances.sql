-- Reads: kind_feature, kind_weight, word_term
-- Writes: kind_chance
--
-- The chance that a noun is of each broad kind, where there is any. A kind's own term is of it for sure.

CREATE TABLE kind_chance AS
WITH summed AS (
    SELECT term, kind, sum(value * weight) AS log_odds FROM kind_feature JOIN kind_weight USING (feature) GROUP BY ALL
), intercept AS (
    FROM kind_weight WHERE feature IS NULL
), every AS (
    SELECT term, kind, round(1 / (1 + exp(-round(log_odds, 6) - weight)), 4) AS chance FROM summed JOIN intercept USING (kind)
    WHERE chance >= least_chance()
    UNION ALL SELECT term, kind, 1 FROM intercept JOIN word_term ON key = kind
)
SELECT term, kind, max(chance) AS chance FROM every GROUP BY ALL;
