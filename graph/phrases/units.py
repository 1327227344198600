"""Cuts a run of words into the conditions that it holds: *1990s | American | science fiction*."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from entailgraph.graph import wordlists
from entailgraph.graph.phrases.form import GENDER, NAME, PLACE, TIME, WORD, Condition, Lexicon
from entailgraph.graph.phrases.times import time_at
from entailgraph.graph.phrases.tokens import class_of, grammar_words, is_capitalised, is_plural

_LONGEST = 8  # words in a compound
_ARTICLES = ("the", "a", "an")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s$|(?<=s)['’]$")
_SUFFIXES = "born based winning awarded nominated owned made built produced directed themed educated".split()
_OPEN_SUFFIXES = frozenset({*_SUFFIXES, "speaking", "selling", "oriented"})
_SUFFIXED = re.compile(rf"(.+)-({'|'.join(_SUFFIXES)})")
_MAY_BE_SUFFIXED = re.compile("[-'’]")


def units(
    words: Sequence[str], lexicon: Lexicon, head: str = "", and_offers_choice: bool = True
) -> Iterator[Condition]:
    """The conditions in some words, which stand before a head or after a cue."""
    at, is_negated, is_alternative = 0, False, False
    while at < len(words):
        word = words[at]
        size, condition = _unit(words[at:], lexicon, head)
        if size == 1 and word in ("not", "non", "no"):
            is_negated = True
        elif size == 1 and word in ("or", "and", ","):
            follows = _unit(words[at + 1 :], lexicon, head)[1].kind if words[at + 1 :] else WORD
            is_alternative = at > 0 and (
                "or" in words[at:] or (and_offers_choice and (word == "and" or follows != WORD))
            )
        elif size == 1 and word.lower().startswith("non-") and word[4:] and not lexicon.is_compound(word):
            condition = _unit([word[4:]], lexicon, head)[1]
            yield condition._replace(is_negated=True) if condition.kind != WORD else Condition(word, WORD, word)
        elif size > 1 or (word not in _ARTICLES and not class_of(word)) or class_of(word) == "participle":
            if is_negated or is_alternative:
                condition = condition._replace(is_negated=is_negated, is_alternative=is_alternative)
            yield condition
            is_negated = is_alternative = False
        at += size


def with_hyphens(words: Sequence[str]) -> list[str]:
    """Puts back the hyphen that searchers leave out of a modifier: *Oslo based firms*, *prize winning poets*."""
    if _OPEN_SUFFIXES.isdisjoint(words):
        return list(words)
    found: list[str] = []
    for word, following in zip(words, [*words[1:], "."], strict=True):
        is_suffix = word in _OPEN_SUFFIXES and following.islower()
        is_before_head = bool(found) and not is_plural(found[-1]) and not any(map(class_of, found))
        if is_suffix and is_before_head and following not in grammar_words():
            found[-1] += f"-{word}"
        else:
            found.append(word)
    return found


def place_of(text: str) -> str | None:
    """The place that an adjective of origin stands for."""
    return _places().get(text.casefold())


@cache
def _places() -> dict[str, str]:
    adjectives = wordlists.mapping("nationalities") | wordlists.mapping("regions")
    return {adjective.casefold(): place for adjective, place in adjectives.items()}


def _unit(words: Sequence[str], lexicon: Lexicon, head: str) -> tuple[int, Condition]:
    """The condition that some words begin with, and how many of them it takes."""
    if words[0] in _ARTICLES and (not time_at(words) or _is_dated_name(words[1:], False)):
        return 1, Condition(words[0], WORD, words[0])
    compound = _compound_size(words, lexicon)
    if _is_dated_name(words, bool(head)):
        size = 1 + _name_size(words[1:], 1, bool(head))
        return size, Condition(" ".join(words[:size]), NAME, " ".join(words[:size]))
    if (time := time_at(words)) and time.size >= compound:
        return time.size, Condition(" ".join(words[: time.size]), TIME, time.name, years=time.years)
    if size := _adjective_size(words):
        text = " ".join(words[:size])
        # An American football player need not be American, nor a French horn French.
        if size == len(words) and head and lexicon.is_compound(f"{text} {head}"):
            return size, Condition(text, NAME, text)
        # With no graph to ask, a capital may go on with a name: "American Airlines".
        goes_on = size < len(words) and is_capitalised(words[size]) and lexicon.is_name(words[size]) is None
        if size >= compound and not (goes_on and not _adjective_size(words[size:])):
            return size, Condition(text, PLACE, place_of(text) or text)
    if compound == 1 and (gender := wordlists.mapping("genders").get(words[0].lower())):
        return 1, Condition(words[0], GENDER, gender)
    size = max(compound, _name_size(words, compound, bool(head)))
    text = " ".join(words[:size])
    if "-" in text and (suffixed := _SUFFIXED.fullmatch(text)) and is_capitalised(text):
        place = place_of(suffixed[1])
        return size, Condition(suffixed[1], PLACE if place else NAME, place or suffixed[1], suffixed[2])
    text = text.replace(" ,", ",")
    if not any(map(is_capitalised, words[:size])):
        return size, Condition(text, WORD, text)
    if head and (owner := _POSSESSIVE.sub("", text)) != text and not lexicon.is_compound(text):
        return size, Condition(owner, NAME, owner, "'s")
    return size, Condition(text, NAME, text)


def _is_dated_name(words: Sequence[str], is_modifier: bool) -> bool:
    """A year begins the name of an event, the *2008 Summer Olympics*, but not in *1994 Disney films*."""
    return (
        len(words[0]) == 4
        and words[0].isdigit()
        and len(named := words[1 : 2 + is_modifier]) > is_modifier
        and all(map(str.isalpha, named))
        and all(map(is_capitalised, named))
        and not _adjective_size(words[1:])
        and named[0] not in ("BC", "AD")
    )


def _compound_size(words: Sequence[str], lexicon: Lexicon) -> int:
    for size in range(min(len(words), _LONGEST), 1, -1) if not class_of(words[0]) else ():
        if class_of(words[size - 1]):
            continue
        text = " ".join(words[:size]).replace(" ,", ",")
        if lexicon.is_compound(text):
            return size
        if _MAY_BE_SUFFIXED.search(text) and lexicon.is_compound(_POSSESSIVE.sub("", _SUFFIXED.sub(r"\1", text))):
            return size
    return 1


def _adjective_size(words: Sequence[str]) -> int:
    if not words or words[0].casefold().partition(" ")[0] not in _first_words_of_places():
        return 0
    return next((size for size in range(min(len(words), 3), 0, -1) if place_of(" ".join(words[:size]))), 0)


@cache
def _first_words_of_places() -> set[str]:
    return {adjective.partition(" ")[0] for adjective in _places()}


def _name_size(words: Sequence[str], size: int, is_modifier: bool) -> int:
    """A name goes on through capitals and numbers, and through the small words that stand between them."""
    if not is_capitalised(words[size - 1]) and not (size > 1 and words[size - 1][0].isdigit()):
        return size
    while size < len(words) and not _POSSESSIVE.search(words[size - 1]):
        after = size
        while after < len(words) and (words[after] in ("of", "the", "for", ",") or _joins(words[after], is_modifier)):
            after += 1
        if after == len(words) or not (is_capitalised(words[after]) or words[after][0].isdigit()):
            break
        starts_anew = after == size and is_modifier and _adjective_size(words[after:]) == len(words) - after
        time = time_at(words[after:])
        is_series = "," in words[size:after] and not {"and", "or"}.isdisjoint(words[after:])
        if starts_anew or is_series or (time and time.years[0] != time.years[1]):
            break
        size = after + 1
    return size


def _joins(word: str, is_modifier: bool) -> bool:
    return word in wordlists.words("name_particles") or word == "&" or (is_modifier and class_of(word) == "preposition")
