"""Puts the parts of a phrase together: the confidence of each term that may have them all."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import HOPS
from entailgraph.graph.search.traversal import Chains
from entailgraph.graph.search.words import CATEGORY
from entailgraph.queries.ask.lists.candidates import likely_candidates
from entailgraph.queries.ask.lists.judging import BY_WORDS, SUREST_WORDS, UNSHOWN, Verdicts, judge
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.likeness import distinct, places_in
from entailgraph.queries.ask.lists.model import row_chances
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading
from entailgraph.queries.ask.lists.signs import chains_for
from entailgraph.queries.ask.lists.standing import ByParts, Standing
from entailgraph.queries.ask.lists.subject import Subject

_CONTENDER, _FAINTEST = 0.04, 0.004  # by its parts, for a term to reach the default cut-off, and to be listed at all
_NO_DOUBT = 0.8  # the model's chance from which chains alone keep their own confidence


class Weighing:
    """A term's confidence is that of its chains, with a rule that two parts share counted once, times a `factor`.

    The factor is what the model makes of the parts that hold by words. Where all hold by chains it is 1, unless the
    term is at odds with the rest of the list.
    """

    def __init__(self, known: Known, reading: Reading, scope: Scope, unsure: Array | None = None) -> None:
        """The terms that may reach the default cut-off are judged, and any `unsure` ones beside them."""
        self._known, self._reading, self._scope = known, reading, scope
        likely = likely_candidates(known, reading, scope)
        self.judged: list[tuple[Part, Verdicts]] = []
        if unsure is None:
            self.subject = self._judge(likely, _CONTENDER)
        else:
            self.subject = self._judge(distinct(np.append(likely, unsure)), _FAINTEST)
        self.terms = self.subject.terms
        self.by_parts = self._by_parts(unsure is None or places_in(likely, self.terms) >= 0)

    def _judge(self, terms: Array, lowest: float) -> Subject:
        """Conditions before the type, and late ones first: those are the rarer, and leave fewer terms to judge."""
        subject, by_words = Subject(self._known, self._reading, self._scope, terms), np.ones(len(terms))
        for group in reversed(self._reading.groups()):
            found = list(_best_of(subject, group))
            self.judged[:0] = found
            for _, verdicts in found:
                by_words *= np.where(verdicts.ways == BY_WORDS, verdicts.confidences, 1)
            best = np.maximum.reduce([verdicts.confidences for _, verdicts in found])
            if len(goes_on := (np.minimum(best, by_words) >= lowest).nonzero()[0]) < len(best):
                subject = Subject(self._known, self._reading, self._scope, subject.terms[goes_on])
                self.judged = [(part, Verdicts(*(each[goes_on] for each in its))) for part, its in self.judged]
                by_words = by_words[goes_on]
        return subject

    def _by_parts(self, is_likely: Array | bool) -> ByParts:
        count = len(self.terms)
        settled, (by_words, weakest) = self._by_chains(), np.ones((2, count))
        estimated, least, of_type = np.ones((3, count))
        worded, unshown = np.zeros((2, count))
        for part, (confidences, ways, _, is_shown, estimates) in self.judged:
            taken, is_worded = np.where(ways >= 0, confidences, 1), ways == BY_WORDS
            estimates = np.where(ways >= 0, estimates, 1)
            weakest, least, estimated = np.minimum(weakest, taken), np.minimum(least, estimates), estimated * estimates
            of_type = of_type * estimates if part.kind == TYPE else of_type
            if part.is_negated:
                settled *= taken
            else:
                by_words *= np.where(is_worded, confidences, 1)
                worded, unshown = worded + is_worded, unshown + (is_worded & ~is_shown)
        chances = (settled * by_words).round(9)
        is_contender = is_likely & (unshown == 0) & (np.minimum(chances, weakest) >= _CONTENDER)
        return ByParts(estimated, chances, least, of_type, settled, worded, unshown, is_contender)

    def _by_chains(self) -> Array:
        used, costs = [np.empty(0, np.int64)], [np.empty(0)]
        for owners, chains in (found for part, verdicts in self.judged for found in self.chains(part, verdicts)):
            rules, weights = chains.steps()
            used.append(np.repeat(owners, chains.field(HOPS)) << 32 | rules)
            costs.append(np.log(weights))
        rules, places = np.unique(np.concatenate(used), return_index=True)
        return np.exp(np.bincount(rules >> 32, np.concatenate(costs)[places], len(self.terms)))

    def chains(self, part: Part, verdicts: Verdicts) -> Iterator[tuple[Array, Chains]]:
        """The chains by which a part holds, with the places of their terms."""
        for way, reached in enumerate(chains_for(self._known, part, self._scope)[:2], BY_WORDS + 1):
            if len(owners := np.flatnonzero(verdicts.ways == way)):
                yield owners, reached.chains[verdicts.places[owners]]

    @cached_property
    def factors(self) -> Array:
        by_parts, has_article = self.by_parts, self.subject.articles.exist
        if self._scope.methods or not has_article.any():
            return np.ones(len(self.terms))
        chances = row_chances(Standing(self.subject, by_parts), by_parts.chances)
        factors = np.minimum(chances / by_parts.by_chains, 1)
        unshown = np.minimum(factors, UNSHOWN * (3 + factors) / 4)  # which keeps their order
        by_words = np.where(by_parts.is_contender, np.minimum(factors, SUREST_WORDS), unshown)
        by_chains = np.where((chances >= _NO_DOUBT) | ~has_article, 1, factors)
        return np.where(by_parts.by_words > 0, by_words, by_chains).round(3)

    def filed_elsewhere(self) -> Array:
        """Which terms hold by words alone though their articles have categories."""
        return self.subject.articles.have(CATEGORY) & (self.by_parts.by_words > 0)


def _best_of(subject: Subject, group: list[Part]) -> Iterator[tuple[Part, Verdicts]]:
    """The verdicts on some alternatives. Each term keeps its best, and has no way in the others."""
    verdicts = [judge(subject, part) for part in group]
    if len(group) == 1:
        yield group[0], verdicts[0]
        return
    confidences = np.array([each.confidences for each in verdicts])
    best = confidences.argmin(axis=0) if group[0].is_negated else confidences.argmax(axis=0)  # "not A or B"
    for at, (part, each) in enumerate(zip(group, verdicts, strict=True)):
        is_best = best == at
        yield part, each._replace(confidences=each.confidences * is_best, ways=np.where(is_best, each.ways, -1))
