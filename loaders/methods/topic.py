"""What sort of thing an article is about, which decides what its words can say of it."""

import re
from enum import Enum, auto

from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.phrases import is_agent
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.sharing import once_for_an_entry
from entailgraph.loaders.spans.places import countries


class Topic(Enum):
    PERSON = auto()
    PLACE = auto()
    WORK = auto()
    OTHER = auto()


VESSEL = re.compile(r"ship\b|\b(?:Navy|[Cc]lass|vessel|boat|steamer|liner|cruiser|destroyer|submarine|yacht|ferry)\b")

_HE_OR_SHE = re.compile(r"[.\n] ?(?:He|She|His|Her) |, s?he | who (?:is|was|has|plays|played|served) ")
_LIFE_FIELDS = ("birth date", "birth place", "death date", "dateofbirth", "date of birth")


def type_nouns(definition: Definition) -> list[str]:
    """The heads of the types that the definition gives its title."""
    if definition.first.frame.subject is Subject.OTHER_THING:
        return []
    statements = (definition.first, *definition.indirect)
    return [complement.phrase.noun for statement in statements for complement in statement.complements]


@once_for_an_entry
def topic_of(entry: Entry, definition: Definition) -> Topic:
    nouns = type_nouns(definition)
    noun = nouns[0] if nouns else ""
    if noun in words("works"):
        return Topic.WORK
    if noun in words("places") or noun in words("divisions") or entry.title in countries():
        return Topic.PLACE
    return Topic.PERSON if _is_person(entry, definition, nouns) else Topic.OTHER


def _is_person(entry: Entry, definition: Definition, nouns: list[str]) -> bool:
    if any(field.label in _LIFE_FIELDS for field in entry.fields):
        return True
    frame = definition.first.frame
    if frame.plural or definition.sentence.startswith(("The ", "A ", "An ")):
        return False
    if definition.life_dates:
        return frame.subject is not Subject.OTHER_THING or not nouns
    has_role = not nouns or any(map(is_agent, nouns))
    text = entry.opening or entry.lead
    return has_role and bool(_HE_OR_SHE.search(text)) and not VESSEL.search(definition.sentence) and ". It " not in text
