-- Reads: kind_feature, kind_weight, type, thing, word_term, noun_edge, head_edge, settled_term
-- Writes: kind_edge
--
-- No definition says that a football team is an organization, but the words about football teams do. A noun gets a
-- broad kind unless a type that it has will lead there.

CREATE TABLE likely AS
WITH summed AS (
    SELECT term, kind, sum(value * weight) AS log_odds,
        arg_max(regexp_extract(feature, '[^ ]+$'), (value * weight, feature), a_few()) AS words
    FROM kind_feature JOIN kind_weight USING (feature) WHERE term NOT IN (SELECT name FROM settled_term) GROUP BY ALL
)
SELECT term, kind, round(1 / (1 + exp(-log_odds - weight)), 4) AS chance, words
FROM summed JOIN (FROM kind_weight WHERE feature IS NULL) USING (kind) WHERE chance >= chance_of_a_kind();

-- A kind that no source speaks of becomes a term only where many nouns are of it.
CREATE TABLE kind_term AS
SELECT kind, coalesce(any_value(word_term.term), kind) AS name FROM likely LEFT JOIN word_term ON key = kind
GROUP BY kind HAVING name IN (SELECT term FROM type) OR count(*) >= many() AND name NOT IN (SELECT name FROM thing WHERE named);

CREATE TABLE kind_edge AS
WITH parent AS (
    SELECT lhs, rhs, certainty FROM noun_edge WHERE relation = 'is-a' AND lhs IN (SELECT term FROM likely)
    UNION ALL FROM head_edge
), leading_there AS (
    SELECT term, kind, chance FROM likely UNION ALL SELECT name, kind, 1 FROM kind_term
), reached AS (
    SELECT lhs AS term, kind, max(certainty * chance) AS chance FROM parent JOIN leading_there ON term = rhs GROUP BY 1, 2
)
SELECT term AS lhs, name AS rhs, 'is-a' AS relation, 'shared-members' AS method, certainty_of(likely.chance) AS certainty,
    '+ the words ' || array_to_string(words, ', ') AS grounds
FROM likely JOIN kind_term USING (kind) LEFT JOIN reached USING (term, kind)
WHERE term <> name AND NOT non_subsective(split_part(lower(term), ' ', 1))
    AND (reached.chance >= least(likely.chance, unsure())) IS NOT true;
