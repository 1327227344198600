"""The one traversal: an exact best-first search over (term, place in the pattern, hops).

It is written so that Numba can compile it and Python can run it as it stands, and so it sees only flat sequences of
integers. Numba notices changes to this file alone, so it defines the numbers of the packing that it reads.
"""

import math
from typing import Any

# A cost is the negative logarithm of a weight, as an integer: sums do not depend on their order, so both directions
# of a search agree exactly.
COST_SCALE = 1 << 50
HOP_COST = 8  # above the rounding of the logarithms, so that the shorter of two equally sure chains wins
TERM_SHIFT = 36  # leaves room for 134 million terms, and for 31 methods
RELATION_BITS = 5
RELATION_MASK = (1 << RELATION_BITS) - 1

# A label is one chain that the search has settled, as WIDTH integers.
TERM = 0  # where it ends
PARENT = 1  # how many labels back the chain without its last step lies
EDGE = 2  # of its last step
COST = 3
HOPS = 4
STATE = 5
EARLIER = 6  # the label that this term had before, or -1
METHODS = 7  # that all its steps share
START = 8  # which of the starts it belongs to
RELATION = 9
CONFIDENCE = 10  # in units of 1 / CERTAIN
ORDER = 11  # answers sort by this: by start, then confidence, then name. NO_ANSWER in all other labels
GUARD = 12  # the last label of the chain, this one included, whose term has rejections; or -1
WIDTH = 13

CERTAIN = 10**12
NO_ANSWER = (1 << 63) - 1

# A plan is these settings, and then a row for each state of the automaton: the next state by relation, or -1.
MAX_COST, MIN_CONFIDENCE, MAX_HOPS, WANTED_METHODS, HIDDEN_FLAGS, STATES_MATTER, FIRST_ROW = range(7)
ROW = RELATION_MASK + 2
OUTCOME = ROW - 1  # in a row: the relation of a chain that ends in that state, or -1
ANY_HOPS = 1 << 40
TIE = HOP_COST // 2  # costs this close differ only by the rounding of logarithms, as 0.9 * 0.8 and 0.72 * 1 do

# A weaker chain to a term goes on too if it has passed fewer terms with rejections. Such chains could double at every
# step, so a term keeps only so many: an answer may then be missed, but no rejection is.
MOST_RIVALS = 64


