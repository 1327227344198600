"""From a glossary's cell to a definition, with the other names that it gives on the way."""

import html
import re
from dataclasses import dataclass, field

from entailgraph.graph.names import plain_words, singular_phrase, split_qualifier
from entailgraph.loaders.english.abbreviations import abbreviates
from entailgraph.loaders.entry import OPENING_CHARACTERS

# A line that is broken in the middle of a sentence goes on; one that ends a sentence ends the paragraph.
_PARAGRAPH_END = re.compile(r"\n\s*\n(?![ \t]*[a-z(])|(?<=[.!?:])[ \t]*\n")
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|ul|ol|dd|h\d)\b[^<>]*>|<br ?/?>", re.IGNORECASE)
_MARKUP = re.compile(r"(?i:</?(?:a|b|i|u|em|strong|span|code|sub|sup|font|small|abbr|dfn)(?: [^<>]*)?>)|\*\*|`+")
_EMPHASIS_OR_LINK = re.compile(
    r"(?<![\w*])[*_](\w[^*_\n]{0,80})[*_](?![\w*])|\[([^\[\]]{1,100})\](?:\([^()\s]*\)|\[\w*\])"
)
_ENTITY = re.compile(r"&#?\w+;")
_LABEL = re.compile(r"(?:\((?:n|noun|pl|abbr)\.?\)[.:]?|n\.|pl\.|[Nn]oun[.:,]|As a noun:|[Dd]efinition:|[-–—:•]) +")
_DOMAIN = re.compile(r"[(\[]((?i:[a-z ]{3,30}(?=.[.:]? +(?:an?|the) ))|[a-z ]{3,30})[)\]][.:]? +(?=[A-Z]|an? |the )")
_NUMBERED = re.compile(r"(?:^|(?<=\s))\(?([1-9])[.):] +")
_SHORT_FOR = re.compile(
    r"(?:(?:an? |the )?(?:acronym|abbreviation|initialism|abbr\.|short|shorthand|stands) (?:for|of):? (?:the )?)",
    re.IGNORECASE,
)
_AFTER_SPELLING = re.compile(r"\s+[-–—]+\s+|[:;.](?:\s+|$)|[–—]|, (?=a\.k\.a)|,? (?=an? |which is |is )|\s*\(|\n|$")
_OWN_VERB = re.compile(r"\.? ?(?:\([^()]*\))?(?:,[^.;]{0,80}?)? (?:is|was|are|were) ")
# A full name before a dash: "Compiler Explorer - a tool that...".
_HEADING = re.compile(
    r"(?!An? )((?:[^\s,;(]+ ){0,3}[^\s,;(]+) [-–—]+ (?=[A-Z]|an? )(?![^.,]{0,40} (?:is|was|are|were) )"
)
_SENTENCE = re.compile(r"\b(?:is|are|was|were|that|which|for|to|used)\b")
_SAME_AS = re.compile(
    r"(?:In [^,.]{2,30}, )?(?:(?:an? )?(?:synonym|alias"
    r"|(?:another|alternative|other|old|former) (?:name|word|term|spelling)) (?:for|of)"
    r"|same as|synonymous with|see(?! also)|=|→):? (?:an? |the )?[\"“']?([^.,;:\"“”\n]{1,60}?)[\"”']?"
    r"(?: above| below)?(?:\.?$|\.\s)",
    re.IGNORECASE,
)
_ALSO_CALLED = re.compile(
    r"(?:^|(?<=[.!?;]\s))\(?(?:(?:It is |They are )?(?i:also|sometimes|often|commonly) "
    r"(?:called|known as|referred to as|abbreviated(?: as| to)?)"
    r"|Abbreviated(?: as| to)?|Abbreviation:|Synonyms?:|Syn\.:?|AKA:?|[Aa]\.k\.a\.:?) "
    r"((?:[^.;()\n]|\.(?=\w)){1,100})\)?(?:\.\)?|$)"
)
_BETWEEN_NAMES = re.compile(r",? (?:or|and) |, ")
_ARTICLE = re.compile(r"^(?:simply |just )?(?:(?:an?|the) )?")
_NO_NAME = re.compile(r"\b(?:in|since|by|when|because|for|to|as|those|if)\b")
_NOTICE = re.compile(
    r"\W*(?:This (?:article|page) |For [^.]{1,200}, (?:please )?see |See also|Not to be confused"
    r"|Note:|__[A-Z]+__)"
)
_CAPITALISED_GRAMMAR = re.compile(r" (?:That|Which|For|Of|To|In|The|Used|With|THAT|WHICH|FOR|OF|TO|IN|THE|USED) ")
_MOST_WORDS = 5
_SHORT_TEXT = 600  # characters. An article names no other names so, and searching it would cost time


@dataclass
class Gloss:
    title: str
    paragraphs: list[str]
    aliases: list[str] = field(default_factory=list)
    same_as: str | None = None  # the term that it only points to


