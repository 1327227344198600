"""Types each redirect, link and alias by what its two sides are: a name, a synonym, a kind, or an agent's field."""

from entailgraph.graph.linking.workspace import Workspace

_LONGEST_CHAIN = 4

_POINTERS = """
CREATE TABLE pointer AS
SELECT lhs, rhs, method, relation, sum(count) AS uses, max(certainty) AS certainty, min(said) AS said,
    arg_min(source, rank) AS source, bool_and(old) AS old
FROM rule LEFT JOIN source USING (source) WHERE gives_a_name(method) AND lhs <> '' GROUP BY lhs, rhs, method, relation;

CREATE TABLE title AS
SELECT capitalised(name) AS spelling, min(name) AS name FROM article GROUP BY spelling;
CREATE TABLE forward AS
SELECT lhs AS spelling, min(rhs) AS rhs, min(relation) AS relation FROM pointer
WHERE method = 'redirect' AND lhs <> rhs AND capitalised(lhs) NOT IN (SELECT spelling FROM title) GROUP BY lhs;
"""

_FOLLOW = """
UPDATE pointer SET rhs = forward.rhs, relation = coalesce(pointer.relation, forward.relation)
FROM forward WHERE pointer.rhs = spelling
"""

# A link is as certain as that use of its anchor is usual, and so is a name that several definitions give.
_SIDES = """
CREATE TABLE sides AS
WITH merged AS (
    SELECT lhs, coalesce(title.name, rhs) AS rhs, method, relation, sum(uses) AS uses, max(certainty) AS certainty,
        min(said) AS said, min(source) AS source, bool_and(old) AS old
    FROM pointer LEFT JOIN title ON spelling = capitalised(rhs) AND rhs NOT IN (SELECT name FROM article)
    GROUP BY 1, 2, 3, 4
), shared AS (
    SELECT * REPLACE (certainty * CASE method WHEN 'link' THEN uses / sum(uses) OVER (PARTITION BY lhs, method)
        WHEN 'alias' THEN 1 / count(*) OVER (PARTITION BY lhs, method) ELSE 1 END AS certainty), key_of(lhs) AS key
    FROM merged
), red AS (
    -- A title that no source defines is a common noun where a link spells it in lower case.
    SELECT rhs, key_of(rhs) AS key FROM (SELECT DISTINCT rhs FROM merged) ANTI JOIN article ON name = rhs
), undefined_title AS (
    SELECT rhs, red.key, NOT coalesce(bool_or(is_lower(shared.lhs) AND shared.key = red.key AND method = 'link')
        OR is_lower(rhs) OR bool_or(is_lower(shared.lhs) AND method = 'link') AND is_lower(rhs[2:]), false)
        AND NOT (is_lower(rhs[2:]) AND red.key IN (SELECT key FROM spelling)) AS named
    FROM red JOIN shared USING (rhs) GROUP BY rhs, red.key
)
SELECT shared.* REPLACE (
        CASE WHEN article.name IS NOT NULL OR undefined_title.named OR rhs <> unqualified(rhs) THEN rhs
            ELSE coalesce(spelling.word, lower(rhs[1]) || rhs[2:]) END AS rhs),
    coalesce(article.key, undefined_title.key) AS target_key, coalesce(article.named, undefined_title.named) AS named,
    coalesce(article.person, false) AS person, article.name IS NOT NULL AS defined
FROM shared LEFT JOIN article ON article.name = rhs LEFT JOIN undefined_title USING (rhs)
LEFT JOIN spelling ON spelling.key = undefined_title.key;

-- Look-up forgives what these add.
DELETE FROM sides WHERE key = target_key AND (lower(lhs) = lower(unqualified(rhs)) OR NOT named OR method = 'link');
"""

