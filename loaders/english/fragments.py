"""Definitions without subject or verb, as glossaries write them: "Utensils that are used for eating"."""

import re
from itertools import pairwise

from entailgraph.graph.plurals import singular
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.parser import NAME, Parse, places_of

_WORD = r"[\w+#./’'-]+"
# The words up to the first that can only lead on from a noun phrase.
_NOUN_PHRASE = re.compile(
    rf"(?P<phrase>(?:{_WORD},? ){{0,5}}?{_WORD})(?:,? (?:that|which|who|whose|where|when|used|for|of|with"
    r"|between|within|without|in|to|from|by|on"
    r"|\w+ed (?:in|on|by|to|for|with|from|as|at|into)|\w+ing (?:an?|the|of|to|with))\b|\.?$)"
)
_FINITE = re.compile(r"\b(?:is|are|was|were|has|have|had|will|can|may|does|did)\b")
_SUBORDINATE = re.compile(r"\b(?:that|which|who|whose|whom|where|when|if|because|while|so|as|how|what|until)\b|[;:]")
_JOINING = ("and", "or", "&", "/")
_PLURAL_MODIFIERS = frozenset(
    "sports games systems sales goods arts services operations communications accounts materials weapons rights".split()
)
_NO_START = frozenset("his her its their our your named located founded born based formerly see questions".split())


def as_statement(text: str) -> tuple[str, bool] | None:
    """A sentence for the parser, and whether it is plural, if the text begins as a noun phrase and has no "is"."""
    found = _NOUN_PHRASE.match(text)
    if not found or _FINITE.search(_SUBORDINATE.split(text, maxsplit=1)[0]):
        return None
    first, *others = found["phrase"].split()
    if first.lower() in words("stop_words") or first.lower() in _NO_START:
        return None
    last = (others or [first])[-1]
    if _has_verb([first, *others]):
        return None
    if not (last.islower() or not others) or (not others and found.end() >= len(text) - 1):
        return None
    is_name = places_of(first) or not first.istitle() or (others and others[0][0].isupper())
    text = text if is_name else first.lower() + text[len(first) :]
    plural = singular(last) != last
    return (f"They are {text}" if plural else f"It is a {text}"), plural


def _has_verb(phrase: list[str]) -> bool:
    """A plural seldom modifies a noun: it is a subject in "Steel crates consist of", or a verb before an article."""
    plurals = (word for word, following in pairwise(phrase[1:]) if singular(word) != word and following not in _JOINING)
    takes_object = singular(phrase[0]) != phrase[0] and phrase[1:2] in (["a"], ["an"], ["the"])
    return takes_object or any(word.isalpha() and word.islower() and word not in _PLURAL_MODIFIERS for word in plurals)


def has_own_verb(parse: Parse, head: int) -> bool:
    """ "A button shows text" is a whole sentence, so its first noun is no definition."""
    head += parse.word(head + 1) == NAME  # "The planet Mars has two moons"
    after = head + 1 + (parse.tag(head + 1) == "RB")
    takes_object = parse.word(after + 1) in ("a", "an", "the", "its", "his", "her", "their")
    return parse.tag(after) in ("VBZ", "VBP", "MD") or (parse.tag(after) in ("VBD", "VBN") and takes_object)
