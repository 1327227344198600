"""The name of a category, read as a phrase."""

import re
from functools import lru_cache
from typing import NamedTuple

from entailgraph.graph.names import key, singular
from entailgraph.graph.phrases import Lexicon, Phrase, read_phrase
from entailgraph.graph.phrases.tokens import is_plural
from entailgraph.graph.phrases.units import place_of
from entailgraph.graph.wordlists import words
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.sharing import once_for_an_entry
from entailgraph.loaders.spans.places import countries

_UPKEEP_STARTS = ("Articles ", "Pages ", "All ", "Wikipedia ", "Use ", "CS1 ", "Webarchive ", "Commons ")
_UPKEEP_WORD = re.compile(r"(?:stubs|missing|unknown)\b(?<!\wstubs)(?<!\wmissing)(?<!\wunknown)")
_SORTED_BY = re.compile(r" by [a-z ]++$")  # such a category only sorts its members: "Albums by artist"
_NAME_GOES_ON = re.compile(r"(?:of|&) (?:the )?[A-Z].* [a-z]+(?:s|ni)$")  # "University of Chicago alumni"


class CategoryName(NamedTuple):
    text: str  # with its first letter as it would stand within a sentence
    phrase: Phrase
    singular: str  # the text with its head in the singular


class _ChosenCapitals(Lexicon):
    def is_name(self, word: str) -> bool | None:
        return None if word[0].isupper() else False


@once_for_an_entry
def categories_of(entry: Entry) -> list[tuple[str, CategoryName]]:
    """Those that name a set of things, other than the entry's own: *Rivers* says nothing of *River*."""
    read = ((category, read_category(category, entry.lead)) for category in entry.categories)
    return [(category, name) for category, name in read if name and not _is_same(category, entry.title)]


def _is_same(category: str, title: str) -> bool:
    return category[:1].casefold() == title[:1].casefold() and key(category) == key(title)


def read_category(category: str, text: str = "") -> CategoryName | None:
    """None unless it names a set of things: *Rivers of Peru*, but not *Peru* or *History of Peru*.

    A category begins with a capital whatever its first word is. `text`, from one of its pages, may show a name.
    """
    first = category.partition(" ")[0]
    if not first:
        return None
    name = _read(category, False)
    if name and name.text[0] == category[0]:  # it keeps its capital in any case
        return name
    *before, _ = text.split(f" {first}")
    is_name = any(map(_is_within_a_sentence, before)) and f" {first.lower()}" not in text
    return _read(category, True) if is_name else name


def _is_within_a_sentence(before: str) -> bool:
    return before[-1:].islower() or before.endswith(",")


@lru_cache(maxsize=1 << 16)
def _read(category: str, is_name: bool) -> CategoryName | None:
    if (
        category.startswith(_UPKEEP_STARTS)
        or _UPKEEP_WORD.search(category)
        or category in countries()
        or not any(map(is_plural, category.lower().replace(",", "").split()))
    ):
        return None
    text = _SORTED_BY.sub("", category) or category
    if not (is_name or _begins_with_name(text)):
        text = text[0].lower() + text[1:]
    phrase = read_phrase(text, _ChosenCapitals())
    spelt = text.split(" ")
    heads = [at for at, word in enumerate(spelt) if singular(word.rstrip(",")) == phrase.head]
    if not (phrase.is_plural and heads):
        return None
    at = max(heads, key=lambda each: len(spelt[each]))
    spelt[at] = phrase.head + "," * spelt[at].endswith(",")
    return CategoryName(text, phrase, " ".join(spelt))


def _begins_with_name(text: str) -> bool:
    first, _, rest = text.partition(" ")
    stem = first.partition("-")[0]
    if not first[1:].islower() or place_of(stem) or stem in words("proper_adjectives"):
        return True
    return rest[:1].isupper() or (singular(first) == first and _NAME_GOES_ON.match(rest) is not None)
