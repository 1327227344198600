"""Dependency parses of sentences in which each name, date and compound is a single token.

The parser's cost follows the number of tokens, and it errs least on words that it knows. So it sees a stock word
in place of each name or number, which also makes many sentences alike, and each distinct one is parsed once.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.model import analyser
from entailgraph.loaders.english.retagging import retagged

MOST_TOKENS = 36  # what a definition says later than this is seldom true of every mention
NAME, NATIONALITY, YEAR, NUMBER, ORDINAL = "Boston", "American", "1990", "20", "third"

_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_DATE = rf"(?:\d\d? )?{_MONTH}(?: \d\d?\b)?,? \d{{4}}|\d\d? {_MONTH}|{_MONTH} \d\d?\b"
_SHORTENED = r"(?:[A-Z]\.){1,4}(?!\w)|(?:St|Mt|Dr|Mr|Jr|No|Inc|Co|Ltd|Bros)\."
_WORD = rf"{_SHORTENED}|\.?\w+(?:(?:[-–&./]|['’](?!s\b)|,(?=\d\d\d))\w+)*[+#]*"
# "Java based" and "cloud hosted" are one adjective, unless a place or a manner follows.
_PARTICIPLES = (" based", " hosted", " driven", " oriented", " powered", " themed")
_UNHYPHENATED = (
    rf"(?!(?:an?|the|is|was|are|were|and|has)\b)\w++(?:{'|'.join(_PARTICIPLES)})(?=,? (?!(?:\w+ly|in|on|at|by|out|upon"
    r"|near|around|off|to|towards?|for|from|with|and|the|an?|just|there|outside|within|\w+ of)\b)\w)"
)
_JOINER = re.compile("[-–/]")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_YEARS = re.compile(rf"(?:mid-)?\d{{4}}(?:s|[-–/]\d+)?|{_DATE}")
_NUMBER = re.compile(r"[\d.,–/-]+")


@dataclass(slots=True)
class Parse:
    words: list[str]  # as written
    seen: tuple[str, ...]  # as the parser saw them
    tags: list[str]
    deps: list[str]
    heads: list[int]

    def word(self, index: int) -> str:
        """What the parser saw there, or nothing past either end."""
        return self.seen[index] if 0 <= index < len(self.seen) else ""

    def tag(self, index: int) -> str:
        return self.tags[index] if 0 <= index < len(self.tags) else ""

    def children(self, index: int, *deps: str) -> list[int]:
        return [child for child, head in enumerate(self.heads) if head == index and self.deps[child] in deps]


def places_of(adjective: str) -> list[str]:
    """The places that *Canadian* or *Canadian-American* stands for; none for any other word."""
    nationalities = mapping("nationalities")
    if adjective in nationalities:
        return [nationalities[adjective]]
    parts = _JOINER.split(adjective)
    return [nationalities[part] for part in parts] if all(part in nationalities for part in parts) else []


@cache
def _token_pattern() -> re.Pattern[str]:
    compounds = sorted(name for name in (*words("fixed_compounds"), *mapping("nationalities")) if " " in name)
    by_letter = groupby(reversed(compounds), lambda compound: compound[0])
    fixed = "|".join(f"{letter}(?:{'|'.join(re.escape(each[1:]) for each in alike)})" for letter, alike in by_letter)
    return re.compile(
        rf"""(?=\S)(?:(?:{fixed}|(?=[\dA-S])(?:{_DATE}))(?![\w-])|"[A-Z][^"]{{0,60}}"|{_UNHYPHENATED}|{_WORD}"""
        r"""|['’]s\b|[^\s"“”])"""
    )


def tokenize(text: str, most_tokens: int = MOST_TOKENS) -> tuple[list[str], tuple[str, ...]]:
    """The tokens of a sentence, and the words that the parser gets for them."""
    written: list[str] = []
    seen: list[str] = []
    for token in _token_pattern().findall(text):
        token = token.strip('"')
        stand_in = token if token.islower() and token.isalpha() else _stand_in(token, first=not seen)
        if stand_in == NAME and seen[-1:] == [NATIONALITY] and seen[-2:-1] not in (["a"], ["an"], ["former"], ["is"]):
            seen[-1] = NAME  # "the British Army"
        if (
            stand_in in (NAME, NATIONALITY)
            and len(seen) > 1
            and seen[-2] == NAME
            and seen[-1] in words("name_particles")
        ):
            seen.pop()
            token = f"{written.pop()} {token}"
        if stand_in == NAME and seen[-2:] == [NAME, "'s"] and token in words("institutions"):
            seen.pop()  # the People's Republic of China is not the Republic of China
            possessive = written.pop()
            written[-1] += possessive
        if seen[-1:] == [NAME] and (stand_in == NAME or (stand_in == NATIONALITY and _is_in_name(seen))):
            written[-1] += f" {token}"
        elif len(seen) == most_tokens:
            # The cut must not leave half a phrase.
            end = max((index for index, word in enumerate(seen) if word == "," and index > 12), default=len(seen))
            return [*written[:end], "."], (*seen[:end], ".")
        else:
            written.append(token)
            seen.append(stand_in)
    if seen[-1:] != ["."]:
        written.append(".")
        seen.append(".")
    return written, tuple(seen)


def _is_in_name(seen: list[str]) -> bool:
    """After "a", a name and a nationality are two modifiers; elsewhere they are one name: "Bank of New Zealand"."""
    return seen[-2:-1] not in (["a"], ["an"])


@lru_cache(maxsize=1 << 16)
def _stand_in(token: str, first: bool) -> str:
    if _YEARS.fullmatch(token):
        return YEAR
    if token[0].isdigit():
        return ORDINAL if _ORDINAL.fullmatch(token) else NUMBER if _NUMBER.fullmatch(token) else token
    if places_of(token):
        return NATIONALITY
    if token == "open source":  # it stands before its noun, as an adjective does
        return "small"
    if token in words("fixed_compounds") and (last := token.rpartition(" ")[2]).islower():
        return last
    if token.count(" ") == 1 and token.endswith(_PARTICIPLES):
        return "small"
    if not token.lstrip(".")[:1].isupper() or (first and token.istitle()):
        return token.replace("’", "'")
    # "French-language" and "Boston-based" are adjectives.
    last = token.rpartition("-")[2]
    return "small" if "-" in token and last.islower() else NAME


def parse(texts: Sequence[str], most_tokens: int = MOST_TOKENS) -> list[Parse]:
    if not texts:
        return []
    tokenized = [tokenize(text, most_tokens) for text in texts]
    distinct = list(dict.fromkeys(seen for _, seen in tokenized))
    analyses = {
        seen: (retagged(seen, tags, deps), deps, heads)
        for seen, (tags, deps, heads) in zip(distinct, analyser()(distinct), strict=True)
    }
    return [Parse(written, seen, *analyses[seen]) for written, seen in tokenized]
