"""Links each common noun on a right side to the article that it means there, or leaves it a word."""

from entailgraph.graph.linking.workspace import Workspace

_USES = """
-- Of "rock band" and "Rock band", the word is the one without capitals, unless that is rare.
CREATE TABLE spelling AS
SELECT key, arg_max(phrase, (uses * CASE WHEN is_lower(phrase) THEN 4 ELSE 1 END, phrase)) AS word
FROM (SELECT rhs AS phrase, count(*) AS uses FROM rule WHERE named IS false GROUP BY rhs) JOIN phrase USING (phrase)
GROUP BY key;
UPDATE spelling SET word = name FROM settled_term WHERE kind = 'word' AND NOT named AND settled_term.key = spelling.key;

CREATE TABLE forward AS
SELECT lhs AS title, min(rhs) AS rhs, min(relation) AS relation FROM rule
WHERE method = 'redirect' AND lhs <> rhs AND capitalised(lhs) NOT IN (SELECT capitalised(name) FROM article)
GROUP BY lhs;

CREATE TABLE unlinked AS
SELECT lhs, phrase.key, head, method, path, certainty, said, source, rule.old, coalesce(article.named, false) AS named,
    coalesce(article.person, false) AS person, capitalised(coalesce(forward.rhs, target)) AS target,
    -- A qualifier is a type where it qualifies a name, and many things are of that type.
    coalesce(rule.relation, CASE WHEN article.named AND NOT vague_types(head) AND (phrase.key, article.person IS true) IN (
        SELECT (key, person IS true) FROM kind WHERE instances >= 20) THEN 'is-a' ELSE 'refers-to' END) AS relation
FROM rule JOIN phrase ON phrase = rhs LEFT JOIN article ON name = lhs LEFT JOIN forward ON title = target
WHERE rule.named IS false;
"""

_SENSES = """
CREATE TABLE linked AS
SELECT key, name FROM (
    SELECT key_of(lhs) AS key, capitalised(coalesce(forward.rhs, rule.rhs)) AS name, sum(count) AS links
    FROM rule LEFT JOIN forward ON title = rule.rhs WHERE method = 'link' AND is_lower(lhs) GROUP BY ALL
) QUALIFY links >= 2 AND links >= 0.7 * sum(links) OVER (PARTITION BY key);

-- `fit` is how much of what describes the word's members stands in the sense's own text.
CREATE TABLE sense AS
WITH offered AS (
    SELECT key, name, person IS true AS person, private_to, stems_of(context || ' ' || lower(name)) AS stems,
        name = unqualified(name) AS is_plain, (key, capitalised(name)) IN (SELECT (key, name) FROM linked) AS is_linked,
        NOT is_lower(name[length(unqualified(name)) + 1:]) AS is_regional
    FROM article WHERE NOT named AND key IN (SELECT key FROM spelling)
), fitted AS (
    SELECT name, sum(weight) / sqrt(any_value(size) + 5) AS fit
    FROM (SELECT key, name, len(stems) AS size, unnest(stems) AS stem FROM offered) JOIN profile USING (key, stem) GROUP BY name
)
SELECT offered.*, CASE WHEN members >= 10 THEN round(coalesce(fit, 0), 6) END AS fit,
    offered.person OR kind.person IS NOT true AS suits_members
FROM offered LEFT JOIN fitted USING (name) LEFT JOIN kind USING (key);

-- The usual sense is the one that the wiki links the word to, else the plain title, unless the members speak for
-- another. It is `sure` where it may stand in place of the word.
CREATE TABLE usual AS
WITH ranked AS (
    SELECT *, (coalesce(fit, 0) + 0.001) * CASE WHEN is_linked THEN 3 WHEN is_plain THEN 2 ELSE 1 END AS score,
        count(*) OVER (PARTITION BY key) > 1 OR key IN (SELECT key_of(title) FROM undefining WHERE is_ambiguous) AS has_rivals
    FROM sense WHERE private_to IS NULL AND suits_members AND (is_linked OR NOT is_regional)
), best AS (
    SELECT *, coalesce(lead(score) OVER by_score, 0) AS runner_up FROM ranked
    WINDOW by_score AS (PARTITION BY key ORDER BY score DESC, length(name), name) QUALIFY row_number() OVER by_score = 1
)
SELECT key, name, person, fit IS NOT NULL AS is_measured,
    is_linked OR is_plain AND (NOT has_rivals OR coalesce(fit >= 0.04, true))
        AND coalesce(fit >= 0.06 OR key NOT IN (SELECT key FROM linked), key NOT IN (SELECT key FROM linked)) AS sure
FROM best WHERE sure OR fit >= 0.06 AND score >= 1.3 * runner_up OR person AND runner_up = 0;

-- For a word with several senses, the one with which each use's own text shares most words.
CREATE TABLE fit AS
WITH open AS (
    SELECT key FROM sense WHERE private_to IS NULL GROUP BY key HAVING count(*) > 1 OR NOT bool_or(is_plain)
), telling AS (
    FROM (SELECT key, name, unnest(stems) AS stem FROM sense SEMI JOIN open USING (key) WHERE private_to IS NULL AND NOT is_regional)
    WHERE NOT contains(key, stem) QUALIFY count(*) OVER (PARTITION BY key, stem) = 1
), own AS (
    SELECT key, lhs, unnest(stems_of(context)) AS stem
    FROM (SELECT DISTINCT key, lhs FROM unlinked SEMI JOIN open USING (key) WHERE relation = 'is-a')
    JOIN (SELECT name AS lhs, context FROM article) USING (lhs)
), shared AS (
    SELECT key, lhs, name, count(*) AS words FROM own JOIN telling USING (key, stem) WHERE name <> lhs GROUP BY ALL
)
SELECT key, lhs, arg_max(name, (words, name)) AS name, 2 * max(words) - sum(words) AS margin FROM shared GROUP BY key, lhs;
"""

