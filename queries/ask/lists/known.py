"""What phrases ask of a snapshot again and again, kept for as long as the snapshot lives."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, proxy

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.relations import CREATED_BY, FEATURES, IS_A, SAME_AS, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, NAMED
from entailgraph.graph.search.kernel import PARENT, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, engine, search_many
from entailgraph.graph.stems import stems
from entailgraph.queries.ask.lists.likeness import places_in
from entailgraph.queries.ask.lists.senses import meanings, surest, type_meant, type_senses, words_for
from entailgraph.queries.lookup import namesakes

MEMBERS = Scope(0.05, relations=(IS_A,))
SORT_NAMES = ("", *dict.fromkeys(wordlists.mapping("broad_sorts").values()))
NO_SORT, PERSON = 0, 1
_TEXTS = 1 << 13
_SEARCHES = 512  # that are kept. Few are large, since few terms have much under them
_SURE = Scope(0.7, relations=(IS_A,))
_SAMPLE = 500
_PIECE = 1 << 10  # rules that are looked through at once
_USED = 50_000  # terms that most rules end in, to which a slip may be corrected


def runs_backwards(sort: int, relations: tuple[str, ...]) -> bool:
    """People are not made and have no cast, so such a rule leads to the member: *who wrote Emma?*"""
    return sort == PERSON and relations[:1] in ((CREATED_BY,), (FEATURES,))


def _has_members(snapshot: Snapshot, term: int) -> bool:
    """A large type shows it in its first few rules."""
    first, end = snapshot.backward.offsets[term : term + 2].tolist()
    pieces = (np.arange(start, min(start + _PIECE, end)) for start in range(first, end, _PIECE))
    return any(snapshot.backward.at(rows).have(*TO_TYPES, SAME_AS).any() for rows in pieces)


class Reached:
    """The surest chain of each term that leads to some others, in the order of terms."""

    def __init__(self, chains: Chains) -> None:
        self.chains = chains
        self.terms, self.confidences = chains.field(TERM), chains.confidences()

    def __len__(self) -> int:
        return len(self.terms)

    def places_of(self, terms: Array) -> Array:
        """-1 for a term that has no chain."""
        return places_in(self.terms, terms)

    def confidences_at(self, places: Array) -> Array:
        return np.where(places < 0, 0, self.confidences[places]) if len(self) else np.zeros(len(places))


_Method = TypeVar("_Method", bound=Callable[..., Any])
_ANSWERS: WeakKeyDictionary[Snapshot, defaultdict[Hashable, dict[tuple[Any, ...], Any]]] = WeakKeyDictionary()


def _kept(count: int) -> Callable[[_Method], _Method]:
    """Keeps a method's latest answers for each snapshot."""

    def keeping(method: _Method) -> _Method:
        @wraps(method)
        def answer(known: Known, *arguments: Any) -> Any:
            its = known.answers[method]
            if (found := its.pop(arguments, None)) is None:
                found = method(known, *arguments)
                for oldest in list(its)[: count // 4] if len(its) >= count else ():
                    its.pop(oldest, None)
            its[arguments] = found
            return found

        return cast(_Method, answer)

    return keeping


class Known:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.answers = snapshot, _ANSWERS.setdefault(snapshot, defaultdict(dict))
        self.chains: dict[Hashable, tuple[Reached, Reached, Reached]] = {}  # of the parts of the question at hand

    def has(self, text: str) -> bool:
        """Whether a term is spelt about so. Most texts that a reading tries are none, and this tells it quickest."""
        return bool(self.snapshot.keys.find(names.key(text)))

    @_kept(_SEARCHES)
    def reaching(self, terms: tuple[int, ...], scope: Scope) -> Reached:
        scope = scope if terms else _SURE  # spares making the plan of a search that has nowhere to start
        chains = surest(list(search_many(self.snapshot, np.array(terms, np.int64), scope, backward=True)))
        chains.snapshot = proxy(self.snapshot)  # or the snapshot would be kept by what is kept for it
        return Reached(chains)

    @_kept(_SEARCHES)
    def dated(self, times: tuple[int, ...], scope: Scope) -> Reached:
        """Those with a date of their own in some times. One who died in Rome has nothing to do with its founding."""
        chains = self.reaching(times, scope).chains
        rests = Chains(chains.snapshot, True, chains.labels, chains.picks - chains.field(PARENT))
        return Reached(chains[rests.found_by("calendar")])

    @_kept(_TEXTS)
    def remembered(self, function: Callable[..., Any], *arguments: Hashable) -> Any:
        return function(self, *arguments)

    @_kept(_TEXTS)
    def meanings(self, text: str) -> tuple[int, ...]:
        return tuple(meanings(self.snapshot, text))

    @_kept(_TEXTS)
    def type_terms(self, text: str) -> tuple[int, ...]:
        """The terms whose members are those of a text, with the one that it means first. None if nothing is one."""
        snapshot = self.snapshot
        if not any(snapshot.rules_to(term) for term in self.meanings(text)):
            return ()
        term, *rivals = type_senses(snapshot, text, self.meanings(text))
        if rivals:
            term, _ = type_meant(snapshot, text, Scope(0.3, 2, (IS_A,)))
        terms = (term, *words_for(snapshot, text, term))
        return terms if any(_has_members(snapshot, term) for term in terms) else ()

    @_kept(_SEARCHES)
    def postings(self, spellings: tuple[tuple[str, ...], ...]) -> Array:
        """Where any of these runs of stems begins."""
        lists = [found for run in spellings if len(found := self.snapshot.words.phrase(run))]
        if len(lists) > 1:
            return np.sort(np.concatenate(lists))
        return lists[0] if lists else self.snapshot.words.phrase(())

    @property
    @_kept(1)
    def sorts(self) -> Array:
        """The broad sort of each term, such as person or work. A term of one sort is hardly ever of another."""
        version = repr((wordlists.pairs("broad_sorts"), _SURE))
        return self.snapshot.kept("sorts", version, lambda: {"sorts": self._all_sorts()})["sorts"]

    def _all_sorts(self) -> Array:
        sorts, best = np.zeros(len(self.snapshot.flags), np.uint8), np.zeros(len(self.snapshot.flags), np.float32)
        engine.expect(len(sorts))
        listed = wordlists.mapping("broad_sorts")
        for number, sort in enumerate(SORT_NAMES[PERSON:], PERSON):
            texts = [text for text, its in listed.items() if its == sort]
            types = [term for text in texts for term in namesakes(self.snapshot, text)]
            for chains in search_many(self.snapshot, np.array(types, np.int64), _SURE, backward=True):
                terms, confidences = chains.field(TERM), chains.confidences().astype(np.float32)
                is_surer = confidences > best[terms]
                sorts[terms[is_surer]], best[terms[is_surer]] = number, confidences[is_surer]
        return sorts

    def sort_of(self, members: Array) -> int:
        """The sort that most of some terms have."""
        sample = members[:: len(members) // _SAMPLE + 1]
        counts = np.bincount(self.sorts[sample[self.snapshot.flags[sample] & NAMED > 0]], minlength=1)
        return int(counts.argmax()) if 2 * counts.max() > counts.sum() else NO_SORT

    @property
    @_kept(1)
    def vocabulary(self) -> dict[str, list[str]]:
        """The words that rules end in, by first letter and most used first."""
        snapshot, found = self.snapshot, dict[str, list[str]]()
        uses = np.diff(snapshot.backward.offsets)
        terms = np.flatnonzero((uses > 0) & (snapshot.flags & IS_ALIAS == 0))
        terms = terms[np.argsort(-uses[terms], kind="stable")[:_USED]]
        adjectives = map(str.lower, wordlists.mapping("nationalities"))
        for key in dict.fromkeys([*adjectives, *(snapshot.keys.decode(terms) if len(terms) else ())]):
            if key.isalpha():
                found.setdefault(key[0], []).append(key)
        return found

    @property
    @_kept(1)
    def corrected(self) -> dict[str, list[int]]:
        """The phrases that manual rules end in, by the stem of each of their words."""
        snapshot, found = self.snapshot, dict[str, list[int]]()
        terms = snapshot.corrected[snapshot.flags[snapshot.corrected] & IS_ALIAS == 0]
        for term, name in zip(terms.tolist(), snapshot.names.take(terms), strict=True):
            for stem in set(stems(name)) if " " in name else ():
                found.setdefault(stem, []).append(term)
        return found
