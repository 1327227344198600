"""The calls that ask what a corpus says of words, and how easy a text is."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from entailgraph.arguments import Documents, limit_of
from entailgraph.calls.base import Base
from entailgraph.queries.results import Result


class Corpora(Base):
    def similar(self, term: str, *, measure: str = "lin", limit: int = 20) -> Result:
        """The words that a corpus uses most alike: term, a field for each measure, antonym."""
        from entailgraph.queries.corpus import statistics

        return statistics.similar(self.store, term, measure, limit_of(limit), self._progress)

    def antonyms(self, term: str, *, min_confidence: float = 0.5) -> Result:
        """A word's opposites, by a corpus or WordNet: term, confidence."""
        from entailgraph.queries.corpus import statistics

        return statistics.antonyms(self.store, term, min_confidence)

    def patterns(self, *, kind: str | None = None) -> Result:
        """What was learned with the corpora: the paths of text (`kind="path"`) and the graph's Horn rules ("rule").

        The fields are relation, pattern, reliability, precision, pairs, seeds, example, kind, support, confidence.
        """
        from entailgraph.queries.corpus import statistics

        return statistics.patterns(self.store, kind)

    def facts(self, term: str, *, min_confidence: float = 0.5) -> Result:
        """What a corpus says of a term and its types: fact, confidence, subject, predicate, object, uses, sentence.

        A verb gives its frames: frame, subject, object, uses, subjects, objects, sentence.
        """
        from entailgraph.queries.corpus.facts import facts

        return facts(self.store, term, min_confidence)

    def related(self, term: str, *, context: str | None = None, limit: int = 20) -> Result:
        """The words that share sentences with a term: term, log_likelihood, sentences, significant.

        With `context`, the term's near-synonyms, or the options that commas part in it: term, fit, goes_with.
        """
        from entailgraph.queries.corpus import cooccurrence

        if context:
            return cooccurrence.fitting(self.store, term, context, limit_of(limit), self._progress)
        return cooccurrence.related(self.store, term, limit_of(limit), self._progress)

    def readability(
        self,
        documents: Documents,
        *,
        ratings: Any = None,
        error: str = "squared",
        columns: Mapping[str, str] | None = None,
        lines: bool = False,
    ) -> Result:
        """How easy each document is, from 0 to 1: id, ease, flesch, a field for each indicator, hardest, plainer.

        `ratings` is a table, a data frame or pairs of `text` and `ease`, from which the weights are learned.
        """
        from entailgraph.loaders.corpus.prose import paragraphs
        from entailgraph.loaders.corpus.ratings import read_ratings
        from entailgraph.loaders.questions.documents import read_documents
        from entailgraph.queries.readability.indicators import Text
        from entailgraph.queries.readability.scoring import readability

        rated = None if ratings is None else [(Text(paragraphs(text)), ease) for text, ease in read_ratings(ratings)]
        texts = ((id, Text(paragraphs(text))) for id, text in read_documents(documents, self._progress, columns, lines))
        return readability(self.store, texts, rated, error)
