"""Writes chains as edges, so that a transitive question is one hop in Cypher."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from entailgraph.graph.array_files import Array
from entailgraph.graph.chains import Scope
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.kernel import CONFIDENCE, HOPS, RELATION, START, TERM
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import DERIVED
from entailgraph.graph.relations import IS_A, RELATIONS
from entailgraph.graph.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.graph.traversal import Chains, search_many
from entailgraph.queries.lookup import explain, look_up
from entailgraph.queries.members import are_members, entailed_terms, membership, type_meant
from entailgraph.queries.results import Result

_BATCH = 1 << 17


def derive(store: Store, types: Sequence[str], scope: Scope, dry_run: bool, progress: Progress) -> Result:
    snapshot = store.snapshot(progress=progress)
    targets = _targets(store, snapshot, types, scope, progress) if types else entailed_terms(snapshot)
    derived = members = 0
    with progress.task("Counting", len(targets), "terms") as advance:
        for chains, is_member in derived_chains(snapshot, targets, scope, advance):
            derived, members = derived + len(chains), members + int(is_member.sum())
    if not dry_run:
        progress.note(f"Writing {derived:,} DERIVED and {members:,} MEMBER_OF edges.")
        with progress.task("Deriving", derived, "edges") as advance:
            store.write_derived(derived_batches(snapshot, targets, scope, advance))
    return Result.of(("edge", "count"), [("DERIVED", derived), ("MEMBER_OF", members)])


def derived_batches(
    snapshot: Snapshot, targets: Array, scope: Scope, advance: Callable[[int], None]
) -> Iterator[pa.RecordBatch]:
    names = snapshot.names.to_arrow()
    for chains, is_member in derived_chains(snapshot, targets, scope):
        for first in range(0, len(chains), _BATCH):
            batch = _batch(chains[first : first + _BATCH], is_member[first : first + _BATCH], names)
            yield batch
            advance(len(batch))


def derived_chains(
    snapshot: Snapshot, targets: Array, scope: Scope, advance: Callable[[int], None] = lambda amount: None
) -> Iterator[tuple[Chains, Array]]:
    """The best chain of each pair that ends in one of the targets, and whether it makes a member.

    Where a member's best chain has another relation, its `is-a` chain is given as well.
    """
    lists_members = not scope.relations or IS_A in scope.relations
    member_scope = membership(scope._replace(relations=()))
    done = 0
    for best in search_many(snapshot, targets, scope, backward=True):
        is_member, searched = np.zeros(len(best), bool), int(best.labels[-1, START]) + 1 if len(targets) else 0
        pairs = best.field(START) << 32 | best.field(TERM)
        order = pairs.argsort()
        its_targets = targets[done:searched] if lists_members and len(best) else targets[:0]
        for under in search_many(snapshot, its_targets, member_scope, backward=True):
            under = under[are_members(under, under.field(START))]
            wanted = (under.field(START) + done) << 32 | under.field(TERM)
            places = order[pairs.searchsorted(wanted, sorter=order)]
            is_best = best[places].field(CONFIDENCE) == under.field(CONFIDENCE)
            is_member[places[is_best]] = True
            yield under[~is_best], np.ones((~is_best).sum(), bool)
        yield best, is_member
        advance(searched - done)
        done = searched


def _batch(chains: Chains, is_member: Array, names: pa.Array) -> pa.RecordBatch:
    walks, offsets = chains.walks()
    terms = chains.labels[:, TERM][walks]
    firsts, lasts = offsets[:-1], offsets[1:] - 1
    between = names.take(np.delete(terms, np.concatenate([firsts, lasts]))).cast(pa.string())
    columns = [
        names.take(terms[firsts]),
        names.take(terms[lasts]),
        pa.array(RELATIONS).take(chains.field(RELATION)),
        chains.confidences(),
        chains.field(HOPS),
        pa.ListArray.from_arrays((offsets - 2 * np.arange(len(offsets))).astype(np.int32), between),
        is_member,
    ]
    return pa.record_batch(columns, names=DERIVED.names).cast(DERIVED)


def _targets(store: Store, snapshot: Snapshot, types: Sequence[str], scope: Scope, progress: Progress) -> Array:
    terms = []
    for text in types:
        if not look_up(snapshot, text):
            raise UnknownTermError(text, store.suggest(text))
        terms.append(type_meant(snapshot, text, membership(scope))[0])
        for note in explain(snapshot, text, terms[-1]):
            progress.note(note)
    return np.unique(terms)
