-- Reads: entry_rule, name_rule, kind_rule, method, source, sentence
-- Writes: extracted
--
-- The rules as they stand before linking, each once.

CREATE TABLE extracted AS
SELECT DISTINCT lhs, rhs, method, coalesce(rule.relation, method.relation) AS relation, source.name AS source, sentence
FROM (FROM entry_rule UNION ALL BY NAME FROM name_rule UNION ALL BY NAME FROM kind_rule) AS rule
JOIN method USING (method) JOIN source USING (source) LEFT JOIN sentence USING (sentence_hash)
WHERE certainty > 0 AND NOT (gives_a_name(method) AND capitalised(lhs) = capitalised(rhs));
