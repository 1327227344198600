"""What a term's rules say against a part of a phrase: a city in Mexico lies in no Texas."""

from collections.abc import Sequence

import numpy as np

from entailgraph.graph.phrases import NAME, PLACE
from entailgraph.graph.relations import BORN_IN, DIED_IN, IS_A, LOCATED_IN, ORIGIN, PART_OF
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.traversal import search
from entailgraph.queries.ask.lists.known import Known, Reached
from entailgraph.queries.ask.lists.likeness import greatest, places_in, starts_run
from entailgraph.queries.ask.lists.parts import TYPE, Part
from entailgraph.queries.ask.lists.sheet import Sheet
from entailgraph.queries.ask.lists.subject import Subject

_SCALE = 8  # about the logarithm of the rules that end in a country
_OF_PLACES = {LOCATED_IN, ORIGIN, BORN_IN, DIED_IN}


def add_rivals(found: Sheet, subject: Subject, part: Part, chains: Sequence[Reached]) -> None:
    """A rival is the end of a rule of the relation asked for, which neither lies within the part nor holds it."""
    ends, asked = part.types if part.kind == TYPE else part.targets, part.rival_relations
    if part.kind not in (TYPE, NAME, PLACE) or not ends:
        return
    known, count, snapshot = subject.known, len(subject.terms), subject.known.snapshot
    wider = known.remembered(_wider_than, ends[0], part.kind == TYPE)
    within = [np.array(sorted(ends)), *(reached.terms for reached in chains if len(reached))]

    def weigh(far: Array) -> tuple[Array, Array, Array]:
        """Which of some ends agree, which are wider, and how well known the others are."""
        agrees = np.logical_or.reduce([places_in(its, far) >= 0 for its in within])
        is_wider = places_in(wider, far) >= 0
        return agrees, is_wider & ~agrees, np.log1p(snapshot.backward.degrees(far) * ~(agrees | is_wider)) / _SCALE

    is_asked = subject.rules.have(*asked)
    owners, far = subject.rules.places[is_asked], subject.far[is_asked]
    agrees, is_wider, sizes = weigh(far)
    found["agreeing rules"] = np.log1p(np.bincount(owners, agrees, count))
    found.mark("rule to something wider", owners[is_wider])
    found["rival"] = greatest(owners, sizes, count)
    found["rivals"] = np.log1p(np.bincount(owners, sizes > 0, count))
    found.mark("surest rule is rival", owners[starts_run(owners) & (sizes > 0)])
    # A small wiki has few rules to any place, so the rival's size also counts against that of the part.
    own_size = np.log1p(snapshot.rules_to(ends[0])) / _SCALE
    found["equal rival"] = np.minimum(found["rival"] / max(own_size, 1 / _SCALE), 1) ** 2
    if _OF_PLACES.intersection(asked) and len(rivals := sizes.nonzero()[0]):
        around = snapshot.forward.of(far[rivals])
        around = around[around.have(LOCATED_IN)]
        found["rival around"] = greatest(owners[rivals[around.places]], weigh(around.far)[2], count)


def _wider_than(known: Known, term: int, is_type: bool) -> Array:
    scope = Scope(relations=(IS_A,) if is_type else (LOCATED_IN, PART_OF))
    return np.sort(search(known.snapshot, term, scope).field(TERM))
