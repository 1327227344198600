-- Reads: entry, renamed, distrusted, entry_rule, name_rule, phrase, pages
-- Writes: article, rule, undefining, forward
--
-- One `article` for each title and meaning, and in `rule` what is said of each.

CREATE TABLE merged AS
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
    coalesce(best.named, later.named) AS named, definition, concat_ws(' ', best.context, later.context) AS context,
    best.is_count_noun OR later.is_count_noun IS true AS is_count_noun, source,
    CASE WHEN is_private THEN source END AS private_to
FROM (FROM described WHERE turn = 1) AS best LEFT JOIN later USING (name);

CREATE TABLE rule AS
SELECT id, merged.name AS lhs, entry_rule.* EXCLUDE (lhs)
FROM entry_rule ANTI JOIN distrusted ON distrusted.title = lhs AND distrusted.source = entry_rule.source
LEFT JOIN renamed ON renamed.title = lhs AND renamed.source = entry_rule.source
JOIN (SELECT id, name FROM merged) AS merged ON merged.name = coalesce(renamed.name, lhs);

-- Where the spelling did not tell a name from a common noun, the other members of the article's types do. A title that
-- definitions use as a type is a common noun unless they all speak against that.
CREATE TABLE article AS
WITH typed AS (
    SELECT DISTINCT id, merged.named, rhs FROM merged JOIN rule USING (id) WHERE relation = 'is-a'
), known AS (
    SELECT rhs, avg(named::INT) AS share FROM typed GROUP BY rhs HAVING count(named) >= a_few()
), guessed AS (
    SELECT id, round(avg(share), 6) AS share FROM typed JOIN known USING (rhs) WHERE named IS NULL GROUP BY id
), written_as_name AS (
    -- Whatever its own entry suggests, a title that other entries nearly always write as a name is one.
    SELECT rhs AS name FROM rule LEFT JOIN (SELECT lower(phrase) AS word, sum(uses) AS uses FROM phrase GROUP BY ALL) ON word = lower(rhs)
    WHERE named AND relation <> 'refers-to' GROUP BY rhs HAVING count(*) >= many() * (1 + coalesce(any_value(uses), 0))
), written_as_noun AS (
    -- And a much used type is a common noun where its own entry writes it in lower case, though it begins "Engineer is".
    SELECT name FROM merged JOIN (SELECT phrase FROM phrase WHERE uses >= well_known()) ON phrase = lower(name)
    WHERE named AND is_lower(name[2:]) AND contains(context, phrase) AND NOT starts_with(context, 'The ')
        AND name NOT IN (FROM written_as_name)
), type_key AS (
    SELECT DISTINCT key FROM phrase SEMI JOIN (SELECT DISTINCT rhs FROM typed) ON phrase = rhs
)
SELECT merged.* REPLACE (name IN (FROM written_as_name) OR name NOT IN (FROM written_as_noun) AND coalesce(named, CASE
    WHEN is_lower(name[2:]) AND key IN (FROM type_key) THEN (share > nearly_all()) IS true
    WHEN share IS NOT NULL THEN share > 1 / 2
    ELSE NOT (is_lower(name) OR regexp_matches(unqualified(name), ' [a-z]+$') OR sounds_abstract(unqualified(name))
        OR key IN (SELECT key FROM phrase WHERE is_lower(phrase))) END) AS named)
FROM merged LEFT JOIN guessed USING (id);

-- Pages that define nothing. Where another source defines the title, that article stands.
CREATE TABLE undefining AS
SELECT DISTINCT title, kind = 'ambiguous' AS is_ambiguous FROM pages WHERE kind <> 'entry';

-- Two rounds of doubling follow a chain of redirects for four steps, and a wiki follows it for one.
CREATE TABLE forward AS
WITH once AS (
    SELECT lhs AS title, rhs, relation FROM name_rule
    WHERE method = 'redirect' AND lhs <> rhs AND capitalised(lhs) NOT IN (SELECT capitalised(name) FROM merged)
    QUALIFY row_number() OVER (PARTITION BY lhs ORDER BY rhs, relation) = 1
), twice AS (
    SELECT once.title, coalesce(next.rhs, once.rhs) AS rhs, coalesce(once.relation, next.relation) AS relation
    FROM once LEFT JOIN once AS next ON next.title = once.rhs
)
SELECT twice.title, coalesce(next.rhs, twice.rhs) AS rhs, coalesce(twice.relation, next.relation) AS relation
FROM twice LEFT JOIN twice AS next ON next.title = twice.rhs;
