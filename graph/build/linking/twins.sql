-- Reads: twin_feature, thing, type, source, settled_term
-- Writes: twin_edge, absorbed
--
-- Where two titles are surely one thing, and differ only in spelling or in the wording of a qualifier, the smaller
-- source's becomes an alias. Other twins each keep their term and have the other's rules: a title that is another name
-- is what its source's users look for in a list, and a wrong merger would lose an article.

CREATE TABLE twin AS FROM by_twin_model('twin_feature') WHERE chance >= chance_to_infer();

CREATE TABLE absorbed AS
WITH titled AS (
    SELECT thing.name, (size, -length(thing.name), thing.name) AS standing FROM thing JOIN source USING (source)
), sure AS (
    SELECT if(one.standing < other.standing, lhs, rhs) AS name, if(one.standing < other.standing, rhs, lhs) AS kept, chance
    FROM twin JOIN titled AS one ON one.name = lhs JOIN titled AS other ON other.name = rhs
    WHERE chance >= nearly_all()
        AND (same_letters OR (unqualified(lhs) = unqualified(rhs) AND unqualified(lhs) NOT IN (lhs, rhs)))
)
SELECT name, arg_max(kept, (chance, kept)) AS kept FROM sure
WHERE name NOT IN (SELECT term FROM type UNION ALL SELECT name FROM settled_term) AND kept NOT IN (SELECT name FROM sure)
GROUP BY name;

CREATE TABLE twin_edge AS
WITH both_ways AS (
    SELECT unnest([lhs, rhs]) AS lhs, unnest([rhs, lhs]) AS rhs, chance, grounds, sentence_hash, source FROM twin
)
SELECT lhs, rhs, if((lhs, rhs) IN (SELECT (name, kept) FROM absorbed), 'names', 'same-as') AS relation, 'alias' AS method,
    certainty_of(chance) AS certainty, grounds, sentence_hash, source
FROM both_ways;
