"""The calls that ask what a term entails, and what the members of a type are."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Unpack

from entailgraph.arguments import (
    ChainOptions,
    Location,
    limit_of,
    scope_of,
    several,
    sides_of,
)
from entailgraph.calls.base import Base
from entailgraph.graph.errors import InputError
from entailgraph.queries.ask import entailment, members
from entailgraph.queries.ask.members import MIN_MEMBERS, MIN_NAMED_SHARE
from entailgraph.queries.results import Result


class Asking(Base):
    def _in_context(self, question: Callable[..., Result], texts: Sequence[str], context: str) -> Result:
        from entailgraph.queries.ask import in_context

        return in_context.ask(self.store, question, texts, context)

    def _backward_in_context(self, question: Callable[[str], Result], text: str, context: str, limit: int) -> Result:
        from entailgraph.queries.ask import in_context

        return in_context.ask_backward(self.store, question, text, context, limit_of(limit))

    def entails(
        self, term: str, *, context: str | None = None, limit: int = 0, **options: Unpack[ChainOptions]
    ) -> Result:
        """What a term entails: term, confidence, relation, hops, path."""
        if context:
            return self._in_context(partial(self.entails, limit=limit, **options), [term], context)
        return entailment.entailments(self.store, term, scope_of(**options), False, limit_of(limit))

    def entailed_by(
        self, term: str, *, context: str | None = None, limit: int = 0, **options: Unpack[ChainOptions]
    ) -> Result:
        """What entails a term: term, confidence, relation, hops, path."""
        if context:
            return self._backward_in_context(partial(self.entailed_by, **options), term, context, limit)
        return entailment.entailments(self.store, term, scope_of(**options), True, limit_of(limit))

    def entails_many(self, terms: Iterable[str], *, limit: int = 0, **options: Unpack[ChainOptions]) -> Result:
        """`entails` for each term, with the term as `text`. An unknown one gives no rows; `limit` holds for each."""
        return entailment.entailments_of_many(self.store, several(terms), scope_of(**options), limit_of(limit))

    def why(self, lhs: str, rhs: str, *, context: str | None = None, **options: Unpack[ChainOptions]) -> Result:
        """The best chain, a row per step, or no rows: lhs, rhs, relation, weight, methods, sentence, source.

        For a member of a phrase, the steps of all its parts, each with its `part`.
        """
        if context:
            return self._in_context(partial(self.why, **options), [lhs, rhs], context)
        return entailment.why(self.store, lhs, rhs, scope_of(**options))

    def score(
        self,
        pairs: Location | Iterable[Sequence[str]],
        *,
        context: str | None = None,
        smooth: bool = False,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The confidence of each pair of a file, a data frame or a list, in order: lhs, rhs, confidence, status."""
        if isinstance(pairs, str | os.PathLike):
            from entailgraph.loaders.questions.inputs import read_pairs

            lhs, rhs = read_pairs(pairs)
        else:
            lhs, rhs = sides_of(pairs)
        if smooth:
            from entailgraph.queries.corpus import smoothing

            if context:
                raise InputError("--smooth weighs all senses of a word, so it cannot be used with --context.")
            return smoothing.score(self.store, lhs, rhs, scope_of(**options), self._progress)
        if context:
            from entailgraph.queries.ask import in_context

            return in_context.score(self.store, lhs, rhs, scope_of(**options), context)
        return entailment.score(self.store, lhs, rhs, scope_of(**options))

    def members(
        self,
        type: str,
        *,
        subtypes: bool = False,
        sort: str | None = None,
        context: str | None = None,
        limit: int = 0,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The members of a type or a phrase, or its subtypes: term, confidence, hops, path, aliases.

        `sort` is "confidence" or "prominence". Without it, a phrase that says "famous" has the best known first.
        """
        if context:
            question = partial(self.members, subtypes=subtypes, sort=sort, **options)
            return self._backward_in_context(question, type, context, limit)
        return members.members(self.store, type, scope_of(**options), subtypes, limit_of(limit), sort)

    def reading(self, phrase: str) -> Result:
        """How `members` reads a phrase, a row for each part: text, role, term, relations, understood."""
        return members.reading(self.store, phrase)

    def types(
        self,
        *,
        min_members: int = MIN_MEMBERS,
        min_named_share: float = MIN_NAMED_SHARE,
        limit: int = 0,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The natural types, largest first: term, members, named_share."""
        snapshot = self.store.snapshot(progress=self._progress)
        return members.natural_types(snapshot, scope_of(**options), min_members, min_named_share, limit_of(limit))
