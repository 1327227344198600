"""A user's own pairs to learn patterns from."""

from entailgraph.graph.errors import InputError
from entailgraph.graph.relations import IS_A, PART_OF
from entailgraph.loaders import files
from entailgraph.loaders.rules import spelling
from entailgraph.loaders.tables import open_table


def read_seeds(path: str) -> list[tuple[str, str, str]]:
    """The lhs, rhs and relation of each row."""
    table, seeds = open_table(files.locate(path)), []
    for batch in table.read(("lhs", "rhs"), ("relation",)):
        for row in batch.to_pylist():
            if not row["lhs"] or not row["rhs"]:
                raise table.fault(row["line"], "a seed needs both lhs and rhs")
            if (relation := spelling(row["relation"] or IS_A)) not in (IS_A, PART_OF):
                raise table.fault(row["line"], f"relation {row['relation'][:40]!r} is neither {IS_A} nor {PART_OF}")
            seeds.append((row["lhs"], row["rhs"], relation))
    if not seeds:
        raise InputError(f"{path} has a header and no seeds.")
    return seeds
