"""The names that an opening gives after its definition: "It is also called a sax", "Other names include rubeola"."""

import re
from collections.abc import Iterator
from itertools import islice

from entailgraph.graph.names import key
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.sentences import sentences, without_asides
from entailgraph.loaders.english.subject import looks_like_a_name

_MOST_SENTENCES = 8
_SIGNS = (" called ", " known as ", " referred to as ", "ther name", "ommon name", "ative name")
_ALSO = r"(?:(?:also|sometimes|often|commonly|usually|just|simply|informally|popularly|more|widely) )+"
_CALLED = rf"{_ALSO}(?:called|known as|referred to as)(?: just| simply)?"
_IS_CALLED = re.compile(rf"(?P<subject>[^,;:]{{1,60}}?) (?:is|are|was|were) {_CALLED} ")
_AND_CALLED = re.compile(rf".+? (?:is|are) .+? and (?:is |are )?{_CALLED} ")
_ITS_NAMES = re.compile(
    r"(?:Its |Their )?(?:(?:[Aa]nother|[Oo]ther|[Cc]ommon|[Aa]lternative) )+names?"
    r"(?: (?:for|of) (?P<subject>[^,;:]{1,60}?))? (?:include|are|is):? "
)
_ARTICLE = re.compile(r"(?i)^(?:an?|the) ")
_NEXT_NAME = re.compile(r",? (?:and|or) (?:just |simply )?|, ")
_QUOTES = "\"“”'‘’ "
_NOT_A_THING = re.compile(
    r"\b(?:a|in|on|at|to|by|for|as|is|are|was|if|when|because|since|with|which|who|that|but|one)\b"
)
_THINGS = ("it", "they", "them")
_MOST_WORDS = 4


def later_names(text: str, name: str, is_counted: bool) -> Iterator[tuple[str, str]]:
    """Each with its sentence. The text's first sentence must define the name.

    A pronoun is the title only while every sentence before it has been about the title.
    """
    if " and " in name or not any(sign in text for sign in _SIGNS):  # such a title's other names are no list
        return
    pronouns, about_title = _THINGS if is_counted else _THINGS[:1], True
    for number, sentence in enumerate(islice(sentences(text, name), _MOST_SENTENCES)):
        plain = without_asides(sentence)[0]
        if not number:
            found, is_title = _AND_CALLED.match(plain), True
        else:
            found = _ITS_NAMES.match(plain) or _IS_CALLED.match(plain)
            subject = _ARTICLE.sub("", (found["subject"] or "it") if found else plain).lower()
            is_title = key(subject) == key(name) or (about_title and subject in pronouns)
            starts = (name.lower()[:-1], *(f"{word} " for word in (*pronouns, "its") if about_title))
            about_title = is_title or subject.startswith(starts)
        if found and is_title:
            yield from ((other, sentence) for other in _listed(plain[found.end() :]))


def _listed(text: str) -> Iterator[str]:
    """The names that a text begins with. The list ends where other words come in."""
    for item in _NEXT_NAME.split(text.rstrip(".").partition(";")[0]):
        other = _ARTICLE.sub("", _ARTICLE.sub("", item).strip(_QUOTES)).rstrip(".,")
        parts = other.split()
        is_plain = other.islower() and words("function_words").isdisjoint(parts)
        if not 0 < len(parts) <= _MOST_WORDS or '"' in other or _NOT_A_THING.search(other):
            return
        if not (is_plain or looks_like_a_name(other)):
            return
        yield other
