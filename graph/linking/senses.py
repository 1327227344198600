"""Links each common noun on a right side to the article that it means there, or leaves it a word."""

from entailgraph.graph.linking.workspace import Workspace

_USES = """
CREATE TABLE sense AS
WITH linked AS (
    SELECT key_of(lhs) AS key, capitalised(rhs) AS name, sum(count) AS links
    FROM rule WHERE method = 'link' AND is_lower(lhs) GROUP BY ALL
), usual AS (
    FROM linked QUALIFY links >= 3 AND links >= 0.7 * sum(links) OVER (PARTITION BY key)
)
SELECT key, name, person, private_to, stems_of(context || ' ' || lower(name)) AS stems,
    CASE WHEN usual.name IS NOT NULL THEN 2 WHEN name = unqualified(name) THEN 1 ELSE 0 END AS standing
FROM article LEFT JOIN usual USING (key, name)
WHERE NOT named AND key IN (SELECT key FROM phrase);

-- Of "rock band" and "Rock band", the word is the one with fewer capitals, unless it is rare.
CREATE TABLE spelling AS
SELECT key, arg_max(phrase, (uses * CASE WHEN is_lower(phrase) THEN 4 ELSE 1 END, phrase)) AS word
FROM (SELECT rhs AS phrase, count(*) AS uses FROM rule WHERE named IS false GROUP BY rhs) JOIN phrase USING (phrase)
GROUP BY key;
UPDATE spelling SET word = name FROM settled_term WHERE kind = 'word' AND NOT named AND settled_term.key = spelling.key;

CREATE TABLE use AS
SELECT row_number() OVER () AS id, lhs, key, head, method, relation, path, target, certainty, said, source, rule.old,
    coalesce(of_lhs.person, false) AS person, NULL::VARCHAR AS term
FROM rule JOIN phrase ON phrase = rhs LEFT JOIN (SELECT name AS lhs, person, named AS is_named FROM article) AS of_lhs USING (lhs)
WHERE rule.named IS false;

-- A qualifier is a type where many things are of that type, and it is the title of one thing.
UPDATE use SET relation = CASE
    WHEN lhs IN (SELECT name FROM article WHERE named)
        AND (key, person) IN (SELECT (key, coalesce(person, false)) FROM kind WHERE instances >= 20) AND NOT vague_types(head)
    THEN 'is-a' ELSE 'refers-to' END
WHERE relation IS NULL;
"""

# Each word of a use's own text that the sense's text shares counts, and so do those that all uses of its phrase share.
_BY_CONTEXT = """
CREATE TABLE fit AS
WITH open AS (
    SELECT key FROM sense WHERE private_to IS NULL GROUP BY key HAVING count(*) > 1 OR max(standing) = 0
), offered AS (
    SELECT key, name, unnest(stems) AS stem FROM sense SEMI JOIN open USING (key) WHERE private_to IS NULL
), telling AS (
    FROM offered WHERE NOT contains(key, stem) QUALIFY count(*) OVER (PARTITION BY key, stem) = 1
), own AS (
    SELECT key, lhs, unnest(stems_of(context)) AS stem
    FROM (SELECT DISTINCT key, lhs FROM use SEMI JOIN open USING (key) WHERE relation = 'is-a')
    JOIN (SELECT name AS lhs, context FROM article) USING (lhs)
), shared AS (
    SELECT key, lhs, name, count(*) AS words FROM own JOIN telling USING (key, stem) GROUP BY ALL
)
SELECT key, lhs, arg_max(name, (words, name)) AS name, max(words) AS words, sum(words) - max(words) AS others
FROM shared GROUP BY key, lhs
"""

_CHOICE = """
CREATE TABLE usual_sense AS
SELECT key, arg_max(name, (standing, -length(name), name)) AS name FROM sense
WHERE private_to IS NULL AND standing > 0 GROUP BY key;

UPDATE use SET term = name FROM usual_sense WHERE use.key = usual_sense.key;
UPDATE use SET term = name FROM fit
WHERE use.key = fit.key AND use.lhs = fit.lhs AND term IS NOT NULL AND words >= 3 + 2 * others;
UPDATE use SET term = name FROM sense WHERE use.key = sense.key AND capitalised(target) = capitalised(name);
UPDATE use SET term = name FROM sense WHERE use.key = sense.key AND use.source = private_to;

-- He is a midfielder, and no position; and what is said to be "a unit" is seldom what the article Unit is about.
UPDATE use SET term = NULL FROM sense
WHERE term = name AND relation = 'is-a' AND use.source IS DISTINCT FROM private_to
    AND (use.person AND NOT coalesce(sense.person, false) OR vague_types(use.key) AND target IS NULL);
UPDATE use SET term = NULL WHERE term = lhs;

-- A word with no usual sense gathers all its uses, so that it lists them. Those whose sense shows get that too.
CREATE TABLE further AS
SELECT use.* REPLACE (coalesce(term, fit.name) AS term, certainty * CASE WHEN term IS NULL THEN 0.85 ELSE 1 END AS certainty)
FROM use ANTI JOIN usual_sense USING (key) LEFT JOIN fit USING (key, lhs) LEFT JOIN sense ON sense.name = fit.name
WHERE use.source NOT IN (SELECT private_to FROM sense WHERE sense.key = use.key AND private_to IS NOT NULL)
    AND (term IS NOT NULL OR relation = 'is-a' AND words >= 2 + 2 * others AND fit.name <> lhs
        AND use.person = coalesce(sense.person, false) AND NOT vague_types(key));
UPDATE use SET term = NULL WHERE id IN (SELECT id FROM further);

UPDATE use SET term = word FROM spelling WHERE use.key = spelling.key AND term IS NULL;
"""


def link_common_nouns(work: Workspace) -> None:
    """Makes `use`: the rules whose right side is a common noun, each with its `term`; and `further` ones."""
    work.run(_USES)
    work.refuse(
        "types that make a person a thing, or a thing a person",
        """DELETE FROM use USING kind, article WHERE use.key = kind.key AND name = lhs AND relation = 'is-a'
           AND use.person <> kind.person AND (article.named OR method NOT LIKE 'be-complement%')""",
    )
    work.run(_BY_CONTEXT)
    work.run(_CHOICE)
    work.refuse(
        "common nouns spelt like a named thing",
        "DELETE FROM use WHERE term = lhs OR term IN (SELECT name FROM article WHERE named)",
    )
    work.run("INSERT INTO undefined SELECT DISTINCT term, 'word', false FROM use WHERE term NOT IN (SELECT name FROM article)")
