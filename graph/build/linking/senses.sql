-- The articles that a common noun can mean, and the one that it usually means.

-- Of "rock band" and "Rock band", the word is the one without capitals, unless that is rare.
CREATE TABLE spelling AS
SELECT key, arg_max(phrase, (uses * if(is_lower(phrase), 4, 1), phrase)) AS word
FROM (SELECT rhs AS phrase, count(*) AS uses FROM rule WHERE NOT named AND method <> 'manual' GROUP BY rhs)
JOIN phrase USING (phrase) GROUP BY key;

UPDATE spelling SET word = name FROM settled_term WHERE kind = 'word' AND NOT named AND settled_term.key = spelling.key;

CREATE TABLE usually_linked AS
WITH anchor AS (
    SELECT lhs, capitalised(coalesce(forward.rhs, rule.rhs)) AS name, sum(count) AS links
    FROM rule LEFT JOIN forward ON title = rule.rhs WHERE method = 'link' AND is_lower(lhs) GROUP BY ALL
)
SELECT key, name FROM (SELECT key_of(lhs) AS key, name, sum(links) AS links FROM anchor GROUP BY ALL)
QUALIFY links >= 2 AND links >= 0.7 * sum(links) OVER (PARTITION BY key);

-- A named thing is never a sense. `fit` is how much of what describes the word's members stands in the sense's text.
CREATE TABLE sense AS
WITH offered AS (
    SELECT key, name, person, private_to, stems_of(context || ' ' || lower(name)) AS stems,
        (key, capitalised(name)) IN (SELECT (key, name) FROM usually_linked) AS is_linked,
        NOT is_lower(name[length(unqualified(name)) + 1:]) AS is_regional  -- "County (United States)"
    FROM article WHERE NOT named AND key IN (SELECT key FROM spelling)
), fitted AS (
    SELECT name, sum(weight) / sqrt(any_value(size) + 5) AS fit
    FROM (SELECT key, name, len(stems) AS size, unnest(stems) AS stem FROM offered) JOIN profile USING (key, stem)
    GROUP BY name
)
SELECT offered.*, CASE WHEN key IN (SELECT key FROM profile) THEN round(coalesce(fit, 0), 6) END AS fit
FROM offered LEFT JOIN fitted USING (name);

-- The usual sense is the one that the wiki links the word to, else the plain title, unless the members speak for
-- another. It is `sure` where it may stand in place of the word.
CREATE TABLE usual AS
WITH ranked AS (
    SELECT *, (coalesce(fit, 0) + 0.001) * CASE WHEN is_linked THEN 3 WHEN is_plain(name) THEN 2 ELSE 1 END AS score,
        count(*) OVER (PARTITION BY key) > 1
            OR key IN (SELECT key_of(title) FROM undefining WHERE is_ambiguous) AS has_rivals
    FROM sense
    WHERE private_to IS NULL AND (is_linked OR NOT is_regional)
        AND (person OR key NOT IN (SELECT key FROM kind WHERE person))
), best AS (
    SELECT *, coalesce(lead(score) OVER by_score, 0) AS runner_up FROM ranked
    WINDOW by_score AS (PARTITION BY key ORDER BY score DESC, length(name), name)
    QUALIFY row_number() OVER by_score = 1
)
SELECT key, name, CASE
    WHEN is_linked THEN true
    WHEN NOT is_plain(name) THEN false
    WHEN key IN (SELECT key FROM usually_linked) THEN (fit >= 0.06) IS true
    ELSE NOT has_rivals OR (fit >= 0.04) IS NOT false END AS sure
FROM best WHERE sure OR fit >= 0.06 AND score >= 1.3 * runner_up OR person AND runner_up = 0;
