"""Which chains to the sense of a query's term give another name for it, or a narrower kind."""

import numpy as np

from entailgraph.graph.relations import IS_A, NAMES, SAME_AS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import HOPS, TERM
from entailgraph.graph.search.traversal import Chains, search
from entailgraph.queries.aliases import VOUCHED
from entailgraph.queries.apply.mentions import KNOWN, PERSON, SORTS, sorts_of
from entailgraph.queries.ask.members import are_phrases

_PEOPLE = 0.5  # a type is one of people if this share of its named members are


def are_real_names(chains: Chains) -> Array:
    """Which start at no alias, or at one that is no misspelling and no mere topic."""
    flags = chains.snapshot.flags[chains.field(TERM)]
    return (flags & IS_ALIAS == 0) | (flags & NAMED > 0) | chains.first_edges().found_by(*VOUCHED)


def are_mere_phrases(chains: Chains) -> Array:
    flags = chains.snapshot.flags[chains.field(TERM)]
    return (flags & IS_ARTICLE == 0) & are_phrases(chains, flags)


def are_kindred(chains: Chains, goal: int) -> Array:
    """Which of the chains to one goal stay in its sense, and start at something that a searcher would type."""
    if not len(chains):
        return np.zeros(0, bool)
    snapshot, (walks, offsets) = chains.snapshot, chains.walks()
    terms, starts = chains.labels[:, TERM][walks], offsets[:-1]
    is_alias = snapshot.flags[terms[starts]] & IS_ALIAS > 0
    subjects = terms[starts + is_alias]  # the first term of each chain that is no alias
    is_kept = (are_real_names(chains) | (subjects == goal)) & ~are_mere_phrases(chains)
    is_kept &= ~(is_alias & (subjects != goal) & (snapshot.flags[subjects] & NAMED > 0))  # "PDI" for "police"

    # A word without an article collects all its senses: a bicycle is a bike, but not every bike is a bicycle.
    is_between = np.ones(len(terms), bool)
    is_between[starts] = is_between[starts + is_alias] = is_between[offsets[1:] - 1] = False
    words = np.unique(terms[is_between & (snapshot.flags[terms] & IS_ARTICLE == 0)])
    edges = snapshot.forward.of(words)
    has_senses = np.isin(terms, words[edges.places[edges.have(SAME_AS) & edges.found_by("alias")]])
    is_kept &= np.add.reduceat(is_between & has_senses, starts) == 0

    # Beside a type's kinds, its named members find little, and most wrong rules are among them.
    is_member = (subjects != goal) & (snapshot.flags[subjects] & NAMED > 0)
    if (is_kept & (subjects != goal) & ~is_member).any():
        is_kept &= ~is_member
    is_known = snapshot.backward.degrees(subjects) >= KNOWN
    if not snapshot.flags[goal] & NAMED and (is_kept & is_member & is_known).any():
        is_kept &= ~is_member | is_known

    is_person = sorts_of(snapshot, np.unique(subjects))[subjects] == SORTS.index(PERSON)
    return is_kept & ~is_person if not _is_of_people(chains, goal, is_person) else is_kept


def _is_of_people(chains: Chains, goal: int, is_person: Array) -> bool:
    """Someone who is a *chair* is no seat."""
    snapshot = chains.snapshot
    above = search(snapshot, goal, Scope(relations=(NAMES, SAME_AS, IS_A))).field(TERM)
    if np.isin([goal, *above], snapshot.keys.find(PERSON)).any():
        return True
    is_direct = chains.field(HOPS) == 1
    return not len(above) and bool(is_direct.any()) and bool(is_person[is_direct].mean() > _PEOPLE)
