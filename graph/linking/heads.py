"""The `head` method: a phrase is a kind of itself less a modifier, unless its own entry says otherwise."""

from entailgraph.graph.linking.workspace import Workspace

_PHRASES = """
CREATE TABLE type_term AS
SELECT key, any_value(head) AS head, term, person, count(DISTINCT lhs) AS members FROM use WHERE relation = 'is-a' AND NOT is_further GROUP BY key, term, person;

-- A water polo player is no polo player: no cut goes through a compound whose entry never uses its last word alone.
CREATE TABLE compound AS
SELECT key FROM article WHERE NOT named AND len(string_split(key, ' ')) = 2
    AND NOT contains(replace(lower(context), key, ''), split_part(key, ' ', 2));

CREATE TABLE shortening AS
SELECT key, key_of(shorter) AS shorter, step FROM (
    SELECT key, unnest(phrases) AS shorter, generate_subscripts(phrases, 1) AS step
    FROM (SELECT key, shorter_phrases(word) AS phrases FROM spelling SEMI JOIN type_term USING (key) WHERE contains(word, ' '))
)
WHERE NOT contains(shorter, ' ')
    OR array_to_string(string_split(key, ' ')[step : step + 1], ' ') NOT IN (SELECT key FROM compound);
"""

# A sea lion is no lion. A phrase with an entry keeps its head only where something shows that it is one: the entry
# uses the word, or the texts of its members do ("The party was founded..."), or it is said of people. An
# entry that gives only vague types says nothing otherwise.
_IDIOMS = r"""
CREATE TABLE idiom AS
WITH defined AS (
    SELECT DISTINCT type_term.key, head, term, context FROM type_term JOIN article ON name = term
    WHERE contains(type_term.key, ' ') AND NOT coalesce(article.person, false) AND NOT type_term.person
        AND NOT vague_types(head) AND name IN (SELECT lhs FROM use WHERE relation = 'is-a' AND NOT vague_types(head))
), called AS (
    SELECT term, avg(contains(lower(article.context), 'the ' || defined.head || ' ')::INT) AS share
    FROM defined JOIN (SELECT DISTINCT lhs, term FROM use WHERE relation = 'is-a') USING (term) JOIN article ON name = lhs
    GROUP BY term
)
SELECT key, term FROM defined JOIN called USING (term)
WHERE share < 0.02 AND NOT regexp_matches(
    regexp_replace(lower(context), regexp_escape(rtrim(key, 'y')), '', 'g'), '\b' || regexp_escape(rtrim(head, 'y')))
"""

_EDGES = """
CREATE TABLE head_edge AS
WITH main AS (
    SELECT key, term, arg_max(person, (members, person)) AS person, sum(members) AS members FROM type_term
    WHERE term NOT IN (SELECT term FROM idiom) GROUP BY key, term
), parent AS (
    SELECT key, term, person, arg_min(shorter, step) AS shorter FROM main JOIN shortening USING (key)
    WHERE (shorter, person) IN (SELECT (key, person) FROM type_term) GROUP BY ALL
), open AS (
    SELECT key FROM type_term GROUP BY key, person HAVING count(*) > 1
), specific AS MATERIALIZED (
    SELECT lhs, term, shorter AS key FROM use JOIN parent USING (term) WHERE shorter IN (SELECT key FROM open)
), taken AS (
    -- The sense of the shorter phrase is the one that the longer one's members took.
    SELECT specific.term, general.term AS parent, count(*) AS votes
    FROM specific JOIN (FROM use SEMI JOIN open USING (key) WHERE relation = 'is-a' AND NOT is_further) AS general USING (lhs, key)
    GROUP BY ALL
    UNION ALL
    SELECT parent.term, general.term, 1 - 1 / general.members
    FROM parent JOIN type_term AS general ON general.key = shorter AND general.person = parent.person
)
SELECT term AS lhs, arg_max(parent, (votes, parent)) AS rhs FROM taken GROUP BY term;

INSERT INTO edge BY NAME
SELECT lhs, rhs, 'is-a' AS relation, 'head' AS method, 1 AS certainty,
    lhs IN (SELECT name FROM settled_term WHERE kind = 'word')
        OR lhs IN (SELECT lhs FROM settled_rule WHERE list_contains(methods, 'head')) AS old
FROM head_edge;
"""


def join_phrases(work: Workspace) -> None:
    work.run(_PHRASES)
    work.run(_IDIOMS)
    work.refuse(
        "heads that the phrase's own entry denies",
        """DELETE FROM use USING (
               SELECT lhs, shorter, said FROM use JOIN idiom USING (key, term) JOIN shortening USING (key)
           ) AS denied WHERE use.lhs = denied.lhs AND key = shorter AND use.said = denied.said""",
    )
    work.run(_EDGES)
