"""What a term entails, what entails it, and why."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from operator import eq
from typing import Any

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import CERTAIN, CONFIDENCE, HOPS, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, few_answers, search, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask import sides
from entailgraph.queries.ask.lists.rows import WORDS, Members
from entailgraph.queries.ask.phrase_pairs import listed_pairs
from entailgraph.queries.corpus import templates
from entailgraph.queries.lookup import NO_TERM, explain, look_up_many, require, snapshot_for, unknown_among
from entailgraph.queries.results import ALL_ROWS, Result, numbers_in_runs

CHAIN_FIELDS = ("term", "confidence", "relation", "hops", "path")
STEP_FIELDS = ("lhs", "rhs", "relation", "weight", "methods", "sentence", "source", "grounds")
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


@dataclass(slots=True)
class _FewAnswers:
    """Keeping a few chains costs more than finding them, so they are found again for the fields that need them."""

    snapshot: Snapshot
    start: int
    scope: Scope
    terms: list[int]
    confidences: list[float]
    chains: Chains | None = None

    def column(self, field: str, rows: slice) -> list[Any]:
        if field == "term":
            return self.snapshot.names.few(self.terms if rows is ALL_ROWS else self.terms[rows])
        if field == "confidence":
            return self.confidences[rows]
        if self.chains is None:
            self.chains = search(self.snapshot, self.start, self.scope)
        return chain_column(self.chains, field, rows)


def entailments(store: Store, text: str, scope: Scope, backward: bool, limit: int) -> Result:
    if templates.is_template(store, text):
        return Result.of(CHAIN_FIELDS, templates.entailments(store, text, scope, backward)[: limit or None])
    snapshot = snapshot_for(store, (text,), scope, backward)
    term = require(store, snapshot, text).term if backward else sides.start_of(store, snapshot, text, scope)
    if isinstance(term, sides.Head):
        return Result.of(CHAIN_FIELDS, term.answers()[: limit or None], term.notes())
    notes = partial(explain, snapshot, text, term)
    if not (backward or limit) and (found := few_answers(snapshot, term, scope)):
        return Result(CHAIN_FIELDS, len(found[0]), _FewAnswers(snapshot, term, scope, *found).column, notes)
    chains = sides.chains_to(snapshot, text, scope) if backward else search(snapshot, term, scope)
    if limit:
        chains = chains[:limit]
    return Result(CHAIN_FIELDS, len(chains), partial(chain_column, chains), notes)


def entailments_of_many(store: Store, texts: Sequence[str], scope: Scope, limit: int) -> Result:
    snapshot = snapshot_for(store, texts, scope)
    terms, _, heads = sides.starts_of(snapshot, texts, scope)
    terms[list(heads)] = NO_TERM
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

    rows = Result(("text", *CHAIN_FIELDS), sum(map(len, starts)), column, partial(unknown_among, texts, terms))
    return sides.with_heads(rows, known[np.concatenate(starts)], texts, terms, heads, limit) if heads else rows


def why(store: Store, lhs: str, rhs: str, scope: Scope) -> Result:
    if (by_verbs := templates.steps(store, lhs, rhs, scope)) is not None:
        sureness_by_verbs = math.prod(step["weight"] for step in by_verbs)
        if sureness_by_verbs > 0.999 * score(store, [lhs], [rhs], scope)[0].confidence:  # else the nouns are surer
            return Result.of(STEP_FIELDS, by_verbs)
    looked_up = snapshot_for(store, (lhs, rhs))
    start, goal = sides.start_of(store, looked_up, lhs, scope), look_up_many(looked_up, [rhs])[0]
    if isinstance(start, sides.Head):
        head, end = start.within(snapshot_for(store, (lhs,), scope)), require(store, looked_up, rhs).term
        return Result.of(STEP_FIELDS, head.steps_to(rhs), [*start.notes(), *explain(looked_up, rhs, end)])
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
    starts, matched, _ = sides.starts_of(snapshot, [lhs], scope)
    chains = Chains.join([chains for _, chains in _chains_of(snapshot, starts, matched, goals, [lhs], [rhs], scope)])
    return snapshot.rules(chains[(-chains.confidences()).argsort(kind="stable")[:1]].steps()[0].tolist())


def score(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope) -> Result:
    texts = [*lhs, *rhs]
    snapshot = snapshot_for(store, texts, scope)
    (starts, matched, heads), goals = sides.starts_of(snapshot, lhs, scope), look_up_many(snapshot, rhs)[0]
    terms = np.concatenate([starts, goals])
    confidences = np.zeros(len(lhs))
    for pairs, chains in _chains_of(snapshot, starts, matched, goals, lhs, rhs, scope):
        np.maximum.at(confidences, pairs, chains.confidences())
    is_same = (starts == goals) | np.fromiter(map(eq, lhs, rhs), bool, len(lhs))
    confidences[is_same & (goals != NO_TERM) & (confidences == 0)] = 1
    for pair, head in heads.items():
        terms[pair], confidences[pair] = head.term, max(confidences[pair], head.confidence_in(rhs[pair]))
    statuses = np.where((terms[: len(lhs)] == NO_TERM) | (goals == NO_TERM), UNKNOWN_TERM, NO_CHAIN).astype(object)
    known, remarks = terms.copy(), list[str]()
    for listed in listed_pairs(store, snapshot, starts, goals, rhs, scope):
        pairs, text = listed.pairs, rhs[listed.pairs[0]]
        confidences[pairs] = np.maximum(confidences[pairs], listed.confidences()) * ~listed.are_rejected()
        statuses[pairs] = NOT_UNDERSTOOD if listed.listing.unknown and goals[pairs[0]] == NO_TERM else NO_CHAIN
        known[len(lhs) + pairs] = 0
        remarks += listed.listing.remarks
        remarks += [f'Not understood in "{text}": "{part}".' for part in listed.listing.unknown]
    for pair, confidence in templates.scores(store, lhs, rhs, scope).items():
        confidences[pair], statuses[pair] = max(confidences[pair], confidence), NO_CHAIN
        known[[pair, len(lhs) + pair]] = 0
    statuses[(confidences > 0) & (statuses != NOT_UNDERSTOOD)] = FOUND
    values: list[list[Any]] = [list(lhs), list(rhs), confidences.tolist(), statuses.tolist()]
    columns = dict(zip(SCORE_FIELDS, values, strict=True))
    return Result(
        SCORE_FIELDS,
        len(lhs),
        lambda field, rows: columns[field][rows],
        lambda: [*unknown_among(texts, known), *remarks],
    )


def _chains_of(
    snapshot: Snapshot,
    starts: Array,
    matched: Array,
    goals: Array,
    lhs: Sequence[str],
    rhs: Sequence[str],
    scope: Scope,
) -> Iterator[tuple[Array, Chains]]:
    """The chains that join pairs, with the places of these pairs.

    Each side stands for its likeliest term. Where that gives no chain, a left side that is an alias tries its own
    rules; and then a right side that is a common noun tries its other senses, since the left side tells which is meant.
    Last, such a left side tries its own.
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
    senses_of = cache(partial(sides.ends_of, snapshot))
    pairs = np.flatnonzero(is_open & (starts != goals))
    others = [(pair, sense) for pair in pairs.tolist() for sense in senses_of(rhs[pair]) if sense != goals[pair]]
    if others:
        pairs, ends = np.array(others).T
        yield from joining(pairs, starts, ends)
    senses_of = cache(partial(sides.other_starts, snapshot))
    pairs = np.flatnonzero(is_open & (starts != goals) & (goals != NO_TERM))
    others = [(pair, sense) for pair in pairs.tolist() for sense in senses_of(lhs[pair]) if sense != starts[pair]]
    if others:
        pairs, sources = np.array(others).T
        for chains in search_many(snapshot, sources, scope, goals=goals[pairs]):
            yield pairs[chains.field(START)], chains


def _place_in_run(ascending: Array) -> Array:
    return np.arange(len(ascending)) - ascending.searchsorted(ascending)
