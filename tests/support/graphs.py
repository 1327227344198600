"""Small graphs written for a test, as the tables and records that stores take."""

import pyarrow as pa
import pyarrow.parquet as pq

from entailgraph.graph import names
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.record import RULES, TERMS, Info, Record
from entailgraph.graph.search.snapshot import Snapshot


def rule(lhs, relation, rhs, weight=0.9, method="be-complement"):
    precision = load_profile().precision(method, relation)
    return {
        "lhs": lhs,
        "rhs": rhs,
        "relation": relation,
        "weight": weight,
        "methods": [method],
        "certainty": weight / precision,
        "sentence": f"{lhs} {relation} {rhs}.",
        "source": "test",
    }


def tables(rules, common=(), words=()):
    """A term is an alias if it names another, a word if it starts in lower case, and else a named article."""
    rows = [rule(*parts) for parts in rules]
    aliases = {row["lhs"] for row in rows if row["relation"] == "names"}
    terms = []
    for name in dict.fromkeys(row[side] for row in rows for side in ("lhs", "rhs")):
        kind = "alias" if name in aliases else "word" if name[0].islower() or name in words else "article"
        named = kind != "word" and name not in common
        terms.append({"name": name, "key": names.key(name), "kind": kind, "named": named})
    return pa.Table.from_pylist(terms, TERMS), pa.Table.from_pylist(rows, RULES)


def snapshot_of(rules, qualifiers=(), **kinds):
    return Snapshot.build(*tables(rules, **kinds), qualifiers)


def record_of(folder, rules, qualifiers=(), **kinds):
    folder.mkdir(parents=True, exist_ok=True)
    record = Record.in_folder(folder, Info(load_profile(), qualifiers=qualifiers))
    for table, path in zip(tables(rules, **kinds), (record.terms, record.rules), strict=True):
        pq.write_table(table, path)
    return record
