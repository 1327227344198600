"""The top layer: the user's manual rules, laid over the linked graph without linking again.

A store keeps what the layer covers, so that the linked graph can be had back.
"""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph import names
from entailgraph.graph.build.layers.naming import Candidate, Meaning, Use, meanings
from entailgraph.graph.wording import listed

COVERED_RULES, COVERED_TERMS = "covered_rules", "covered_terms"  # a covered term without a kind did not exist
_TEXT = pa.string()
_MEANT = pa.schema(dict.fromkeys(Meaning._fields, _TEXT))

_USES = """
SELECT text, bool_or(is_right AND relation IN ('is-a', 'defined-as')),
    bool_or(NOT is_right AND relation <> 'names' AND weight > 0), max(weight) = 0,
    bool_and(NOT is_right AND relation = 'names')
FROM (SELECT unnest([lhs, rhs]) AS text, unnest([false, true]) AS is_right, relation, weight FROM said WHERE NOT exact)
GROUP BY text
"""
_CANDIDATES = """
CREATE TABLE alike AS SELECT name, kind, named FROM base_term
WHERE key IN (SELECT key FROM used) OR name IN (SELECT text FROM used);
CREATE TABLE naming AS SELECT lhs, rhs, weight FROM base_rule
WHERE relation = 'names' AND weight > 0 AND lhs IN (SELECT name FROM alike WHERE kind = 'alias');
WITH followed AS (SELECT lhs AS name, arg_max(rhs, (weight, rhs)) AS term FROM naming GROUP BY lhs)
SELECT alike.name, alike.kind, alike.named, coalesce(term, alike.name), coalesce(target.named, alike.named)
FROM alike LEFT JOIN followed USING (name) LEFT JOIN base_term AS target ON target.name = term
"""
_CLIMBS = """
WITH RECURSIVE climb AS MATERIALIZED (
    FROM onward ANTI JOIN (SELECT lhs, rhs, false AS is_own FROM own) USING (lhs, rhs, is_own)
    WHERE relation IN ('is-a', 'same-as')
), above(name) AS (
    SELECT rhs FROM climb WHERE is_own AND lhs IN (SELECT rhs FROM climb)
    UNION SELECT rhs FROM above JOIN climb ON lhs = name
)
SELECT lhs, rhs, is_own OR relation = 'same-as' AS stays FROM climb SEMI JOIN above ON lhs = name
ORDER BY stays DESC, weight DESC, lhs, rhs
"""
# A right side of several words may be a phrase, whose members need no chain.
_UNMATCHED = """
WITH RECURSIVE rejection AS (
    SELECT lhs, rhs FROM own WHERE weight = 0 AND (lhs, rhs) NOT IN (SELECT (lhs, rhs) FROM worded WHERE weight > 0)
), reached(start, name) AS (
    SELECT DISTINCT lhs, lhs FROM rejection WHERE NOT contains(rhs, ' ')
    UNION SELECT start, rhs FROM reached JOIN onward ON lhs = name
)
SELECT lhs, rhs FROM rejection ANTI JOIN reached ON start = lhs AND name = rhs
WHERE NOT contains(rhs, ' ') OR lhs IN (SELECT name FROM own_term ANTI JOIN onward ON lhs = name) ORDER BY ALL
"""
_COVERED = """
CREATE TABLE covered AS
WITH pair AS (
    SELECT lhs, rhs FROM own UNION FROM closing
), near AS MATERIALIZED (
    FROM base_rule SEMI JOIN (SELECT lhs FROM pair UNION SELECT name FROM own_term) USING (lhs)
)
FROM near WHERE (lhs, rhs) IN (SELECT (lhs, rhs) FROM pair) OR relation = 'names' AND lhs IN (SELECT name FROM own_term)
"""
_OVERRULED = """
SELECT DISTINCT lhs, rhs, worded.source, own.source FROM worded JOIN own USING (lhs, rhs)
WHERE worded.weight <> own.weight AND (worded.rank < own.rank OR worded.relation = own.relation)
    AND (worded.rank IN (FROM fresh) OR own.rank IN (FROM fresh))
ORDER BY ALL
"""


