"""The names that are near an unknown one."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from string import ascii_lowercase
from typing import TYPE_CHECKING, overload

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.search.flags import IS_ALIAS

if TYPE_CHECKING:
    from entailgraph.graph.search.snapshot import Snapshot

_SUGGESTIONS = 5
_NEAR = 75  # percent of two keys that must agree
_NEIGHBOURS = 1_000  # names on each side, in alphabetical order
_EDITED = 40  # characters at the start of a key, in which a slip is looked for


class Suggestions(Sequence[str]):
    """A few names, nearest first. They are found when they are first read, since most callers only catch the error."""

    def __init__(self, snapshot: Snapshot, text: str) -> None:
        self._snapshot = snapshot
        self._text = text

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[str]: ...
    def __getitem__(self, place: int | slice) -> str | Sequence[str]:
        return self._found[place]

    def __len__(self) -> int:
        return len(self._found)

    @cached_property
    def _found(self) -> list[str]:
        """One slip anywhere is found by the index of keys, and several by the order of names."""
        from rapidfuzz import fuzz, process

        snapshot, wanted = self._snapshot, names.key(self._text)
        parts = [np.array([term for key in set(_slips(wanted)) for term in snapshot.keys.find(key)], np.int64)]
        for spelling in {self._text, wanted, wanted.capitalize(), wanted.title()}:
            place = bisect_left(range(len(snapshot.names)), spelling, key=snapshot.names.__getitem__)
            parts.append(np.arange(max(place - _NEIGHBOURS, 0), min(place + _NEIGHBOURS, len(snapshot.names))))
        terms = np.unique(np.concatenate(parts))
        if not len(terms):
            return []
        near = process.extract(wanted, snapshot.keys.decode(terms), scorer=fuzz.ratio, score_cutoff=_NEAR, limit=50)
        ranked = sorted((-score, snapshot.flags[terms[at]] & IS_ALIAS, int(terms[at])) for _, score, at in near)
        return [snapshot.names[term] for *_, term in ranked[:_SUGGESTIONS]]


def _slips(key: str) -> Iterator[str]:
    """The key with one character dropped, added, changed or moved."""
    for place in range(min(len(key), _EDITED) + 1):
        before, after = key[:place], key[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for character in f"{ascii_lowercase} -":
            yield before + character + after
            yield before + character + after[1:]
