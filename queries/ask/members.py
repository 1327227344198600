"""The members of a type or of any phrase, and the natural types of a graph."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import START
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.aliases import aliases
from entailgraph.queries.ask.lists.rows import Listing, Members
from entailgraph.queries.ask.lists.senses import are_phrases, membership, type_meant, under_type
from entailgraph.queries.ask.lists.type_list import TypeList
from entailgraph.queries.lookup import listed, look_up, snapshot_for
from entailgraph.queries.results import Result, numbers_in_runs

__all__ = ["Members", "are_phrases", "everything_under", "find_members", "membership", "type_meant"]

FIELDS = ("term", "confidence", "hops", "path", "aliases")
PART_FIELDS = ("text", "role", "term", "relations", "understood")
BY_CONFIDENCE, BY_PROMINENCE = ORDERS = ("confidence", "prominence")
MIN_MEMBERS = 10
MIN_NAMED_SHARE = 0.5
_SET_APART = ("former", "fictional")
_MANY_MORE = 0.1  # of the answer


def find_members(store: Store, snapshot: Snapshot, text: str, scope: Scope) -> Members:
    """The members of a type or a phrase, in a snapshot that holds them all. Every command's list is this one."""
    found = members_or_none(snapshot, text, scope)
    if found is None:
        raise UnknownTermError(text, store.suggest(text))
    if found.listing.unknown and not len(found):
        raise NotUnderstoodError(text, found.listing.unknown, store)
    return found


def members_or_none(snapshot: Snapshot, text: str, scope: Scope) -> Members | None:
    """None where not even the type is known."""
    if (listing := _listing(snapshot, text, membership(scope))) is None:
        return None
    return Members(listing, np.flatnonzero(listing.is_member))


class NotUnderstoodError(UnknownTermError):
    """A part of a phrase is no term and stands in no article, or compares quantities."""

    def __init__(self, text: str, parts: list[str], store: Store | None = None) -> None:
        super().__init__(text, store.suggest(parts[0]) if store else ())
        self.parts = parts

    def __reduce__(self) -> tuple[Any, ...]:
        return NotUnderstoodError, (self.text, self.parts)

    def __str__(self) -> str:
        near = f"; did you mean {listed(self.suggestions)}?" if self.suggestions else "."
        return f'Not understood in "{self.text}": {listed(self.parts)}. Nothing in the graph can show that{near}'


def _listing(snapshot: Snapshot, text: str, scope: Scope) -> Listing | None:
    if _is_one_term(snapshot, text, scope):
        return TypeList(snapshot, text, scope, *under_type(snapshot, text, scope))
    if scope.relations != (IS_A,) or scope.any_chain:
        return None
    # These bring the stemmer and the model, which a plain type does without.
    from entailgraph.queries.ask.lists import reasons
    from entailgraph.queries.ask.lists.candidates import in_category
    from entailgraph.queries.ask.lists.known import Known
    from entailgraph.queries.ask.lists.parts import TYPE
    from entailgraph.queries.ask.lists.phrase_list import PhraseList
    from entailgraph.queries.ask.lists.reading import read

    known = Known(snapshot)
    reading = read(known, text)
    noun = reading.phrase.words.lower()
    if len(reading.parts) == 1 and not reading.phrase.conditions and _is_one_term(snapshot, noun, scope):
        plain = TypeList(snapshot, noun, scope, *under_type(snapshot, noun, scope))
        plain.remarks, plain.is_by_prominence = [*reasons.remarks(reading)], bool(reading.phrase.wishes)
        return plain
    if (wider := reading.kinds_of()) and look_up(snapshot, wider):
        return TypeList(snapshot, wider, scope, *under_type(snapshot, wider, scope)).of_kinds()
    if reading.parts and (not _is_proper_name(snapshot, text) or len(in_category(known, text, True)[0])):
        found = PhraseList(known, text, reading, scope)
        if not any(part.kind == TYPE and part.text in found.unknown for part in reading.parts[:1]):
            return found
    return TypeList(snapshot, text, scope, *under_type(snapshot, text, scope)) if look_up(snapshot, text) else None


def _is_one_term(snapshot: Snapshot, text: str, scope: Scope) -> bool:
    """A word or a qualified name is not read by parts. Nor is any name, if other chains than `is-a` are asked for."""
    is_qualified = text.endswith(" ()") or (names.split_qualifier(text)[1] and snapshot.names.find(text))
    may_be = is_one_word(text) or is_qualified or scope.relations != (IS_A,) or scope.any_chain
    return bool(may_be and look_up(snapshot, text))