class Layer:
    """Works in a database that has `base_term` and `base_rule`, the linked graph, and `said`, the manual rules.

    `said` has the columns of OWN and a `rank`, which is higher for a later word.
    """

    def __init__(self, database: DuckDBPyConnection, qualifiers: Collection[str]) -> None:
        self._database = database
        self._meanings = self._look_up(qualifiers)
        database.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
        self._table("closing", self._closing_steps(), pa.schema({"lhs": _TEXT, "rhs": _TEXT}))
        database.execute(_COVERED)
        new = [(name, names.key(name)) for (name,) in self._rows("SELECT name FROM own_term")]
        self._table("own_key", new, pa.schema({"name": _TEXT, "key": _TEXT}))
        has_rejections = self._rows("FROM own WHERE weight = 0 LIMIT 1")
        self.unmatched = self._rows(_UNMATCHED) if has_rejections else []  # rejections that have nothing to reject

    def terms(self, condition: str = "true") -> DuckDBPyRelation:
        return self._database.sql(f"""
            FROM (
                FROM base_term ANTI JOIN own_term USING (name)
                UNION ALL BY NAME FROM own_term JOIN own_key USING (name)
            ) WHERE {condition} ORDER BY name
        """)

    def rules(self, condition: str = "true") -> DuckDBPyRelation:
        return self._database.sql(f"""
            FROM (
                FROM base_rule ANTI JOIN covered USING (lhs, rhs, relation)
                UNION ALL BY NAME SELECT * EXCLUDE (rank) FROM own
            ) WHERE {condition} ORDER BY lhs, rhs, relation
        """)

    def covered_terms(self) -> DuckDBPyRelation:
        return self._database.sql("FROM (SELECT name FROM own_term) LEFT JOIN base_term USING (name) ORDER BY name")

    def notes(self, fresh: Sequence[int], known: Collection[str]) -> Iterator[str]:
        """What the user should know of the rules of these ranks, and of any that now has a side that is not `known`."""
        self._table("fresh", [(rank,) for rank in fresh], pa.schema({"rank": pa.int64()}))
        sides = "SELECT DISTINCT unnest([lhs, rhs]) FROM said WHERE rank IN (FROM fresh) AND relation <> 'names'"
        texts = {text for (text,) in self._rows(sides)}
        news = [each for each in self._meanings if each.text in texts or each.term not in known]
        used = {name for (name,) in self._rows("SELECT DISTINCT unnest([lhs, rhs]) FROM own")}
        if taken := [f'"{each.text}" as "{each.term}"' for each in news if each.is_surprising and each.term in used]:
            yield f"Names in your rules were taken as these terms: {listed(taken)}."
        if apart := [f'"{each.text}" (not "{each.near}")' for each in news if each.near and each.text in texts]:
            yield f"These names are new terms; to mean the other, spell it exactly: {listed(apart)}."
        if overruled := [
            f"{lhs} ⇒ {rhs} ({'the lower weight in ' + later if later == earlier else f'{later} over {earlier}'})"
            for lhs, rhs, earlier, later in self._rows(_OVERRULED)
        ]:
            yield f"Your rules disagree, and the latest word counts: {listed(overruled)}."
        given = set(self._rows("SELECT lhs, rhs FROM own WHERE rank IN (FROM fresh)"))
        if idle := [f"{lhs} ⇒ {rhs}" for lhs, rhs in self.unmatched if (lhs, rhs) in given]:
            yield f"These rejections match no rule or chain, and are kept for later sources: {listed(idle)}."

    def _look_up(self, qualifiers: Collection[str]) -> list[Meaning]:
        uses = [Use(*row) for row in self._rows(_USES)]
        self._table("used", [(use.text, names.key(use.text)) for use in uses], pa.schema({"text": _TEXT, "key": _TEXT}))
        candidates = (Candidate(*row) for row in self._rows(_CANDIDATES))
        found = meanings(uses, candidates, qualifiers)
        self._table("meant", found, _MEANT)
        return found

    def _closing_steps(self) -> list[tuple[str, str]]:
        """The extracted steps that would close a cycle with the user's."""
        steps = self._rows(_CLIMBS)
        if all(stays for *_, stays in steps):
            return []
        from entailgraph.graph.build.cycles import closing_steps  # networkx is slow to import

        return closing_steps(steps)

    def _rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._database.execute(query).fetchall()

    def _table(self, name: str, rows: Sequence[Sequence[Any]], schema: pa.Schema) -> None:
        columns = list(zip(*rows, strict=True)) or [()] * len(schema)
        self._database.from_arrow(pa.table(columns, schema=schema)).create(name)
