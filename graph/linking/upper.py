"""The upper part of the graph: the steps from one type to another, which every member's chains take.

A rule may be right of a word and still not carry over to its members. Such a step keeps its doubt in its certainty.
"""

from entailgraph.graph.linking.workspace import Workspace

UNSUPPORTED = 0.85  # only one of several definitions gives the type
DOUBTED = 0.5  # takes every chain through the step below the default cut-off

_RIVALS = """
CREATE TABLE given_by AS
SELECT lhs, head, count(DISTINCT source) AS sources FROM use WHERE relation = 'is-a' AND method LIKE 'be-complement%' GROUP BY ALL;

CREATE TABLE pair AS
SELECT DISTINCT article.key AS one, use.key AS other FROM use JOIN article ON name = lhs WHERE relation = 'is-a' AND NOT named
UNION
SELECT doubtful.key, sure.key FROM use AS doubtful JOIN use AS sure USING (lhs, said)
WHERE doubtful.path = 'conjunct' AND sure.path IS DISTINCT FROM 'conjunct' AND sure.relation = 'is-a' AND sure.key = sure.head;
CREATE TABLE alike AS FROM likeness(pair);

INSERT INTO use BY NAME FROM further;
"""

_DOUBTS = {
    "only one definition gives it": f"""
        UPDATE use SET certainty = certainty * {UNSUPPORTED} WHERE relation = 'is-a' AND method LIKE 'be-complement%'
        AND (lhs, head) IN (SELECT (lhs, head) FROM given_by WHERE sources = 1)
        AND lhs IN (SELECT lhs FROM use WHERE relation = 'is-a' AND method LIKE 'be-complement%' GROUP BY lhs HAVING count(DISTINCT source) > 1)""",
    "a mere modifier": f"""
        UPDATE use SET certainty = certainty * {DOUBTED} WHERE path = 'conjunct' AND NOT person AND (lhs, head) IN (
            SELECT (doubtful.lhs, doubtful.head) FROM use AS doubtful JOIN use AS sure USING (lhs, said)
            LEFT JOIN alike ON one = doubtful.key AND other = sure.key JOIN kind ON kind.key = doubtful.key
            WHERE doubtful.path = 'conjunct' AND doubtful.key = doubtful.head AND sure.path IS DISTINCT FROM 'conjunct'
                AND sure.relation = 'is-a' AND sure.key = sure.head
            GROUP BY doubtful.lhs, doubtful.head HAVING max(likeness) < 0.2)""",
}

_STEPS = f"""
UPDATE use SET relation = 'field' WHERE relation = 'refers-to' AND lhs IN (SELECT name FROM article WHERE person AND NOT named)
    AND is_agent_of(lhs, term);

CREATE TABLE step AS
SELECT id, lhs, term, use.key, relation, path, likeness, sources, own.members, general.instances AS general_instances,
    general.members AS general_members, use.person, use.head
FROM use JOIN article ON name = lhs JOIN kind AS own ON own.key = article.key LEFT JOIN kind AS general ON general.key = use.key
LEFT JOIN alike ON one = article.key AND other = use.key LEFT JOIN given_by ON given_by.lhs = use.lhs AND given_by.head = use.head
WHERE NOT article.named;
"""


def weigh_steps(work: Workspace) -> None:
    work.run(_RIVALS)
    for doubt in _DOUBTS.values():
        work.run(doubt)
    work.run(_STEPS.replace("SELECT id, lhs,", "SELECT id, use.lhs,").replace("ON name = lhs", "ON name = use.lhs"))
    work.run("INSERT INTO edge BY NAME SELECT lhs, term AS rhs, relation, method, certainty, said, source, old FROM use")
    work.run("""INSERT INTO edge BY NAME SELECT term AS lhs, coalesce((SELECT min(term) FROM type_term WHERE key = 'person'), 'person') AS rhs, 'is-a' AS relation,
      'shared-members' AS method, 1 AS certainty, term IN (SELECT name FROM settled_term) AS old FROM (SELECT DISTINCT key, term FROM type_term WHERE person) JOIN kind USING (key) WHERE kind.person AND dated >= 5 AND key = head AND key <> 'person'""")
