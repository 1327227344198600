"""Which chains of rules count, and the automata that recognise them from either end."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from entailgraph.graph.errors import InputError
from entailgraph.graph.methods import METHODS
from entailgraph.graph.relations import (
    BORN_IN,
    DEFINED_AS,
    DIED_IN,
    IMPLIES,
    IS_A,
    LOCATED_IN,
    NAMES,
    OF_CHAINS,
    ORIGIN,
    PART_OF,
    RELATIONS,
    SAME_AS,
    TIME,
)

DEFAULT_CUT_OFF = 0.5

# names?  defined-as?  is-a*  ending?, where the ending is located-in+, part-of+, time+, implies+, origin located-in*,
# (born-in | died-in) (located-in | time)*, or one step of any other relation. A chain counts `defined-as` as `is-a`.
# For each relation that a chain has so far, the relations that may come next. `same-as` may stand anywhere.
_ENDINGS = tuple(relation for relation in OF_CHAINS if relation not in (NAMES, SAME_AS, IS_A))
PATTERN: dict[str, tuple[str, ...]] = {
    SAME_AS: (NAMES, DEFINED_AS, IS_A, *_ENDINGS),
    NAMES: (DEFINED_AS, IS_A, *_ENDINGS),
    IS_A: (IS_A, *_ENDINGS),
    LOCATED_IN: (LOCATED_IN,),
    PART_OF: (PART_OF,),
    ORIGIN: (LOCATED_IN,),
    TIME: (TIME,),
    IMPLIES: (IMPLIES,),
    BORN_IN: (LOCATED_IN, TIME),
    DIED_IN: (LOCATED_IN, TIME),
}
# A chain's relation is the first of its strongest ones. The endings are the strongest of all.
_STRENGTH = {SAME_AS: 0, NAMES: 1, IS_A: 2}


class Scope(NamedTuple):
    """The chains that a question may use."""

    min_confidence: float = DEFAULT_CUT_OFF
    max_hops: int | None = None
    relations: tuple[str, ...] = ()  # of the whole chain; none means any
    methods: tuple[str, ...] = ()  # each step was found by one of these; none means any
    any_chain: bool = False
    after: str = SAME_AS  # the relation of the steps that come before these chains, if there are any

    def check(self, *, of_rules: bool = False) -> None:
        """`of_rules` where it selects single rules, and no chains."""
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"The lowest confidence is a number from 0 to 1, not {self.min_confidence}.")
        if self.max_hops is not None and self.max_hops < 1:
            raise InputError(f"A chain has at least one hop, so the most hops cannot be {self.max_hops}.")
        for kind, given, known in (("relation", self.relations, RELATIONS), ("method", self.methods, METHODS)):
            for name in given:
                if name not in known:
                    raise InputError(f'There is no {kind} "{name}"; choose among {", ".join(known)}.')
        if DEFINED_AS in self.relations and IS_A not in self.relations and not of_rules:
            raise InputError(
                f"A chain counts {DEFINED_AS} as {IS_A}, so ask for {IS_A}; "
                f"`entail export rules.csv --relation {DEFINED_AS}` gives the single rules."
            )


class State(NamedTuple):
    """A place in the pattern. The search starts in the first state of an automaton."""

    moves: dict[str, int]  # the next state for each relation that may come next
    relation: str | None  # of a chain that ends here; None where it is no answer


@cache
def extend(relation: str, step: str, any_chain: bool = False) -> str | None:
    """The relation of a chain after one more step, or None where the pattern forbids that step."""
    if not (any_chain or step == SAME_AS or step in PATTERN.get(relation, ())):
        return None
    return max(relation, IS_A if step == DEFINED_AS else step, key=lambda name: _STRENGTH.get(name, len(_STRENGTH)))


def automaton(relations: tuple[str, ...], any_chain: bool, backward: bool, after: str = SAME_AS) -> list[State]:
    """Reads a chain from its start, or from its end, and accepts the allowed ones that have one of `relations`."""
    wanted = {relation: relation for relation in relations or OF_CHAINS}
    if not backward:
        return _explore(after, lambda relation, step: extend(relation, step, any_chain), wanted.get)

    moves = {
        step: [(before, then) for before in OF_CHAINS if (then := extend(before, step, any_chain))]
        for step in RELATIONS
    }

    # Read from its end, a chain is known by what it makes of each relation that may stand before it.
    def prepend(outcomes: frozenset[tuple[str, str]], step: str) -> frozenset[tuple[str, str]]:
        outcome = dict(outcomes)
        return frozenset((before, outcome[then]) for before, then in moves[step] if then in outcome)

    return _explore(frozenset(wanted.items()), prepend, lambda outcomes: dict(outcomes).get(after))


_Place = TypeVar("_Place", bound=Hashable)


def _explore(
    start: _Place, move: Callable[[_Place, str], _Place | None], outcome: Callable[[_Place], str | None]
) -> list[State]:
    places, states = [start], []
    for place in places:
        following = {step: then for step in RELATIONS if (then := move(place, step))}
        places += [then for then in dict.fromkeys(following.values()) if then not in places]
        states.append(State({step: places.index(then) for step, then in following.items()}, outcome(place)))
    useful = _leading_to((number for number, state in enumerate(states) if state.relation), states)
    return [State({step: to for step, to in moves.items() if to in useful}, relation) for moves, relation in states]


def _leading_to(goals: Iterable[int], states: list[State]) -> set[int]:
    found = set(goals)
    for _ in states:
        found |= {number for number, state in enumerate(states) if found.intersection(state.moves.values())}
    return found
