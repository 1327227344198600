"""From what a user typed to the term that it means."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.relations import NAMES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import steps_within
from entailgraph.graph.stores.base import Reach, Store
from entailgraph.graph.stores.embedded.store import EmbeddedStore

NO_TERM = -1
_UNQUALIFIED = " ()"  # "Galaxy ()" is the plain Galaxy, where look-up would prefer a qualified one
_LISTED = 8
MANY_TEXTS = 2_000  # above this, reading a whole graph once is the better deal


class Meaning(NamedTuple):
    term: int
    matched: int  # the term itself, or the alias that names it
    weight: float = 1.0  # of that alias


def snapshot_for(store: Store, texts: Sequence[str], scope: Scope | None = None, backward: bool = False) -> Snapshot:
    """Enough of a graph to look these texts up, and to follow the chains of a scope from them."""
    if type(store) is EmbeddedStore or len(texts) > MANY_TEXTS:  # a folder has its whole graph at hand
        return store.snapshot()
    plain = tuple(text.removesuffix(_UNQUALIFIED) for text in texts)
    if scope is None:
        return store.snapshot(Reach(plain, max_hops=0, relations=(NAMES,)))
    return store.snapshot(Reach(plain, backward, scope.min_confidence, scope.max_hops, (NAMES, *steps_within(scope))))


def senses(snapshot: Snapshot, text: str) -> list[int]:
    """The terms and aliases that a text can stand for, likeliest first."""
    plain = text.removesuffix(_UNQUALIFIED)
    spaced = " ".join(plain.replace("_", " ").split())
    base, qualifier = names.split_qualifier(spaced.casefold())
    preferred = {name.casefold() for name in snapshot.qualifiers} if plain == text else set()
    ranked = []
    for term in {*snapshot.names.find(plain), *snapshot.keys.find(names.key(plain))}:
        name, flags = snapshot.names[term], snapshot.flags[term]
        its_base, its_qualifier = names.split_qualifier(name.casefold())
        if qualifier in (None, its_qualifier) or name == plain:
            rank = (
                its_qualifier not in preferred or its_base != base,
                name != plain,
                name != spaced,
                its_qualifier != qualifier and its_qualifier not in preferred,
                its_base != base,
                flags & IS_ALIAS,
                bool(flags & NAMED) == spaced.islower(),
            )
            ranked.append((rank, term))
    return [term for _, term in sorted(ranked)]


def common_senses(snapshot: Snapshot, text: str) -> list[int]:
    """The senses of a text that are no proper names and no aliases."""
    return [term for term in senses(snapshot, text) if not snapshot.flags[term] & (NAMED | IS_ALIAS)]


def named_by(snapshot: Snapshot, term: int) -> Iterator[Meaning]:
    """What an alias names, likeliest first. Any other term means itself."""
    is_followed = False
    if snapshot.flags[term] & IS_ALIAS:
        for edge in snapshot.forward.each(term):
            if edge.relation == NAMES:
                is_followed = True
                yield Meaning(edge.far, term, edge.weight)
    if not is_followed:
        yield Meaning(term, term)


def look_up(snapshot: Snapshot, text: str) -> Meaning | None:
    matches = (not snapshot.qualifiers and snapshot.names.find(text)) or senses(snapshot, text)
    if not matches:
        return None
    if snapshot.flags.data[matches[0]] & IS_ALIAS:
        return next(named_by(snapshot, matches[0]))
    return Meaning(matches[0], matches[0])


def require(store: Store, snapshot: Snapshot, text: str) -> Meaning:
    if meaning := look_up(snapshot, text):
        return meaning
    raise UnknownTermError(text, store.suggest(text))


def look_up_many(snapshot: Snapshot, texts: Sequence[str]) -> tuple[Array, Array]:
    """The term and the match of each text, or NO_TERM."""
    matched = np.full(len(texts), NO_TERM) if snapshot.qualifiers else snapshot.names.find_many(texts)
    terms, is_plain = matched.copy(), matched != NO_TERM
    is_plain[is_plain] = snapshot.flags[matched[is_plain]] & IS_ALIAS == 0
    meanings: dict[str, Meaning] = {}
    for place in np.flatnonzero(~is_plain).tolist():
        if (text := texts[place]) not in meanings:
            meanings[text] = look_up(snapshot, text) or Meaning(NO_TERM, NO_TERM)
        terms[place], matched[place], _ = meanings[text]
    return terms, matched


def exactly(snapshot: Snapshot, name: str) -> str:
    """The text that look-up takes for this very term."""
    meaning = look_up(snapshot, name)
    return name + _UNQUALIFIED if meaning and snapshot.names[meaning.matched] != name else name


def explain(snapshot: Snapshot, text: str, term: int) -> Iterator[str]:
    """Say which term was taken for a text, unless that is plain, and which others it could have been."""
    if snapshot.names[term] != text:
        yield f'"{text}" is taken as "{snapshot.names[term]}".'
    meant = dict.fromkeys(meaning.term for sense in senses(snapshot, text) for meaning in named_by(snapshot, sense))
    if others := [snapshot.names[other] for other in meant if other != term]:
        if names.split_qualifier(snapshot.names[term])[1] in snapshot.qualifiers:  # the plain name leads back to it
            others = [name + _UNQUALIFIED if name == text else name for name in others]
        yield f'Other senses of "{text}": {listed(others)}.'


def listed(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _LISTED:,} more" if len(texts) > _LISTED else ""
    return ", ".join(f'"{text}"' for text in texts[:_LISTED]) + more


def sureness(snapshot: Snapshot, text: str, meaning: Meaning) -> float:
    """The weight of the alias that was followed, shared among the senses where only a qualifier tells them apart."""
    qualifier = names.split_qualifier(snapshot.names[meaning.matched])[1]
    if qualifier is None or qualifier in snapshot.qualifiers or names.split_qualifier(text)[1]:
        return meaning.weight
    return meaning.weight / len({next(named_by(snapshot, sense)).term for sense in senses(snapshot, text)})


def unknown_among(texts: Sequence[str], terms: Array) -> Iterator[str]:
    if unknown := list(dict.fromkeys(texts[place] for place in np.flatnonzero(terms == NO_TERM).tolist())):
        yield f"No term is named {listed(unknown)}."
