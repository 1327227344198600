"""Years, decades, centuries and ranges of them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

EARLIEST, LATEST = -3000, 2099

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth twenty-first"
).split()
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()
_LEADING_UP = "between before until pre after since post the year early mid late".split()
_POINT = (
    r"(?:the )?(?:year )?(?:(?:early|mid|late)[ -])?(?:"
    rf"(?:\d\d?(?:st|nd|rd|th)|{'|'.join(reversed(_ORDINALS))})[ -]centur(?:y|ies)|\d{{2,3}}0['’]?s|['’]?\d0['’]?s"
    rf"|{'|'.join(_DECADES)}|(?:1\d|20)\d\d|\d{{1,3}}(?= (?:bce?|ad)\b))(?:[ -](?:bce?|ad)\b)?"
)
_TIME = re.compile(
    rf"(?:(?:between )?(?P<first>{_POINT})(?: ?[-–] ?| (?:to|until|through) |(?P<both> and ))(?P<last>{_POINT})"
    rf"|(?:(?P<side>before|until|pre|after|since|post)[ -])?(?P<only>{_POINT}))(?= |$)"
)


class Time(NamedTuple):
    size: int  # in words
    name: str  # of the term for it, if it is one year, decade or century
    years: tuple[int, int]


def time_at(words: Sequence[str]) -> Time | None:
    """The time that these words begin with."""
    return _time_in(" ".join(words[:10]).lower()) if words and _may_begin_a_time(words[0]) else None


@lru_cache(maxsize=1 << 16)
def _may_begin_a_time(word: str) -> bool:
    return word.lower().startswith((*"0123456789'’", *_LEADING_UP, *_ORDINALS, *_DECADES))


@lru_cache(maxsize=1 << 12)  # the reader asks several times at each word
def _time_in(text: str) -> Time | None:
    if not (match := _TIME.match(text)):
        return None
    if match["both"] and not match[0].startswith("between"):
        return _time_in(match["first"])
    size = len(match[0].split())
    if match["first"]:
        ends = [*_point(match["first"])[1], *_point(match["last"])[1]]
        return Time(size, match[0], (min(ends), max(ends)))
    name, (first, last) = _point(match["only"])
    sides = {"before": (EARLIEST, first - 1), "until": (EARLIEST, last), "after": (last + 1, LATEST)}
    sides |= {"since": (first, LATEST), "pre": sides["before"], "post": sides["after"]}
    return Time(size, match[0], sides[match["side"]]) if match["side"] else Time(size, name, (first, last))


def terms_within(first: int, last: int) -> list[str]:
    """The names of the fewest centuries, decades and years that make up a range of years after Christ."""
    found, year = [], max(first, 1)
    while year <= last:
        if year % 100 == 1 and year + 99 <= last:
            name, size = century_name(year // 100 + 1), 100
        else:
            name, size = (f"{year}s", 10) if year % 10 == 0 and year + 9 <= last and year % 100 else (str(year), 1)
        found.append(name)
        year += size
    return found


def _point(text: str) -> tuple[str, tuple[int, int]]:
    """A year, a decade or a century. *Early*, *mid* and *late* take their part of it, with some room."""
    digits = re.search(r"\d+", text)
    if "centur" in text:
        number = int(digits[0]) if digits else max(at for at, word in enumerate(_ORDINALS, 1) if word in text)
        number = 21 if "twenty-first" in text else number
        name, first, last = century_name(number), 100 * number - 99, 100 * number
    elif not digits or re.search(r"\d['’]?s\b", text):
        first = int(digits[0]) if digits else next(10 * at for at, word in enumerate(_DECADES, 2) if word in text)
        first += 0 if digits and len(digits[0]) > 2 else 1900 if first >= 20 else 2000
        name, last = f"{first}s", first + 9
    else:
        name, first, last = digits[0], int(digits[0]), int(digits[0])
    if re.search(r"\bbce?$", text):
        name, first, last = f"{name} BC", -last, -first
    if part := re.search("early|mid|late", text):
        size = (last - first + 1) * 2 // 5
        start = first + {"early": 0, "mid": (last - first + 1 - size) // 2, "late": last - first + 1 - size}[part[0]]
        return (f"{part[0]} {name}", (start, start + size - 1)) if size else (name, (first, last))
    return name, (first, last)


def century_name(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending} century"
