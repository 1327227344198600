-- Reads: text_rule, sort_rule, meaning
-- Writes: found, new_term
-- The rules between nouns that the text gives, and the terms that these need.

CREATE TABLE found AS FROM text_rule UNION ALL BY NAME FROM sort_rule;

CREATE TABLE new_term AS
SELECT name, key_of(name) AS key, 'word' AS kind, named, NULL::VARCHAR AS definition
FROM (SELECT name, bool_or(named) AS named FROM meaning WHERE id IS NULL AND sure GROUP BY name)
WHERE name IN (SELECT unnest([lhs, rhs]) FROM found);
