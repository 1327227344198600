"""Horn rules that hold in the graph, and the edges that they conclude."""

from entailgraph.graph.build.reach import reached
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.relations import DEFINED_AS, GENDER, IMPLIES, NAMES, REFERS_TO, RELATIONS, SAME_AS
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.snapshot import Snapshot

_FEWEST_CASES = 8  # that bear a rule out where it is found; in a graph of few facts, as few as 3
_MOST_SUBJECTS = 120_000
# Nobody's gender is guessed from what others of their kind are.
_RELATIONS = tuple(name for name in RELATIONS if name not in (NAMES, SAME_AS, DEFINED_AS, IMPLIES, REFERS_TO, GENDER))

_FACTS = f"""
CREATE TABLE fact AS SELECT lhs, relation, rhs FROM base_rule
WHERE relation IN {_RELATIONS} AND weight >= 0.7 AND methods <> ['learned-rule'];
CREATE MACRO fewest_cases() AS (SELECT least({_FEWEST_CASES}, 3 + count(*) // 1000) FROM fact);
CREATE TABLE subject AS
SELECT name, md5_number_lower(name) % 2 = 0 AS is_held_out FROM numbered SEMI JOIN fact ON name = lhs
WHERE named IS NOT false ORDER BY md5_number_upper(name) LIMIT {_MOST_SUBJECTS}
"""
# A rule that a chain says already is no news. Of the values that one condition gives, the narrowest says all.
_NEW_RULES = """
CREATE TABLE horn AS
WITH new AS (
    FROM mined ANTI JOIN holds ON lhs = constant AND rhs = value AND (first = 'is-a' OR first = holds.relation)
    ANTI JOIN base_rule ON base_rule.lhs = constant AND base_rule.rhs = value AND first = mined.relation
), wider AS (
    SELECT a.first, a.constant, a.relation, holds.rhs AS value
    FROM new AS a JOIN holds ON holds.lhs = a.value JOIN new AS b
        ON (b.first, b.constant, b.relation, b.value) = (a.first, a.constant, a.relation, holds.rhs)
    WHERE a.precision >= b.precision - 0.1
)
SELECT *, CASE
    WHEN second IS NULL THEN format('X {} {} ⇒ X {} {}', first, constant, relation, value)
    ELSE format('X {} Y, Y {} Z ⇒ X {} Z', first, second, relation) END AS pattern
FROM new ANTI JOIN wider USING (first, constant, relation, value)
"""
_CONCLUSIONS = """
INSERT INTO found BY NAME
SELECT *, 'learned-rule' AS method FROM concluded ANTI JOIN holds USING (lhs, rhs)
"""


def mine_rules(work: Workspace, snapshot: Snapshot) -> None:
    """Make the tables `horn` and `fact`, from `base_rule` and `numbered`."""
    work.rows(_FACTS)
    _find_what_holds(work, snapshot, "SELECT name FROM subject")
    work.run("corpus/horn_mining")
    work.drop(["subject", "holds"])
    _find_what_holds(work, snapshot, "SELECT unnest([constant, value]) FROM mined")
    work.rows(_NEW_RULES)
    work.drop(["mined", "holds"])


def add_conclusions(work: Workspace, snapshot: Snapshot) -> None:
    """Add to `found` what the rules conclude and no chain says."""
    work.run("corpus/horn_conclusions")
    _find_what_holds(work, snapshot, "SELECT lhs FROM concluded")
    work.rows(_CONCLUSIONS)
    work.drop(["fact", "concluded", "holds"])


def _find_what_holds(work: Workspace, snapshot: Snapshot, names: str) -> None:
    """Make the table `holds`, of the chains from the terms that a query names."""
    starts = work.database.sql(f"SELECT id FROM numbered WHERE name IN ({names}) ORDER BY id").fetchnumpy()["id"]
    work.table("chain", reached(snapshot, starts, Scope(relations=_RELATIONS)))
    work.rows(
        """CREATE TABLE holds AS SELECT a.name AS lhs, relation::VARCHAR AS relation, b.name AS rhs
           FROM chain JOIN numbered AS a ON a.id = start JOIN numbered AS b ON b.id = term"""
    )
    work.drop(["chain"])
