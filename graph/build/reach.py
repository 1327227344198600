"""What the graph so far says about some of its terms."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa

from entailgraph.graph.record import RULES, TERMS, Record
from entailgraph.graph.relations import IS_A, RELATIONS, SAME_AS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import HOPS, RELATION, START, TERM
from entailgraph.graph.search.snapshot import DamagedCacheError, Snapshot, write_snapshot
from entailgraph.graph.search.traversal import search_many

KINDS = Scope(0.2, relations=(IS_A, SAME_AS))


def snapshot_of(record: Record | None, scratch: Path) -> Snapshot:
    if record is None:
        return Snapshot.build(TERMS.empty_table(), RULES.empty_table())
    with suppress(DamagedCacheError):
        return Snapshot.open(record.terms.with_name("snapshot"))  # an embedded store has one
    write_snapshot(record, scratch / "base-snapshot", standalone=False)
    return Snapshot.open(scratch / "base-snapshot")


def reached(snapshot: Snapshot, starts: Array, scope: Scope) -> pa.Table:
    """The best chain from these terms to each that they entail: start and term as numbers, and its facts."""
    pieces = [
        (
            starts[chains.field(START)],
            chains.field(TERM),
            chains.field(RELATION),
            chains.field(HOPS),
            chains.confidences(),
        )
        for chains in search_many(snapshot, starts, scope)
    ]
    start, term, relation, hops, confidence = map(np.concatenate, zip(*pieces, strict=True))
    named = pa.DictionaryArray.from_arrays(relation.astype(np.int8), pa.array(RELATIONS))
    return pa.table({"start": start, "term": term, "relation": named, "hops": hops, "confidence": confidence})
