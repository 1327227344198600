-- Users have the last word: a manual rule replaces whatever was extracted for its pair.

-- In look-up's order: the exact name, a qualified source's sense, the same letters, any term with the key.
CREATE TABLE meant AS
WITH text AS (
    SELECT text, key_of(text) AS key FROM (SELECT DISTINCT unnest([lhs, rhs]) AS text FROM rule WHERE method = 'manual')
), found AS (
    SELECT text, name, kind FROM text JOIN term USING (key)
    WHERE (is_plain(text) OR lower(replace(text, '_', ' ')) = lower(name))
        AND (kind = 'article' OR name IN (SELECT lhs FROM final UNION ALL SELECT DISTINCT rhs FROM final))
    QUALIFY row_number() OVER (PARTITION BY text ORDER BY
        name <> text, regexp_extract(name, ' \(([^()]+)\)$', 1) NOT IN (SELECT qualifier FROM qualifier),
        lower(name) <> lower(text), NOT is_plain(name), kind = 'alias', kind = 'word', name) = 1
), followed AS (
    SELECT lhs AS name, arg_max(rhs, (certainty, rhs)) AS term FROM final
    WHERE relation = 'names' AND certainty > 0 AND lhs IN (SELECT name FROM found WHERE kind = 'alias') GROUP BY lhs
)
SELECT text, coalesce(name, text) AS name, coalesce(term, name, text) AS term, kind
FROM text LEFT JOIN found USING (text) LEFT JOIN followed USING (name);

CREATE TABLE manual AS
WITH looked_up AS (
    SELECT rule.*, one.name, one.kind, one.term AS one, other.term AS other,
        -- A rule from an alias to one of its own terms is about the name. Any other is about the term behind it.
        relation = 'names' OR one.kind IS NOT DISTINCT FROM 'alias'
            AND (one.name, other.term) IN (SELECT (lhs, rhs) FROM final WHERE relation = 'names') AS is_about_name
    FROM rule JOIN meant AS one ON one.text = lhs JOIN meant AS other ON other.text = rhs WHERE method = 'manual'
), linked AS (
    SELECT CASE WHEN is_about_name THEN if(kind = 'alias', name, lhs) WHEN one = other THEN lhs ELSE one END AS lhs,
        if(one = other AND NOT is_about_name, rhs, other) AS rhs, if(is_about_name, 'names', relation) AS relation,
        certainty, said, source
    FROM looked_up
)
-- A later source overrules an earlier one. Within one, the lower weight does.
SELECT lhs, rhs, relation, bits_of(['manual']) AS methods, min(certainty) AS certainty, min(said) AS said,
    source.name AS source, true AS is_settled
FROM (FROM linked QUALIFY source = max(source) OVER (PARTITION BY lhs, rhs)) JOIN source USING (source)
GROUP BY lhs, rhs, relation, source.name;

INSERT INTO term BY NAME
WITH side AS (
    SELECT lhs AS name, relation = 'names' AS is_alias, false AS is_type FROM manual
    UNION ALL SELECT rhs, false, relation = 'is-a' FROM manual
)
SELECT name, key_of(name) AS key, if(bool_and(is_alias), 'alias', 'word') AS kind,
    NOT is_lower(name) AND NOT bool_or(is_type) AS named
FROM side ANTI JOIN term USING (name) GROUP BY name;

CREATE TABLE unmatched AS
WITH RECURSIVE reached(start, name) AS (
    SELECT DISTINCT lhs, lhs FROM manual WHERE certainty = 0
    UNION
    SELECT start, rhs FROM reached
    JOIN (SELECT lhs, rhs FROM final UNION ALL SELECT lhs, rhs FROM manual WHERE certainty > 0) ON lhs = name
)
SELECT lhs, rhs FROM manual ANTI JOIN reached ON start = lhs AND name = rhs WHERE certainty = 0;

-- An edit in Cypher outlives even a file of corrections.
DELETE FROM final USING manual
WHERE final.lhs = manual.lhs AND final.rhs = manual.rhs AND final.source IS DISTINCT FROM 'cypher';

INSERT INTO final BY NAME FROM manual ANTI JOIN final USING (lhs, rhs);

DELETE FROM final USING (SELECT lhs, rhs FROM final WHERE methods = bits_of(['manual'])) AS overruled
WHERE final.lhs = overruled.lhs AND final.rhs = overruled.rhs AND methods <> bits_of(['manual']);
