"""The upper part of the graph: the steps from one type to another, which every member's chains take.

A rule may be right of a word and still not carry over to its members. Such a step keeps its doubt in its certainty.
"""

from entailgraph.graph.linking.workspace import Workspace

ONE_SOURCE = 0.97  # only one of several definitions gives the type
UNSUPPORTED = 0.92  # likely, but less so than the method's other rules
DOUBTED = 0.5  # takes every chain through the step below the default cut-off

_EVIDENCE = """
UPDATE use SET relation = 'field' WHERE relation = 'refers-to' AND person AND NOT named AND is_agent_of(lhs, term);

CREATE TABLE given_by AS
SELECT lhs, head, count(DISTINCT source) AS sources, count(DISTINCT (source, method LIKE 'be-%')) AS witnesses
FROM use WHERE relation = 'is-a' GROUP BY ALL;

CREATE TABLE type_size AS SELECT term, count(DISTINCT lhs) AS members FROM use WHERE relation = 'is-a' GROUP BY term;

-- With the members of its kinds, two steps down.
CREATE TABLE extent AS
WITH under AS (SELECT DISTINCT lhs, use.term, members FROM use JOIN type_size ON type_size.term = lhs WHERE relation = 'is-a'),
once AS (SELECT term, sum(members) AS below FROM under GROUP BY term)
SELECT type_size.term, any_value(type_size.members) + coalesce(sum(under.members + coalesce(below, 0)), 0) AS members
FROM type_size LEFT JOIN under USING (term) LEFT JOIN once ON once.term = lhs GROUP BY type_size.term;

CREATE TABLE uncounted AS
SELECT key FROM article WHERE NOT named GROUP BY key HAVING NOT bool_or(counted)
UNION SELECT key FROM kind ANTI JOIN article USING (key) WHERE instances = 0 AND sounds_abstract(key);

CREATE TABLE pair AS
SELECT article.key AS one, use.head AS other FROM use JOIN article ON name = lhs WHERE relation = 'is-a' AND NOT use.named
UNION SELECT article.key, use.key FROM use JOIN article ON name = lhs WHERE relation = 'is-a' AND NOT use.named
UNION SELECT doubtful.head, sure.head FROM use AS doubtful JOIN use AS sure USING (lhs, said)
WHERE doubtful.path = 'conjunct' AND NOT doubtful.person AND sure.path IS DISTINCT FROM 'conjunct' AND sure.relation = 'is-a';
CREATE TABLE alike AS FROM likeness('pair');
"""

_ONE_SOURCE = f"""
UPDATE use SET certainty = certainty * {ONE_SOURCE}
WHERE relation = 'is-a' AND method LIKE 'be-%' AND (lhs, head) IN (SELECT (lhs, head) FROM given_by WHERE sources = 1)
    AND lhs IN (SELECT lhs FROM use WHERE relation = 'is-a' AND method LIKE 'be-%' GROUP BY lhs HAVING count(DISTINCT source) > 1)
"""

# "A radio and television station" is no radio: things called radios are nothing like those called stations.
_MERE_MODIFIERS = f"""
UPDATE use SET certainty = certainty * {DOUBTED} WHERE path = 'conjunct' AND NOT person AND (lhs, head) IN (
    SELECT (doubtful.lhs, doubtful.head) FROM use AS doubtful JOIN use AS sure USING (lhs, said)
    LEFT JOIN alike ON one = doubtful.head AND other = sure.head JOIN kind ON kind.key = doubtful.head
    WHERE doubtful.path = 'conjunct' AND NOT doubtful.person AND sure.path IS DISTINCT FROM 'conjunct' AND sure.relation = 'is-a'
    GROUP BY doubtful.lhs, doubtful.head HAVING max(likeness) < 0.2 OR max(instances) = 0 AND max(members) > 2)
"""

