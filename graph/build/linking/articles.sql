-- Reads: entry, renamed, distrusted, entry_rule, name_rule, pages
-- Writes: draft, rule, undefining, forward
--
-- One article for each title and meaning, and in `rule` what is said of each. In the `draft`, `named` may be open.

CREATE TABLE draft AS
WITH described AS (
    SELECT *, row_number() OVER (PARTITION BY name ORDER BY place, source, title) AS turn,
        -- "Music is" begins the definition of a mass noun. "A song is" and "Songs are" do not.
        (starts_with(lower(regexp_replace(definition, '^In [^,]+, ', '')), lower(unqualified(title)))
            AND regexp_extract(definition, ' (is|was|are|were) ', 1) NOT IN ('are', 'were')) IS NOT true AS is_count_noun
    FROM entry
), later AS (
    SELECT name, arg_min(named, turn) AS named, string_agg(context, ' ' ORDER BY turn) AS context,
        bool_or(is_count_noun) FILTER (definition IS NOT NULL) AS is_count_noun
    FROM described WHERE turn > 1 GROUP BY name
)
SELECT row_number() OVER (ORDER BY name)::INTEGER AS id, name, key_of(name) AS key,
    CASE WHEN (best.named <> later.named) IS NOT true THEN coalesce(best.named, later.named) END AS named,
    definition, concat_ws(' ', best.context, later.context) AS context,
    best.is_count_noun OR later.is_count_noun IS true AS is_count_noun, source,
    CASE WHEN is_private THEN source END AS private_to
FROM (FROM described WHERE turn = 1) AS best LEFT JOIN later USING (name);

CREATE TABLE rule AS
SELECT id, draft.name AS lhs, entry_rule.* EXCLUDE (lhs)
FROM entry_rule ANTI JOIN distrusted ON distrusted.title = lhs AND distrusted.source = entry_rule.source
LEFT JOIN renamed ON renamed.title = lhs AND renamed.source = entry_rule.source
JOIN (SELECT id, name FROM draft) AS draft ON draft.name = coalesce(renamed.name, lhs);

-- Pages that define nothing. Where another source defines the title, that article stands.
CREATE TABLE undefining AS
SELECT DISTINCT title, kind = 'ambiguous' AS is_ambiguous FROM pages WHERE kind <> 'entry';

-- Two rounds of doubling follow a chain of redirects for four steps, and a wiki follows it for one.
CREATE TABLE forward AS
WITH once AS (
    SELECT lhs AS title, rhs, relation FROM name_rule
    WHERE method = 'redirect' AND lhs <> rhs AND capitalised(lhs) NOT IN (SELECT capitalised(name) FROM draft)
    QUALIFY row_number() OVER (PARTITION BY lhs ORDER BY rhs, relation) = 1
), twice AS (
    SELECT once.title, coalesce(next.rhs, once.rhs) AS rhs, coalesce(once.relation, next.relation) AS relation
    FROM once LEFT JOIN once AS next ON next.title = once.rhs
)
SELECT twice.title, coalesce(next.rhs, twice.rhs) AS rhs, coalesce(twice.relation, next.relation) AS relation
FROM twice LEFT JOIN twice AS next ON next.title = twice.rhs;