# The ordinary words among the left sides: those that definitions use, and those that look like an agent.
_WORDS = """
CREATE TABLE ordinary AS
WITH used AS (
    SELECT key, arg_max(term, (uses, term)) AS term, sum(uses) AS uses FROM (
        SELECT key, term, count(*) AS uses FROM use WHERE term NOT IN (SELECT name FROM article) GROUP BY ALL) GROUP BY key
), defined AS (
    SELECT key, name AS term FROM article WHERE NOT named AND name = unqualified(name)
), candidate AS (
    SELECT sides.*, coalesce(used.term, defined.term) AS term, used.term IS NULL AND defined.term IS NOT NULL AS has_entry
    FROM sides LEFT JOIN used USING (key) LEFT JOIN defined USING (key)
    WHERE NOT named AND lhs = unqualified(lhs) AND (is_lower(lhs[2:]) OR used.term = lhs)
    QUALIFY row_number() OVER (PARTITION BY lhs, rhs, method, relation ORDER BY defined.term) = 1
)
SELECT * REPLACE (coalesce(term, key) AS term), is_agent_of(lhs, rhs) AND NOT person AS is_agent, turns_around(lhs, rhs) AS is_turned
FROM candidate WHERE term IS NOT NULL OR is_agent OR is_turned OR (method = 'alias' AND is_lower(lhs) AND said IS NOT NULL);

CREATE TABLE word_pair AS SELECT DISTINCT key AS one, target_key AS other FROM ordinary;

CREATE TABLE word_edge AS
WITH judged AS (
    SELECT ordinary.*, likeness, coalesce(word.members, 0) AS members, coalesce(target.members, 0) AS target_members,
        coalesce(word.person, false) AS is_person, ordinary.person OR coalesce(target.person, false) AS to_person,
        coalesce(word.instances, 0) > 0 AS is_counted,
        coalesce(target.instances, 0) > 0 OR NOT defined OR ordinary.rhs IN (
            SELECT name FROM article WHERE regexp_matches(definition, '^(In [^,]+, )?[Aa]n? ')) AS to_counted,
        bool_or(method = 'alias') OVER pair AS is_stated, bool_or(method <> 'alias') OVER pair AS is_pointed,
        (target_key, ordinary.key) IN (SELECT (key, target_key) FROM ordinary) AS is_mutual,
        regexp_matches(ordinary.key, '(ess|man|ette|trix)$') AND ordinary.key <> target_key AS is_gendered
    FROM ordinary LEFT JOIN kind AS word USING (key) LEFT JOIN kind AS target ON target.key = target_key
    LEFT JOIN likeness(word_pair) ON one = ordinary.key AND other = target_key
    WINDOW pair AS (PARTITION BY ordinary.key, rhs)
)
SELECT term AS lhs, rhs, method, certainty, said, source, old, CASE
        WHEN relation IS NOT NULL THEN relation
        WHEN is_agent AND NOT to_person AND (is_person OR NOT to_counted OR members = 0) OR is_person AND NOT to_person AND NOT to_counted THEN 'field'
        WHEN is_person <> to_person AND members > 0 AND defined OR is_turned AND NOT is_stated OR is_counted AND NOT to_counted AND NOT is_stated
            OR likeness < 0.1 OR contains(target_key, ' and ') OR method = 'link' AND NOT is_stated THEN 'refers-to'
        WHEN is_gendered AND to_person THEN 'is-a'
        WHEN is_stated OR damerau_levenshtein(replace(replace(key, ' ', ''), '-', ''), replace(replace(target_key, ' ', ''), '-', '')) <= 1
            OR NOT contains(key, ' ') AND NOT contains(target_key, ' ') AND 5 * (members + 1) >= target_members THEN 'same-as'
        WHEN members > 0 THEN 'is-a'
        ELSE 'refers-to' END AS relation
FROM judged WHERE term <> rhs AND (NOT has_entry OR is_stated AND is_mutual OR is_stated AND is_pointed);

INSERT INTO edge BY NAME FROM word_edge;
INSERT INTO edge BY NAME SELECT * REPLACE (rhs AS lhs, lhs AS rhs) FROM word_edge WHERE relation = 'same-as';
INSERT INTO undefined SELECT DISTINCT lhs, 'word', false FROM word_edge;
INSERT INTO undefined SELECT DISTINCT rhs, 'word', named FROM sides WHERE NOT defined;
DELETE FROM sides WHERE lhs IN (SELECT lhs FROM ordinary);
"""

_ALIASES = """
CREATE TABLE alias AS
WITH spelt AS (
    SELECT * REPLACE (arg_max(lhs, (NOT is_lower(lhs), method <> 'link', lhs)) OVER (PARTITION BY lower(lhs), rhs) AS lhs) FROM sides
)
SELECT lhs, rhs, coalesce(relation, 'names') AS relation, method, said, source, spelt.old, uses,
    -- The wiki's own redirect outranks other pages' claims to the name.
    certainty * CASE WHEN bool_or(method = 'redirect') OVER (PARTITION BY lower(lhs))
        AND NOT bool_or(method = 'redirect') OVER (PARTITION BY lower(lhs), rhs) THEN 0.5 ELSE 1 END AS certainty,
    spelt.named AND relation IS NULL AND (method = 'alias' OR is_name_of(lhs, rhs, coalesce(definition, ''))
        AND (method = 'redirect' OR uses > 1)) AS named
FROM spelt LEFT JOIN article ON name = rhs;

INSERT INTO undefined SELECT lhs, CASE WHEN bool_or(relation = 'names') THEN 'alias' ELSE 'word' END,
    bool_or(named) OR NOT bool_or(relation = 'names') AND NOT is_lower(lhs[2:]) FROM alias GROUP BY lhs;
INSERT INTO edge BY NAME SELECT * EXCLUDE (named, uses) FROM alias;
"""


def link_redirects(work: Workspace) -> None:
    """Makes `alias`, the names that are no ordinary words."""
    work.run(_POINTERS)
    for _ in range(_LONGEST_CHAIN):
        work.run(_FOLLOW)
    work.refuse("redirects that go in a circle", "DELETE FROM pointer WHERE rhs IN (SELECT spelling FROM forward)")
    work.refuse(
        "redirects and links to pages that define nothing",
        """DELETE FROM pointer WHERE (rhs IN (SELECT title FROM undefining) OR regexp_matches(rhs, '^Lists? of |\\(disambiguation\\)$'))
           AND capitalised(rhs) NOT IN (SELECT spelling FROM title)""",
    )
    work.run(_SIDES)
    work.run(_WORDS)
    work.refuse(
        "names that are another term's",
        """DELETE FROM sides WHERE capitalised(lhs) IN (SELECT spelling FROM title) OR lhs IN (SELECT name FROM undefined)
           OR lhs IN (SELECT name FROM settled_term WHERE kind <> 'alias')
           OR key <> target_key AND lhs <> upper(lhs) AND (method = 'link' OR is_lower(lhs))
               AND lower(lhs) IN (SELECT lower(name) FROM article UNION ALL SELECT key FROM article WHERE NOT named AND name = unqualified(name))""",
    )
    work.refuse(
        "common nouns that link to a named thing",
        """DELETE FROM sides WHERE named AND (method = 'link' AND is_lower(lhs) AND lhs <> upper(lhs)
           OR is_lower(lhs[2:]) AND key IN (SELECT key FROM kind WHERE members >= 3) AND method <> 'alias')""",
    )
    work.run(_ALIASES)
