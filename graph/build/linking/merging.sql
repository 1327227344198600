-- Reads: noun_edge, defining_edge, head_step, join_edge, kind_edge, twin_edge, absorbed, headless, alias, name_edge, time_edge, missing, type, type_use
-- Reads: article, settled_term, settled_rule, method, source
-- Writes: term, final
--
-- Every `term`, and in `final` one edge for each lhs, rhs and relation.

CREATE TABLE edge AS
FROM noun_edge
WHERE (lhs, rhs, sentence_hash) NOT IN (
    SELECT (type_use.lhs, rhs, sentence_hash) FROM type_use JOIN headless ON headless.lhs = term WHERE sentence_hash IS NOT NULL)
    OR sentence_hash IS NULL
UNION ALL BY NAME SELECT *, 'is-a' AS relation, 'head' AS method FROM head_step ANTI JOIN headless USING (lhs)
UNION ALL BY NAME FROM join_edge
UNION ALL BY NAME FROM kind_edge
UNION ALL BY NAME FROM twin_edge
UNION ALL BY NAME SELECT * EXCLUDE (named, uses, key) FROM alias
UNION ALL BY NAME FROM name_edge
UNION ALL BY NAME FROM time_edge;

CREATE TABLE term AS
WITH undefined AS (
    SELECT unnest([lhs, rhs]) AS name, true AS is_word, false AS named FROM (
        SELECT lhs, rhs FROM head_step UNION SELECT lhs, rhs FROM join_edge WHERE rhs NOT IN (SELECT term FROM missing))
    UNION ALL SELECT DISTINCT lhs, true, false FROM join_edge
    UNION ALL SELECT DISTINCT rhs, true, false FROM kind_edge
    UNION ALL SELECT DISTINCT lhs, true, false FROM noun_edge WHERE relation = 'is-a'
    UNION ALL SELECT DISTINCT rhs, true, false FROM noun_edge WHERE rhs NOT IN (SELECT lhs FROM alias WHERE relation = 'names')
    UNION ALL SELECT term, true, named FROM missing
    UNION ALL SELECT DISTINCT rhs, true, true FROM name_edge
    UNION ALL SELECT rhs, true, true FROM time_edge
    UNION ALL
    SELECT lhs, NOT bool_or(relation = 'names') AS is_word, bool_or(named) OR is_word AND NOT is_lower(lhs[2:])
    FROM alias GROUP BY lhs
), new AS (
    -- What is a word to one stage and an alias to another is a word.
    SELECT name, if(bool_or(is_word), 'word', 'alias') AS kind,
        coalesce(bool_and(undefined.named) FILTER (is_word), bool_or(undefined.named)) AS named
    FROM undefined ANTI JOIN article USING (name) ANTI JOIN settled_term USING (name) GROUP BY name
)
SELECT name, key, 'article' AS kind, named, definition FROM article
UNION ALL BY NAME FROM settled_term ANTI JOIN article USING (name)
UNION ALL BY NAME
SELECT new.*, CASE WHEN key IS NULL THEN key_of(name) ELSE key END AS key  -- most keys are made already
FROM new LEFT JOIN (SELECT lhs AS name, min(key) AS key FROM alias GROUP BY lhs) USING (name);

-- Settled edges keep pointing to a word that a new source has now defined.
INSERT INTO edge BY NAME
SELECT unnest([word.name, article.name]) AS lhs, unnest([article.name, word.name]) AS rhs,
    'same-as' AS relation, 'head' AS method, 1 AS certainty
FROM settled_term AS word JOIN article USING (key, named)
WHERE word.kind = 'word' AND is_plain(article.name) AND article.name NOT IN (SELECT name FROM settled_term)
    AND (NOT named OR lower(word.name) = lower(article.name));

-- A title that has become an alias passes its rules on, and keeps only the one that says whose name it is.
UPDATE term SET kind = 'alias', definition = NULL WHERE name IN (SELECT name FROM absorbed);
UPDATE edge SET lhs = kept FROM absorbed WHERE lhs = name AND NOT (relation = 'names' AND rhs = kept);
UPDATE edge SET rhs = kept FROM absorbed WHERE rhs = name;

DELETE FROM edge WHERE source = settled_source() OR lhs = rhs OR certainty < if(relation = 'names', least_share(), least_chance());

DELETE FROM edge WHERE rhs IN (SELECT name FROM term WHERE kind = 'alias');

-- Refuses: names that are another term's
DELETE FROM edge WHERE (relation = 'names') <> (lhs IN (SELECT name FROM term WHERE kind = 'alias'));

