"""Finds many names in a text at once, word by word."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate, compress, count
from operator import ne
from typing import TypeVar

from entailgraph.graph import names, wordlists
from entailgraph.graph.search.flags import COMMON, NAMED

# A word, or one mark. A hyphen within a word only parts it, so "Coca Cola" is "Coca-Cola", but "A-" is not "A".
# "O'Neill" is one word, and "Ann's" three.
_TOKEN = re.compile(r"([\w\u0300-\u036f]++(?>(?:['’](?!(?i:s|ll|d|ve|re)\b)\w++)*)|[^\s\-]|(?<=\w)-(?![\w\-]))")
# Each is replaced by one character, so that offsets hold: other hyphens, footnote marks, and Markdown's underscores.
_OTHER_HYPHEN = re.compile("[‐‑–]")
_ATTACHED = re.compile("[¹²³⁰⁴-⁹]")
_EMPHASIS = re.compile(r"(?<![^\W_])_+|_+(?![^\W_])")
_SPARE_MARK = re.compile(r"[.,](?: |$)")
_LEGAL_FORM = re.compile(r",? (Inc|Ltd|Co|Corp|Jr|Sr)\.?$")
_BREAK = re.compile(r"\n\s*\n|\s-|-\s|--")  # no name runs across a blank line or a dash
_PLAIN_WORDS = re.compile(r"[A-Za-z\d]+(?: [A-Za-z\d]+)*", re.ASCII)
_ONE_FORM = re.compile(rf"(?=.[a-z]){_PLAIN_WORDS.pattern}", re.ASCII)  # most names, which need no closer look
_SHORTEST_PART = 3  # letters of a part of a compound
_JOINING_MARKS = frozenset("@.=%\\")
_REMEMBERED = 1 << 18

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
Match = tuple[int, int, list[int]]  # its first token, the one after its last, and the places of the names so spelt


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(_simplified(text))


def _simplified(text: str) -> str:
    if not text.isascii():
        text = _ATTACHED.sub("^", _OTHER_HYPHEN.sub("-", text))
    return _EMPHASIS.sub(lambda marks: "*" * len(marks[0]), text) if "_" in text else text


def plain(text: str) -> str:
    """With one spelling for each accent and for the apostrophe."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("’", "'")


def folded(text: str) -> str:
    return " ".join(tokens_of(plain(text).lower()))


class Remembered(dict[_Key, _Value]):
    """A function's cache that is read without a call in Python."""

    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Value:
        if len(self) > _REMEMBERED:
            self.clear()
        self[key] = value = self._function(key)
        return value


_folded_tokens = Remembered[str, str](lambda token: plain(token).lower())


def is_common_noun(name: str, flags: int) -> bool:
    """An acronym needs its capitals, whatever it means. Where a source cannot tell names from nouns, the case does."""
    return bool(flags & COMMON) and not name[1:2].isupper() if flags & (NAMED | COMMON) else name.islower()


def inflections(phrase: str) -> list[str]:
    """A noun phrase as it is, and with whatever is a plural of its head."""
    before, head, after = names.split_head(phrase)
    lower = head.lower()
    guesses = [f"{lower}s", f"{lower}es", f"{lower[:-1]}ies", f"{lower[:-2]}en", *_irregular().get(lower, ())]
    plurals = [guess for guess in guesses if guess != lower and names.singular(guess) == lower]
    # A plural may have two singulars, as "axes" has; and a compound inflects as its last part does.
    plurals += [f"{lower}s"] * (lower.endswith("e") and f"{lower}s" not in wordlists.words("not_plurals"))
    for cut in range(_SHORTEST_PART, len(lower) - _SHORTEST_PART):
        plurals += [lower[:cut] + plural for plural in _irregular().get(lower[cut:], ())]
    return [phrase, *(before + plural + after for plural in dict.fromkeys(plurals))]


