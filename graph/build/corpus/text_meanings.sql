-- Reads: counts, statements, old_statement, seed, sort_word, numbered, base_rule
-- Writes: clause, statement, meaning
-- The `meaning` of each word and name that a corpus has paired.

-- `statement` is what a store keeps. The stages read `clause`, which spares them the search for repeats.
CREATE VIEW clause AS FROM statements UNION ALL BY NAME FROM old_statement;

CREATE VIEW statement AS SELECT DISTINCT * FROM clause;

CREATE MACRO is_name(text) AS NOT regexp_matches(text, '(^| )\p{Ll}[^ ]*$');

-- The head of a common noun's phrase. A name stays whole.
CREATE MACRO bare_head(text) AS regexp_replace(text, '^.* (\p{Ll}[^ ]*)$', '\1');

CREATE TABLE spoken AS
SELECT text, is_name(text) AS named, CASE WHEN NOT named THEN key_of(text) END AS key
FROM (
    SELECT unnest([lhs, rhs]) AS text FROM counts WHERE method IN ('hearst', 'meronym', 'joined')
    UNION SELECT unnest([lhs, rhs]) FROM seed UNION FROM sort_word
    UNION SELECT bare_head(unnest([subject, object])) FROM statements WHERE object IS NOT NULL
);

CREATE TABLE extent AS
WITH step AS (
    SELECT lhs, rhs FROM base_rule WHERE relation IN ('is-a', 'same-as') AND weight >= 0.5
), direct AS (
    SELECT rhs AS name, count(*) AS members FROM step GROUP BY rhs
)
SELECT rhs AS name, count(*) AS members, count(*) + coalesce(sum(members), 0) AS extent
FROM step LEFT JOIN direct ON name = lhs GROUP BY rhs;

-- What is not `sure` may confirm a rule that the graph has, and makes no new one: a surname, or "jaguar" for Jaguar.
CREATE TABLE meaning AS
WITH term AS (
    SELECT id, name, key, kind, named FROM numbered WHERE kind <> 'alias'
), followed AS (
    SELECT lhs AS text, arg_max(rhs, (weight, rhs)) AS name, max(weight) AS weight FROM base_rule
    WHERE relation = 'names' AND lhs IN (SELECT text FROM spoken) GROUP BY lhs
), offered AS (
    SELECT text, name, 0 AS place, true AS sure FROM spoken JOIN term ON name = text
    WHERE spoken.named OR term.named
    UNION ALL
    SELECT text, name, 1, true FROM spoken JOIN term USING (key) WHERE NOT term.named AND is_plain(name)
    UNION ALL
    SELECT text, name, 2, contains(text, ' ') FROM spoken JOIN term ON name = 'The ' || text WHERE spoken.named
    UNION ALL
    SELECT text, name, 3, weight >= 0.8 AND spoken.named = term.named AND contains(text, ' ')
    FROM spoken JOIN followed USING (text) JOIN term USING (name)
    UNION ALL
    SELECT text, name, 4, false FROM spoken JOIN term ON lower(name) = lower(text)
), chosen AS (
    FROM offered LEFT JOIN extent USING (name)
    QUALIFY row_number() OVER (PARTITION BY text ORDER BY place, members DESC NULLS LAST, name <> text, name) = 1
)
SELECT text, spoken.named, id, coalesce(name, min(text) OVER (PARTITION BY coalesce(spoken.key, text))) AS name,
    -- All senses of a common noun are one `node`, since the text does not tell them apart.
    CASE WHEN term.named THEN name ELSE coalesce(term.key, spoken.key, text) END AS node,
    sure IS NOT false AS sure, coalesce(members, 0) AS members, coalesce(extent, 0) AS extent
FROM spoken LEFT JOIN chosen USING (text) LEFT JOIN term USING (name);

UPDATE meaning SET sure = false WHERE id IS NULL AND name IN (SELECT name FROM numbered);