_STEPS = f"""
CREATE TABLE step AS
SELECT use.lhs, use.term, relation, path, method, type_size.members, general.members AS general_members, is_further, witnesses, greatest(whole.likeness, by_head.likeness) AS likeness, CASE
        WHEN relation = 'field' AND use.person THEN 1
        -- What else a type's definition speaks of is seldom true of each member.
        WHEN relation <> 'is-a' THEN {DOUBTED}
        WHEN non_subsective(split_part(article.key, ' ', 1)) OR vague_types(use.key) OR use.head IN ('name', 'term', 'word', 'title') THEN {DOUBTED}
        -- "A small, manageable ship" describes the corvette, and is no type that anything else is of.
        WHEN use.key <> use.head AND general.members = 1 AND type_size.members >= 5 AND use.term NOT IN (SELECT name FROM article) THEN {DOUBTED}
        WHEN use.key = 'person' OR ends_with(article.key, ' ' || use.key) THEN 1
        -- A film is a kind of communication, and Jaws is not "a communication".
        WHEN path = 'kind of' AND use.head IN (SELECT key FROM uncounted)
            AND article.counted AND coalesce(by_head.likeness, 0) < 0.25 THEN {DOUBTED}
        -- Theatre is an art, but what is called "a theatre" is none.
        WHEN NOT article.counted AND own.named >= 10 AND coalesce(by_head.likeness, 0) < 0.4 THEN {DOUBTED}
        WHEN is_further AND coalesce(by_head.likeness, (extent.members < 5)::INT) < 0.3 THEN {DOUBTED}
        WHEN path = 'disjunct' AND witnesses = 1 AND coalesce(by_head.likeness, 0) < 0.6 THEN {DOUBTED}
        WHEN method IN ('category', 'infobox', 'be-complement-indirect') AND witnesses = 1 AND coalesce(by_head.likeness, 0) < 0.25 THEN {DOUBTED}
        WHEN witnesses > 1 OR greatest(whole.likeness, by_head.likeness) >= 0.15 THEN 1
        -- The more chains take a step that nothing can check, the more a wrong one costs.
        WHEN coalesce(whole.likeness, by_head.likeness) IS NULL
            THEN CASE WHEN extent.members < 10 THEN 1 WHEN extent.members < 5 * type_size.members THEN {UNSUPPORTED} ELSE {DOUBTED} END
        WHEN greatest(whole.likeness, by_head.likeness) >= 0.08 THEN {UNSUPPORTED}
        ELSE {DOUBTED} END AS certainty
FROM use JOIN article ON name = use.lhs JOIN type_size ON type_size.term = use.lhs LEFT JOIN given_by ON given_by.lhs = use.lhs AND given_by.head = use.head
JOIN extent ON extent.term = use.lhs LEFT JOIN kind AS own ON own.key = article.key
LEFT JOIN type_size AS general ON general.term = use.term
LEFT JOIN alike AS whole ON whole.one = article.key AND whole.other = use.key
LEFT JOIN alike AS by_head ON by_head.one = article.key AND by_head.other = use.head;

INSERT INTO edge BY NAME
SELECT lhs, term AS rhs, relation, method, use.certainty * coalesce(step.certainty, CASE WHEN path = 'disjunct' THEN {UNSUPPORTED} ELSE 1 END) AS certainty, said, source, old
FROM use LEFT JOIN (SELECT lhs, term, relation, method, max(certainty) AS certainty FROM step GROUP BY ALL) AS step USING (lhs, term, relation, method);

-- The same holds for the steps that other methods make.
UPDATE edge SET certainty = certainty * {DOUBTED}
WHERE method = 'head' AND vague_types(rhs)
    OR relation NOT IN ('is-a', 'same-as', 'field') AND lhs IN (SELECT term FROM type_size)
        AND (gives_a_name(method) OR (lhs, rhs) NOT IN (SELECT (lhs, term) FROM step));
"""


def weigh_steps(work: Workspace) -> None:
    """Turns each `use` into an edge."""
    for statements in (_EVIDENCE, _ONE_SOURCE, _MERE_MODIFIERS, _STEPS):
        work.run(statements)
