"""What a list is made of, whether its type is one term or a phrase."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.snapshot import Snapshot

WORDS = "words"  # in place of a method, for what an article's own words show


class Listing(Protocol):
    """All that stands under a type, surest first."""

    snapshot: Snapshot
    term: int | None  # that the whole text names
    terms: Array
    confidences: Array
    is_member: Array  # and else a subtype
    is_by_prominence: bool  # the text asks for the best known
    unknown: list[str]  # the parts that were not understood
    remarks: list[str]  # on words that were not taken as they stand
    rejected: Array  # the terms that the user keeps out of it under another wording

    def paths(self, rows: Array) -> list[list[str]]: ...

    def hops(self, rows: Array) -> Array: ...

    def reason(self, row: int) -> list[dict[str, Any]]: ...

    def parts(self) -> list[dict[str, Any]]: ...

    def notes(self) -> Iterator[str]: ...


@dataclass(frozen=True)
class Members:
    """Some rows of a list: its members, unless `subtypes` or a slice has picked others."""

    listing: Listing
    rows: Array

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, selection: Array | slice) -> Members:
        return Members(self.listing, self.rows[selection])

    @property
    def term(self) -> int | None:
        """The term that the whole text names, if there is one."""
        return self.listing.term

    @property
    def terms(self) -> Array:
        return self.listing.terms[self.rows]

    @property
    def confidences(self) -> Array:
        return self.listing.confidences[self.rows]

    @property
    def subtypes(self) -> Members:
        return Members(self.listing, np.flatnonzero(~self.listing.is_member))

    def best_known_first(self) -> Members:
        return self[np.argsort(-prominence(self.listing.snapshot, self.terms), kind="stable")]

    def paths(self) -> list[list[str]]:
        """The names from each member to its type. Where no chain gives it the type, there are only those two."""
        return self.listing.paths(self.rows)

    def hops(self) -> Array:
        return self.listing.hops(self.rows)

    def reason(self, term: int) -> list[dict[str, Any]]:
        """Each step of each part, as `why` gives them. The weights multiply to the confidence."""
        return [
            step for row in np.flatnonzero(self.listing.terms == term).tolist() for step in self.listing.reason(row)
        ]

    def parts(self) -> list[dict[str, Any]]:
        """How the text was read: text, role, term, relations, understood."""
        return self.listing.parts()

    def notes(self) -> list[str]:
        return list(self.listing.notes())


def prominence(snapshot: Snapshot, terms: Array) -> Array:
    """How well known terms are: by the rules and other names that lead to them, and then by their articles' length."""
    articles = snapshot.words.articles(terms)
    return np.log1p(snapshot.backward.degrees(terms)) + np.log1p(articles.ends - articles.starts) / 4


def part_row(text: str, role: str, term: str | None, relations: tuple[str, ...], understood: bool) -> dict[str, Any]:
    return {"text": text, "role": role, "term": term, "relations": list(relations), "understood": understood}
