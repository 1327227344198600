"""Finds many names in a text at once, word by word."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, compress, count

from entailgraph.graph import names, wordlists
from entailgraph.graph.packing import COMMON, NAMED

# A word, or one mark. A hyphen only parts words, so "Coca Cola" is "Coca-Cola"; "O'Neill" is one word, "Ann's" three.
_TOKEN = re.compile(r"([\w\u0300-\u036f]+(?:['’](?!s\b)\w+)*|[^\w\s\-])")
_BREAK = re.compile(r"\n\s*\n|\s-|-\s|--")  # no name runs across a blank line or a dash

Match = tuple[int, int, list[int]]  # its first token, the one after its last, and the places of the names so spelt


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def plain(text: str) -> str:
    """With one spelling for each accent and for the apostrophe."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("’", "'")


def folded(text: str) -> str:
    return " ".join(_TOKEN.findall(plain(text).lower()))


@lru_cache(maxsize=1 << 16)
def _folded_token(token: str) -> str:
    return plain(token).lower()


def is_common_noun(name: str, flags: int) -> bool:
    """An acronym needs its capitals, whatever it means. Where a source cannot tell names from nouns, the case does."""
    return bool(flags & COMMON) and not name[1:2].isupper() if flags & (NAMED | COMMON) else name.islower()


def inflections(phrase: str) -> list[str]:
    """A noun phrase as it is, and with whatever is a plural of its head."""
    before, head, after = names.split_head(phrase)
    head = head.lower()
    guesses = [f"{head}s", f"{head}es", f"{head[:-1]}ies", f"{head[:-2]}en", *_irregular().get(head, ())]
    return [phrase, *(before + guess + after for guess in guesses if guess != head and names.singular(guess) == head)]


@cache
def _irregular() -> dict[str, list[str]]:
    plurals: dict[str, list[str]] = {}
    for plural, singular in wordlists.mapping("irregular_plurals").items():
        plurals.setdefault(singular, []).append(plural)
    return plurals


class Text:
    """A text as tokens, and the gap before each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._parts = _TOKEN.split(text)
        self.tokens = self._parts[1::2]

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(map(len, self._parts)))

    def offsets(self, first: int, stop: int) -> tuple[int, int]:
        return self._ends[2 * first], self._ends[2 * stop - 1]

    def between(self, first: int, stop: int) -> str:
        return "".join(self._parts[2 * first + 1 : 2 * stop])

    def gap_before(self, token: int) -> str:
        return self._parts[2 * token]


class Matcher:
    """Matches whole words, whatever the space between them."""

    def __init__(self, spellings: Iterable[tuple[str, bool]], ignore_case: bool = False) -> None:
        """Each name comes with whether it is a common noun, which stands in any case and also in the plural."""
        self._cased: list[str | None] = []
        known: dict[str, list[int]] = {}
        beginnings: set[str] = set()
        firsts: set[str] = set()
        for place, (name, is_common) in enumerate(spellings):
            self._cased.append(None if is_common or ignore_case else name)
            for form in inflections(name) if is_common else (name,):
                if not (tokens := _TOKEN.findall(plain(form).lower())):
                    continue
                key = tokens[0]
                firsts.add(key)
                for token in tokens[1:]:
                    beginnings.add(key)
                    key = f"{key} {token}"
                known.setdefault(key, []).append(place)
        self._known, self._beginnings = known, beginnings
        others = [first for first in firsts if not first.isascii() or "'" in first]
        self._firsts = firsts.union(*((unicodedata.normalize("NFD", it), it.replace("'", "’")) for it in others))

    def find(self, text: Text) -> Iterator[Match]:
        """Every match, by its start and then from short to long."""
        known, beginnings, cased, tokens = self._known, self._beginnings, self._cased, text.tokens
        for first in compress(count(), map(self._firsts.__contains__, map(str.lower, tokens))):
            key, stop = _folded_token(tokens[first]), first + 1
            while True:
                if places := known.get(key):
                    found = text.between(first, stop)
                    if places := [at for at in places if not (name := cased[at]) or _is_spelling(found, name)]:
                        yield first, stop, places
                if key not in beginnings or stop == len(tokens):
                    break
                if len(gap := text.gap_before(stop)) > 1 and _BREAK.search(gap):
                    break
                key = f"{key} {_folded_token(tokens[stop])}"
                stop += 1


def longest_first(matches: Sequence[Match]) -> list[Match]:
    """Of matches that overlap, the one with most words, and then the earliest."""
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda match: match[0] - match[1]):
        if taken.isdisjoint(tokens := range(match[0], match[1])):
            taken.update(tokens)
            kept.append(match)
    return sorted(kept)


def _is_spelling(found: str, name: str) -> bool:
    """A proper name needs its capitals, but for those of *The*. A headline may have more."""
    if found == name:
        return True
    if found.islower():
        return False
    pairs = list(zip(tokens_of(plain(found)), tokens_of(plain(name)), strict=False))
    if name.islower():  # an alias from a source that keeps no case
        return all(word[0] == word[0].upper() or word in wordlists.words("stop_words") for word, _ in pairs)
    if found.isupper() and (len(pairs) > 1 or len(found) > 4):  # shorter ones are acronyms of something else
        return True
    (word, own), *others = pairs
    return (word == own or bool(others and word.lower() == "the")) and all(
        word == own or word.lower() in ("the", "of", "and") for word, own in others
    )
