"""The list of a type that is one term: all that has a chain to it."""

from collections.abc import Iterator
from typing import Any, Self

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import HOPS, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains
from entailgraph.queries.ask.lists.rows import part_row
from entailgraph.queries.ask.lists.senses import are_members, are_phrases
from entailgraph.queries.lookup import explain


class TypeList:
    def __init__(self, snapshot: Snapshot, text: str, scope: Scope, term: int, chains: Chains) -> None:
        self.snapshot, self._text, self._scope, self._chains = snapshot, text, scope, chains
        self.term: int | None = term
        self.terms, self.confidences = chains.field(TERM), chains.confidences()
        flags = snapshot.flags[self.terms]
        self.is_member = are_members(snapshot, self.terms, are_phrases(chains, flags))
        self.is_by_prominence = False
        self.unknown: list[str] = []
        self.remarks: list[str] = []
        self.rejected = self.terms[:0]
        self._type = term

    def of_kinds(self) -> Self:
        """Turns this into the list of the type's kinds: the common nouns under it that have articles."""
        self.is_member = self.snapshot.flags[self.terms] & (IS_ARTICLE | NAMED) == IS_ARTICLE
        self.remarks.append(f'The kinds of "{self._text}" are the common nouns under it that have an article.')
        self.term = None
        return self

    def paths(self, rows: Array) -> list[list[str]]:
        return self._chains[rows].paths()

    def hops(self, rows: Array) -> Array:
        return self._chains[rows].field(HOPS)

    def reason(self, row: int) -> list[dict[str, Any]]:
        steps = self.snapshot.rules(self._chains[row : row + 1].steps()[0].tolist())
        return [step | {"part": self._text} for step in steps]

    def parts(self) -> list[dict[str, Any]]:
        return [part_row(self._text, "type", self.snapshot.names[self._type], self._scope.relations, True)]

    def notes(self) -> Iterator[str]:
        yield from self.remarks
        yield from explain(self.snapshot, self._text, self._type)
