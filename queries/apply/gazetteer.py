"""The names by which terms stand in text, each with its term's type."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.surfaces import surfaces_of
from entailgraph.queries.ask.members import are_phrases, find_members, membership
from entailgraph.queries.lookup import NO_TERM, look_up_many, require, unknown_among
from entailgraph.queries.results import Result

FIELDS = ("surface", "term", "type", "confidence")
_ABOUT_AS_SURE = 0.95


class Typed(NamedTuple):
    """Terms, each with a type and the confidence that it has that type."""

    terms: Array
    types: Array  # of strings, and None for a term without a type
    confidences: Array


class Entries(NamedTuple):
    """A gazetteer as arrays."""

    surfaces: Array
    terms: Array
    types: Array
    confidences: Array
    is_ambiguous: Array


def gazetteer(
    store: Store,
    types: Sequence[str] = (),
    terms: Sequence[str] | None = None,
    scope: Scope = Scope(),  # noqa: B008
    ambiguous: bool = False,
    progress: Progress = SILENT,
) -> Result:
    """The names of the members of `types` and of the `terms`; with neither, of every term that has a type.

    A member's type is spelt as it was asked for. Any other term has one of its direct types.
    """
    snapshot = store.snapshot(progress=progress)
    notes: list[str] = []
    parts = [members_of(store, snapshot, types, scope)]
    if terms is not None:
        found = look_up_many(snapshot, terms)[0]
        if len(terms) and not types and (found == NO_TERM).all():
            require(store, snapshot, terms[0])
        notes += unknown_among(terms, found)
        parts.append(_direct_types(snapshot, np.setdiff1d(found[found != NO_TERM], parts[0].terms), scope))
    elif not types:
        typed = _direct_types(snapshot, np.flatnonzero(snapshot.flags & IS_ALIAS == 0), scope)
        parts.append(Typed(*(column[typed.types.astype(bool)] for column in typed)))
    entries = entries_of(snapshot, Typed(*map(np.concatenate, zip(*parts, strict=True))), scope.min_confidence)
    if not ambiguous and (left_out := len(set(entries.surfaces[entries.is_ambiguous]))):
        notes.append(f"Ambiguous names left out: {left_out:,}; --ambiguous keeps them.")
        entries = Entries(*(column[~entries.is_ambiguous] for column in entries))

    def column(field: str, rows: slice) -> list[Any]:
        values = entries[FIELDS.index(field)][rows]
        return snapshot.names.take(values) if field == "term" else values.tolist()

    return Result(FIELDS, len(entries.terms), column, notes.copy)


def members_of(store: Store, snapshot: Snapshot, types: Sequence[str], scope: Scope) -> Typed:
    parts = [Typed(np.empty(0, np.int64), np.empty(0, object), np.empty(0))]
    for text in dict.fromkeys(types):
        found = find_members(store, snapshot, text, scope)
        parts.append(Typed(found.terms, np.full(len(found.terms), text, object), found.confidences))
    return Typed(*map(np.concatenate, zip(*parts, strict=True)))


def entries_of(snapshot: Snapshot, typed: Typed, min_confidence: float) -> Entries:
    """Each term's own name, and then its aliases, which are as sure as the chain from them."""
    surfaces = surfaces_of(snapshot, typed.terms)
    confidences = (typed.confidences[surfaces.places] * surfaces.weights).round(12)
    is_kept = confidences >= min_confidence
    places = surfaces.places[is_kept]
    return Entries(
        surfaces.texts[is_kept],
        typed.terms[places],
        typed.types[places],
        confidences[is_kept],
        surfaces.is_ambiguous[is_kept],
    )


def _direct_types(snapshot: Snapshot, terms: Array, scope: Scope) -> Typed:
    """Of the types one step away that are about as sure as any, the longest: *jazz singer* says more than *person*."""
    typed = Typed(terms, np.full(len(terms), None, object), np.ones(len(terms)))
    sizes = snapshot.names.sizes()
    for chains in search_many(snapshot, terms, membership(scope)._replace(max_hops=1)):
        chains = chains[~are_phrases(chains, snapshot.flags[terms[chains.field(START)]])]
        surest = chains.confidences()[chains.field(START).searchsorted(chains.field(START))]
        chains = chains[chains.confidences() >= _ABOUT_AS_SURE * surest]
        chains = chains[np.argsort(-sizes[chains.field(TERM)], kind="stable")]
        places, firsts = np.unique(chains.field(START), return_index=True)
        typed.types[places] = snapshot.names.take(chains[firsts].field(TERM))
        typed.confidences[places] = chains[firsts].confidences()
    return typed
