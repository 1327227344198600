-- Reads: kind_chance, kind_feature, kind_weight, type, thing, word_term, noun_edge, head_step, settled_term
-- Writes: kind_edge
--
-- No definition says that a football team is an organization, but the words about football teams do. A noun gets a
-- broad kind unless a type that it has will lead there. A large type does not count on that.

CREATE TABLE well_described AS
SELECT term FROM kind_feature WHERE starts_with(feature, 'entry: ') GROUP BY term HAVING count(*) >= members_to_describe();

CREATE TABLE likely AS
SELECT term, kind, chance, list_distinct(arg_max(regexp_extract(feature, '[^ ]+$'), (value * weight, feature), a_few())
    FILTER (contains(feature, ': '))) AS words
FROM kind_chance JOIN kind_feature USING (term) JOIN kind_weight USING (kind, feature)
WHERE chance >= chance_of_a_kind()
    AND term NOT IN (SELECT name FROM settled_term UNION ALL SELECT term FROM type WHERE is_crossroads)
GROUP BY ALL
-- Without members, only a full entry can tell: "a species in the family Rosaceae" reads like any beetle's.
HAVING term IN (SELECT term FROM type) OR chance >= nearly_all() AND term IN (FROM well_described);

-- A kind that no source speaks of becomes a term only where many nouns are of it.
CREATE TABLE kind_term AS
SELECT kind, coalesce(any_value(word_term.term), kind) AS name FROM likely LEFT JOIN word_term ON key = kind
GROUP BY kind HAVING name IN (SELECT term FROM type) OR count(*) >= many() AND name NOT IN (SELECT name FROM thing WHERE named);

CREATE TABLE kind_edge AS
WITH parent AS (
    SELECT lhs, rhs, certainty FROM noun_edge WHERE relation = 'is-a' AND lhs IN (SELECT term FROM likely)
    UNION ALL SELECT lhs, rhs, certainty FROM head_step
), leading_there AS (
    SELECT term, kind, chance FROM likely UNION ALL SELECT name, kind, 1 FROM kind_term
), reached AS (
    SELECT lhs AS term, kind, max(certainty * chance) AS chance FROM parent JOIN leading_there ON term = rhs GROUP BY 1, 2
)
SELECT term AS lhs, name AS rhs, 'is-a' AS relation, 'shared-members' AS method, certainty_of_step(likely.chance) AS certainty,
    '+ the words ' || array_to_string(list_sort(words), ', ') AS grounds
FROM likely JOIN kind_term USING (kind) LEFT JOIN reached USING (term, kind)
LEFT JOIN type AS own USING (term) LEFT JOIN (SELECT term AS name, person_share, place_share FROM type) AS general USING (name)
WHERE term <> name AND NOT non_subsective(split_part(lower(term), ' ', 1))
    -- People and places keep to their own kinds: the departments of France are no organizations.
    AND (own.person_share > 1 - most() AND (general.person_share > most()) IS NOT true) IS NOT true
    AND (own.place_share > most() AND general.place_share < least_chance()) IS NOT true
    AND (own.extent >= well_known() OR (reached.chance >= least(likely.chance, unsure())) IS NOT true);
