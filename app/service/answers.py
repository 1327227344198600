"""The answer to each question, as a page of plain values."""

from collections.abc import Mapping
from typing import Any

from entailgraph.calls import Calls
from entailgraph.queries.explore import guiding
from entailgraph.queries.explore.folding import places_with
from entailgraph.queries.explore.source_links import with_pages
from entailgraph.queries.results import Result
from entailgraph.service import models as m

Page = dict[str, Any]  # rows, total and notes

_WEAKEST = 0.01  # the lowest cut-off that is worth suggesting


class Answers:
    """A method that has the name of a call of the API gives its rows."""

    def __init__(self, kb: Calls, links: Mapping[str, str]) -> None:
        self._kb = kb
        self._links = links

    def resolve(self, asked: m.Names) -> Page:
        return page_of(self._kb.resolve(asked.names, context=asked.context, candidates=asked.candidates))

    def entails(self, asked: m.ChainsOfTerm) -> Page:
        return page_of(self._kb.entails(asked.term, context=asked.context, **asked.options()), asked)

    def entailed_by(self, asked: m.ChainsOfTerm) -> Page:
        return page_of(self._kb.entailed_by(asked.term, context=asked.context, **asked.options()), asked)

    def why(self, asked: m.ChainOfPair) -> Page:
        rhs = guiding.as_typed(self._kb.store, asked.rhs)
        page = page_of(self._kb.why(asked.lhs, rhs, context=asked.context, **asked.options()))
        return page | {"rows": with_pages(self._kb.store, page["rows"], self._links)}

    def other_chains(self, asked: m.AboutPair) -> Page:
        """Of the pair, the pair turned round and their other senses, those that have a chain at all."""
        scores = self._kb.score(guiding.pairs_to_try(self._kb.store, asked.lhs, asked.rhs), min_confidence=_WEAKEST)
        rows = [(row.lhs, row.rhs, row.confidence) for row in scores if row.confidence]
        return page_of(Result.of(("lhs", "rhs", "confidence"), rows))

    def members(self, asked: m.MembersOfType) -> Page:
        return page_of(self.all_members(asked), asked)

    def all_members(self, asked: m.MembersAsked) -> Result:
        text = guiding.as_typed(self._kb.store, asked.type)
        return self._kb.members(
            text, subtypes=asked.subtypes, sort=asked.sort, context=asked.context, **asked.options()
        )

    def score(self, asked: m.Pairs) -> Page:
        return page_of(self._kb.score(asked.pairs, context=asked.context, **asked.options()))

    def taxonomy(self, asked: m.KindsOfRoot) -> Page:
        terms = asked.terms if isinstance(asked, m.Vocabulary) else None
        return page_of(
            self._kb.taxonomy(asked.root, terms, depth=asked.depth, min_confidence=asked.min_confidence), asked
        )

    def expand(self, asked: m.QueryToExpand) -> Page:
        options: dict[str, Any] = {"context": asked.context, "loose": asked.loose, "limit": asked.limit}
        return page_of(self._kb.expand(asked.query, **options, **asked.options()))


def page_of(result: Result, asked: m.Request | None = None) -> Page:
    """The rows that pass the question's filter and lie on its page, if it has those."""
    window = slice(asked.offset, asked.offset + asked.limit) if isinstance(asked, m.Paging) else slice(None)
    if not (isinstance(asked, m.Filtered) and asked.filter):
        return {"rows": _rows(result[window]), "total": len(result), "notes": result.notes}
    places = places_with(result.column("term"), asked.filter)
    if len(wanted := places[window].tolist()) > m.MAX_ROWS:  # whole columns are quicker than so many single rows
        rows = [result[place]._asdict() for place in wanted]
    else:
        rows = [row for place in wanted for row in _rows(result[place : place + 1])]
    return {"rows": rows, "total": len(places), "notes": result.notes}


def _rows(result: Result) -> list[dict[str, Any]]:
    rows = zip(*map(result.column, result.fields), strict=True) if result else ()
    return [dict(zip(result.fields, row, strict=True)) for row in rows]
