"""What a term entails, what entails it, and why."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import CERTAIN, CONFIDENCE, HOPS, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, search, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask.lists.rows import WORDS, Members
from entailgraph.queries.ask.phrase_pairs import listed_pairs
from entailgraph.queries.lookup import (
    NO_TERM,
    common_senses,
    explain,
    look_up,
    look_up_many,
    require,
    snapshot_for,
    sureness,
    unknown_among,
)
from entailgraph.queries.results import ALL_ROWS, Result, numbers_in_runs

CHAIN_FIELDS = ("term", "confidence", "relation", "hops", "path")
STEP_FIELDS = ("lhs", "rhs", "relation", "weight", "methods", "sentence", "source")
SCORE_FIELDS = ("lhs", "rhs", "confidence", "status")
FOUND, NO_CHAIN, UNKNOWN_TERM, NOT_UNDERSTOOD = STATUSES = ("found", "no chain", "unknown term", "not understood")
_ROUNDING = 1e-9


def chain_column(chains: Chains, field: str, rows: slice) -> list[Any]:
    if rows is not ALL_ROWS:
        chains = chains[rows]
    match field:
        case "term":
            return chains.snapshot.names.take(chains.field(TERM))
        case "confidence":
            return numbers_in_runs(chains.confidences())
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

    def pieces() -> Iterator[Chains]:
        for piece in search_many(snapshot, terms[known], scope):
            yield piece[_place_in_run(piece.field(START)) < limit] if limit else piece

    # Searching again for the fields that few callers read is cheaper than keeping every chain for them.
    kept = [(piece.field(START), piece.field(TERM), piece.field(CONFIDENCE)) for piece in pieces()]
    starts, answers, confidences = zip(*kept, strict=True)

    def column(field: str, rows: slice) -> list[Any]:
        match field:
            case "text":
                return np.array(texts, object)[known][np.concatenate(starts)[rows]].tolist()
            case "term":
                return snapshot.names.take(np.concatenate(answers)[rows])
            case "confidence":
                return (np.concatenate(confidences)[rows] / CERTAIN).tolist()
            case _:
                return list(chain.from_iterable(chain_column(piece, field, ALL_ROWS) for piece in pieces()))[rows]

    return Result(("text", *CHAIN_FIELDS), sum(map(len, starts)), column, partial(unknown_among, texts, terms))


def why(store: Store, lhs: str, rhs: str, scope: Scope) -> Result:
    looked_up = snapshot_for(store, (lhs, rhs))
    start, goal = require(store, looked_up, lhs).term, look_up_many(looked_up, [rhs])[0]
    listed = next(listed_pairs(store, looked_up, np.array([start]), goal, [rhs], scope), None)
    steps, notes = [], [*explain(looked_up, lhs, start)]
    if listed is None or goal[0] != NO_TERM:
        end = require(store, looked_up, rhs).term
        steps = _best_chain(store, lhs, rhs, looked_up.names[end], scope)
        if steps:
            (end,) = looked_up.names.find(steps[-1]["rhs"]) or [end]
        by_chain = math.prod(step["weight"] for step in steps) if steps else 0
        if listed is None or not (listed.confidences()[0] > by_chain + _ROUNDING or listed.are_rejected()[0]):
            return Result.of(STEP_FIELDS, steps, [*notes, *explain(looked_up, rhs, end)])
    steps = Members(listed.listing, np.arange(0)).reason(int(listed.lefts[0]))
    if defined := [step for step in steps if step["sentence"] is None and step["methods"] == [WORDS]]:
        from entailgraph.queries.definitions import definitions_of

        for step in defined:
            step["sentence"] = definitions_of(store, [step["lhs"]]).get(step["lhs"])
    return Result.of((*STEP_FIELDS, "part"), steps, [*notes, *listed.listing.notes()])


def _best_chain(store: Store, lhs: str, rhs: str, goal: str, scope: Scope) -> list[dict[str, Any]]:
    # The right side is only looked up: what it entails in turn is of no use here.
    snapshot = snapshot_for(store, (lhs,), scope)
    goals = np.array(snapshot.names.find(goal) or [NO_TERM])
    chains = Chains.join(
        [chains for _, chains in _chains_of(snapshot, *look_up_many(snapshot, [lhs]), goals, [rhs], scope)]
    )
    return snapshot.rules(chains[(-chains.confidences()).argsort(kind="stable")[:1]].steps()[0].tolist())


def score(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope) -> Result:
    texts = [*lhs, *rhs]
    snapshot = snapshot_for(store, texts, scope)
    terms, matched = look_up_many(snapshot, texts)
    starts, goals = terms[: len(lhs)], terms[len(lhs) :]
    confidences = np.zeros(len(lhs))
    for pairs, chains in _chains_of(snapshot, starts, matched[: len(lhs)], goals, rhs, scope):
        np.maximum.at(confidences, pairs, chains.confidences())
    confidences[(starts == goals) & (goals != NO_TERM) & (confidences == 0)] = 1
    statuses = np.where((starts == NO_TERM) | (goals == NO_TERM), UNKNOWN_TERM, NO_CHAIN).astype(object)
    known, remarks = terms.copy(), list[str]()
    for listed in listed_pairs(store, snapshot, starts, goals, rhs, scope):
        pairs, text = listed.pairs, rhs[listed.pairs[0]]
        confidences[pairs] = np.maximum(confidences[pairs], listed.confidences()) * ~listed.are_rejected()
        statuses[pairs] = NOT_UNDERSTOOD if listed.listing.unknown and goals[pairs[0]] == NO_TERM else NO_CHAIN
        known[len(lhs) + pairs] = 0
        remarks += listed.listing.remarks
        remarks += [f'Not understood in "{text}": "{part}".' for part in listed.listing.unknown]
    statuses[(confidences > 0) & (statuses != NOT_UNDERSTOOD)] = FOUND
    columns = dict(zip(SCORE_FIELDS, (list(lhs), list(rhs), confidences.tolist(), statuses.tolist()), strict=True))
    return Result(
        SCORE_FIELDS,
        len(lhs),
        lambda field, rows: columns[field][rows],
        lambda: [*unknown_among(texts, known), *remarks],
    )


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


def _chains_of(
    snapshot: Snapshot, starts: Array, matched: Array, goals: Array, rhs: Sequence[str], scope: Scope
) -> Iterator[tuple[Array, Chains]]:
    """The chains that join pairs, with the places of these pairs.

    Each side stands for its likeliest term. Where that gives no chain, a left side that is an alias tries its own
    rules; and then a right side that is a common noun tries its other senses, since the left side tells which is meant.
    """
    is_open = starts != NO_TERM

    def joining(pairs: Array, sources: Array, ends: Array) -> Iterator[tuple[Array, Chains]]:
        for chains in search_many(snapshot, sources[pairs], scope, goals=ends):
            joined = pairs[chains.field(START)]
            is_open[joined] = False
            yield joined, chains

    for sources, is_new in ((starts, starts != goals), (matched, matched != starts)):
        pairs = np.flatnonzero(is_open & is_new & (goals != NO_TERM))
        yield from joining(pairs, sources, goals[pairs])
    senses_of = cache(partial(common_senses, snapshot))
    pairs = np.flatnonzero(is_open & (starts != goals) & np.fromiter(map(str.islower, rhs), bool, len(rhs)))
    others = [(pair, sense) for pair in pairs.tolist() for sense in senses_of(rhs[pair]) if sense != goals[pair]]
    if others:
        pairs, ends = np.array(others).T
        yield from joining(pairs, starts, ends)


def _place_in_run(ascending: Array) -> Array:
    return np.arange(len(ascending)) - ascending.searchsorted(ascending)
