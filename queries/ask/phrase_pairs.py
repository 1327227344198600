"""Pairs whose right side is a phrase. They get the answer that its list gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.graph.templates.template import SLOTTED
from entailgraph.queries.ask.lists.rows import Listing
from entailgraph.queries.ask.members import is_one_word, members_or_none
from entailgraph.queries.lookup import NO_TERM


class Listed(NamedTuple):
    """What one phrase's list says of the pairs that have it on the right."""

    pairs: Array
    listing: Listing
    lefts: Array  # their terms, as the listing's snapshot numbers them

    def confidences(self) -> Array:
        order = self.listing.terms.argsort()
        if not len(order):
            return np.zeros(len(self.pairs))
        rows = order.take(self.listing.terms.searchsorted(self.lefts, sorter=order), mode="clip")
        return np.where(self.listing.terms[rows] == self.lefts, self.listing.confidences[rows], 0)

    def are_rejected(self) -> Array:
        return np.isin(self.lefts, self.listing.rejected)


def listed_pairs(
    store: Store, snapshot: Snapshot, starts: Array, goals: Array, rhs: Sequence[str], scope: Scope
) -> Iterator[Listed]:
    """`starts` and `goals` are the terms of both sides in `snapshot`, which may be a part of the graph."""
    if scope.any_chain or (scope.relations and IS_A not in scope.relations):
        return
    pairs_of, is_named = defaultdict(list), np.zeros(len(goals), bool)
    is_named[goals != NO_TERM] = snapshot.flags[goals[goals != NO_TERM]] & NAMED > 0
    for pair in np.flatnonzero((starts != NO_TERM) & (starts != goals)).tolist():
        if " " in (text := rhs[pair]) or goals[pair] == NO_TERM or "-" in text:
            pairs_of[text].append(pair)
    for text, pairs in pairs_of.items():
        if not _may_be_phrase(text, goals[pairs[0]] != NO_TERM, is_named[pairs[0]]):
            continue
        whole = store.snapshot()
        if (found := members_or_none(whole, text, scope._replace(relations=(IS_A,)))) is not None:
            lefts = starts[pairs]
            if whole is not snapshot:
                lefts = np.array([(*whole.names.find(name), NO_TERM)[0] for name in snapshot.names.take(lefts)])
            yield Listed(np.array(pairs), found.listing, lefts)


def _may_be_phrase(text: str, is_term: bool, is_named: bool) -> bool:
    """A proper name is a phrase only in the plural, and so is an unknown word. A template is none."""
    if SLOTTED.fullmatch(text) and text[-2:] in (" X", " Y"):
        return False
    if is_term and (is_one_word(text) or text.endswith(")")):
        return False
    return names.singular_phrase(text) != text or not (is_named or is_one_word(text))
