"""The names of offices and awards."""

import re
from collections.abc import Iterator

from entailgraph.graph.names import singular
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.parser import places_of
from entailgraph.loaders.spans.names import LONG_NAME, NAME, is_name
from entailgraph.loaders.spans.times import MONTH

_ORDINAL = r"(?:\d+(?:st|nd|rd|th|d)|[a-z-]+th|(?:[a-z]+-)?(?:first|second|third)|last|current|former|incumbent)"
_HEAD = "|".join(sorted(words("offices"), key=len, reverse=True))
_RANK = "(?:prime|vice|deputy|lieutenant|chief|first|foreign|attorney|associate|grand|lord|home)"
_OFFICE = re.compile(
    rf"(?:(?:the|an?) )?(?:{_ORDINAL}(?: and)? ){{0,3}}(?:(?P<nation>U\.?S\.?|United States) )?"
    rf"(?P<office>(?i:(?:{_RANK}[ -]){{0,2}}(?:{_HEAD}))"
    r"|(?:Holy )?Roman [Ee]mperor|[Mm]ember of (?:the European )?Parliament|Representative)\b"
    rf"(?: of the {NAME} (?:state|province)(?= of))?(?P<realm> (?:of|for|to) (?:the )?{LONG_NAME})?(?![\w'’-])"
)
_WHOLE_ALONE = re.compile(r"Pope|Taoiseach|.*Roman Emperor|Member of .*|Pharaoh")
_PRIZE = r"(?:Awards?|Prizes?|Medal|Cross|Trophy|Hall of Fame|Order|Star|Globes?|Grammys?|Emmys?|Oscars?|Fellowship)"
_AWARD = re.compile(
    rf"(?P<family>(?:(?!{MONTH} ){NAME} (?:and |of )?)??(?:(?!{MONTH} )[A-Z][\w'’.–-]* ){{0,5}}{_PRIZE})\b"
    rf"(?P<branch> (?:of|for|in) (?:the )?(?!{MONTH}){NAME}(?: or Medicine| of {NAME}| in an? {NAME})?)?"
)
_SHORT_FORMS = {
    "Oscar": "Academy Award",
    "Grammy": "Grammy Award",
    "Emmy": "Emmy Award",
    "Golden Globe": "Golden Globe Award",
}
_SMALL_WORDS = frozenset({"of", "the"})


def offices(text: str, start: int = 0) -> Iterator[str]:
    """The office whose name begins at `start`, spelt as a title: "the 44th president of the United States"."""
    if not (found := _OFFICE.match(text, start)):
        return
    office = " ".join(word if word in _SMALL_WORDS else word.title() for word in found["office"].split())
    realm = found["realm"] or ""
    if realm and not is_name(realm.split(" ", 2)[2].removeprefix("the ")):
        return
    if office.startswith("Member of") or (found["nation"] and office in ("Senator", "Representative")):
        realm = ""
    if found["nation"] and office.endswith("President"):
        yield f"{office} of the United States"
    elif found["nation"]:
        yield f"United States {office}{realm}"
    elif (realm and office not in ("General", "Representative")) or _WHOLE_ALONE.fullmatch(office):
        yield office + realm


def awards(text: str, start: int = 0) -> Iterator[str]:
    """Each award from `start` on, and its family: *Nobel Prize in Physics*, *Nobel Prize*."""
    for found in _AWARD.finditer(text, start):
        family, branch = found["family"].removeprefix("The "), found["branch"] or ""
        family = _SHORT_FORMS.get(singular(family), singular(family))
        if branch.startswith(" in") and not family.endswith("Prize"):
            branch = ""
        if family == "Nobel Prize":
            branch = branch.replace(" for ", " in ", 1)
        if branch.startswith(" of"):
            yield family + branch
        elif " " in family and not places_of(family.rpartition(" ")[0]):
            yield from dict.fromkeys([family + branch, family])
            if family.startswith("Nobel ") and family != "Nobel Prize":
                yield "Nobel Prize"
