"""Judges rules by what they find in a corpus, as chapter 6 of the thesis does.

For the query *water pollution*, the rule *lake ⇒ water* finds the sentences with *lake* and *pollution* and without
*water*. It is applied well where a sentence that is about *lake pollution* is also about *water pollution*.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

from entailgraph.graph import names
from entailgraph.graph.judgments import Application
from entailgraph.graph.profiles import WEIGHT_DIGITS
from entailgraph.graph.progress import Progress
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.expansion import Alternative, Clause, expand
from entailgraph.queries.apply.matching import Matcher, Text, folded
from entailgraph.queries.lookup import listed
from entailgraph.queries.results import Result

# There is no `lhs` and no `rhs`: `entail add` must not take a wrong application for a wrong rule.
FIELDS = ("query", "rewritten", "sentence", "says_rewritten", "says_query", "rule", "confidence", "id", "population")
REPORT_FIELDS = ("query", "judged", "precision", "recall_share", "plain_precision", "yield", "plain_yield")


class _Draw:
    """An even sample of a stream."""

    def __init__(self, size: int, seed: str) -> None:
        self.rows: list[tuple[Any, ...]] = []
        self.population = 0
        self._size, self._random = size, random.Random(seed)

    def offer(self, row: tuple[Any, ...]) -> None:
        self.population += 1
        if len(self.rows) < self._size:
            self.rows.append(row)
        elif (place := self._random.randrange(self.population)) < self._size:
            self.rows[place] = row


def sample_applications(
    store: Store,
    queries: Sequence[str],
    sentences: Iterable[tuple[str, str]],
    size: int,
    seed: int,
    scope: Scope,
    progress: Progress,
) -> Result:
    """For each query, `size` sentences that a single rule finds, and as many that its own words find."""
    expanded = {query: expand(store, query, scope, "", 0, progress).clauses for query in queries}
    places: list[tuple[str, int, Alternative | None]] = [
        (query, number, alternative)
        for query, clauses in expanded.items()
        for number, clause in enumerate(clauses)
        for alternative in (None, *clause.alternatives)
    ]
    matcher = Matcher(
        (other.surface, other.is_common) if other else (names.singular_phrase(expanded[query][number].text), True)
        for query, number, other in places
    )
    draws = {(query, by_rule): _Draw(size, f"{seed} {query}") for query in expanded for by_rule in (True, False)}
    for id, sentence in sentences:
        found: dict[str, list[tuple[int, range, Alternative | None]]] = defaultdict(list)
        for first, stop, matched in matcher.find(Text(sentence)):
            for query, number, other in map(places.__getitem__, matched):
                found[query].append((number, range(first, stop), other))
        for query, hits in found.items():
            for rewritten, rule, confidence in _applied(query, expanded[query], hits):
                draws[query, bool(rule)].offer((query, rewritten, sentence, None, None, rule, confidence, id))
    rows = [(*row, draw.population) for draw in draws.values() for row in draw.rows]
    unfound = [query for query in expanded if not draws[query, True].population]
    return Result.of(FIELDS, rows, [f"No rule finds a sentence for {listed(unfound)}."] * bool(unfound))


def _applied(
    query: str, clauses: Sequence[Clause], hits: Sequence[tuple[int, range, Alternative | None]]
) -> Iterator[tuple[str, str | None, float | None]]:
    """How a sentence answers a query, if it does: as it stands, or by the best rule for the one term that it lacks."""
    typed = [(number, tokens) for number, tokens, other in hits if not other]
    missing = set(range(len(clauses))).difference(number for number, _ in typed)
    if not missing:
        yield query, None, None
    elif len(missing) == 1:
        taken = {token for _, tokens in typed for token in tokens}
        others = [other for number, tokens, other in hits if other and number in missing and taken.isdisjoint(tokens)]
        if others:
            best, (number,) = max(others, key=lambda other: (other.score, folded(other.surface))), missing
            lacking = clauses[number].text
            yield query.replace(lacking, best.surface, 1), f"{best.term} ⇒ {lacking}", best.confidence


def measure(judged: Sequence[Application]) -> Result:
    """A row for each query, and a last one, without a query, of their means."""
    rows: list[tuple[Any, ...]] = []
    for query in dict.fromkeys(row.query for row in judged):
        by_rule, plain = ([row for row in judged if (row.query, row.by_rule) == (query, way)] for way in (True, False))
        gained, had = _yield(by_rule), _yield(plain)
        precision = _mean([row.says_query for row in by_rule if row.says_rewritten])
        share = gained / (gained + had) if gained + had else None
        rows.append(
            (query, len(by_rule) + len(plain), precision, share, _mean([row.says_query for row in plain]), gained, had)
        )
    means = [_mean([figure for figure in column if figure is not None]) for column in list(zip(*rows, strict=True))[2:]]
    rounded = [
        (query, count, *(None if figure is None else round(figure, WEIGHT_DIGITS) for figure in figures))
        for query, count, *figures in [*rows, (None, len(judged), *means)]
    ]
    notes = ["The last row is the mean over the queries. Judged applications change no weight."]
    return Result.of(REPORT_FIELDS, rounded, notes)


def _yield(judged: Sequence[Application]) -> float:
    """How many of the corpus's sentences that were found in this way answer the query."""
    return _mean([row.population * (row.says_rewritten and row.says_query) for row in judged]) or 0.0


def _mean(figures: Sequence[float]) -> float | None:
    return fmean(figures) if figures else None
