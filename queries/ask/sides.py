"""The terms at which the chains of a question start and end.

On the left, a word gives way to its article, an empty word to any sense that entails something, and a phrase that is
no term is a kind of its head. On the right, a text stands for all the terms that mean the same.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from entailgraph.graph.methods import HEAD, WORDNET
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import CONFIDENCE, HOPS, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, search
from entailgraph.graph.stores.base import Store
from entailgraph.queries.lookup import NO_TERM, Meaning, common_senses, look_up, look_up_many, namesakes, unknown_among
from entailgraph.queries.lookup.candidates import is_empty
from entailgraph.queries.lookup.choosing import (
    UNLIKELY,
    are_empty,
    article_first,
    capitalised,
    outweighs,
    unknown_term,
    weighed,
)
from entailgraph.queries.lookup.heads import keeps_kind, shorter_phrases
from entailgraph.queries.lookup.spellings import UNQUALIFIED
from entailgraph.queries.results import Result

Answer = tuple[str, float, str, int, list[str]]  # term, confidence, relation, hops, path
_CONCEIVABLE = 0.03  # the chance of a common noun's sense, below which a question never takes it unasked


class Head(NamedTuple):
    """A phrase that is no term, with the step from it to the term that it is a kind of."""

    snapshot: Snapshot
    text: str
    shorter: str
    term: int
    weight: float
    scope: Scope

    def within(self, snapshot: Snapshot) -> "Head":
        """The same in another part of the graph."""
        return self._replace(snapshot=snapshot, term=snapshot.names.find(self.snapshot.names[self.term])[0])

    def answers(self) -> list[Answer]:
        """The head itself, and what it entails."""
        name, chains = self.snapshot.names[self.term], self._chains()
        rows = zip(chains.confidences().tolist(), chains.relations(), chains.paths(), strict=True)
        return [(name, self.weight, IS_A, 1, [self.text, name])] * self._allows_is_a() + [
            (path[-1], round(self.weight * sureness, 12), relation, len(path), [self.text, *path])
            for sureness, relation, path in rows
        ]

    def steps_to(self, rhs: str) -> list[dict[str, Any]]:
        """The rules of the best chain to a text, if there is one."""
        if not (found := self._best_to(rhs)):
            return []
        sentence = f'"{self.text}" is read by its head, "{self.shorter}".'
        first = {"lhs": self.text, "rhs": self.snapshot.names[found[1]], "relation": IS_A, "weight": self.weight}
        rest = self.snapshot.rules(found[2].steps()[0].tolist()) if len(found[2]) else []
        return [first | {"methods": [HEAD], "sentence": sentence, "source": None}, *rest]

    def confidence_in(self, rhs: str) -> float:
        return found[0] if (found := self._best_to(rhs)) else 0

    def notes(self) -> list[str]:
        name = self.snapshot.names[self.term]
        return [f'"{self.text}" is read as a kind of "{name}", with a confidence of {self.weight:.2f}.']

    def _best_to(self, rhs: str) -> tuple[float, int, Chains] | None:
        """Its confidence, the term that its first step leads to, and the rest of it."""
        ends, chains = ends_of(self.snapshot, rhs), self._chains()
        if self._allows_is_a() and (alike := [end for end in ends if end in ends_of(self.snapshot, self.shorter)]):
            return self.weight, self.term if self.term in alike else alike[0], chains[:0]
        best = chains[np.isin(chains.field(TERM), ends)][:1]
        return (round(self.weight * float(best.confidences()[0]), 12), self.term, best) if len(best) else None

    def _allows_is_a(self) -> bool:
        return not self.scope.relations or IS_A in self.scope.relations

    def _chains(self) -> Chains:
        """Those from the head that are still within the scope after one more step."""
        scope = self.scope
        hops = scope.max_hops and max(scope.max_hops - 1, 1)
        onward = scope._replace(min_confidence=min(scope.min_confidence / self.weight, 1), max_hops=hops, after=IS_A)
        chains = search(self.snapshot, self.term, onward)
        return chains[:0] if scope.max_hops == 1 else chains


def start_of(store: Store, snapshot: Snapshot, text: str, scope: Scope) -> int | Head:
    """The term that a left side means, or else its head."""
    meaning = look_up(snapshot, text)
    if meaning and not is_empty(snapshot, meaning.term):
        return (_article_for_word(snapshot, text, meaning.term) or meaning).term
    if telling := meaning and _telling(snapshot, text):
        return telling.term
    if (not meaning or not snapshot.flags[meaning.term] & NAMED) and (head := _head_of(snapshot, text, scope)):
        return head
    if not meaning:
        raise unknown_term(store, snapshot, text)
    return meaning.term


def starts_of(snapshot: Snapshot, texts: Sequence[str], scope: Scope) -> tuple[Array, Array, dict[int, Head]]:
    """As `look_up_many`, and by their places the texts that are read by their heads."""
    terms, matched = look_up_many(snapshot, texts)
    is_open, heads = terms == NO_TERM, {}
    is_open[~is_open] = are_empty(snapshot, terms[~is_open])
    words = np.flatnonzero(~is_open)
    words = words[snapshot.flags[terms[words]] & (IS_ARTICLE | NAMED) == 0]
    titles = snapshot.names.find_many([capitalised(texts[place]) for place in words.tolist()])
    for place in words[titles != NO_TERM].tolist():
        if article := _article_for_word(snapshot, texts[place], int(terms[place])):
            terms[place], matched[place], _ = article
    head_of = cache(partial(_head_of, snapshot, scope=scope))
    for place in np.flatnonzero(is_open).tolist():
        word = terms[place]
        if word != NO_TERM and (telling := _telling(snapshot, texts[place])):
            terms[place], matched[place], _ = telling
        elif (word == NO_TERM or not snapshot.flags[word] & NAMED) and (head := head_of(texts[place])):
            heads[place] = head
    return terms, matched, heads


def _article_for_word(snapshot: Snapshot, text: str, term: int) -> Meaning | None:
    if snapshot.flags.data[term] & (IS_ARTICLE | NAMED) or not snapshot.names.find(capitalised(text)):
        return None
    return article_first(snapshot, weighed(snapshot, text))[0].meaning


def _telling(snapshot: Snapshot, text: str) -> Meaning | None:
    """The likeliest sense that entails something. Namesakes are many, so a proper name has to be likely."""
    if text.endswith(UNQUALIFIED) or not (ranked := weighed(snapshot, text)):
        return None
    for meaning, probability in ranked:
        least = UNLIKELY if snapshot.flags[meaning.term] & NAMED else _CONCEIVABLE
        is_likely = probability >= least and not outweighs(snapshot, ranked[0].meaning.term, meaning.term)
        if is_likely and not is_empty(snapshot, meaning.term):
            return meaning
    return None


def other_starts(snapshot: Snapshot, text: str) -> list[int]:
    """The senses of a common noun on the left, among which the right side may choose: *orange* and *fruit*."""
    ranked = weighed(snapshot, text) if text.islower() else []
    likely = (meaning.term for meaning, probability in ranked if probability >= _CONCEIVABLE)
    nouns = (
        term
        for term in likely
        if snapshot.flags[term] & (IS_ARTICLE | NAMED) == IS_ARTICLE
        or (snapshot.names[term] == text and not is_empty(snapshot, term))
    )
    # WordNet has a sense for nearly any right side: a lizard may be a person.
    return [term for term in nouns if not snapshot.forward.of(np.array([term])).found_only_by(WORDNET).all()]


def _head_of(snapshot: Snapshot, text: str, scope: Scope) -> Head | None:
    """The longest shorter phrase that is a common noun. One that entails nothing is the last resort."""
    if scope.methods and HEAD not in scope.methods:
        return None
    found = []
    for shorter in shorter_phrases(text):
        if not (meaning := look_up(snapshot, shorter.text)) or snapshot.flags[meaning.term] & NAMED:
            continue
        if is_empty(snapshot, meaning.term):
            meaning = _telling(snapshot, shorter.text) or meaning
        weight = round(keeps_kind(text, shorter), 2)
        if weight and weight >= scope.min_confidence:
            found.append(Head(snapshot, text, shorter.text, meaning.term, weight, scope))
            if not is_empty(snapshot, meaning.term):
                return found[-1]
    return found[0] if found else None


def ends_of(snapshot: Snapshot, text: str) -> list[int]:
    """The terms that a right side may mean. For a common noun these are all its senses, since the left side tells."""
    return list(dict.fromkeys([*namesakes(snapshot, text), *(common_senses(snapshot, text) if text.islower() else ())]))


def chains_to(snapshot: Snapshot, text: str, scope: Scope) -> Chains:
    """The best chain from each term that entails a known text."""
    ends = namesakes(snapshot, text)
    parts = [search(snapshot, end, scope, backward=True, aliases=True) for end in ends]
    if len(parts) == 1:
        return parts[0]
    chains = Chains.join(parts)
    chains = chains[np.lexsort((chains.field(HOPS), chains.field(TERM), -chains.field(CONFIDENCE)))]
    chains = chains[np.sort(np.unique(chains.field(TERM), return_index=True)[1])]
    return chains[~np.isin(chains.field(TERM), ends)]


def with_heads(
    rows: Result, places: Array, texts: Sequence[str], terms: Array, heads: dict[int, Head], limit: int
) -> Result:
    """The answers for many texts, which belong to these `places`, and among them those of the heads."""
    more = [(place, (head.text, *row)) for place, head in heads.items() for row in head.answers()[: limit or None]]
    order = np.concatenate([places, [place for place, _ in more]]).argsort(kind="stable")

    def column(field: str, part: slice) -> list[Any]:
        at = rows.fields.index(field)
        return list(map((rows.column(field) + [row[at] for _, row in more]).__getitem__, order[part].tolist()))

    read = terms.copy()
    read[list(heads)] = [head.term for head in heads.values()]
    return Result(rows.fields, len(order), column, partial(unknown_among, texts, read))
