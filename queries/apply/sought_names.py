"""The names that a tagger looks for."""

from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from entailgraph.graph import wordlists
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import COMMON, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.queries.apply.matching import is_common_noun
from entailgraph.queries.apply.mentions import KNOWN, PERSON, WELL_KNOWN, Weigher
from entailgraph.queries.apply.surfaces import is_everyday, surfaces_of


class Names(NamedTuple):
    """As columns, since a type may have a hundred thousand names and a text holds few of them."""

    surfaces: list[str]
    terms: list[int]
    are_common: list[bool]
    are_ambiguous: list[bool]
    are_known: list[bool]


def names_of(snapshot: Snapshot, terms: Array, weigher: Weigher, with_hopeless: bool) -> Names:
    """The terms' own names and real aliases, these less a last part such as *Inc.*, and famous surnames."""
    surfaces = surfaces_of(snapshot, terms)
    texts, owners = surfaces.texts.tolist(), terms[surfaces.places]
    flags, are_known = snapshot.flags[owners], snapshot.backward.degrees(owners) >= KNOWN
    are_common = np.zeros(len(texts), bool)
    for place in np.flatnonzero(flags & (NAMED | COMMON) != NAMED).tolist():
        are_common[place] = is_common_noun(texts[place], int(flags[place]))
    found = Names(texts, owners.tolist(), are_common.tolist(), surfaces.is_ambiguous.tolist(), are_known.tolist())
    for short, place in list(_short_names(snapshot, found, weigher)):
        for column, value in zip(found, (short, found.terms[place], False, True, found.are_known[place]), strict=True):
            column.append(value)  # type: ignore[attr-defined]
    if with_hopeless:
        return found
    # No context shows that "Yes" is a band or "Afghan" a person, nor which sense a common noun has.
    peoples = _peoples()
    are_kept = [
        not ((is_common and is_ambiguous) or text in peoples or (" " not in text and is_everyday(text.rstrip("."))))
        for text, is_common, is_ambiguous in zip(found.surfaces, found.are_common, found.are_ambiguous, strict=True)
    ]
    return Names(*(list(compress(column, are_kept)) for column in found))  # type: ignore[arg-type]


def _short_names(snapshot: Snapshot, found: Names, weigher: Weigher) -> Iterator[tuple[str, int]]:
    """Each with the place of the name that it shortens."""
    forms = wordlists.words("legal_forms")
    endings = tuple(forms)
    for place, (surface, term, is_known) in enumerate(zip(found.surfaces, found.terms, found.are_known, strict=True)):
        if not is_known and not surface.endswith(endings):
            continue
        short, _, last = surface.replace(".com", " .com").rpartition(" ")
        if short and last in forms and not snapshot.flags[term] & COMMON:
            yield short.rstrip(",& "), place
        elif short and snapshot.rules_to(term) >= WELL_KNOWN and weigher.sort_of(term) == PERSON:
            yield from [(last, place)] * _is_surname(last, snapshot.names[term])


def _is_surname(word: str, name: str) -> bool:
    """A name with *of* or *the* ends in a place or a byname."""
    return word.isalpha() and word.istitle() and name.endswith(word) and " of " not in name and " the " not in name


@cache
def _peoples() -> frozenset[str]:
    places = wordlists.mapping("nationalities")
    return frozenset(form for word in places for form in (word, f"{word}s")) - set(places.values())