def _written_forms(name: str) -> list[str]:
    """A name with capitals, also without its full stops and with or without the comma before *Inc.*

    One that ends in an acronym, or has a noun after one, may be in the plural: *GPUs*, *API keys*.
    """
    forms = [name]
    if "." in name or "," in name:
        forms += [_LEGAL_FORM.sub(form, name) for form in (r" \1.", r", \1.", r" \1", r", \1")]
        forms += [_SPARE_MARK.sub(" ", name).strip()] * (" " in name and "." in name)
    if name[:2].isupper() and name[-1].isalpha() and (name.isupper() or name.rpartition(" ")[2].islower()):
        forms += [f"{name}s"] * (len(name) > 2)
    return forms if len(forms) == 1 else list(dict.fromkeys(forms))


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
        self._parts = _TOKEN.split(_simplified(text))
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

    def is_in_address(self, first: int, stop: int) -> bool:
        """Whether marks without a space join these tokens to others, as in a host's name or in code."""
        before = (
            first > 1
            and self.tokens[first - 1] in _JOINING_MARKS
            and self.tokens[first - 2][0].isalnum()
            and not self.gap_before(first)
        )
        after = stop + 1 < len(self.tokens) and self.tokens[stop] in _JOINING_MARKS and not self.gap_before(stop + 1)
        return (before and not self.gap_before(first - 1)) or (
            after and not self.gap_before(stop) and self.tokens[stop + 1][0].isalnum()
        )

    def is_in_compound(self, first: int, stop: int) -> bool:
        """Whether a hyphen joins these tokens to another word, as in *state-of-the-art*."""
        return (self._parts[2 * first] == "-" and first > 0) or (
            self._parts[2 * stop] == "-" and stop < len(self.tokens)
        )


class Matcher:
    """Matches whole words, whatever the space between them."""

    def __init__(self, spellings: Iterable[tuple[str, bool]], ignore_case: bool = False) -> None:
        """Each name comes with whether it is a common noun, which stands in any case and also in the plural."""
        self._places: list[int] = []  # of the name that each form spells
        self._cases: list[str | None] = []  # that each form needs
        keys: list[str] = []
        for place, (name, is_common) in enumerate(spellings):
            is_plain = not is_common and _ONE_FORM.fullmatch(name)
            for form in (name,) if is_plain else inflections(name) if is_common else _written_forms(name):
                if key := form.lower() if is_plain or _PLAIN_WORDS.fullmatch(form) else folded(form):
                    keys.append(key)
                    self._places.append(place)
                    self._cases.append(None if is_common or ignore_case else form)
        self._known = dict(zip(keys, count()))  # the last form with each key
        self._earlier: dict[str, list[int]] = {}
        for number in compress(count(), map(ne, map(self._known.__getitem__, keys), count())):
            self._earlier.setdefault(keys[number], []).append(number)
        self._beginnings: set[str] = set()
        cut: Iterable[str] = keys
        while cut := {key[:end] for key in cut if (end := key.rfind(" ")) > 0}:
            self._beginnings |= cut
        uncapitalised = compress(keys, (not case or not case[0].isupper() for case in self._cases))
        self._may_start = Remembered(
            partial(
                _may_start, self._known, self._beginnings, {"the", *(key.partition(" ")[0] for key in uncapitalised)}
            )
        )

    def find(self, text: Text) -> Iterator[Match]:
        """Every match, by its start and then from short to long."""
        known, tokens = self._known, text.tokens
        for first in compress(count(), map(self._may_start.__getitem__, tokens)):
            key, stop = _folded_tokens[tokens[first]], first + 1
            while True:
                if key in known:
                    found, forms = text.between(first, stop), [*self._earlier.get(key, ()), known[key]]
                    if spelt := [at for at in forms if not (case := self._cases[at]) or _is_spelling(found, case)]:
                        yield first, stop, [self._places[at] for at in spelt]
                if key not in self._beginnings or stop == len(tokens):
                    break
                if len(gap := text.gap_before(stop)) > 1 and _BREAK.search(gap):
                    break
                key = f"{key} {_folded_tokens[tokens[stop]]}"
                stop += 1


def _may_start(known: Container[str], beginnings: Container[str], uncapitalised: Container[str], token: str) -> bool:
    word = _folded_tokens[token]
    return (token[0].isupper() or word in uncapitalised) and (word in known or word in beginnings)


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
