-- Reads: noun_sort, meaning, known, text_rule, clause, base_rule
-- Writes: sort_rule
-- A rule from each noun that has no type to its sort, or else to a feature. A name of one word may be a surname, and
-- a phrase has its head, so neither becomes a term for this alone.

CREATE TABLE untyped AS
SELECT text, node, name, extent FROM meaning SEMI JOIN noun_sort USING (text)
WHERE sure AND (id IS NOT NULL OR named = contains(text, ' ')) AND regexp_full_match(text, '\pL[\pL .-]{2,}')
    AND NOT is_empty(node) AND node NOT IN (SELECT one FROM known WHERE confidence >= 0.5)
    AND name NOT IN (SELECT lhs FROM text_rule WHERE certainty >= 0.6)
    AND name NOT IN (SELECT lhs FROM base_rule WHERE relation = 'is-a');

CREATE TABLE sort_rule AS
WITH shown AS (
    SELECT text, arg_min((sentence, source), (text <> subject, length(sentence), sentence)) AS said
    FROM (SELECT unnest([subject, object, bare_head(subject), bare_head(object)]) AS text, subject, sentence, source
        FROM clause)
    SEMI JOIN untyped USING (text) GROUP BY text
), weighed AS (
    SELECT untyped.name AS lhs, type.name AS rhs, sort IN ('organism', 'physical object') AS is_feature, said,
        -- The sorts are learned from nouns that have types, and those that have none are the harder ones.
        least(chance ** if(is_feature, 10, 3), if(untyped.extent >= 5, 0.45, 0.95)) AS certainty
    FROM noun_sort JOIN untyped USING (text) JOIN shown USING (text) JOIN meaning AS type ON type.text = sort
    WHERE lhs <> rhs AND type.sure
)
SELECT lhs, rhs, 'is-a' AS relation, 'sort' AS method, certainty, said[1] AS sentence, said[2] AS source
FROM weighed WHERE certainty >= 0.25
QUALIFY NOT is_feature OR max(if(is_feature, 0, certainty)) OVER (PARTITION BY lhs) < 0.5;