def search(
    offsets: Any,
    edges: Any,
    flags: Any,
    plan: Any,
    starts: Any,
    goals: Any,
    latest: Any,
    heap: Any,
    labels: Any,
    budget: int,
) -> tuple[int, int, int, int]:
    """Search from each start, for all its answers or for its goal alone, until the labels or the budget run out.

    Gives the numbers of starts finished, of their labels, of their answers, and of the steps taken.

    The last three sequences are room to work in, and may hold anything. `latest` has a place per term, for its last
    label. `heap` has two per label, for the cheapest edge that it has yet to follow: a hub waits there only once.
    """
    max_cost, max_hops, wanted_methods = plan[MAX_COST], plan[MAX_HOPS], plan[WANTED_METHODS]
    capacity, hidden_flags = len(labels) // WIDTH, plan[HIDDEN_FLAGS]
    used = answers = steps = rank = 0

    for start in range(len(starts)):
        first, answers_before = used, answers
        source = starts[start]
        goal = goals[start] if len(goals) else -1
        limit, last_cost, last_hops, confidence = max_cost, -1, -1, -1

        # The start gets a label that no answer can beat.
        if used == capacity:
            return start, first, answers_before, steps
        at = used * WIDTH
        labels[at + TERM], labels[at + EARLIER], labels[at + ORDER] = source, -1, NO_ANSWER
        labels[at + PARENT] = labels[at + COST] = labels[at + HOPS] = labels[at + STATE] = 0
        labels[at + METHODS], labels[at + START], labels[at + RELATION] = -1, start, 0
        labels[at + GUARD] = used if has_rejections(offsets, edges, source) else -1
        latest[source] = used
        used += 1
        waiting = push(heap, 0, 0, first << 32 | offsets[source])

        while waiting:
            entry = pop(heap, waiting)
            waiting -= 1
            parent, edge = entry >> 32, entry & 0xFFFFFFFF
            at = parent * WIDTH
            base, hops, shared = labels[at + COST], labels[at + HOPS] + 1, labels[at + METHODS]
            row, end = FIRST_ROW + labels[at + STATE] * ROW, offsets[labels[at + TERM] + 1]
            guard = labels[at + GUARD]
            edge -= 1
            while edge + 1 < end:
                edge += 1
                steps += 1
                if steps > budget or used == capacity:
                    return start, first, answers_before, steps
                cost, link = base + edges[2 * edge], edges[2 * edge + 1]
                if cost > limit:
                    break
                state = plan[row + (link & RELATION_MASK)]
                if state < 0 or not link & wanted_methods:
                    continue
                if waiting and cost > heap[0]:
                    waiting = push(heap, waiting, cost, parent << 32 | edge)
                    break

                term = link >> TERM_SHIFT
                if guard >= 0 and is_rejected(offsets, edges, labels, guard, term):
                    continue

                # Every earlier label of the term costs no more, so it beats this one unless it can go less far.
                earlier = latest[term]
                if not (first <= earlier < used and labels[earlier * WIDTH + TERM] == term):
                    earlier = -1
                other, answer, beaten, rivals = earlier, -1, False, 0
                while other >= 0 and not beaten:
                    at = other * WIDTH
                    if labels[at + RELATION] >= 0 and answer < 0:
                        answer = at
                    if max_hops == ANY_HOPS or labels[at + HOPS] <= hops:
                        beaten = labels[at + STATE] == state or (
                            not plan[STATES_MATTER] and labels[at + COST] + TIE <= cost
                        )
                    if beaten and labels[at + GUARD] >= 0 and offsets[term] < offsets[term + 1]:
                        rivals += 1
                        beaten = rivals >= MOST_RIVALS or has_all_guards(labels, guard, other)
                    other = labels[at + EARLIER]
                if beaten:
                    continue

                at = used * WIDTH
                labels[at + TERM], labels[at + PARENT], labels[at + EDGE] = term, used - parent, edge
                labels[at + COST], labels[at + HOPS], labels[at + STATE] = cost, hops, state
                labels[at + EARLIER], labels[at + METHODS], labels[at + START] = earlier, shared & link, start
                labels[at + RELATION], labels[at + ORDER] = -1, NO_ANSWER
                labels[at + GUARD] = used if has_rejections(offsets, edges, term) else guard
                latest[term] = used
                used += 1

                next_row = FIRST_ROW + state * ROW
                relation = plan[next_row + OUTCOME]
                is_best = answer < 0 or (labels[answer + COST] + TIE > cost and relation < labels[answer + RELATION])
                if relation >= 0 and is_best and goal in (-1, term) and not flags[term] & hidden_flags:
                    if cost != last_cost or hops != last_hops:
                        last_cost, last_hops = cost, hops
                        exact = int(math.exp((hops * HOP_COST - cost) / COST_SCALE) * CERTAIN + 0.5)
                        rank += exact != confidence
                        confidence = exact
                    if confidence >= plan[MIN_CONFIDENCE]:
                        labels[at + RELATION], labels[at + CONFIDENCE] = relation, confidence
                        labels[at + ORDER] = rank << 32 | term
                        if answer < 0:
                            answers += 1
                        else:
                            labels[answer + ORDER] = NO_ANSWER
                        if term == goal:
                            limit = min(limit, cost + TIE - 1)

                # Most terms lead nowhere, or only to hidden ones that do: finding that out here keeps the heap small.
                following, stop = offsets[term], offsets[term + 1] if hops < max_hops else 0
                while following < stop and cost + edges[2 * following] <= limit:
                    link = edges[2 * following + 1]
                    far = link >> TERM_SHIFT
                    is_open = plan[next_row + (link & RELATION_MASK)] >= 0 and link & wanted_methods != 0
                    if is_open and not (flags[far] & hidden_flags and offsets[far] == offsets[far + 1]):
                        waiting = push(heap, waiting, cost + edges[2 * following], (used - 1) << 32 | following)
                        break
                    following += 1
                    steps += 1
    return len(starts), used, answers, steps


