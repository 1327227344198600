"""category: a category with a plural head names a type of its pages: *American film directors*, not *Film*."""

import re
from collections.abc import Iterator
from functools import lru_cache

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import key, singular
from entailgraph.graph.relations import IS_A
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import places_of
from entailgraph.loaders.entry import Entry

_AFTER_HEAD = re.compile(
    r" (?:of|in|for|from|by|on|at|to|with|about|who|that|which|without|set)\b"
    r"| \w+ing(?= [a-z]+ | [A-Z])|(?<=s) \w+(?:ed|en|lt|ot|de)\b| \("
)
_DATED = re.compile(r"\S*\d\S*(?: century| BC)? ")


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    for category in entry.categories:
        if (kind := _type(category)) and key(category) != key(entry.title):
            yield Rule(entry.title, kind, "category", IS_A, f"Category:{category}", named=False)


@lru_cache(maxsize=1 << 16)
def _type(category: str) -> str | None:
    phrase = _DATED.sub("", _AFTER_HEAD.split(category)[0])
    *modifiers, head = phrase.split() or [""]
    noun = singular(head.lower())
    if category.startswith(("Articles ", "Pages ", "All ", "Wikipedia ")):  # the wiki's own upkeep
        return None
    is_plural = noun != head.lower() and (head.islower() or not modifiers)
    if not is_plural or "and" in modifiers or "," in phrase:
        return None
    if noun in words("category_topics") or noun in words("empty_types"):
        return None
    # A category begins with a capital whatever its first word is, so only a nationality is known to keep it.
    if modifiers and not places_of(modifiers[0]):
        keeps = modifiers[0].lower() in words("non_subsective")
        modifiers = [modifiers[0].lower(), *modifiers[1:]] if keeps else modifiers[1:]
        while modifiers and not modifiers[0].islower():
            modifiers.pop(0)
    return " ".join([*modifiers, noun]) if noun != "people" else None
