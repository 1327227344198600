"""All that the user has said, in files and in Cypher, ranked so that the latest word on a pair can win."""

from collections.abc import Collection

from duckdb import ConstantExpression, DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph.build.layers.evidence_files import EvidenceFiles
from entailgraph.graph.build.layers.keeping import IS_MANUAL, OWN
from entailgraph.graph.build.layers.own_rules import COVERED_RULES
from entailgraph.graph.parquet_files import rows_of
from entailgraph.graph.record import CYPHER_SOURCE, OWN_RULES, RULES, Kept, Record

Pairs = tuple[tuple[str, str], ...]
_EDITS = f"{IS_MANUAL} AND source = '{CYPHER_SOURCE}'"


class ManualRules:
    def __init__(self, database: DuckDBPyConnection, files: EvidenceFiles, before: Record | None) -> None:
        self._database, self._files = database, files
        self.edited = [before] if before else []  # records whose edits in Cypher count, latest last
        self.keeps_edits = True

    def gather(self, sources: list[Kept], given: Collection[str]) -> list[int]:
        """Fill `said` with all manual rules, and give the ranks of those that have just been given.

        Edits in Cypher are later than every source but those.
        """
        own = [kept for kept in sources if OWN_RULES in kept.files]
        own.sort(key=lambda kept: (kept.name in given, kept.time, kept.name))
        files = self._files.fetch(kept.files[OWN_RULES] for kept in own)
        gap = len(self.edited)
        ranks = {kept.name: place + gap * (kept.name in given) for place, kept in enumerate(own)}
        self._edits(sum(kept.name not in given for kept in own)).create("edits")
        rows_of(self._database, [], OWN).select("*, 0::BIGINT AS rank").create("said")
        for kept in own:
            rules = rows_of(self._database, [files[kept.files[OWN_RULES]]], OWN)
            usual = "coalesce(relation, 'is-a') AS relation, coalesce(weight, 1) AS weight"
            if kept.qualifier:  # a source's own titles come before the plain senses
                suffix = ConstantExpression(f" ({kept.qualifier})")
                for side in ("lhs", "rhs"):
                    is_title = f"{side} || {suffix} IN (SELECT name FROM base_term)"
                    usual += f", if({is_title}, {side} || {suffix}, {side}) AS {side}"
            rules.select(f"* REPLACE ({usual}), {ranks[kept.name]}").insert_into("said")
        if self.keeps_edits:
            self._database.table("edits").select(*OWN.names[:-1], ConstantExpression(True), "rank").insert_into("said")
        return [rank for name, rank in ranks.items() if name in given]

    def _edits(self, rank: int = 0) -> DuckDBPyRelation:
        """The edits in Cypher, from this rank up. Those that a file has overruled have the rank -1."""
        found = rows_of(self._database, [], RULES).select("*, 0::BIGINT AS rank")
        for place, record in enumerate(self.edited):
            covered = self._files.of_layers(record.info.layers).get(COVERED_RULES)
            for files, its_rank in (([record.rules], rank + place), ([covered] if covered else [], -1)):
                found = found.union(rows_of(self._database, files, RULES).filter(_EDITS).select(f"*, {its_rank}"))
        return found

    def has_edits(self) -> bool:
        return bool(self._edits().limit(1).fetchall())

    def sides_before(self) -> set[str]:
        rules = rows_of(self._database, [record.rules for record in self.edited], RULES)
        return {name for (name,) in rules.filter(IS_MANUAL).select("unnest([lhs, rhs])").distinct().fetchall()}

    def are_none(self) -> bool:
        return not self._database.sql("FROM said LIMIT 1").fetchall()

    def all_edits(self) -> Pairs:
        return self._pairs("edits")

    def cover_overruled(self) -> Pairs:
        """An edit that a later file overrules waits under the layer, like an extracted rule. Gives their pairs."""
        self._database.execute(f"""
            CREATE TABLE overruled AS FROM edits ANTI JOIN (FROM own WHERE source = '{CYPHER_SOURCE}') USING (lhs, rhs);
            INSERT INTO covered BY NAME SELECT * EXCLUDE (rank) FROM overruled WHERE {self.keeps_edits}
            QUALIFY rank = max(rank) OVER (PARTITION BY lhs, rhs)
        """)
        return self._pairs("overruled")

    def _pairs(self, edits: str) -> Pairs:
        return tuple(self._database.sql(f"SELECT DISTINCT lhs, rhs FROM {edits} WHERE rank >= 0").fetchall())
