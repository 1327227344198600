"""Runs the search on a snapshot, and reads the chains that it finds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Self

import numpy as np

from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search import kernel, packing
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope, automaton
from entailgraph.graph.search.edges import EdgeList
from entailgraph.graph.search.flags import IS_ALIAS
from entailgraph.graph.search.kernel import CERTAIN, CONFIDENCE, EDGE, HOPS, ORDER, PARENT, RELATION, START, TERM, WIDTH
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.unwanted_imports import hidden

_NO_GOALS = np.empty(0, np.int64)
_STEPS_PER_EDGE = 3  # that a search takes for each edge of its start, at a guess
_FEW_LABELS = 1 << 9
_LABELS = 1 << 14  # in a piece of many searches, which then stays in the processor's cache


class Chains:
    """The best chain to each answer of some searches, by start, then confidence, then name."""

    __slots__ = ("backward", "labels", "picks", "snapshot")

    def __init__(self, snapshot: Snapshot, backward: bool, labels: Array, picks: Array) -> None:
        self.snapshot = snapshot
        self.backward = backward
        self.labels = labels
        self.picks = picks  # the labels that are answers

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        shifts = np.cumsum([0, *(len(part.labels) for part in parts[:-1])])
        picks = np.concatenate([part.picks + shift for part, shift in zip(parts, shifts, strict=True)])
        return cls(parts[0].snapshot, parts[0].backward, np.concatenate([part.labels for part in parts]), picks)

    def __len__(self) -> int:
        return len(self.picks)

    def __getitem__(self, selection: Array | slice) -> Chains:
        return Chains(self.snapshot, self.backward, self.labels, self.picks[selection])

    def field(self, field: int) -> Array:
        return self.labels[:, field][self.picks]

    def confidences(self) -> Array:
        return self.field(CONFIDENCE) / CERTAIN

    def relations(self) -> list[str]:
        return [RELATIONS[code] for code in self.field(RELATION).tolist()]

    def walks(self) -> tuple[Array, Array]:
        """The labels along all the chains, each from its left side to its right, and the offsets between chains."""
        offsets = np.concatenate([[0], (self.field(HOPS) + 1).cumsum()])
        walks = np.empty(offsets[-1], np.int64)
        labels, places = self.picks, offsets[:-1] if self.backward else offsets[1:] - 1
        while len(labels):
            walks[places] = labels
            back = self.labels[:, PARENT][labels]
            going = np.flatnonzero(back)
            labels, places = (labels - back)[going], places[going] + (1 if self.backward else -1)
        return walks, offsets

    def paths(self) -> list[list[str]]:
        walks, offsets = self.walks()
        names = self.snapshot.names.take(self.labels[:, TERM][walks])
        return [names[start:end] for start, end in pairwise(offsets.tolist())]

    def first_edges(self) -> EdgeList:
        """The rule on the left side of each chain."""
        if self.backward:
            return self.snapshot.backward.at(self.field(EDGE))
        walks, offsets = self.walks()
        return self.snapshot.forward.at(self.labels[:, EDGE][walks[offsets[:-1] + 1]])

    def found_by(self, method: str) -> Array:
        """Which chains have this method in every step."""
        return self.field(kernel.METHODS) & packing.METHOD_BITS[method] > 0

    def steps(self) -> tuple[Array, Array]:
        """For each step of each chain, in order: its row among the record's rules, and its weight."""
        walks = self.walks()[0]
        edges = self.labels[:, EDGE][walks[self.labels[:, HOPS][walks] > 0]]
        direction = self.snapshot.backward if self.backward else self.snapshot.forward
        steps = direction.at(edges)
        return steps.rules, steps.weights


class _Engine:
    """Runs the search uncompiled until that has cost about as much as loading Numba does."""

    BUDGET = 60_000  # steps
    PER_SEARCH = 1_200  # a program that asks dozens of questions will ask more

    def __init__(self) -> None:
        self.budget = self.BUDGET

    def expect(self, steps: int) -> None:
        """Work that would use up the budget anyway starts compiled."""
        if steps > self.budget:
            self.budget = 0

    def run(self, *arrays: Array) -> tuple[int, int, int, int]:
        if self.budget > 0:
            outcome = kernel.search(*(array.data for array in arrays), self.budget)  # type: ignore[call-arg, arg-type]
            self.budget -= outcome[3] + self.PER_SEARCH
            if outcome[0] or self.budget > 0:
                return outcome
        return _compiled()(*arrays, kernel.NO_ANSWER)


@cache
def _compiled() -> Callable[..., tuple[int, int, int, int]]:
    import numba
    from numba.extending import register_jitable

    for helper in kernel.HELPERS:
        register_jitable(helper)
    numbers, flags, places = numba.int64[::1], numba.uint8[::1], numba.int32[::1]
    return _compile(kernel.search, numbers, numbers, flags, *[numbers] * 3, places, numbers, numbers, numba.int64)


@cache
def _compiled_ranking() -> Callable[..., None]:
    import numba

    numbers = numba.int64[::1]
    return _compile(kernel.rank_answers, numbers, numba.int64, numbers, numba.float64[::1])


def _compile(function: Callable[..., Any], *types: Any) -> Any:
    import numba

    try:
        compiled = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # there is no folder to cache it in
        compiled = numba.njit(nogil=True)(function)
    with hidden("scipy.linalg"):  # a third of the time to load, for functions that the search does not call
        compiled.compile(types)
    return compiled


engine = _Engine()