-- An article that a type is joined to takes in that type's members, though no model has weighed its steps. Its rank and
-- its categories are not theirs: Actinopterygii is a class, and no ray-finned fish is one.
UPDATE edge SET certainty = least(certainty, doubted())
WHERE relation = 'is-a' AND lhs NOT IN (SELECT term FROM type) AND lhs IN (
        SELECT rhs FROM join_edge JOIN type ON term = lhs
        WHERE relation IN ('is-a', 'same-as') AND certainty > doubted() AND members >= a_few())
    AND (method = 'category' OR rhs IN (SELECT term FROM type WHERE types_of_types(head) OR ranks_of_life(head)));

-- People and things are disjoint, whatever a model thinks of two words: a monarch is no monarchy. And though a person
-- is a human and a human an animal, nobody wants people among the animals.
CREATE TABLE across AS
WITH large AS (
    SELECT term, person_share, named_share FROM type WHERE members >= many()
), step AS MATERIALIZED (
    SELECT lhs, rhs, person_share FROM edge JOIN large ON term = lhs WHERE relation IN ('is-a', 'same-as') AND named_share > most()
)
SELECT DISTINCT lhs, rhs FROM step JOIN large ON term = rhs WHERE abs(step.person_share - large.person_share) >= nearly_all();

UPDATE edge SET certainty = least(certainty, doubted())
FROM across WHERE relation IN ('is-a', 'same-as') AND across.lhs = edge.lhs AND across.rhs = edge.rhs;

INSERT INTO edge BY NAME
FROM defining_edge ANTI JOIN (
    SELECT lhs, rhs FROM edge
    WHERE relation IN ('is-a', 'same-as') AND certainty > chance_to_join() AND lhs IN (SELECT lhs FROM defining_edge)
) USING (lhs, rhs)
WHERE source <> settled_source() AND lhs <> rhs
    AND lhs IN (SELECT term FROM type UNION SELECT rhs FROM join_edge EXCEPT SELECT name FROM absorbed);

-- What else a type's entry speaks of is seldom true of each member. The sentence that an edge shows is a definition's
-- where there is one.
CREATE TABLE merged AS
WITH ranked AS (
    SELECT *, ((sentence_hash IS NULL)::HUGEINT << 120) + ((NOT is_complement(method))::HUGEINT << 100)
        + (coalesce(source, 0)::HUGEINT << 64) + coalesce(sentence_hash, 0) AS place,
        relation NOT IN ('is-a', 'defined-as', 'same-as', 'field') AND lhs IN (SELECT term FROM type WHERE is_defined OR id IS NULL)
            OR relation = 'field' AND lhs IN (SELECT term FROM type WHERE is_defined AND person_share < most()) AS is_of_a_type
    FROM edge
)
SELECT lhs, rhs, ranked.relation, bit_or(bit) AS methods, max(certainty * if(is_of_a_type, doubted(), 1)) AS certainty,
    arg_min_null(sentence_hash, place) AS sentence_hash, arg_min_null(source, place) AS source
FROM ranked JOIN method USING (method) GROUP BY lhs, rhs, ranked.relation;

CREATE TABLE explained AS
SELECT lhs, rhs, relation, arg_max(grounds, (certainty, grounds)) AS grounds FROM edge WHERE grounds <> '' GROUP BY ALL;

DROP TABLE edge;

-- A relation that is known makes "refers to" needless, and "the same as" makes "is a" so.
DELETE FROM merged USING (SELECT DISTINCT lhs, rhs FROM merged WHERE relation <> 'refers-to' AND certainty > doubted()) AS known
WHERE relation = 'refers-to' AND merged.lhs = known.lhs AND merged.rhs = known.rhs;

UPDATE merged SET certainty = greatest(merged.certainty, step.certainty)
FROM (FROM merged WHERE relation = 'is-a' AND lhs IN (SELECT lhs FROM join_edge)) AS step
WHERE merged.relation = 'same-as' AND merged.lhs = step.lhs AND merged.rhs = step.rhs;

DELETE FROM merged USING (SELECT lhs, rhs FROM merged WHERE relation = 'same-as') AS same
WHERE relation = 'is-a' AND merged.lhs = same.lhs AND merged.rhs = same.rhs;

CREATE TABLE final AS
WITH settled AS (
    SELECT * REPLACE (bits_of(methods) AS methods), list_contains(methods, 'manual') AS is_manual FROM settled_rule
)
SELECT lhs, rhs, relation,
    if(is_manual, settled.methods, coalesce(settled.methods, 0) | coalesce(merged.methods, 0)) AS methods,
    if(is_manual, settled.certainty, greatest(settled.certainty, round(merged.certainty, 4))) AS certainty,
    CASE WHEN is_manual IS NOT true THEN sentence_hash END AS sentence_hash, sentence,
    coalesce(explained.grounds, settled.grounds) AS grounds,
    coalesce(source.name, settled.source) AS source, is_manual IS NOT NULL AND merged.methods IS NULL AS is_settled
FROM merged LEFT JOIN explained USING (lhs, rhs, relation) FULL JOIN settled USING (lhs, rhs, relation)
LEFT JOIN source ON source.source = merged.source;