def _is_proper_name(snapshot: Snapshot, text: str) -> bool:
    """*Abbey Road* is no road, and the *United States* are no states."""
    flags = snapshot.flags[snapshot.names.find(text)]
    return (
        bool((flags & NAMED).any() and (flags & IS_ARTICLE).any())
        and names.split_head(text)[1].istitle()
        and " of " not in text
    )


def is_one_word(text: str) -> bool:
    return len(text.replace("_", " ").replace("-", " ").split()) == 1


def _snapshot_for(store: Store, text: str, scope: Scope, order: str | None) -> Snapshot:
    """A server is asked only for the chains to one term. A phrase, or what is best known, needs the whole graph."""
    if order != BY_PROMINENCE and _is_one_term(snapshot_for(store, [text]), text, scope):
        return snapshot_for(store, [text, *(f"{word} {text}" for word in _SET_APART)], scope, True)
    return store.snapshot()


def members(store: Store, text: str, scope: Scope, subtypes: bool, limit: int, order: str | None = None) -> Result:
    if order not in (None, *ORDERS):
        raise InputError(f'A list is sorted by {" or by ".join(ORDERS)}, not by "{order}".')
    scope = membership(scope)
    snapshot = _snapshot_for(store, text, scope, order)
    found = find_members(store, snapshot, text, scope)
    chosen = found.subtypes if subtypes else found
    if order == BY_PROMINENCE or (order is None and found.listing.is_by_prominence):
        chosen = chosen.best_known_first()
    chosen = chosen[: limit or None]

    def column(field: str, rows: slice) -> list[Any]:
        match field:
            case "term":
                return snapshot.names.take(chosen[rows].terms)
            case "confidence":
                return numbers_in_runs(chosen[rows].confidences)
            case "hops":
                return chosen[rows].hops().tolist()
            case "path":
                return chosen[rows].paths()
            case _:
                return aliases(snapshot, chosen[rows].terms)

    def notes() -> Iterator[str]:
        yield from found.notes()
        if not subtypes and not len(found) and len(found.subtypes):
            yield f"Only {len(found.subtypes):,} subtypes stand under it; --subtypes lists them."
        for phrase in (f"{word} {text}" for word in _SET_APART if not subtypes):
            if look_up(snapshot, phrase):
                apart = TypeList(snapshot, phrase, scope, *under_type(snapshot, phrase, scope))
                if (more := len(np.setdiff1d(apart.terms[apart.is_member], found.terms))) > len(found) * _MANY_MORE:
                    yield f'"{phrase}" is a type of its own, with {more:,} more.'

    return Result(FIELDS, len(chosen), column, notes)


def reading(store: Store, text: str) -> Result:
    scope = membership(Scope())
    if (found := members_or_none(_snapshot_for(store, text, scope, None), text, scope)) is None:
        raise UnknownTermError(text, store.suggest(text))
    return Result.of(PART_FIELDS, found.parts(), found.notes())


def natural_types(snapshot: Snapshot, scope: Scope, min_members: int, min_named_share: float, limit: int) -> Result:
    """The terms with a long list of members, most of which are proper names. Only chains to the term itself count."""
    scope = membership(scope)
    candidates = snapshot.terms_with(snapshot.backward)
    sizes = np.zeros(len(candidates), np.int64)
    for chains in search_many(snapshot, candidates, scope, backward=True):
        np.add.at(sizes, chains.field(START), 1)
    rows = []
    for term in candidates[sizes >= max(min_members, 1)].tolist():
        name = snapshot.names[term]
        under = TypeList(snapshot, name, scope, term, search(snapshot, term, scope, backward=True))
        is_named = snapshot.flags[under.terms[under.is_member]] & NAMED > 0
        if len(is_named) >= max(min_members, 1) and is_named.mean() >= min_named_share:
            rows.append((name, len(is_named), round(float(is_named.mean()), 4)))
    rows.sort(key=lambda row: -row[1])
    return Result.of(("term", "members", "named_share"), rows[: limit or None])


def everything_under(store: Store, snapshot: Snapshot, text: str, scope: Scope) -> Array:
    """A type's own term, its members and its subtypes."""
    found = find_members(store, snapshot, text, scope)
    return np.append(found.listing.terms, np.array([] if found.term is None else [found.term], np.int64))
