"""The other ways in which a graph may spell what a user typed."""

import re
from collections.abc import Iterator

from entailgraph.graph import names

UNQUALIFIED = " ()"  # "Galaxy ()" is the plain Galaxy, where look-up would prefer a qualified one

# How a name was found.
DIRECT, RESPELT, ARTICLE_DROPPED, ARTICLE_ADDED, REWORDED, LEGAL_FORM, SHORTENED, INITIALS, PART = (
    "direct",
    "respelt",
    "without its article",
    "with an article",
    "reworded",
    "with a legal form",
    "without its last part",
    "by its initials",
    "by a part of its name",
)
GUESSES = (SHORTENED, INITIALS, PART)

_ARTICLE = re.compile(r"(?i)^(?:the|an?) ")
_PATH = re.compile(r"\s*(?:[>›»→]+|\s[/|\\]\s|::)\s*")
_MARKS = str.maketrans("’‘‐‑–—", "''----")
_DOTTED = re.compile(r"(?:[^\W\d_]\.){2,}[^\W\d_]?")
_INITIALS = re.compile(r"[A-Za-z]{2,6}")
_LEGAL_FORMS = (" Inc.", ", Inc.", " Corporation")
_SHORTEST_PART = 4  # letters of a word within a compound
_LONGEST_WORD = 20
_MOST_REWORDED = 4  # words


def spaced(text: str) -> str:
    return " ".join(text.removesuffix(UNQUALIFIED).replace("_", " ").split())


def path_of(text: str) -> list[str]:
    """The steps of a category's path, widest first. Any other text is one step."""
    return [step for step in _PATH.split(text) if step] or [text]


def other_spellings(text: str) -> Iterator[tuple[str, str]]:
    """Each with the way in which it differs. Case and plurals need none, since keys forgive them."""
    text = spaced(text)
    plain = text if text.isascii() else text.translate(_MARKS)
    words = plain.replace("-", " ").split()
    respelt = [plain, " ".join(words), plain.replace(" & ", " and ")]
    if len(words) == 2:
        respelt += ["-".join(words), "".join(words)]
    if plain.isalpha() and plain[1:].islower() and len(plain) <= _LONGEST_WORD:  # "lockfile"
        respelt += [f"{plain[:cut]} {plain[cut:]}" for cut in range(_SHORTEST_PART, len(plain) - _SHORTEST_PART + 1)]
    if len(words) == 1 and plain.endswith("s") and plain.isalpha():
        respelt.append(f"{plain[:-1]}'s")
    if plain.endswith("es"):  # a plural may have two singulars, as "axes" has
        respelt += [plain[:-1]] * (names.key(plain) not in (plain.casefold(), plain[:-1].casefold()))
    if _DOTTED.fullmatch(plain):
        respelt.append(plain.replace(".", ""))
    elif initials_in(plain) and plain.isupper():
        respelt.append(".".join(plain) + ".")
    yield from ((spelling, RESPELT) for spelling in dict.fromkeys(respelt) if spelling != text)
    if article := _ARTICLE.match(plain):
        yield plain[article.end() :], ARTICLE_DROPPED
    elif plain[:1].isupper():
        yield f"The {plain}", ARTICLE_ADDED
    yield from ((spelling, REWORDED) for spelling in rewordings(plain))
    name, _, tail = plain.rpartition(" of ")
    if " " in name and tail[:1].isupper():
        yield name, SHORTENED


def with_legal_forms(text: str) -> list[str]:
    """A company goes by one word of its title: *Apple* for *Apple Inc.*"""
    return [f"{text}{form}" for form in _LEGAL_FORMS] if text.isalpha() else []


def rewordings(phrase: str) -> list[str]:
    """A noun may stand before its head, or after it with *of*: *dog breed*, *breed of dog*."""
    before, head, after = names.split_head(phrase)
    if not 1 < len(phrase.split()) <= _MOST_REWORDED:
        return []
    if after.startswith(" of "):
        noun = names.singular_phrase(_ARTICLE.sub("", after.removeprefix(" of ")))
        return [f"{before}{noun} {head}"]
    return [f"{head} of {before.strip()}", f"{head} of {before.strip()}s"] if not after else []


def initials_in(text: str) -> str | None:
    """The letters of a text that may be an abbreviation, as capitals."""
    letters = text.replace(".", "")
    return letters.upper() if _INITIALS.fullmatch(letters) and not letters.istitle() else None


def spelt_out(initials: str) -> str:
    """A regular expression, for Python and for Cypher, of the names that have these initials."""
    return r"(?: (?:of|the|and|for|on|in))* ".join(f"{letter}[^ ]+" for letter in initials)
