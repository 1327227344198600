"""Where the explorer leads next: from typed words, from a type to its subtypes, and from a chain that is not there."""

from contextlib import suppress
from itertools import product
from typing import Literal

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.relations import SAME_AS
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.traversal import search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask import members
from entailgraph.queries.explore.completion import named_with_type
from entailgraph.queries.lookup import exactly, look_up, named_by, senses, snapshot_for
from entailgraph.queries.lookup.spellings import UNQUALIFIED
from entailgraph.queries.results import Result

_SENSES = 6  # of each side
_ONE_SLIP = 90  # percent of two names that agree


def view_for(store: Store, text: str) -> Literal["term", "type"] | None:
    """A name and an article's title lead to their term. A plural or a phrase leads to its members, if it has any."""
    snapshot = snapshot_for(store, [text])
    if meaning := look_up(snapshot, text):
        flags, is_plural = snapshot.flags[meaning.term], names.singular_phrase(text) != text
        is_its_name = snapshot.names[meaning.matched].casefold() == text.casefold()
        if (flags & NAMED and is_its_name) or (flags & IS_ARTICLE and not is_plural):
            return "term"
    elif next(named_with_type(snapshot, text), None) is not None or _is_misspelt_name(store, text):
        return None
    with suppress(UnknownTermError):
        if members.members(store, text, Scope(), subtypes=False, limit=1):
            return "type"
    return "term" if meaning else None


def _is_misspelt_name(store: Store, text: str) -> bool:
    from rapidfuzz import fuzz

    is_singular = names.singular_phrase(text) == text
    near = (name for name in store.suggest(text) if name.istitle() and " " in name) if is_singular else ()
    return any(fuzz.ratio(name.casefold(), text.casefold()) >= _ONE_SLIP for name in near)


def as_typed(store: Store, text: str) -> str:
    """A type without the mark of an exact name where it needs none, since that keeps it from being read by parts."""
    plain = text.removesuffix(UNQUALIFIED)
    return text if plain == text else exactly(snapshot_for(store, [plain]), plain)


def subtypes_by_size(store: Store, text: str, scope: Scope) -> Result:
    """term, confidence, and members: the proper names with a chain to it, or all articles where most are kinds."""
    snapshot, scope = store.snapshot(), members.membership(scope)
    found = members.find_members(store, snapshot, text, scope)
    # A list of common nouns has them as members, and those with kinds of their own are subtypes as well.
    is_type = (snapshot.flags[found.listing.terms] & NAMED == 0) | ~found.listing.is_member
    edges = snapshot.forward.of(found.listing.terms)
    is_synonym = (
        edges.have(SAME_AS) & (edges.weights >= scope.min_confidence) & (snapshot.flags[edges.far] & IS_ARTICLE > 0)
    )
    synonyms = edges.places[is_synonym]  # a word gives way to its article
    is_type[synonyms[snapshot.flags[found.listing.terms[synonyms]] & IS_ARTICLE == 0]] = False
    terms, confidences = found.listing.terms[is_type], found.listing.confidences[is_type]
    named, articles = np.zeros((2, len(terms)), np.int64)
    for chains in search_many(snapshot, terms, scope, backward=True):
        flags = snapshot.flags[chains.field(TERM)]
        np.add.at(named, chains.field(START), flags & NAMED > 0)
        np.add.at(articles, chains.field(START), flags & IS_ARTICLE > 0)
    sizes = np.where(2 * named >= articles, named, articles)
    kept = np.flatnonzero((sizes > 0) | ~found.listing.is_member[is_type])
    kept = kept[np.argsort(-sizes[kept], kind="stable")]
    rows = zip(snapshot.names.take(terms[kept]), confidences[kept].tolist(), sizes[kept].tolist(), strict=True)
    return Result.of(("term", "confidence", "members"), list(rows), found.notes())


def pairs_to_try(store: Store, lhs: str, rhs: str) -> list[tuple[str, str]]:
    """The pair itself, the pair turned round, and the pairs of the two sides' senses."""
    snapshot = snapshot_for(store, (lhs, rhs))

    def meanings(text: str) -> list[str]:
        meant = (snapshot.names[next(named_by(snapshot, sense)).term] for sense in senses(snapshot, text)[:_SENSES])
        return [text, *list(dict.fromkeys(meant))[1:]]

    return list(dict.fromkeys([(lhs, rhs), (rhs, lhs), *product(meanings(lhs), meanings(rhs))]))
