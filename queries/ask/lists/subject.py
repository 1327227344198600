"""The terms that are being judged for a phrase."""

from functools import cached_property

from entailgraph.graph.relations import TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.edges import EdgeList
from entailgraph.graph.search.words import Articles
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.parts import Reading


class Subject:
    """Some terms in ascending order, with what all parts of a phrase want to know of them."""

    def __init__(self, known: Known, reading: Reading, scope: Scope, terms: Array) -> None:
        self.known, self.reading, self.scope, self.terms = known, reading, scope, terms
        self.articles: Articles = known.snapshot.words.articles(terms)

    @cached_property
    def rules(self) -> EdgeList:
        return self.known.snapshot.forward.of(self.terms)

    @cached_property
    def far(self) -> Array:
        """The term that each of the rules ends in."""
        return self.rules.far

    @cached_property
    def are_types(self) -> Array:
        return self.rules.have(*TO_TYPES)
