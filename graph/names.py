"""The spelling of names: their keys, plurals and qualifiers."""

import re
import unicodedata
from functools import lru_cache

from entailgraph.graph.plurals import plural_endings
from entailgraph.graph.plurals import singular as singular

_QUALIFIED = re.compile(r"(.*\S) \(([^()]+)\)")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# What follows one of these is no longer the head of a phrase: "bodies of water".
_PREPOSITION = " (?:of|in|for|from|by|on|at|to|with) "
_AFTER_HEAD = re.compile(rf"{_PREPOSITION}| \(")
# In "Hall of Fame jockey", the preposition is part of a name.
_NAME_AS_MODIFIER = re.compile(r"\b[A-Z][a-z]*[^s\W] of (?:[A-Z]\w+ )(?:[A-Z]\w+ |for |of )*[a-z]+$")


def split_head(phrase: str) -> tuple[str, str, str]:
    """What stands before the head word, that word, and what follows it: "large ", "body", " of water"."""
    if " " not in phrase:
        return "", phrase, ""
    match = _AFTER_HEAD.search(phrase)
    end = match.start() if match and not _NAME_AS_MODIFIER.search(phrase) else len(phrase)
    start = phrase.rfind(" ", 0, end) + 1
    return phrase[:start], phrase[start:end], phrase[end:]


def singular_phrase(phrase: str) -> str:
    before, head, after = split_head(phrase)
    return before + singular(head) + after


def split_qualifier(title: str) -> tuple[str, str | None]:
    """*Jaguar (band)* is *Jaguar* with the qualifier *band*."""
    match = title.endswith(")") and _QUALIFIED.fullmatch(title)
    return (match[1], match[2]) if match else (title, None)


@lru_cache(maxsize=1 << 18)
def key(name: str) -> str:
    """The form by which look-up forgives case, underscores and plurals. All senses of a name share it."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
    spaced = " ".join(name.replace("_", " ").split())
    return singular_phrase(split_qualifier(spaced)[0].casefold())


def may_have_another_key() -> str:
    """A pattern for names in lower case. One that does not match is its own key, if the name was ASCII."""
    return rf"[^ -~]|[_(]|^ | $|  |(?:{'|'.join(map(re.escape, plural_endings()))})(?:{_PREPOSITION}|$)"


def plain_words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text.casefold())
