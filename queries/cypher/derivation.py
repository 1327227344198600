"""Writes chains as edges, so that a transitive question is one hop in Cypher."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import DERIVED
from entailgraph.graph.relations import IS_A, RELATIONS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import COMMON
from entailgraph.graph.search.kernel import CONFIDENCE, HOPS, RELATION, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.texts import arrow_integers
from entailgraph.graph.search.traversal import Chains, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask.members import are_phrases, membership, type_meant, votes
from entailgraph.queries.lookup import explain, look_up
from entailgraph.queries.results import Result


def derive(store: Store, types: Sequence[str], scope: Scope, dry_run: bool, progress: Progress) -> Result:
    snapshot, targets = store.snapshot(progress=progress), []
    for text in types:
        if not look_up(snapshot, text):
            raise UnknownTermError(text, store.suggest(text))
        targets.append(type_meant(snapshot, text, membership(scope))[0])
        for note in explain(snapshot, text, targets[-1]):
            progress.note(note)
    derivation = Derivation(snapshot, targets, scope)
    with progress.task("Counting", len(derivation.starts), "terms") as advance:
        derived, members = derivation.count(advance)
    if not dry_run:
        progress.note(f"Writing {derived:,} DERIVED and {members:,} MEMBER_OF edges.")
        with progress.task("Deriving", derived, "edges") as advance:
            store.write_derived(derivation.batches(advance))
    return Result.of(("edge", "count"), [("DERIVED", derived), ("MEMBER_OF", members)])


class Derivation:
    """The best chain of each pair, and also the `is-a` chain of a member whose best has another relation.

    Count first: that finds out which types have proper names for members, so that their common nouns are subtypes.
    """

    def __init__(self, snapshot: Snapshot, targets: Sequence[int], scope: Scope) -> None:
        self._snapshot, self._scope = snapshot, scope
        self._votes = np.zeros(len(snapshot.flags), np.int64)
        self._is_target = np.full(len(snapshot.flags), not targets)
        self._is_target[targets] = True
        self.starts = snapshot.terms_with(snapshot.forward)
        if targets:
            under = search_many(snapshot, np.array(targets), scope, backward=True)
            self.starts = np.unique(np.concatenate([chains.field(TERM) for chains in under]))

    def count(self, advance: Callable[[int], None]) -> tuple[int, int]:
        """The numbers of DERIVED and of MEMBER_OF edges."""
        derived = members = 0
        common, common_and_extra = np.zeros((2, len(self._votes)), np.int64)
        for best, listed, places, flags in self._pieces(advance):
            types, is_common = listed.field(TERM), flags & COMMON > 0
            np.add.at(self._votes, types, votes(flags))
            np.add.at(common, types[is_common], 1)
            np.add.at(common_and_extra, types[is_common & (places < 0)], 1)
            derived, members = derived + len(best) + int((places < 0).sum()), members + len(listed)
        is_named = self._votes >= 0
        return derived - int(common_and_extra[is_named].sum()), members - int(common[is_named].sum())

    def batches(self, advance: Callable[[int], None]) -> Iterator[pa.RecordBatch]:
        names, relations = self._snapshot.names.to_arrow(), pa.array(RELATIONS)
        for best, listed, places, flags in self._pieces(lambda amount: None):
            is_member = (flags & COMMON == 0) | (self._votes[listed.field(TERM)] < 0)
            makes_member = np.zeros(len(best), bool)
            makes_member[places[is_member & (places >= 0)]] = True
            extra = listed[is_member & (places < 0)]
            for chains, member in ((best, makes_member), (extra, np.ones(len(extra), bool))):
                if len(chains):
                    yield _batch(chains, member, names, relations)
                    advance(len(chains))

    def _pieces(self, advance: Callable[[int], None]) -> Iterator[tuple[Chains, Chains, Array, Array]]:
        """Best chains; those that may make members; their places among the best, or -1; their left sides' flags."""
        scope, done = self._scope, 0
        member_scope = scope._replace(relations=(IS_A,)) if scope.relations else membership(scope)
        for best in search_many(self._snapshot, self.starts, scope) if len(self.starts) else ():
            searched = int(best.labels[-1, START]) + 1
            best = self._to_targets(best)
            listed, places = best, np.arange(len(best))
            if IS_A not in (scope.relations or RELATIONS):
                listed, places = best[:0], places[:0]
            elif member_scope != scope:
                pieces = list(search_many(self._snapshot, self.starts[done:searched], member_scope))
                listed = self._to_targets(pieces[0] if len(pieces) == 1 else Chains.join(pieces))
                listed.labels[:, START] += done
                places = _places(listed, best)
            flags = self._snapshot.flags[self.starts[listed.field(START)]]
            is_listed = ~are_phrases(listed, flags)
            yield best, listed[is_listed], places[is_listed], flags[is_listed]
            advance(searched - done)
            done = searched

    def _to_targets(self, chains: Chains) -> Chains:
        return chains[self._is_target[chains.field(TERM)]]


def _places(chains: Chains, best: Chains) -> Array:
    """Where the pair of each chain lies among the best chains, or -1 if the chain there is surer."""
    pairs = best.field(START) << 32 | best.field(TERM)
    order = pairs.argsort()
    places = order[pairs[order].searchsorted(chains.field(START) << 32 | chains.field(TERM))]
    return np.where(best[places].field(CONFIDENCE) == chains.field(CONFIDENCE), places, -1)


def _batch(chains: Chains, is_member: Array, names: pa.Array, relations: pa.Array) -> pa.RecordBatch:
    walks, offsets = chains.walks()
    terms = chains.labels[:, TERM][walks]
    firsts, lasts = offsets[:-1], offsets[1:] - 1
    lhs, rhs, between = (
        names.take(arrow_integers(part)).cast(pa.string())
        for part in (terms[firsts], terms[lasts], np.delete(terms, np.concatenate([firsts, lasts])))
    )
    via = pa.ListArray.from_arrays((offsets - 2 * np.arange(len(offsets))).astype(np.int32), between)
    columns = [
        lhs,
        rhs,
        relations.take(chains.field(RELATION)),
        chains.confidences(),
        chains.field(HOPS),
        via,
        is_member,
    ]
    return pa.record_batch(columns, schema=DERIVED)