def rank_answers(labels: Any, used: int, terms: Any, confidences: Any) -> None:
    """Write the term and the confidence of each answer in order. Only those of equal confidence are out of it."""
    count = 0
    for at in range(0, used * WIDTH, WIDTH):
        if labels[at + ORDER] != NO_ANSWER:
            term, confidence, place = labels[at + TERM], labels[at + CONFIDENCE] / CERTAIN, count
            while place and confidences[place - 1] == confidence and terms[place - 1] > term:
                terms[place] = terms[place - 1]
                place -= 1
            terms[place], confidences[count] = term, confidence
            count += 1


# A rejection stops every chain that passes from its one side to its other. A term's rejections cost 0, so they are
# its first edges, in the order of their far terms.


def has_rejections(offsets: Any, edges: Any, term: int) -> bool:
    return bool(offsets[term] < offsets[term + 1] and edges[2 * offsets[term]] == 0)


def guard_before(labels: Any, label: int) -> int:
    back = labels[label * WIDTH + PARENT]
    return int(labels[(label - back) * WIDTH + GUARD]) if back else -1


def is_rejected(offsets: Any, edges: Any, labels: Any, guard: int, term: int) -> bool:
    """Whether this guard or one before it rejects the term."""
    while guard >= 0:
        owner = labels[guard * WIDTH + TERM]
        edge, end, stride = offsets[owner], offsets[owner + 1], 1
        while stride:  # strides grow from the first edge and shrink again, as a hub has few rejections
            ahead = edge + stride
            if ahead < end and edges[2 * ahead] == 0 and edges[2 * ahead + 1] >> TERM_SHIFT <= term:
                edge, stride = ahead, 2 * stride
            else:
                stride >>= 1
        if edges[2 * edge + 1] >> TERM_SHIFT == term:
            return True
        guard = guard_before(labels, guard)
    return False


def has_all_guards(labels: Any, guard: int, other: int) -> bool:
    """Whether a chain whose last guard is this has passed every term with rejections that led to another label."""
    needed = guard_before(labels, other)
    while needed >= 0 and needed != guard:
        passed = guard
        while passed >= 0 and labels[passed * WIDTH + TERM] != labels[needed * WIDTH + TERM]:
            passed = guard_before(labels, passed)
        if passed < 0:
            return False
        needed = guard_before(labels, needed)
    return True


# A binary heap of (cost, entry) pairs. Under Numba, `heapq` makes the whole search half as slow again.


def push(heap: Any, size: int, cost: int, entry: int) -> int:
    hole = size
    while hole:
        above = (hole - 1) >> 1
        if heap[2 * above] < cost or (heap[2 * above] == cost and heap[2 * above + 1] < entry):
            break
        heap[2 * hole], heap[2 * hole + 1] = heap[2 * above], heap[2 * above + 1]
        hole = above
    heap[2 * hole], heap[2 * hole + 1] = cost, entry
    return size + 1


def pop(heap: Any, size: int) -> int:
    cheapest, last = heap[1], 2 * size - 2
    cost, entry, hole, below = heap[last], heap[last + 1], 0, 2
    while below < last:
        right = below + 2
        if right < last and (
            heap[right] < heap[below] or (heap[right] == heap[below] and heap[right + 1] < heap[below + 1])
        ):
            below = right
        if cost < heap[below] or (cost == heap[below] and entry < heap[below + 1]):
            break
        heap[hole], heap[hole + 1] = heap[below], heap[below + 1]
        hole, below = below, 2 * below + 2
    heap[hole], heap[hole + 1] = cost, entry
    return cheapest


HELPERS = (has_rejections, guard_before, is_rejected, has_all_guards, push, pop)
