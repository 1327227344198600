"""Proper names in running text, alone or in a list."""

import re
from collections.abc import Iterator

from entailgraph.graph.phrases.units import place_of
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.parser import places_of
from entailgraph.loaders.english.phrases import is_agent
from entailgraph.loaders.spans.times import MONTH

CAPITAL = r"[^\W\d_a-zß-ÿ]"
_SHORTENED = r"(?:[A-Z]\.){1,4}(?!\w)|(?:St|Ste|Mt|Dr|Mr|Mrs|Jr|Sr|Inc|Co|Ltd|Bros)\."
_WORD = rf"(?:{_SHORTENED}|(?:[dl]['’]|[ae]l-)?{CAPITAL}\w*+(?>(?:(?:[-–&!]|(?<=[A-Z])/|['’](?!s\b))\w++)*))"
_PARTICLE = "de la|van der|de|del|della|di|da|do|dos|du|van|von|der|den|la|le|bin|ibn|y|upon|am|an der|&"
NAME = rf"{_WORD}(?>(?: (?:(?:{_PARTICLE}|\"[A-Z]\w+\") )?{_WORD}){{0,7}})"
# The name of a body or a work may hold a preposition: "University of Texas at Austin", "Game of Thrones".
_AFTER_A_BODY = "(?<=Union|Party)|(?<=Organi[sz]ation)|(?<=Agency|Centre|Center)|(?<=Society)|(?<=Institute)"
LONG_NAME = rf"{NAME}(?>(?:(?: of|(?:{_AFTER_A_BODY}) for) (?:the |an? )?{NAME}){{0,2}})"

_STOP = (
    r"(?:a|an|the|and|or|of|in|on|at|to|as|by|for|from|with|under|since|until|between|during|through|into|that|which"
    r"|who|is|was|are|were|has|had|his|her|their|its|both|\w+ed|featuring|starring|including|alongside|near|via"
    r"|(?:co-)?stars|features|plays|also|later|then|now|\w+ly)"
)
# What describes a name and stands before it: "the American rock band", "singer and songwriter".
_ROLE = (
    rf"(?:(?:the|an?|his|her|their) )?(?:(?P<adjective>{NAME}) )?"
    rf"(?:(?:(?!{_STOP} )[a-z][\w/-]*+|R&B|(?<=[a-z] )and(?= [a-z])) ){{0,5}}(?!{_STOP}\b)[a-z][\w/-]*+,? "
)
_DESCRIBED = re.compile(rf"{_ROLE}(?=\"|{CAPITAL}|the {CAPITAL})")
_ITEM = re.compile(rf"(?:the )?(?:\"(?P<quoted>{CAPITAL}[^\"]{{0,60}}?)[,.]?\"|(?P<name>{LONG_NAME}(?:,? Jr\.)?))")
_NOT_ALONE = re.compile(r"['’]s?(?: |$)|-| \d\d?\b")
_NEXT = re.compile(rf"(?: as (?:the )?{NAME})?(?P<joiner>,? and |, )")
_STARTS_A_CLAUSE = re.compile(r" (?:is|was|are|were|has|had|wrote|plays|stars|[a-z]+ed (?:the|it|an?))\b")
_NO_NAMES = frozenset("North South East West Central Northern Southern Eastern Western Capital None The".split())
_DATE = re.compile(MONTH)


def is_name(text: str) -> bool:
    """Not a month, a nationality, a lone small word or the first word of a name, though these have a capital too."""
    is_adjective = text in words("proper_adjectives") or (place_of(text) not in (None, text) and not text.isupper())
    is_part = text in words("institutions") or text in words("place_name_starts") or text in _NO_NAMES
    return len(text) > 1 and not (
        is_adjective or is_part or _DATE.fullmatch(text) or text.lower() in words("function_words")
    )


def listed_names(text: str, start: int) -> Iterator[str]:
    """The names that begin at `start`: "the band Low", or "Ann Lee as Mimi, Bo Ray and Cy Hay".

    A comma joins two names only in a list that ends with "and", so "Ann Lee, Ohio" is one name and no more.
    """
    waiting: list[str] = []
    joiner = ""
    while found := _name_at(text, start):
        name = found["quoted"] or found["name"]
        if joiner and _STARTS_A_CLAUSE.match(text, found.end()):
            return
        if is_name(name):
            waiting.append(name)
        if joiner != ", ":
            yield from waiting
            waiting = []
        following = _NEXT.match(text, found.end())
        if not following or "and" in joiner:
            return
        joiner, start = following["joiner"], following.end()


def _ends_in_a_role(description: str) -> bool:
    """Then the name before it only describes the one after it: "Serie A club Roma"."""
    noun = description.split()[-1]
    return noun in ("member", "club", "side", "team") or noun in words("performers") or is_agent(noun)


def _name_at(text: str, start: int) -> re.Match[str] | None:
    role = _DESCRIBED.match(text, start)
    if role and (not role["adjective"] or places_of(role["adjective"]) or _ends_in_a_role(role[0])):
        start = role.end()
    found = _ITEM.match(text, start)
    return None if found is None or _NOT_ALONE.match(text, found.end()) else found
