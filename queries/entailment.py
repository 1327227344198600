"""What a term entails, what entails it, and why."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from entailgraph.graph.array_files import Array
from entailgraph.graph.chains import Scope
from entailgraph.graph.kernel import HOPS, START, TERM
from entailgraph.graph.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.graph.traversal import Chains, search, search_many
from entailgraph.queries.lookup import (
    NO_TERM,
    explain,
    look_up,
    look_up_many,
    require,
    snapshot_for,
    sureness,
    unknown_among,
)
from entailgraph.queries.results import Result

CHAIN_FIELDS = ("term", "confidence", "relation", "hops", "path")
STEP_FIELDS = ("lhs", "rhs", "relation", "weight", "methods", "sentence", "source")


def chain_column(chains: Chains, field: str) -> list[Any]:
    match field:
        case "term":
            return chains.snapshot.names.take(chains.field(TERM))
        case "confidence":
            return chains.confidences().tolist()
        case "relation":
            return chains.relations()
        case "hops":
            return chains.field(HOPS).tolist()
        case _:
            return chains.paths()


def entailments(store: Store, text: str, scope: Scope, backward: bool, limit: int) -> Result:
    snapshot = snapshot_for(store, (text,), scope, backward)
    term = require(store, snapshot, text).term
    chains = search(snapshot, term, scope, backward, aliases=backward)
    if limit:
        chains = chains[:limit]
    return Result(CHAIN_FIELDS, len(chains), partial(chain_column, chains), partial(explain, snapshot, text, term))


def entailments_of_many(store: Store, texts: Sequence[str], scope: Scope, limit: int) -> Result:
    snapshot = snapshot_for(store, texts, scope)
    terms = look_up_many(snapshot, texts)[0]
    known = np.flatnonzero(terms != NO_TERM)
    pieces = list(search_many(snapshot, terms[known], scope))
    if limit:
        pieces = [piece[_place_in_run(piece.field(START)) < limit] for piece in pieces]

    def column(field: str) -> list[Any]:
        values: list[Any] = []
        asked = np.array(texts, object)[known] if field == "text" else known
        for piece in pieces:
            values += asked[piece.field(START)].tolist() if field == "text" else chain_column(piece, field)
        return values

    return Result(("text", *CHAIN_FIELDS), sum(map(len, pieces)), column, partial(unknown_among, texts, terms))


def why(store: Store, lhs: str, rhs: str, scope: Scope) -> Result:
    looked_up = snapshot_for(store, (lhs, rhs))
    # The right side is only looked up: what it entails in turn is of no use here.
    goal = require(store, looked_up, rhs).term
    notes = [*explain(looked_up, lhs, require(store, looked_up, lhs).term), *explain(looked_up, rhs, goal)]
    snapshot = snapshot_for(store, (lhs,), scope)
    goals = np.array(snapshot.names.find(looked_up.names[goal]) or [NO_TERM])
    for _, chains in _best_chains(snapshot, *look_up_many(snapshot, [lhs]), goals, scope):
        if len(chains):
            return Result.of(STEP_FIELDS, snapshot.rules(chains.steps()[0].tolist()), notes)
    return Result.of(STEP_FIELDS, [], notes)


def score(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope) -> Result:
    texts = [*lhs, *rhs]
    snapshot = snapshot_for(store, texts, scope)
    terms, matched = look_up_many(snapshot, texts)
    starts, goals = terms[: len(lhs)], terms[len(lhs) :]
    confidences = ((starts == goals) & (goals != NO_TERM)).astype(float)
    for pairs, chains in _best_chains(snapshot, starts, matched[: len(lhs)], goals, scope):
        confidences[pairs] = chains.confidences()
    columns: dict[str, list[Any]] = {"lhs": list(lhs), "rhs": list(rhs), "confidence": confidences.tolist()}
    return Result(tuple(columns), len(lhs), columns.__getitem__, partial(unknown_among, texts, terms))


def resolve(store: Store, texts: Sequence[str]) -> Result:
    snapshot = snapshot_for(store, texts)
    rows: list[tuple[str, str | None, float]] = []
    for text in texts:
        meaning = look_up(snapshot, text)
        rows.append(
            (text, snapshot.names[meaning.term], sureness(snapshot, text, meaning)) if meaning else (text, None, 0.0)
        )
    terms = np.array([NO_TERM if term is None else 0 for _, term, _ in rows])
    return Result.of(("text", "term", "confidence"), rows, unknown_among(texts, terms))


def _best_chains(
    snapshot: Snapshot, starts: Array, matched: Array, goals: Array, scope: Scope
) -> Iterator[tuple[Array, Chains]]:
    """The chains that join pairs, with the places of these pairs.

    An alias stands for its likeliest term at no cost. Where that gives no chain, its own rules are tried.
    """
    is_open = (starts != NO_TERM) & (goals != NO_TERM)
    for sources, is_new in ((starts, starts != goals), (matched, matched != starts)):
        pairs = np.flatnonzero(is_open & is_new)
        for chains in search_many(snapshot, sources[pairs], scope, goals=goals[pairs]):
            joined = pairs[chains.field(START)]
            is_open[joined] = False
            yield joined, chains


def _place_in_run(ascending: Array) -> Array:
    return np.arange(len(ascending)) - ascending.searchsorted(ascending)
