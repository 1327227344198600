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
from entailgraph.graph.search.words import CATEGORY
from entailgraph.queries.ask.lists import reasons
from entailgraph.queries.ask.lists.candidates import candidates, in_category, same_phrases
from entailgraph.queries.ask.lists.evidence import Subject
from entailgraph.queries.ask.lists.judging import BY_WORDS, UNSHOWN, Verdicts, judge
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading
from entailgraph.queries.ask.lists.reading import MEMBERS
from entailgraph.queries.ask.lists.rows import prominence
from entailgraph.queries.ask.lists.senses import are_members, are_phrases, barred
from entailgraph.queries.ask.lists.signs import chains_for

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
        terms, confidences, ways = self._gather(lowest)
        is_kept = (confidences >= lowest) & (confidences > 0) & ~np.isin(terms, self._left_out())
        terms, confidences, ways = terms[is_kept], confidences[is_kept], ways[is_kept]
        is_member = self._are_members(terms, confidences, ways)
        order = np.lexsort((-prominence(self.snapshot, terms), -confidences))
        order = order[confidences[order] >= scope.min_confidence]
        self.terms, self.confidences, self.is_member = terms[order], confidences[order], is_member[order]
        self._ways = ways[order]

    def _gather(self, lowest: float) -> tuple[Array, Array, Array]:
        """Each term in order, with the surest of the three ways into the list."""
        found = [
            self._by_parts(candidates(self._known, self._reading, self._scope, lowest <= UNSHOWN), lowest),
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

    def _by_parts(self, terms: Array, lowest: float) -> tuple[Array, Array]:
        """A rule that two parts' chains share counts once."""
        judged: list[tuple[Part, Verdicts]] = []
        by_words = np.ones(len(terms))
        # Conditions before the type, and late ones first: those are the rarer, and leave fewer terms to judge.
        for group in reversed(self._reading.groups()):
            for part, verdicts in self._best_of(group, terms):
                judged.append((part, verdicts))
                by_words *= np.where(verdicts.ways == BY_WORDS, verdicts.confidences, 1)
            best = np.max([verdicts.confidences for _, verdicts in judged[-len(group) :]], axis=0)
            goes_on = np.flatnonzero((np.minimum(best, by_words) >= lowest) & (best > 0))
            terms, by_words = terms[goes_on], by_words[goes_on]
            judged = [(part, Verdicts(*(column[goes_on] for column in verdicts))) for part, verdicts in judged]
        used, costs = [np.empty(0, np.int64)], [np.empty(0)]
        for owners, chains in (found for part, verdicts in judged for found in self._chains(part, verdicts)):
            rules, weights = chains.steps()
            used.append(np.repeat(owners, chains.field(HOPS)) << 32 | rules)
            costs.append(np.log(weights))
        distinct, places = np.unique(np.concatenate(used), return_index=True)
        by_chains = np.exp(np.bincount(distinct >> 32, np.concatenate(costs)[places], len(terms)))
        return terms, (by_words * by_chains * self._doubts(terms, by_words)).round(12)

    def _doubts(self, terms: Array, by_words: Array) -> Array:
        """Where a wiki keeps this very list as a category, words do not make up for being filed elsewhere."""
        if not len(self._filed):
            return np.ones(len(terms))
        return np.where(self.snapshot.words.articles(terms).have(CATEGORY) & (by_words < 1), UNSHOWN, 1)

    def _best_of(self, group: list[Part], terms: Array) -> Iterator[tuple[Part, Verdicts]]:
        """The verdicts on some alternatives. Each term keeps its best, and has no way in the others."""
        subject = Subject(self._known, self._reading, self._scope, terms)
        verdicts = [judge(subject, part) for part in group]
        if len(group) == 1:
            yield group[0], verdicts[0]
            return
        confidences = np.array([each.confidences for each in verdicts])
        best = confidences.argmin(axis=0) if group[0].is_negated else confidences.argmax(axis=0)  # "not A or B"
        for at, (part, each) in enumerate(zip(group, verdicts, strict=True)):
            yield part, Verdicts(each.confidences * (best == at), np.where(best == at, each.ways, -1), each.places)

    def _chains(self, part: Part, verdicts: Verdicts) -> Iterator[tuple[Array, Chains]]:
        for way, reached in enumerate(chains_for(self._known, part, self._scope)[:2], BY_WORDS + 1):
            if len(owners := np.flatnonzero(verdicts.ways == way)):
                yield owners, reached.chains[verdicts.places[owners]]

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
        found, by_words = [], np.ones(1)
        for part, verdicts in (each for group in self._reading.groups() for each in self._best_of(group, terms)):
            if verdicts.ways[0] == BY_WORDS:
                by_words *= verdicts.confidences
                subject = Subject(self._known, self._reading, self._scope, terms)
                found.append(reasons.worded(subject, part, float(verdicts.confidences[0])))
            for _, chains in self._chains(part, verdicts):
                found += reasons.steps(self.snapshot, chains, reasons.wording(part))
        if (doubt := float(self._doubts(terms, by_words)[0])) < 1:
            found.append(reasons.filed(self.snapshot, int(terms[0]), whole, None, doubt))
        return reasons.without_repeats(found)

    def parts(self) -> list[dict[str, Any]]:
        return reasons.parts(self.snapshot, self._reading)

    def notes(self) -> Iterator[str]:
        yield from reasons.notes(self.snapshot, self._text, self._reading, self.unknown, len(self._filed))
