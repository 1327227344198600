"""The calls that ask what a corpus says of words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entailgraph.arguments import (
    limit_of,
)
from entailgraph.calls.base import Base
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    pass


class Corpora(Base):
    def similar(self, term: str, *, measure: str = "lin", limit: int = 20) -> Result:
        """The words that a corpus uses most alike: term, a field for each measure, antonym."""
        from entailgraph.queries.corpus import statistics

        return statistics.similar(self.store, term, measure, limit_of(limit), self._progress)

    def antonyms(self, term: str, *, min_confidence: float = 0.5) -> Result:
        """A word's opposites, by a corpus or WordNet: term, confidence."""
        from entailgraph.queries.corpus import statistics

        return statistics.antonyms(self.store, term, min_confidence)

    def patterns(self) -> Result:
        """The patterns learned from corpora: relation, pattern, reliability, precision, pairs, seeds, example."""
        from entailgraph.queries.corpus import statistics

        return statistics.patterns(self.store)
