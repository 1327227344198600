"""The syntax of wikitext. Every pattern here takes time in proportion to the page, whatever is left unclosed."""

import html
import re
from collections.abc import Iterator

from entailgraph.loaders import limits


class TooDeepError(Exception):
    """Templates are nested past the limit."""


def _nested(opening: str, closing: str, depth: int) -> str:
    """A pattern for doubled brackets and all that they enclose, so that the matching runs in C."""
    one, other = re.escape(opening), re.escape(closing)
    neither = f"[^{one}{other}]"
    # A single pair may close just before the doubled one: [[File:A.png|By [http://example.org B]]].
    plain = f"{neither}++|{one}{neither}*+{other}(?={other}{other})|{one}(?!{one})|{other}(?!{other})"
    pattern = f"{one}{one}(?>(?:{plain})*){other}{other}"
    for _ in range(depth - 1):
        pattern = f"{one}{one}(?>(?:{plain}|{pattern})*){other}{other}"
    return pattern


TEMPLATE = re.compile(_nested("{", "}", limits.TEMPLATE_DEPTH))
BRACKETS = re.compile(_nested("[", "]", 4))  # a link, or a file with links in its caption

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_LITERAL_TAG = re.compile(r"<(nowiki|pre|math|chem|ce|source|syntaxhighlight)\b[^<>]*+>", re.IGNORECASE)
_HIDDEN_TAG = re.compile(
    r"<(ref|references|gallery|imagemap|timeline|score|graph|mapframe|maplink|hiero|table|includeonly|indicator"
    r"|inputbox|categorytree|templatedata|infobox|figure|blockquote|style|script|h[1-6])\b[^<>]*+>",
    re.IGNORECASE,
)
_PROPERTY = re.compile(r"\[\[[A-Z][\w ]{0,60}+::")  # of Semantic MediaWiki: [[Located in::Rack 4]]
_TABLE_EDGE = re.compile(r"^[ :]*+(?:(\{\|)|\|\})", re.MULTILINE)
_BREAK = re.compile(r"</?(?:br|p|div|center|li|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*+)?>|__[A-Z_]{3,30}__")
_QUOTES = re.compile(r"''+")
_ITALIC_OWNER = re.compile(r"(?<!')''([^' ][^']{0,200}+)'''(?=s\b)")  # the third mark is an apostrophe
_ENTITY = re.compile(r"&#?\w{1,10};")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_AS_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}|'<>*=_"} | {ord("\n"): " "}


def _elements(text: str, opening: re.Pattern[str]) -> Iterator[tuple[str, str, str]]:
    """For each element: the text before it, its tag and its content. The text after the last comes without a tag."""
    done = 0
    unclosed = set()
    for start in opening.finditer(text):
        if start.start() < done:
            continue
        tag, end = start[1].lower(), None
        if not start[0].endswith("/>") and tag not in unclosed:
            end = re.compile(rf"</{tag}\s*>", re.IGNORECASE).search(text, start.end())
            if end is None:
                unclosed.add(tag)
        yield text[done : start.start()], tag, text[start.end() : end.start()] if end else ""
        done = (end or start).end()
    yield text[done:], "", ""


def active(text: str) -> str:
    """The page without comments, and with no markup left in the elements whose content is literal."""
    if "::" in text:
        text = _PROPERTY.sub("[[", text)
    if "<" not in text:
        return text
    parts = []
    for before, tag, content in _elements(_COMMENT.sub("", text), _LITERAL_TAG):
        shown = tag == "nowiki" or (tag in ("math", "chem", "ce") and "\\" not in content and "{" not in content)
        # The soft hyphen, which goes later, keeps the two sides apart as the element did: ''Time''<nowiki/>'s.
        parts += [before, content.translate(_AS_ENTITIES) if shown else "", "\u00ad" if tag == "nowiki" else ""]
    return "".join(parts)


def without_hidden(text: str) -> str:
    """Less the references and the other elements that are no part of the prose."""
    return "".join(before for before, _, _ in _elements(text, _HIDDEN_TAG))


def without_tables(text: str) -> str:
    if "{|" not in text:
        return text
    parts, depth, done = [], 0, 0
    for edge in _TABLE_EDGE.finditer(text):
        if depth == 0:
            parts.append(text[done : edge.start()])
        depth = depth + 1 if edge[1] else max(depth - 1, 0)
        done = edge.end()
    return "\n".join([*parts, text[done:] if depth == 0 else ""])


def plain(text: str) -> str:
    """Text without links or templates, less its tags, emphasis and entities."""
    if "<" in text or "__" in text:
        text = _TAG.sub("", _BREAK.sub(" ", text))
    if "''" in text:
        text = _ITALIC_OWNER.sub(r"\1'", text) if "'''s" in text else text
        text = _QUOTES.sub(lambda marks: "'" if len(marks[0]) in (4, 6) else "", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    return " ".join(text.split())
