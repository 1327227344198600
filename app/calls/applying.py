"""The calls of the API that apply rules to text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from entailgraph.arguments import ChainOptions, Documents, Location, Names, limit_of, scope_of, several
from entailgraph.calls.base import Base
from entailgraph.graph.errors import InputError
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    from entailgraph.queries.apply.expansion import Expansion
    from entailgraph.queries.apply.tagging import Tagger

Categories = Location | Iterable[str] | Mapping[str, str | Sequence[str]]
LUCENE, ELASTICSEARCH = SYNTAXES = ("lucene", "elasticsearch")
CLAUSES = 20  # for each term of a search engine's query, unless the user says otherwise


class Applying(Base):
    def resolve(
        self,
        names: Location | Iterable[str | None],
        *,
        context: str | Iterable[str | None] | None = None,
        candidates: int = 0,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
    ) -> Result:
        """The term that each name of a file, a data frame or a list means, or None: text, term, confidence.

        `context` is one text for all names, or a text for each. `candidates` gives up to so many rows for each name.
        """
        from entailgraph.loaders.questions.names import names_given, with_contexts
        from entailgraph.loaders.tables.text import decoded_as
        from entailgraph.queries.lookup.resolving import resolve

        with decoded_as(encoding):
            texts = names_given(names, columns)
        if context is None or isinstance(context, str):
            return resolve(self.store, texts, context or "", candidates)
        return resolve(self.store, with_contexts(texts, context), "", candidates)

    def expand(
        self,
        query: str,
        *,
        context: str | None = None,
        loose: bool = False,
        limit: int = 0,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """Other names and narrower kinds of a query's terms: text, surface, term, score, confidence, relation.

        `limit` holds for each term. `loose` adds whatever else entails it.
        """
        return self._expand(query, context, loose, limit, options).rows()

    def _expand(self, query: str, context: str | None, loose: bool, limit: int, options: ChainOptions) -> Expansion:
        from entailgraph.queries.apply.expansion import expand

        return expand(self.store, query, scope_of(**options), context or "", limit_of(limit), self._progress, loose)

    def search_query(
        self,
        query: str,
        syntax: str = LUCENE,
        *,
        field: str | None = None,
        operator: str = "and",
        context: str | None = None,
        loose: bool = False,
        limit: int = CLAUSES,
        **options: Unpack[ChainOptions],
    ) -> Any:
        """The expanded query with boosts: a string for `lucene`, and the body of a search for `elasticsearch`."""
        from entailgraph.queries.apply import search_syntax

        if syntax not in SYNTAXES:
            raise InputError(f'There is no syntax "{syntax}"; choose among {", ".join(SYNTAXES)}.')
        clauses, notes = self._expand(query, context, loose, limit, options)
        written = (search_syntax.lucene if syntax == LUCENE else search_syntax.elasticsearch)(clauses, field, operator)
        for note in notes + search_syntax.warnings(clauses):
            self._progress.note(note)
        return written

    def tagger(
        self, type: Names, *, ambiguous: bool = False, ignore_case: bool = False, **options: Unpack[ChainOptions]
    ) -> Tagger:
        """A function from a text to its tags, for when texts come one by one."""
        from entailgraph.queries.apply.tagging import Tagger

        return Tagger(self.store, several(type), scope_of(**options), ambiguous, ignore_case, self._progress)

    def tag(
        self,
        documents: Documents,
        type: Names,
        *,
        ambiguous: bool = False,
        ignore_case: bool = False,
        columns: Mapping[str, str] | None = None,
        lines: bool = False,
        encoding: str | None = None,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The members of some types in documents: id, start, end, text, term, type, confidence."""
        from entailgraph.loaders.questions.documents import read_documents
        from entailgraph.loaders.tables.text import decoded_as
        from entailgraph.queries.apply.tagging import tag

        with decoded_as(encoding):
            texts = read_documents(documents, self._progress, columns, lines)
            return tag(
                self.tagger(type, ambiguous=ambiguous, ignore_case=ignore_case, **options), texts, self._progress
            )

    def classify(
        self,
        documents: Documents,
        categories: Categories,
        *,
        bootstrap: bool = False,
        names_only: bool = False,
        min_score: float = 0,
        columns: Mapping[str, str] | None = None,
        lines: bool = False,
        encoding: str | None = None,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """A category for each document, or None: id, label, score, words."""
        from entailgraph.loaders.questions.categories import read_categories
        from entailgraph.loaders.questions.documents import read_documents
        from entailgraph.loaders.tables.text import decoded_as
        from entailgraph.queries.apply.classification import classify

        store, scope = None if names_only else self.store, scope_of(**options)
        scope.check()
        with decoded_as(encoding):
            named = read_categories(categories)
            texts = read_documents(documents, self._progress, columns, lines, titled=True)
            return classify(store, texts, named, scope, bootstrap, min_score, self._progress)

    def _sample_applications(
        self,
        corpus: Documents | None,
        queries: Location | Iterable[str] | None,
        columns: Mapping[str, str] | None,
        size: int,
        seed: int,
        options: ChainOptions,
    ) -> Result:
        from entailgraph.loaders.questions.documents import read_documents, sentences_of
        from entailgraph.loaders.questions.judged_applications import read_queries
        from entailgraph.queries.judging.applications import sample_applications

        if corpus is None or queries is None:
            raise InputError(
                "Rule applications are drawn with both --corpus and --queries, a file with a query a line."
            )
        listed = read_queries(queries) if isinstance(queries, str | os.PathLike) else several(queries)
        sentences = sentences_of(read_documents(corpus, self._progress, columns), self._progress)
        return sample_applications(self.store, listed, sentences, size, seed, scope_of(**options), self._progress)
