"""The list of a phrase: the terms that have all its parts, or that a source or the user puts under all of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from entailgraph.graph.methods import HEAD
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF, Scope
from entailgraph.graph.search.flags import IS_ARTICLE
from entailgraph.graph.search.kernel import HOPS
from entailgraph.graph.search.traversal import Chains
from entailgraph.queries.ask.lists import reasons
from entailgraph.queries.ask.lists.candidates import candidates, in_category, same_phrases
from entailgraph.queries.ask.lists.judging import UNSHOWN
from entailgraph.queries.ask.lists.known import MEMBERS, Known
from entailgraph.queries.ask.lists.parts import TYPE, Reading
from entailgraph.queries.ask.lists.rows import prominence
from entailgraph.queries.ask.lists.senses import are_members, are_phrases, barred
from entailgraph.queries.ask.lists.weighing import Weighing

IN_CATEGORY = 0.97  # of the articles in a category are what its name says
_BY_PARTS, _BY_WHOLE, _BY_CATEGORY = range(3)


class PhraseList:
    def __init__(self, known: Known, text: str, reading: Reading, scope: Scope) -> None:
        self.snapshot, self._known, self._text, self._reading = known.snapshot, known, text, reading
        # A part's chain counts however unsure it is, so that a confidence does not depend on the cut-off.
        self._scope = scope._replace(min_confidence=min(scope.min_confidence, MEMBERS.min_confidence))
        self.term = reading.wholes[0] if reading.wholes else None
        self.is_by_prominence = bool(reading.phrase.wishes)
        wholes = tuple(dict.fromkeys([*reading.wholes, *same_phrases(known, reading)]))
        self._whole = known.reaching(wholes, self._scope)
        self.rejected = barred(self.snapshot, wholes)
        self.remarks = [*reasons.remarks(reading)]
        self._filed, self._filed_rows = in_category(known, reading.phrase.words, len(reading.parts) < 2)
        if scope.methods:
            self._filed = self._filed[:0]
        is_named = len(self._whole) or len(self._filed)
        self.unknown = [] if is_named else [part.text for part in reading.parts if not part.is_understood]

        lowest = min(scope.min_confidence, DEFAULT_CUT_OFF)
        unsure = candidates(known, reading, self._scope) if lowest <= UNSHOWN else None
        self._weighing = Weighing(known, reading, self._scope, unsure)
        terms, confidences, ways = self._gather()
        is_kept = (confidences >= lowest) & (confidences > 0) & ~np.isin(terms, self._left_out())
        terms, confidences, ways = terms[is_kept], confidences[is_kept], ways[is_kept]
        is_member = self._are_members(terms, confidences, ways)
        order = np.lexsort((-prominence(self.snapshot, terms), -confidences))
        order = order[confidences[order] >= scope.min_confidence]
        self.terms, self.confidences, self.is_member = terms[order], confidences[order], is_member[order]
        self._ways = ways[order]

    def _gather(self) -> tuple[Array, Array, Array]:
        """Each term in order, with the surest of the three ways into the list."""
        weighing = self._weighing
        found = [
            (weighing.terms, (weighing.by_parts.by_chains * weighing.factors * self._doubts()).round(12)),
            (self._whole.terms, self._whole.confidences),
            (self._filed, np.full(len(self._filed), IN_CATEGORY)),
        ]
        terms, confidences = map(np.concatenate, zip(*found, strict=True))
        ways = np.repeat(np.arange(len(found)), [len(its) for its, _ in found])
        if len(terms) == len(found[0][0]):
            return terms, confidences, ways
        order = np.lexsort((-ways, -confidences, terms))
        order = order[np.diff(terms[order], prepend=-1) > 0]
        return terms[order], confidences[order], ways[order]

    def _doubts(self) -> Array:
        """Where a wiki keeps this very list as a category, words do not make up for being filed elsewhere."""
        return np.where(self._weighing.filed_elsewhere() & (len(self._filed) > 0), UNSHOWN, 1)

    def _left_out(self) -> Array:
        """What the user rejected for the phrase or for its type, and what the phrase itself speaks of."""
        parts = self._reading.parts
        types = [term for part in parts if not (part.is_negated or part.is_alternative) for term in part.types]
        spoken_of = np.array([term for part in parts for term in part.targets[:1]], np.int64)
        return np.concatenate([self.rejected, barred(self.snapshot, types), spoken_of])

    def _are_members(self, terms: Array, confidences: Array, ways: Array) -> Array:
        flags = self.snapshot.flags[terms]
        is_phrase = np.zeros(len(terms), bool)
        for rows, chains in self._type_chains(terms, ways):
            is_phrase[rows] = are_phrases(chains, flags[rows])
        words = np.flatnonzero(flags & IS_ARTICLE == 0)
        edges = self.snapshot.forward.of(terms[words])
        is_phrase[words[edges.places[edges.found_by(HEAD)]]] = True
        is_sure = confidences >= DEFAULT_CUT_OFF
        return are_members(self.snapshot, terms, is_phrase, is_sure | ~is_sure.any()) | np.isin(terms, self._filed)

    def _type_chains(self, terms: Array, ways: Array) -> Iterator[tuple[Array, Chains]]:
        """The chain of each term to the whole phrase if that is its way in, or else to the type, if it has one."""
        types = (part.types for part in self._reading.parts if part.kind == TYPE)
        is_open = np.ones(len(terms), bool)
        for reached in (self._whole, *(self._known.reaching(each, self._scope) for each in types)):
            places = reached.places_of(terms)
            is_taken = is_open & (places >= 0) & (ways == _BY_WHOLE if reached is self._whole else True)
            is_open &= ~is_taken
            if is_taken.any():
                yield np.flatnonzero(is_taken), reached.chains[places[is_taken]]

    def paths(self, rows: Array) -> list[list[str]]:
        paths = [[name, self._reading.phrase.head] for name in self.snapshot.names.take(self.terms[rows])]
        for places, chains in self._type_chains(self.terms[rows], self._ways[rows]):
            for place, path in zip(places.tolist(), chains.paths(), strict=True):
                paths[place] = path
        return paths

    def hops(self, rows: Array) -> Array:
        hops = np.ones(len(rows), np.int64)
        for places, chains in self._type_chains(self.terms[rows], self._ways[rows]):
            hops[places] = chains.field(HOPS)
        return hops

    def reason(self, row: int) -> list[dict[str, Any]]:
        terms, whole = self.terms[row : row + 1], self._reading.phrase.words
        if self._ways[row] == _BY_WHOLE:
            return reasons.steps(self.snapshot, self._whole.chains[self._whole.places_of(terms)], whole)
        if self._ways[row] == _BY_CATEGORY:
            passage = int(self._filed_rows[self._filed.searchsorted(terms[0])])
            return [reasons.filed(self.snapshot, int(terms[0]), whole, passage, IN_CATEGORY)]
        at = int(self._weighing.terms.searchsorted(terms[0]))
        found = reasons.weighed(self._weighing, at, whole)
        if (doubt := float(self._doubts()[at])) < 1:
            found.append(reasons.filed(self.snapshot, int(terms[0]), whole, None, doubt))
        return found

    def parts(self) -> list[dict[str, Any]]:
        return reasons.parts(self.snapshot, self._reading)

    def notes(self) -> Iterator[str]:
        yield from reasons.notes(self.snapshot, self._text, self._reading, self.unknown, len(self._filed))
        if not (len(self.terms) or self.unknown) and len(self._reading.parts) > 1:
            yield "Nothing surely has all of that. Leave out a condition, or lower the cut-off to see what comes near."
