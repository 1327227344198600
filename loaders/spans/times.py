"""Years, decades and centuries, each in one spelling: 1994, 1990s, 19th century, 44 BC."""

import re

from entailgraph.graph.phrases.times import century_name

MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
DAY = rf"(?:\d\d?(?:st|nd|rd|th)? (?:of )?{MONTH}|{MONTH}(?: \d\d?(?:st|nd|rd|th)?\b)?),?"
_ERA = r"(?P<era> ?B\.?C\.?E?\b)?"
_TIME = re.compile(
    r"(?=\d)(?<![\w.$£€#])(?<!\d,)(?:(?P<century>\d\d?)(?:st|nd|rd|th)[ -][Cc]entury"
    r"|(?P<decade>(?:1\d|20)\d0)'?s|(?P<year>1\d{3}|20\d\d|[1-9]\d\d|[1-9]\d{0,3}(?= ?(?:B\.?C|AD|CE))|(?<=AD )\d\d?))"
    rf"(?!\w|[,.]\d){_ERA}"
)
_DIGIT = re.compile(r"\d")
_MODERN = re.compile(r"(?:1\d|20)\d\ds?|.* .*")


def times(text: str) -> list[str]:
    """In the order of the text. "BC" also holds for the times before it: 470–399 BC."""
    if not _DIGIT.search(text):
        return []
    found: list[str] = []
    era = ""
    for time in reversed(list(_TIME.finditer(text))):
        era = " BC" if time["era"] else era
        if time["century"]:
            found.append(century_name(int(time["century"])) + era)
        else:
            found.append((f"{time['decade']}s" if time["decade"] else time["year"]) + era)
    return found[::-1]


def sure_times(text: str) -> list[str]:
    """For text in which a number of three digits is more likely a count than a year."""
    return [time for time in times(text) if _MODERN.fullmatch(time)]


def decades_after(first: str, last: str) -> list[str]:
    """The decades that a run of years reaches after the one that it begins in."""
    if not (first.isdecimal() and last.isdecimal()):
        return []
    return [f"{decade}0s" for decade in range(int(first) // 10 + 1, int(last) // 10 + 1)][:10]
