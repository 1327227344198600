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
"""

_FOLLOW = """
UPDATE pointer SET rhs = forward.rhs, relation = coalesce(pointer.relation, forward.relation)
FROM forward WHERE pointer.rhs = title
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
    coalesce(article.person, false) AS person, article.name IS NOT NULL AS defined, coalesce(counted, true) AS counted
FROM shared LEFT JOIN article ON article.name = rhs LEFT JOIN undefined_title USING (rhs)
LEFT JOIN spelling ON spelling.key = undefined_title.key;

-- Look-up forgives what these add.
DELETE FROM sides WHERE key = target_key AND (lower(lhs) = lower(unqualified(rhs)) OR NOT named OR method = 'link');
"""

# The ordinary words among the left sides: those that definitions use, and those that look like an agent.
_WORDS = """
CREATE TABLE ordinary AS
WITH used AS (
    SELECT key, arg_min(term, (term IN (SELECT name FROM article), term)) AS term, count(DISTINCT lhs) AS mentions FROM use GROUP BY key
), entry AS (
    SELECT key, min(name) AS term FROM article WHERE NOT named AND name = unqualified(name) GROUP BY key
)
SELECT sides.*, coalesce(entry.term, used.term, key) AS term, entry.term IS NOT NULL AS has_entry, coalesce(mentions, 0) AS mentions,
    is_agent_of(lhs, rhs) AND NOT person AS is_agent, turns_around(lhs, rhs) AS is_turned
FROM sides LEFT JOIN used USING (key) LEFT JOIN entry USING (key)
WHERE NOT named AND lhs = unqualified(lhs) AND (is_lower(lhs) OR is_lower(lhs[2:]) AND (method <> 'alias' OR mentions > 2) OR used.term = lhs)
    AND (has_entry OR mentions > 0 OR is_agent OR is_turned);

CREATE TABLE word_pair AS SELECT DISTINCT key AS one, target_key AS other FROM ordinary;

CREATE TABLE word_edge AS
WITH judged AS (
    SELECT ordinary.*, likeness, coalesce(word.members, 0) AS members, coalesce(target.members, 0) AS target_members,
        word.person IS true AS is_person, ordinary.person OR target.person IS true AND (counted OR NOT defined) AS to_person,
        bool_or(method = 'alias') OVER pair AS is_stated, bool_or(method = 'redirect') OVER pair AS is_redirect,
        (target_key, ordinary.key) IN (SELECT (key, target_key) FROM ordinary WHERE method <> 'link') AS is_mutual,
        damerau_levenshtein(regexp_replace(ordinary.key, '[ -]', '', 'g'), regexp_replace(target_key, '[ -]', '', 'g'))
            <= 1 AND length(target_key) > 6 AS is_variant,
        split_part(ordinary.key, ' ', -1) = split_part(target_key, ' ', -1) AS has_same_head
    FROM ordinary LEFT JOIN kind AS word USING (key) LEFT JOIN kind AS target ON target.key = target_key
    LEFT JOIN likeness('word_pair') ON one = ordinary.key AND other = target_key
    WINDOW pair AS (PARTITION BY ordinary.key, rhs)
)
SELECT term AS lhs, rhs, method, certainty, said, source, old, CASE
        WHEN has_entry THEN CASE WHEN is_stated AND (is_mutual OR is_redirect) AND coalesce(likeness, 1) >= 0.25 THEN 'same-as' END
        WHEN relation IS NOT NULL THEN relation
        WHEN is_agent AND NOT to_person AND NOT is_stated AND (is_person OR NOT counted OR members = 0) THEN 'field'
        -- One page's link or one definition does not tell what a much used word means.
        WHEN NOT is_redirect AND (members >= 3 OR mentions >= 5) AND NOT (is_stated AND coalesce(likeness, 0) >= 0.3)
            THEN CASE WHEN method = 'link' AND uses >= 3 THEN 'refers-to' END
        WHEN is_person AND NOT to_person AND NOT counted AND is_turned THEN 'field'
        WHEN is_person <> to_person AND members > 0 AND defined OR likeness < 0.15 OR contains(target_key, ' and ')
            OR NOT is_stated AND (method = 'link' OR is_turned OR members > 0 AND NOT counted) THEN 'refers-to'
        WHEN to_person AND regexp_matches(key, '(ess|man|ette|enne|trix)$') OR ends_with(key, target_key) THEN 'is-a'
        WHEN is_variant AND NOT is_stated AND mentions < 5 THEN CASE WHEN members > 0 THEN 'is-a' END  -- a misspelling
        WHEN is_stated OR is_variant OR NOT contains(key || target_key, ' ') AND members > 0
            AND 3 * (members + 1) >= target_members AND (members < 10 OR likeness >= 0.3) THEN 'same-as'
        WHEN members > 0 AND NOT ends_with(target_key, key) AND (has_same_head OR likeness >= 0.25 OR to_person OR members < 10) THEN 'is-a'
        ELSE 'refers-to' END AS relation
FROM judged WHERE term <> rhs;
DELETE FROM word_edge WHERE relation IS NULL;

INSERT INTO edge BY NAME FROM word_edge;
-- A synonym has its article's entry, and so no head of its own: a motion picture is no picture.
DELETE FROM edge WHERE method = 'head' AND lhs IN (SELECT lhs FROM word_edge WHERE relation = 'same-as')
    AND lhs NOT IN (SELECT name FROM article) AND rhs NOT IN (SELECT lhs FROM word_edge WHERE relation = 'same-as');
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
    work.refuse("redirects that go in a circle", "DELETE FROM pointer WHERE rhs IN (SELECT title FROM forward)")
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
