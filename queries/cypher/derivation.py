"""Writes chains, lists and trees as edges, so that a transitive question is one hop in Cypher."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

import numpy as np
import pyarrow as pa

from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import DERIVED
from entailgraph.graph.relations import IS_A, RELATIONS, SAME_AS, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stores.base import WHOLE_GRAPH, Derivation, Store
from entailgraph.queries.ask.lists.type_list import TypeList
from entailgraph.queries.ask.members import Members, find_members, is_one_word, members_or_none, membership
from entailgraph.queries.cypher.derived_chains import DerivedChains
from entailgraph.queries.lookup import exactly
from entailgraph.queries.results import Result

_EDGES = ("DERIVED", "MEMBER_OF", "SUBTYPE_OF")
_SAMPLE = 1_000  # terms from which the edges of a whole graph are estimated
_MOST_COUNTED = 1_000_000  # edges that a dry run counts one by one
_MOST_WRITTEN = 200_000_000
_MOST_READ_BY_PARTS = 3_000  # types of several words in a whole graph; each takes as long as a hundred plain ones
_BATCH_ROWS = 1 << 14

# A member, its type or phrase, its confidence, and the relation, which a phrase lacks.
Member = tuple[str, str, float, str | None]


def derive(
    store: Store, types: Sequence[str], roots: Sequence[str], scope: Scope, dry_run: bool, progress: Progress
) -> Result:
    """The edges for these types and roots; or for the whole graph, with the phrases and trees that the store has."""
    scope.check()
    job = _Job(store, store.snapshot(progress=progress), scope, progress)
    if types or roots:
        for text in types:
            job.add_list(text)
        for root in roots:
            job.add_tree(root)
    else:
        estimate, sampled = job.add_whole_graph()
        if dry_run and estimate["DERIVED"] > _MOST_COUNTED:
            return _counts(estimate, [f"These are estimates, from {sampled:,} terms."])
        if estimate["DERIVED"] > _MOST_WRITTEN:
            raise InputError(
                f"That would be about {estimate['DERIVED']:,} edges; give --type or a higher --min-confidence."
            )
    counts: Counter[str] = Counter()
    batches = _counted(job.batches(), counts)
    if dry_run:
        for _ in batches:
            pass
    else:
        store.write_derived(batches, job.renewed, progress)
    return _counts(counts, job.notes)


class _Job:
    def __init__(self, store: Store, snapshot: Snapshot, scope: Scope, progress: Progress) -> None:
        self._store, self._snapshot, self._scope, self._progress = store, snapshot, scope, progress
        self._member_scope = scope._replace(relations=(IS_A,)) if scope.relations else scope
        self._has_members = IS_A in (scope.relations or RELATIONS)
        self.renewed: list[Derivation] = []
        self.notes: list[str] = []
        self._targets: list[int] = []
        self._members: list[Member] = []
        self._trees: list[pa.RecordBatch] = []

    def add_list(self, text: str, *, is_phrase: bool = False) -> None:
        found = find_members(self._store, self._snapshot, text, self._member_scope)
        for note in found.notes():
            self._progress.note(note)
        term = None if is_phrase and not self._snapshot.names.find(text) else found.term
        derivation = Derivation("phrase", text) if term is None else Derivation("type", self._snapshot.names[term])
        if derivation not in self.renewed and not (term is not None and WHOLE_GRAPH in self.renewed):
            self.renewed.append(derivation)
            self._targets += [] if term is None else [term]
            self._members += self._rows(found.terms, found.confidences, derivation.name, None if term is None else IS_A)

    def add_tree(self, root: str) -> None:
        from entailgraph.queries.export.taxonomy import taxonomy

        tree = taxonomy(self._store, root, self._scope)
        name = tree[0].parent if tree else root
        if Derivation("taxonomy", name) not in self.renewed:
            self.renewed.append(Derivation("taxonomy", name))
            rows = [{"lhs": row.child, "rhs": row.parent, "confidence": row.confidence, "root": name} for row in tree]
            self._trees.append(pa.RecordBatch.from_pylist([row | {"member": False} for row in rows], DERIVED))

    def add_whole_graph(self) -> tuple[Counter[str], int]:
        """Gives an estimate of its edges, and the number of terms that it rests on."""
        self.renewed.append(WHOLE_GRAPH)
        for kind, name in self._store.derivations():
            with suppress(UnknownTermError):  # its edges go with its terms
                if kind == "phrase":
                    self.add_list(name, is_phrase=True)
                elif kind == "taxonomy":
                    self.add_tree(name)
        derived, members, sampled = DerivedChains(self._snapshot, None, self._scope).estimate(_SAMPLE)
        return Counter(DERIVED=derived, MEMBER_OF=members), sampled

    def batches(self) -> Iterator[pa.RecordBatch]:
        is_whole = WHOLE_GRAPH in self.renewed
        if is_whole or self._targets:
            chains = DerivedChains(self._snapshot, None if is_whole else self._targets, self._scope)
            with self._progress.task("Deriving chains", len(chains.starts), "terms") as advance:
                yield from chains.batches(advance)
        yield from _member_batches(chain(self._members, self._all_members() if is_whole else ()))
        yield from self._trees

    def _all_members(self) -> Iterator[Member]:
        snapshot = self._snapshot
        terms = snapshot.terms_with(snapshot.backward) if self._has_members else np.empty(0, np.int64)
        edges = snapshot.backward.of(terms)
        sizes = np.bincount(edges.places[edges.have(*TO_TYPES, SAME_AS)], minlength=len(terms))
        types = terms[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
        scope, phrases = membership(self._member_scope), 0
        with self._progress.task("Deriving members", len(types), "types") as advance:
            for term, name in zip(types.tolist(), snapshot.names.take(types), strict=True):
                is_phrase = not is_one_word(name)
                phrases += is_phrase
                by_parts = is_phrase and phrases <= _MOST_READ_BY_PARTS
                found = members_or_none(snapshot, exactly(snapshot, name), scope) if by_parts else None
                if found is None or found.term != term:
                    plain = TypeList(snapshot, name, scope, term, search(snapshot, term, scope, backward=True))
                    found = Members(plain, np.flatnonzero(plain.is_member))
                yield from self._rows(found.terms, found.confidences, name, IS_A)
                advance(1)
        if phrases > _MOST_READ_BY_PARTS:
            self.notes.append(
                f"Of {phrases:,} types of several words, the {_MOST_READ_BY_PARTS:,} largest were also read by their "
                "parts, as `entail members` does. The others may lack members; give those that you need with --type."
            )

    def _rows(self, terms: Array, confidences: Array, name: str, relation: str | None) -> list[Member]:
        members = zip(self._snapshot.names.take(terms), confidences.tolist(), strict=True)
        return [(member, name, confidence, relation) for member, confidence in members if self._has_members]


def _member_batches(members: Iterator[Member]) -> Iterator[pa.RecordBatch]:
    while rows := list(islice(members, _BATCH_ROWS)):
        columns = dict(zip(("lhs", "rhs", "confidence", "relation"), zip(*rows, strict=True), strict=True))
        columns["member"] = (True,) * len(rows)
        yield pa.record_batch([columns.get(each.name, [None] * len(rows)) for each in DERIVED], schema=DERIVED)


def _counted(batches: Iterable[pa.RecordBatch], counts: Counter[str]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        counts["DERIVED"] += len(batch) - batch["hops"].null_count
        counts["MEMBER_OF"] += batch["member"].true_count
        counts["SUBTYPE_OF"] += len(batch) - batch["root"].null_count
        yield batch


def _counts(counts: Counter[str], notes: list[str]) -> Result:
    rows = [(edge, counts[edge]) for edge in _EDGES if counts[edge] or edge != "SUBTYPE_OF"]
    return Result.of(("edge", "count"), rows, notes)
