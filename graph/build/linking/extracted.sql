-- The rules as they stand before linking, each once.

SELECT DISTINCT lhs, rhs, method, coalesce(rule.relation, method.relation) AS relation, source.name AS source, sentence
FROM rule JOIN method USING (method) JOIN source USING (source) LEFT JOIN sentence USING (said)
WHERE certainty > 0 AND NOT (gives_a_name(method) AND capitalised(lhs) = capitalised(rhs))
ORDER BY ALL;