_CHOICE = """
CREATE TABLE chosen AS
WITH offered AS (
    SELECT unlinked.*, word, usual.sure, usual.name AS usual, own.name AS own,
        -- Only one count noun is a sense of another: [[Cricket|cricketer]] is none.
        CASE WHEN link.key = unlinked.key OR link.counted AND relation = 'is-a' THEN link.name END AS linked,
        CASE WHEN margin >= CASE WHEN is_measured AND usual.sure THEN 4 ELSE 2 END THEN fit.name END AS fitting,
        fit.name <> usual.name AND margin >= CASE WHEN is_measured THEN 2 ELSE 1 END AS is_contested
    FROM unlinked JOIN spelling USING (key) LEFT JOIN usual USING (key) LEFT JOIN fit USING (key, lhs)
    LEFT JOIN sense AS own ON own.key = unlinked.key AND own.private_to = unlinked.source
    LEFT JOIN (SELECT capitalised(name) AS target, name, key, counted FROM article WHERE NOT named) AS link USING (target)
    QUALIFY own.name IS NULL OR own.name = min(own.name) OVER (PARTITION BY unlinked.key)
), sensed AS (
    SELECT *, coalesce(own, linked, CASE WHEN target IS NULL OR key_of(target) = key AND target = unqualified(target)
        THEN coalesce(fitting, CASE WHEN is_contested IS NOT true THEN usual END) END) AS sense
    FROM offered
)
-- He is a midfielder, and no position; and what is called "a unit" is seldom what the article Unit is about.
SELECT sensed.* EXCLUDE (sure, usual, own, linked, fitting, is_contested, target) REPLACE (
        CASE WHEN sense <> lhs AND (own IS NOT NULL OR relation <> 'is-a'
            OR sensed.person = (article.person IS true) AND (linked IS NOT NULL OR NOT vague_types(sensed.key))) THEN sense END AS sense),
    own IS NOT NULL OR sure IS true AND article.key = sensed.key AS replaces, own IS NULL AND linked IS NULL AS is_guess
FROM sensed LEFT JOIN article ON name = sense;

-- A word with no sure sense gathers all its uses, so that it lists them. Those whose sense shows get that too.
CREATE TABLE use AS
SELECT * EXCLUDE (word, sense, replaces, is_guess), CASE WHEN replaces AND sense IS NOT NULL THEN sense ELSE word END AS term,
    false AS is_further
FROM chosen
UNION ALL
SELECT * EXCLUDE (word, sense, replaces, is_guess) REPLACE (certainty * CASE WHEN is_guess THEN 0.9 ELSE 1 END AS certainty), sense, true
FROM chosen WHERE sense IS NOT NULL AND NOT replaces AND (relation = 'is-a' OR NOT is_guess);
DROP TABLE chosen;
DROP TABLE unlinked;
"""


def link_common_nouns(work: Workspace) -> None:
    """Makes `use`: the rules whose right side is a common noun, each with its `term`."""
    work.run(_USES)
    work.refuse(
        "types that make a person a thing, or a thing a person",
        """DELETE FROM unlinked USING kind WHERE unlinked.key = kind.key AND relation = 'is-a' AND (
               unlinked.person <> kind.person AND lhs IN (SELECT name FROM article)
               OR unlinked.person AND unlinked.named AND path = 'conjunct' AND kind.person IS NULL AND kind.dated < 0.2 * members AND members > 2)""",
    )
    work.run(_SENSES)
    work.run(_CHOICE)
    work.refuse(
        "common nouns spelt like a named thing",
        "DELETE FROM use WHERE term = lhs OR term IN (SELECT name FROM article WHERE named)",
    )
    work.run("INSERT INTO undefined SELECT DISTINCT term, 'word', false FROM use ANTI JOIN article ON name = term")
