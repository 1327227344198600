-- Every `term`, and in `final` one edge per lhs, rhs and relation.

DROP TABLE use;

CREATE TABLE term AS
WITH new AS (
    -- What is a word to one stage and an alias to another is a word.
    SELECT name, bool_or(kind = 'word') AS is_word,
        if(is_word, bool_and(named) FILTER (kind = 'word'), bool_or(named)) AS named
    FROM undefined ANTI JOIN article USING (name) ANTI JOIN settled_term USING (name) GROUP BY name
)
SELECT name, key, 'article' AS kind, named, definition FROM article
UNION ALL BY NAME
FROM settled_term ANTI JOIN article USING (name)
UNION ALL BY NAME
SELECT name, key_of(name) AS key, if(is_word, 'word', 'alias') AS kind, named FROM new;

-- Old edges keep pointing to a word that a new source has now defined.
INSERT INTO edge BY NAME
SELECT word.name AS lhs, article.name AS rhs, 'same-as' AS relation, 'head' AS method, 1 AS certainty
FROM settled_term AS word JOIN article USING (key, named)
WHERE word.kind = 'word' AND is_plain(article.name) AND article.name NOT IN (SELECT name FROM settled_term)
    AND (NOT named OR lower(word.name) = lower(article.name));

INSERT INTO edge BY NAME SELECT * REPLACE (rhs AS lhs, lhs AS rhs) FROM edge WHERE relation = 'same-as';

DELETE FROM edge
WHERE source = old() OR lhs = rhs OR certainty = 0 OR rhs IN (SELECT name FROM term WHERE kind = 'alias');

-- Refuses: names that are another term's
DELETE FROM edge WHERE (relation = 'names') <> (lhs IN (SELECT name FROM term WHERE kind = 'alias'));

-- The sentence that an edge shows is a definition's where there is one, and the earliest source's.
CREATE TABLE merged AS
WITH ranked AS (
    SELECT *, ((said IS NULL)::HUGEINT << 120) + ((NOT is_complement(method))::HUGEINT << 100)
        + (coalesce(source, 0)::HUGEINT << 64) + coalesce(said, 0) AS place
    FROM edge
)
SELECT lhs, rhs, ranked.relation, bit_or(bit) AS methods, max(certainty) AS certainty,
    arg_min_null(said, place) AS said, arg_min_null(source, place) AS source
FROM ranked JOIN method USING (method) GROUP BY lhs, rhs, ranked.relation;

DROP TABLE edge;

-- A relation that is known makes "refers to" needless.
DELETE FROM merged USING (SELECT DISTINCT lhs, rhs FROM merged WHERE relation <> 'refers-to') AS known
WHERE relation = 'refers-to' AND merged.lhs = known.lhs AND merged.rhs = known.rhs;

CREATE TABLE final AS
WITH settled AS (
    SELECT * REPLACE (bits_of(methods) AS methods), list_contains(methods, 'manual') AS is_manual FROM settled_rule
)
SELECT lhs, rhs, relation,
    if(is_manual, settled.methods, coalesce(settled.methods, 0) | coalesce(merged.methods, 0)) AS methods,
    if(is_manual, settled.certainty, greatest(settled.certainty, round(merged.certainty, 6))) AS certainty,
    CASE WHEN sentence IS NULL AND is_manual IS NOT true THEN said END AS said, sentence,
    coalesce(settled.source, source.name) AS source, is_manual IS NOT NULL AS is_settled
FROM merged FULL JOIN settled USING (lhs, rhs, relation) LEFT JOIN source ON source.source = merged.source;

DROP TABLE merged;
