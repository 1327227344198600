"""What a term entails, what entails it, and why."""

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
from entailgraph.queries.results import ALL_ROWS, Result

CHAIN_FIELDS = ("term", "confidence", "relation", "hops", "path")
STEP_FIELDS = ("lhs", "rhs", "relation", "weight", "methods", "sentence", "source")
_LONG = 500


def chain_column(chains: Chains, field: str, rows: slice) -> list[Any]:
    if rows is not ALL_ROWS:
        chains = chains[rows]
    match field:
        case "term":
            return chains.snapshot.names.take(chains.field(TERM))
        case "confidence":
            return _in_runs(chains.field(CONFIDENCE))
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
    # The right side is only looked up: what it entails in turn is of no use here.
    start, end = require(store, looked_up, lhs).term, require(store, looked_up, rhs).term
    snapshot = snapshot_for(store, (lhs,), scope)
    goals = np.array(snapshot.names.find(looked_up.names[end]) or [NO_TERM])
    chains = Chains.join(
        [chains for _, chains in _chains_of(snapshot, *look_up_many(snapshot, [lhs]), goals, [rhs], scope)]
    )
    steps = snapshot.rules(chains[(-chains.confidences()).argsort(kind="stable")[:1]].steps()[0].tolist())
    if steps:
        (end,) = looked_up.names.find(steps[-1]["rhs"]) or [end]
    return Result.of(STEP_FIELDS, steps, [*explain(looked_up, lhs, start), *explain(looked_up, rhs, end)])


def score(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope) -> Result:
    texts = [*lhs, *rhs]
    snapshot = snapshot_for(store, texts, scope)
    terms, matched = look_up_many(snapshot, texts)
    starts, goals = terms[: len(lhs)], terms[len(lhs) :]
    confidences = np.zeros(len(lhs))
    for pairs, chains in _chains_of(snapshot, starts, matched[: len(lhs)], goals, rhs, scope):
        np.maximum.at(confidences, pairs, chains.confidences())
    confidences[(starts == goals) & (goals != NO_TERM) & (confidences == 0)] = 1
    columns: dict[str, list[Any]] = {"lhs": list(lhs), "rhs": list(rhs), "confidence": confidences.tolist()}
    notes = partial(unknown_among, texts, terms)
    return Result(tuple(columns), len(lhs), lambda field, rows: columns[field][rows], notes)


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


def _in_runs(confidences: Array) -> list[float]:
    """A long list has few distinct confidences, and makes each only once."""
    if len(confidences) < _LONG:
        return [confidence / CERTAIN for confidence in confidences.tolist()]
    firsts = np.flatnonzero(np.diff(confidences, prepend=-1))
    return (confidences[firsts] / CERTAIN).astype(object).repeat(np.diff(firsts, append=len(confidences))).tolist()


def _place_in_run(ascending: Array) -> Array:
    return np.arange(len(ascending)) - ascending.searchsorted(ascending)
