-- Reads: rules, links, paths, source, method, settled_rule, settled_term, recalled
-- Writes: entry_rule, name_rule, kind_rule, phrase
--
-- Sorts the rules by what stands on their left: the title of an entry, a name for a title, or a phrase that is a kind
-- of something. A sentence is long and stands in many rows, so they carry its hash.

-- The thesis scores a path by C_T(p) / C(p). One more in the divisor keeps a path that was seen once from the top.
CREATE TABLE band AS
WITH from_title AS (
    SELECT path, count(*) AS uses FROM rules WHERE method = 'all-nouns' GROUP BY path
), elsewhere AS (
    SELECT path, sum(uses) AS uses FROM paths GROUP BY path
), ranked AS (
    SELECT path, sum(from_title.uses) OVER () AS total, sum(from_title.uses) OVER (
        ORDER BY from_title.uses / (from_title.uses + coalesce(elsewhere.uses, 0) + 1) DESC, path
    ) - from_title.uses AS above
    FROM from_title LEFT JOIN elsewhere USING (path)
), bands AS (
    SELECT ['all-nouns-top', 'all-nouns-middle', 'all-nouns-bottom'] AS methods
)
SELECT path, methods[1 + (len(methods) * above // total)::INT] AS method FROM ranked, bands;

-- Linking tells the relation of a name or a qualifier from its two sides.
CREATE VIEW banded AS
SELECT lhs, rhs, method.method, target, wording, named, source.source,
    coalesce(rules.relation, CASE
        WHEN NOT gives_a_name(method.method) AND NOT (method.method = 'parenthesis' AND named IS NOT NULL)
        THEN method.relation END) AS relation,
    if(weight IS NULL, 1, weight / support([method.method], coalesce(rules.relation, method.relation))) AS certainty,
    md5_number_lower(sentence) AS sentence_hash  -- hash() collides on like texts
FROM rules LEFT JOIN band USING (path) JOIN method ON method.method = coalesce(band.method, rules.method)
JOIN source ON source.name = rules.source
WHERE rules.method <> 'manual';

CREATE TABLE name_rule AS
SELECT lhs, rhs, method, relation, certainty, sentence_hash, source, 1 AS uses FROM banded WHERE gives_a_name(method)
UNION ALL BY NAME
SELECT anchor AS lhs, title AS rhs, 'link' AS method, 1 AS certainty, source.source, links.pages AS uses
FROM links JOIN source ON name = links.source
UNION ALL BY NAME
SELECT lhs, rhs, 'redirect' AS method, 1 AS certainty, settled_source() AS source, 1 AS uses FROM settled_rule
WHERE relation = 'names' AND certainty > 0 AND list_contains(methods, 'redirect') AND rhs IN (SELECT name FROM recalled);

CREATE TABLE kind_rule AS
SELECT lhs, rhs, method, certainty, sentence_hash, source FROM banded
WHERE method = 'listed-kind' OR wording = 'subcategory';

CREATE TABLE entry_rule AS
SELECT * REPLACE (coalesce(named, relation <> 'is-a' AND NOT is_lower(rhs)) AS named) FROM banded
WHERE NOT gives_a_name(method) AND method <> 'listed-kind' AND wording IS DISTINCT FROM 'subcategory'
UNION ALL BY NAME
-- What is known of a type's members counts the recalled ones too.
SELECT lhs, if(term.kind = 'article', term.key, rhs) AS rhs, relation, false AS named, 1 AS certainty,
    if(list_contains(methods, 'life-dates'), 'life-dates', 'be-complement') AS method, settled_source() AS source
FROM settled_rule JOIN settled_term AS term ON term.name = rhs
WHERE relation = 'is-a' AND certainty > 0 AND NOT list_has_all(['hearst', 'learned-pattern'], methods)
    AND lhs IN (SELECT name FROM recalled);

-- Refuses: rules that point to a stop word
DELETE FROM entry_rule WHERE rhs IN ('', 'thing', 'something', 'it', 'the')
    OR relation = 'refers-to' AND (function_words(rhs) OR empty_nouns(lower(rhs)));

-- A type may repeat a word, as Yellow River is a river, and so may a place or a maker.
-- Refuses: rules that only repeat their left side
DELETE FROM entry_rule
WHERE lower(rhs) = lower(lhs) OR CASE  -- the quick test spares most rows the slow one
    WHEN relation = 'refers-to' AND contains(lower(lhs), lower(rhs[:2])) THEN list_has_all(words_of(unqualified(lhs)), words_of(rhs)) END;

CREATE TABLE phrase AS
SELECT phrase, head_of(phrase) AS head, key_of(phrase) AS key, count(*) AS uses
FROM (
    SELECT rhs AS phrase FROM entry_rule WHERE NOT named
    UNION ALL SELECT lhs FROM kind_rule
    UNION ALL SELECT rhs FROM kind_rule WHERE method = 'category'
) GROUP BY phrase;
