-- Reads: numbered, base_rule, lemma
-- Writes: candidate
-- The terms that have the name of a noun of WordNet, with what the graph knows of each.

CREATE TABLE spelt AS SELECT name, key, kind FROM numbered SEMI JOIN lemma USING (key);

CREATE TABLE synonym AS
SELECT rhs AS name, key, kind FROM base_rule JOIN spelt ON name = lhs
WHERE relation IN ('names', 'same-as') AND weight > doubted();

CREATE TABLE alike AS
SELECT name, list(DISTINCT key ORDER BY key) AS keys
FROM (FROM spelt WHERE kind <> 'alias' UNION ALL FROM synonym WHERE kind = 'alias') GROUP BY name;

CREATE TABLE stated AS
SELECT lhs, rhs, methods = ['head'] AS is_phrase FROM base_rule WHERE relation = 'is-a' AND weight >= doubted();

-- A sample of each term's members.
CREATE TABLE member AS
SELECT lhs, rhs, count(*) OVER (PARTITION BY rhs) AS members FROM stated
WHERE rhs IN (SELECT name FROM alike) AND NOT is_phrase
QUALIFY row_number() OVER (PARTITION BY rhs ORDER BY md5(lhs)) <= 60;

CREATE TABLE candidate AS
WITH sampled AS (
    SELECT rhs AS name, any_value(members) AS members, list(definition ORDER BY name) AS members_definitions
    FROM member JOIN numbered ON name = lhs GROUP BY rhs
), known AS (
    SELECT rhs AS name, list(DISTINCT key ORDER BY key) AS known_members
    FROM stated JOIN spelt ON name = lhs WHERE is_plain(lhs) GROUP BY rhs
), also AS (
    -- What else its members are called shows the sense in use, which a word has no definition for.
    SELECT member.rhs AS name, list(key ORDER BY key) AS also_called
    FROM member JOIN stated USING (lhs) JOIN numbered ON numbered.name = stated.rhs SEMI JOIN lemma USING (key)
    WHERE stated.rhs <> member.rhs GROUP BY ALL
), other_names AS (
    SELECT name, list(DISTINCT key ORDER BY key) AS synonyms FROM synonym GROUP BY name
)
SELECT id, name, key, keys, kind, coalesce(named, false) AS named, definition, coalesce(members, 0) AS members,
    coalesce(members_definitions, []) AS members_definitions, coalesce(known_members, []) AS known_members,
    coalesce(also_called, []) AS also_called, coalesce(synonyms, []) AS synonyms
FROM alike JOIN numbered USING (name)
LEFT JOIN sampled USING (name) LEFT JOIN known USING (name) LEFT JOIN also USING (name) LEFT JOIN other_names USING (name)
WHERE kind <> 'alias';
