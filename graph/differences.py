"""What differs between two graphs."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from entailgraph.graph.record import Record

FIELDS = ("change", "lhs", "rhs", "relation", "old", "new")
ADDED, REMOVED, CHANGED = "added", "removed", "changed"

_DIFFERENCES = f"""
SELECT CASE WHEN old IS NULL THEN '{ADDED}' WHEN new IS NULL THEN '{REMOVED}' ELSE '{CHANGED}' END AS change,
    lhs, rhs, relation, old, new
FROM (SELECT lhs, rhs, relation, weight AS old FROM old_rules)
FULL JOIN (SELECT lhs, rhs, relation, weight AS new FROM new_rules) USING (lhs, rhs, relation)
WHERE old IS DISTINCT FROM new
UNION ALL BY NAME
SELECT if(old_terms.name IS NULL, '{ADDED}', '{REMOVED}') AS change, name AS lhs
FROM old_terms FULL JOIN new_terms USING (name) WHERE old_terms.name IS NULL OR new_terms.name IS NULL
"""


def differences(database: DuckDBPyConnection, old: Record, new: Record) -> DuckDBPyRelation:
    """The rules that came, went or changed their weight, and the terms that came or went, which have only `lhs`."""
    touched = {"names": list(new.touched or ())}
    database.execute("CREATE OR REPLACE TABLE differing AS SELECT unnest($names::VARCHAR[])", touched)
    for side, record in (("old", old), ("new", new)):
        for table, file, column in (("terms", record.terms, "name"), ("rules", record.rules, "lhs")):
            rows = database.read_parquet(str(file))
            rows = rows if new.touched is None else rows.filter(f"{column} IN (FROM differing)")
            rows.create_view(f"{side}_{table}")
    return database.sql(_DIFFERENCES)


def summary(found: DuckDBPyRelation) -> str | None:
    """A sentence with the number of each kind of difference, if there is any."""
    counts = found.aggregate("rhs IS NULL AS is_term, change, count(*)", "1, 2").order("1 DESC, 2").fetchall()
    parts = [
        f"{count:,} {'term' if is_term else 'rule'}{'s' * (count > 1)} {change}" for is_term, change, count in counts
    ]
    return f"{', '.join(parts)}." if parts else None
