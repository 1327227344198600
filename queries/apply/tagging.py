"""Marks the members of natural types in text."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from entailgraph.graph import names, wordlists
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.gazetteer import Entries, entries_of, members_of
from entailgraph.queries.apply.matching import Matcher, Text, is_common_noun, longest_first, plain
from entailgraph.queries.apply.surfaces import is_everyday, ordinary_words
from entailgraph.queries.lookup import named_by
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
        self._is_wary = not ambiguous and not ignore_case
        self._meant_by = lru_cache(maxsize=1 << 16)(partial(_meant_by, snapshot))

    @cached_property
    def _ordinary(self) -> frozenset[str]:
        return wordlists.words("stop_words").union(
            ordinary_words(self._snapshot, self._snapshot.names.to_arrow()).to_pylist()
        )

    def __len__(self) -> int:
        """The number of names that it looks for."""
        return len(self._surfaces)

    def __call__(self, text: str) -> list[Tag]:
        """In the order of the text. A term of several of the types has a tag for each, the surest first."""
        words, tags = Text(text), []
        matches = [match for match in self._matcher.find(words) if not self._has_stray_article(words, *match)]
        for first, stop, places in longest_first(matches):
            term = self._terms[places[0]]
            if self._is_in_longer_name(words, first, stop, term):
                continue
            if self._is_wary and self._is_doubtful_word(words, first, stop, places[0]):
                continue
            (start, end), name, types = words.offsets(first, stop), self._snapshot.names[term], []
            for place in places:
                if self._terms[place] == term and (type := self._types[place]) not in types:
                    types.append(type)
                    tags.append(Tag(start, end, text[start:end], name, type, self._confidences[place]))
        return tags

    def _has_stray_article(self, words: Text, first: int, stop: int, places: list[int]) -> bool:
        """*The* may lose its capital in a well-known name, as in *the Beatles*, but not in *The Call*."""
        if words.tokens[first] != "the" or not self._is_wary:
            return False
        surface, term = self._surfaces[places[0]], self._terms[places[0]]
        if surface.startswith("the "):  # an alias that only repeats another, as "the USA" does
            return term in self._meant_by(words.between(first + 1, stop))
        is_ordinary = stop - first == 2 and words.tokens[first + 1].lower() in self._ordinary
        return (is_ordinary or self._snapshot.names[term].endswith(")")) and not self._is_common[places[0]]

    def _is_doubtful_word(self, words: Text, first: int, stop: int, place: int) -> bool:
        """One word with a capital may be part of another name, or an ordinary word that starts a sentence."""
        tokens = words.tokens
        if stop - first > 1 + (tokens[first].lower() == "the") or not tokens[stop - 1].istitle():
            return False
        if stop < len(tokens) and words.gap_before(stop) == " " and self._is_name_part(tokens[stop], ()):
            return True
        if not _starts_sentence(words, first):
            if self._is_common[place] and names.singular(tokens[stop - 1].lower()) in self._ordinary:
                return True  # "the Eagles" are no birds
            # A title is an ordinary word, and so is the first word of most sentences: "President Obama", "Visit Paris".
            is_joined = words.gap_before(first) == " " and not _starts_sentence(words, first - 1)
            return is_joined and tokens[first].istitle() and self._is_name_part(tokens[first - 1], self._ordinary)
        return stop - first == 1 and not self._is_common[place] and tokens[first].lower() in self._ordinary

    @staticmethod
    def _is_name_part(word: str, ordinary: Container[str]) -> bool:
        return word.istitle() and word.lower() not in ordinary and not is_everyday(word)

    def _is_in_longer_name(self, words: Text, first: int, stop: int, term: int) -> bool:
        """*Paris* is no city in *Paris Hilton*, if the graph knows her."""
        tokens = words.tokens
        starts = _name_edges(tokens, range(first - 1, max(first - 1 - _AROUND, -1), -1), ",")
        ends = _name_edges(tokens, range(stop, min(stop + _AROUND, len(tokens))), "")
        if not starts and not ends:
            return False
        for start in (first, *starts):
            for last in (stop - 1, *ends):
                if (start, last + 1) != (first, stop) and "\n\n" not in (name := words.between(start, last + 1)):
                    meant = self._meant_by(" ".join(name.split()))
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


def _starts_sentence(words: Text, token: int) -> bool:
    return not token or words.tokens[token - 1] in _BEFORE_SENTENCE or "\n" in words.gap_before(token)
