"""Marks the members of natural types in text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from entailgraph.graph.chains import Scope
from entailgraph.graph.errors import InputError
from entailgraph.graph.packing import COMMON, IS_ALIAS, IS_ARTICLE
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.gazetteer import Entries, entries_of, members_of
from entailgraph.queries.lookup import common_senses, named_by
from entailgraph.queries.matching import Matcher, Text, is_common_noun, longest_first, plain
from entailgraph.queries.results import Result

FIELDS = ("id", "start", "end", "text", "term", "type", "confidence")
_AROUND = 4  # tokens on each side that may make a longer name
_JOINING = frozenset(["of", "the", "de", "and", "&", ",", ".", "'", "s"])
_BEFORE_SENTENCE = frozenset('.!?:"“')


class Tag(NamedTuple):
    start: int
    end: int
    text: str
    term: str
    type: str
    confidence: float


class Tagger:
    """Call it with a text. It answers for the graph as it was when the tagger was made."""

    def __init__(
        self,
        store: Store,
        types: Sequence[str],
        scope: Scope,
        ambiguous: bool = False,
        ignore_case: bool = False,
        progress: Progress = SILENT,
    ) -> None:
        if not types:
            raise InputError("Name a type to mark with --type, such as --type 'film director'.")
        self._snapshot = snapshot = store.snapshot(progress=progress)
        entries = entries_of(snapshot, members_of(store, snapshot, types, scope), scope.min_confidence)
        self.notes = [
            f'"{text}" has no members at confidence {scope.min_confidence:g} or more.'
            for text in types
            if text not in entries.types
        ]
        if not ambiguous:
            entries = Entries(*(column[~entries.is_ambiguous] for column in entries))
        # Where several entries are spelt alike, the first wins: the usual sense, and then the surest.
        order = (2 * entries.is_ambiguous - entries.confidences).argsort(kind="stable")
        self._surfaces, self._terms, self._types, self._confidences, _ = (column[order].tolist() for column in entries)
        self._is_common = list(map(is_common_noun, self._surfaces, snapshot.flags[entries.terms[order]].tolist()))
        self._matcher = Matcher(zip(self._surfaces, self._is_common, strict=True), ignore_case)
        self._ignore_case, self._ambiguous = ignore_case, ambiguous
        self._meant_by = lru_cache(maxsize=1 << 16)(partial(_meant_by, snapshot))
        self._is_noun = lru_cache(maxsize=1 << 16)(partial(_is_noun, snapshot))

    def __len__(self) -> int:
        """The number of names that it looks for."""
        return len(self._surfaces)

    def __call__(self, text: str) -> list[Tag]:
        """In the order of the text. A term of several of the types has a tag for each, the surest first."""
        words, tags = Text(text), []
        for first, stop, places in longest_first(list(self._matcher.find(words))):
            term = self._terms[places[0]]
            if self._is_in_longer_name(words, first, stop, term) or self._may_be_noun(words, first, stop, places[0]):
                continue
            (start, end), name, types = words.offsets(first, stop), self._snapshot.names[term], []
            for place in places:
                if self._terms[place] == term and (type := self._types[place]) not in types:
                    types.append(type)
                    tags.append(Tag(start, end, text[start:end], name, type, self._confidences[place]))
        return tags

    def _may_be_noun(self, words: Text, first: int, stop: int, place: int) -> bool:
        """At the start of a sentence, a capital does not tell *Turkey* from *turkey*."""
        if stop - first > 1 or self._is_common[place] or self._ambiguous or self._ignore_case:
            return False
        word = words.tokens[first]
        is_first = not first or words.tokens[first - 1] in _BEFORE_SENTENCE or "\n" in words.gap_before(first)
        return is_first and word.istitle() and self._is_noun(word.lower())

    def _is_in_longer_name(self, words: Text, first: int, stop: int, term: int) -> bool:
        """*Paris* is no city in *Paris Hilton*, if the graph knows her."""
        tokens = words.tokens
        starts = _name_edges(tokens, range(first - 1, max(first - 1 - _AROUND, -1), -1), ",")
        ends = _name_edges(tokens, range(stop, min(stop + _AROUND, len(tokens))), "")
        if not starts and not ends:
            return False
        for start in (first, *starts):
            for last in (stop - 1, *ends):
                if (start, last + 1) != (first, stop):
                    meant = self._meant_by(" ".join(words.between(start, last + 1).split()))
                    if meant and term not in meant:
                        return True
        return False


def tag(tagger: Tagger, documents: Iterable[tuple[str, str]], progress: Progress) -> Result:
    rows = []
    with progress.task("Tagging", unit="documents") as advance:
        for id, text in documents:
            rows += [(id, *found) for found in tagger(text)]
            advance(1)
    return Result.of(FIELDS, rows, tagger.notes)


def _name_edges(tokens: Sequence[str], outward: range, barrier: str) -> list[int]:
    """The capitalised words at which a longer name could end. *Texas* stays a state in *Paris, Texas*."""
    edges = []
    for place in outward:
        if (token := tokens[place])[0].isupper():
            edges.append(place)
        elif token not in _JOINING or token == barrier:
            break
    return edges


def _meant_by(snapshot: Snapshot, text: str) -> list[int]:
    """The entries that a text is the name of, with or without a qualifier."""
    text = plain(text)
    found = {*snapshot.names.find(text), *snapshot.keys.find(text.casefold())}
    return [next(named_by(snapshot, term)).term for term in found if snapshot.flags[term] & (IS_ARTICLE | IS_ALIAS)]


def _is_noun(snapshot: Snapshot, word: str) -> bool:
    return any(snapshot.flags[term] & COMMON for term in common_senses(snapshot, word))
