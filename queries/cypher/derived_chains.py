"""The rows of DERIVED edges: the best chain of each pair, and also its `is-a` chain where another is surer."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from entailgraph.graph.record import DERIVED
from entailgraph.graph.relations import IS_A, RELATIONS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import CONFIDENCE, HOPS, RELATION, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.texts import arrow_integers
from entailgraph.graph.search.traversal import Chains, search_many

_ENOUGH_CHAINS = 2_000_000  # for an estimate; finding them takes about a second


class DerivedChains:
    """The chains that end at some targets, or at any term."""

    def __init__(self, snapshot: Snapshot, targets: Sequence[int] | None, scope: Scope) -> None:
        self._snapshot, self._scope = snapshot, scope
        self._is_target = np.full(len(snapshot.flags), targets is None)
        self.starts = snapshot.terms_with(snapshot.forward)
        if targets is not None:
            self._is_target[targets] = True
            under = search_many(snapshot, np.array(targets), scope, backward=True)
            self.starts = np.unique(np.concatenate([chains.field(TERM) for chains in under]))

    def estimate(self, sample: int) -> tuple[int, int, int]:
        """About how many chains there are, how many of them are `is-a`, and from how many starts that is known.

        It searches from at most `sample` starts, and from fewer where each reaches much of the graph.
        """
        drawn = np.random.default_rng(0).permutation(self.starts)[:sample]
        chains = is_a = starts = 0
        for best, extra, searched in self._pieces(drawn):
            chains += len(best) + len(extra)
            is_a += int((best.field(RELATION) == RELATIONS.index(IS_A)).sum()) + len(extra)
            starts += searched
            if chains > _ENOUGH_CHAINS:
                break
        scale = len(self.starts) / max(starts, 1)
        return round(chains * scale), round(is_a * scale), starts

    def batches(self, advance: Callable[[int], None]) -> Iterator[pa.RecordBatch]:
        names, relations = self._snapshot.names.to_arrow(), pa.array(RELATIONS)
        for best, extra, searched in self._pieces(self.starts):
            yield from (_batch(chains, names, relations) for chains in (best, extra) if len(chains))
            advance(searched)

    def _pieces(self, starts: Array) -> Iterator[tuple[Chains, Chains, int]]:
        """Best chains, the `is-a` chains that those beat, and the number of starts that they come from."""
        scope, done = self._scope, 0
        is_a_scope = scope._replace(relations=(IS_A,))
        for best in search_many(self._snapshot, starts, scope) if len(starts) else ():
            searched = int(best.labels[-1, START]) + 1
            best = self._to_targets(best)
            extra = best[:0]
            if IS_A in (scope.relations or RELATIONS) and is_a_scope != scope:
                pieces = list(search_many(self._snapshot, starts[done:searched], is_a_scope))
                is_a = self._to_targets(pieces[0] if len(pieces) == 1 else Chains.join(pieces))
                is_a.labels[:, START] += done
                extra = is_a[_are_beaten(is_a, best)]
            yield best, extra, searched - done
            done = searched

    def _to_targets(self, chains: Chains) -> Chains:
        return chains[self._is_target[chains.field(TERM)]]


def _are_beaten(chains: Chains, best: Chains) -> Array:
    pairs = best.field(START) << 32 | best.field(TERM)
    order = pairs.argsort()
    places = order[pairs[order].searchsorted(chains.field(START) << 32 | chains.field(TERM))]
    return best[places].field(CONFIDENCE) > chains.field(CONFIDENCE)


def _batch(chains: Chains, names: pa.Array, relations: pa.Array) -> pa.RecordBatch:
    walks, offsets = chains.walks()
    terms = chains.labels[:, TERM][walks]
    firsts, lasts = offsets[:-1], offsets[1:] - 1
    lhs, rhs, between = (
        names.take(arrow_integers(part)).cast(pa.string())
        for part in (terms[firsts], terms[lasts], np.delete(terms, np.concatenate([firsts, lasts])))
    )
    via = pa.ListArray.from_arrays((offsets - 2 * np.arange(len(offsets))).astype(np.int32), between)
    found = [lhs, rhs, relations.take(chains.field(RELATION)), chains.confidences(), chains.field(HOPS), via]
    return pa.record_batch([*found, np.zeros(len(chains), bool), pa.nulls(len(chains), pa.string())], schema=DERIVED)