def glosses(title: str, text: str) -> list[Gloss]:
    """One for each numbered sense. Later senses get their number as a qualifier: *Bank (2)*."""
    # WikiExtractor repeats the title on a line of its own.
    first_line, _, rest = text[:OPENING_CHARACTERS].partition("\n")
    text = _plain(rest if first_line.strip() == title else text[:OPENING_CHARACTERS]).strip()
    title, aliases = _with_abbreviation(" ".join(_unescaped(title).split()))
    first, *others = _senses(_without_label(text))
    gloss = _gloss(title, first)
    gloss.aliases += aliases
    name = split_qualifier(title)[0]
    return [gloss, *(_gloss(f"{name} ({number})", sense) for number, sense in enumerate(others, 2))]


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _plain(text: str) -> str:
    text = _unescaped(text)
    if any(mark in text for mark in "<*`"):
        text = _MARKUP.sub("", _BLOCK_TAG.sub("\n\n", text))
    return _EMPHASIS_OR_LINK.sub(r"\1\2", text) if any(mark in text for mark in "*_]") else text


def _with_abbreviation(title: str) -> tuple[str, list[str]]:
    """In "Purchase Order (PO)" the brackets hold another name, and no qualifier."""
    name, other = split_qualifier(title)
    if other and (called := re.fullmatch(r"(?:also|or|aka|a\.k\.a\.) (.+)", other)):
        return name, [called[1]]
    return (name, [other]) if other and (abbreviates(other, name) or abbreviates(name, other)) else (title, [])


def _without_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label else text


def _senses(text: str) -> list[str]:
    if not _NUMBERED.match(text):
        return [text]
    marks: list[re.Match[str]] = []
    for mark in _NUMBERED.finditer(text):
        marks += [mark] * (int(mark[1]) == len(marks) + 1)
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return [_without_label(text[mark.end() : end].strip("; \n")) for mark, end in zip(marks, ends, strict=False)] or [
        text
    ]


def _gloss(title: str, text: str) -> Gloss:
    name, gloss = split_qualifier(title)[0], Gloss(title, [])
    if spelt := _spelt_out(name, text):
        gloss.aliases, text = [spelt[0]], spelt[1]
    elif (same := _SAME_AS.match(text)) and same[1].count(" ") < _MOST_WORDS:
        # "Keyword argument: see argument" points to the wider term.
        is_wider = name.lower().endswith(f" {same[1].lower()}")
        gloss.same_as, text = (None, f"A kind of {same[1]}.") if is_wider else (same[1], text)
    elif (heading := _HEADING.match(text)) and not _SENTENCE.search(heading[1]):
        gloss.aliases = [heading[1]] if abbreviates(name.upper(), heading[1], loosely=True) else []
        text = text[heading.end() :]
    if len(text) < _SHORT_TEXT or name not in text[: len(name) + 30]:
        for listed in _ALSO_CALLED.findall(text):
            names = (_ARTICLE.sub("", each).strip("\"“”' ") for each in _BETWEEN_NAMES.split(listed))
            short = (
                each
                for each in names
                if len(each) > 1 and each.count(" ") < _MOST_WORDS - 1 and not _NO_NAME.search(each)
            )
            gloss.aliases += [singular_phrase(each) if each.islower() else each for each in short]
        text = text[first.end() :].strip() if (first := _ALSO_CALLED.match(text)) else text
    paragraphs = [" ".join(paragraph.split()) for paragraph in _PARAGRAPH_END.split(text) if paragraph.strip()]
    gloss.paragraphs = _from_the_definition(name, paragraphs) or [""]
    gloss.paragraphs[0] = _as_sentence(gloss.paragraphs[0])
    return gloss


def _spelt_out(title: str, text: str) -> tuple[str, str] | None:
    """The long form and the rest, where the text begins by spelling out an abbreviation."""
    introduced = _SHORT_FOR.match(text)
    start = introduced.end() if introduced else 0
    end = _AFTER_SPELLING.search(text, start, start + 120)
    spelling = text[start : end.start()].strip("\"“”' ") if end else ""
    if not end or not spelling or plain_words(title) == plain_words(spelling)[: len(plain_words(title))]:
        return None
    initials = "".join(word[0] for word in plain_words(spelling))
    is_long_form = initials == title.lower() or (
        abbreviates(title, spelling) and not spelling.startswith(("A ", "An "))
    )
    is_subject = not end[0].strip("( ,.") and _OWN_VERB.match(text, end.start())
    if is_subject and not introduced:
        return None  # "Federal Bureau of Investigation (FBI) is..." is a sentence already
    if not (is_long_form and len(initials) > 1) and not (introduced and spelling.count(" ") <= 2 * _MOST_WORDS):
        return None
    rest = text[end.end() :].removeprefix("which ").strip()
    return spelling, rest.replace(")", "", 1) if end[0].endswith("(") else rest


def _from_the_definition(title: str, paragraphs: list[str]) -> list[str]:
    """Less the notices and headings that stand above it."""
    for number, paragraph in enumerate(paragraphs[:3]):
        is_heading = paragraph.count(" ") < 2 and any(title in later[:80] for later in paragraphs[number + 1 : 3])
        if not is_heading and not _NOTICE.match(paragraph):
            return paragraphs[number:]
    return paragraphs


def _as_sentence(text: str) -> str:
    """Without capitals for show, and with a field such as "(computing)" in words."""
    if _CAPITALISED_GRAMMAR.search(text) and not any(word.islower() and len(word) > 3 for word in text.split()):
        words = (
            word if word.isupper() and not text.isupper() and len(word) > 1 else word.lower() for word in text.split()
        )
        text = " ".join(words)
        text = text[0].upper() + text[1:]
    if domain := _DOMAIN.match(text):
        rest = text[domain.end() :]
        return (
            f"In {domain[1].lower()}, {rest[0].lower() + rest[1:] if rest.startswith(('A ', 'An ', 'The ')) else rest}"
        )
    return text