@lru_cache(maxsize=256)
def _plan(scope: Scope, backward: bool, aliases: bool) -> Array:
    scope.check()
    states = automaton(scope.relations, scope.any_chain, backward, scope.after)
    lowest = max(1, round(scope.min_confidence * CERTAIN))
    plan = np.full(kernel.FIRST_ROW + len(states) * kernel.ROW, -1, np.int64)
    plan[kernel.MAX_COST] = (math.log(CERTAIN / (lowest - 0.5)) + 1e-9) * packing.COST_SCALE
    plan[kernel.MIN_CONFIDENCE] = lowest
    plan[kernel.MAX_HOPS] = min(scope.max_hops or kernel.ANY_HOPS, kernel.ANY_HOPS)
    plan[kernel.WANTED_METHODS] = packing.bits_of(scope.methods) or -1
    plan[kernel.HIDDEN_FLAGS] = 0 if aliases else IS_ALIAS
    plan[kernel.STATES_MATTER] = bool(scope.relations) or not scope.any_chain
    for row, state in zip(plan[kernel.FIRST_ROW :].reshape(-1, kernel.ROW), states, strict=True):
        row[[RELATIONS.index(step) for step in state.moves]] = list(state.moves.values())
        row[kernel.OUTCOME] = RELATIONS.index(state.relation) if state.relation else -1
    return plan


@lru_cache(maxsize=256)
def steps_within(scope: Scope) -> tuple[str, ...]:
    """The relations that the steps of a chain in this scope can have."""
    states = automaton(scope.relations, scope.any_chain, backward=False)
    return tuple(relation for relation in RELATIONS if any(relation in state.moves for state in states))


def search(snapshot: Snapshot, start: int, scope: Scope, backward: bool = False, aliases: bool = False) -> Chains:
    """The best chain from a term to each that it entails, or to it from each that entails it."""
    return _run(snapshot, np.array([start]), _NO_GOALS, _plan(scope, backward, aliases), backward)[1]


class _SmallRoom:
    """To work in, for a search of few answers. Views read and write it in less time than a call of NumPy takes."""

    def __init__(self, snapshot: Snapshot) -> None:
        start, terms, confidences = np.zeros(1, np.int64), np.zeros(_FEW_LABELS, np.int64), np.zeros(_FEW_LABELS)
        heap, self.labels = _room_for(_FEW_LABELS)
        self.for_search = start, _NO_GOALS, np.zeros(len(snapshot.flags), np.int32), heap, self.labels
        self.for_ranking = terms, confidences
        self.start, self.terms, self.confidences = start.data, terms.data, confidences.data


def few_answers(snapshot: Snapshot, start: int, scope: Scope) -> tuple[list[int], list[float]] | None:
    """The terms and confidences of `search`, without its chains. None if they are many, or it is not compiled yet."""
    if engine.budget > 0:
        return None
    try:
        room = snapshot.small_rooms.pop()
    except IndexError:
        room = _SmallRoom(snapshot)
    room.start[0] = start
    offsets, edges, _ = snapshot.forward
    plan = _plan(scope, False, False)
    done, used, count, _ = _compiled()(offsets, edges, snapshot.flags, plan, *room.for_search, kernel.NO_ANSWER)
    _compiled_ranking()(room.labels, used, *room.for_ranking)
    found = room.terms[:count].tolist(), room.confidences[:count].tolist()
    snapshot.small_rooms.append(room)
    return found if done else None


def search_many(
    snapshot: Snapshot, starts: Array, scope: Scope, backward: bool = False, goals: Array = _NO_GOALS
) -> Iterator[Chains]:
    """The same for many terms, a piece at a time; with `goals`, only the chain from each start to its own goal."""
    plan = _plan(scope, backward, False)
    starts, goals = np.ascontiguousarray(starts, np.int64), np.ascontiguousarray(goals, np.int64)
    engine.expect(len(starts) * 20)
    done = 0
    while True:
        finished, chains = _run(snapshot, starts[done:], goals[done:], plan, backward)
        if done:
            chains.labels[:, START] += done
        yield chains
        done += finished
        if done == len(starts):
            return


def _run(snapshot: Snapshot, starts: Array, goals: Array, plan: Array, backward: bool) -> tuple[int, Chains]:
    try:
        latest, heap, labels = snapshot.workspaces.pop()
    except IndexError:
        latest, (heap, labels) = np.zeros(len(snapshot.flags), np.int32), _room_for(_LABELS)
    offsets, edges, _ = direction = snapshot.backward if backward else snapshot.forward
    if engine.budget > 0:
        engine.expect(_STEPS_PER_EDGE * int(direction.degrees(starts).sum()))
    room = labels if len(starts) == 1 else labels[: _LABELS * WIDTH]
    while True:
        done, used, answers, _ = engine.run(offsets, edges, snapshot.flags, plan, starts, goals, latest, heap, room)
        if done or not len(starts):
            break
        if len(room) == len(labels):
            heap, labels = _room_for(len(labels) // WIDTH * 8)  # pages that are never touched cost nothing
        room, starts, goals = labels, starts[:1], goals[:1]
    settled = labels[: used * WIDTH].reshape(used, WIDTH).copy()
    snapshot.workspaces.append((latest, heap, labels))
    return done, Chains(snapshot, backward, settled, settled[:, ORDER].argsort(kind="stable")[:answers])


def _room_for(labels: int) -> tuple[Array, Array]:
    return np.empty(2 * labels, np.int64), np.empty(labels * WIDTH, np.int64)
