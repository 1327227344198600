-- The terms that are spelt like a noun of WordNet, as `candidate`, with what the graph knows of each.

CREATE TABLE alike AS
SELECT id, name, key, kind, named, definition FROM numbered SEMI JOIN lemma USING (key) WHERE kind <> 'alias'
UNION ALL
-- Einstein is in WordNet under that name.
SELECT term.id, term.name, alias.key, term.kind, term.named, term.definition
FROM (FROM numbered SEMI JOIN lemma USING (key) WHERE kind = 'alias' AND named) AS alias
JOIN (SELECT lhs, rhs FROM base_rule WHERE relation = 'names' AND weight >= 0.8) ON lhs = alias.name
JOIN (FROM numbered WHERE named) AS term ON term.name = rhs WHERE term.key <> alias.key;

CREATE TABLE stated AS
SELECT lhs, rhs, methods = ['head'] AS is_phrase FROM base_rule WHERE relation = 'is-a' AND weight >= 0.4;

CREATE TABLE member AS
SELECT lhs, rhs, count(*) OVER (PARTITION BY rhs) AS members FROM stated
WHERE rhs IN (SELECT name FROM alike) AND NOT is_phrase
QUALIFY row_number() OVER (PARTITION BY rhs ORDER BY md5(lhs)) <= 100;

CREATE TABLE candidate AS
WITH sampled AS (
    SELECT rhs AS name, count(*) AS sampled, any_value(members) AS members, list(key) FILTER (NOT named) AS kinds
    FROM member JOIN numbered ON name = lhs GROUP BY rhs
), also AS (
    -- What else its members are called shows the sense in use, which a word has no definition for.
    SELECT member.rhs AS name, key, count(DISTINCT lhs) AS uses
    FROM member JOIN stated USING (lhs) JOIN numbered ON numbered.name = stated.rhs
    WHERE stated.rhs <> member.rhs GROUP BY ALL
), described AS (
    SELECT rhs AS name, stem, count(*) AS uses
    FROM (SELECT rhs, unnest(stems_of(definition)) AS stem FROM member JOIN numbered ON name = lhs) GROUP BY ALL
), synonym AS (
    SELECT rhs AS name, list(lower(lhs)) AS synonyms FROM base_rule
    WHERE relation IN ('names', 'same-as') AND weight >= 0.5 AND rhs IN (SELECT name FROM alike) GROUP BY rhs
)
SELECT DISTINCT id, name, key, kind, named, definition, coalesce(members, 0) AS members, kinds, synonyms,
    (SELECT list(key) FROM also WHERE also.name = alike.name AND uses >= 0.15 * sampled) AS also_called,
    (SELECT list(stem) FROM described WHERE described.name = alike.name AND uses >= 0.15 * sampled) AS described_by
FROM alike LEFT JOIN sampled USING (name) LEFT JOIN synonym USING (name);

DROP TABLE alike;
DROP TABLE stated;
DROP TABLE member;
