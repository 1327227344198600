"""alias: the other names in the first sentence, bold or not, in the rest of the opening, and in a glossary."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import singular_phrase, split_qualifier
from entailgraph.loaders.english.abbreviations import abbreviates
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.other_names import later_names
from entailgraph.loaders.english.subject import Subject, looks_like_a_name, names_in_aside
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.pages import declaration

_MOST_WORDS = 8
_NO_NAME = ("by ", "in ", "as ", "for ", "under ", "with ", "to ", "on ", "of ", "and ", "more ", "formally ")
_BETWEEN_ABBREVIATIONS = re.compile(r"[;,] (?:or )?| or ")
_BIRTH = re.compile(r"\b(?:born|died)\b[^;]*")  # the letters in it are those of a state
_ABBREVIATED = re.compile(
    r"^.*\b(?:abbreviated|abbreviation|abbr|acronym|shortened|short for|known)\b[.:]?(?: as| to| of| for)? | for short$"
)


def rules(entry: Entry, definition: Definition | None) -> Iterator[Rule]:
    title = split_qualifier(entry.title)[0]
    first = [*entry.aliases, *(_names_of_subject(definition, title) if definition else ())]
    names = dict.fromkeys(first, definition.sentence if definition else None)
    if definition and definition.first.frame.subject is Subject.TITLE and not definition.life_dates:
        for later, said in _later_names(entry, definition, title):
            names.setdefault(later, said)
    for name, sentence in names.items():
        if name.casefold().replace('"', "") not in (title.casefold(), f"{title.casefold()}s"):
            yield Rule(name, entry.title, "alias", sentence=sentence)


def _later_names(entry: Entry, definition: Definition, title: str) -> Iterator[tuple[str, str]]:
    """What a named thing is "also known as" in lower case is a description, and no name."""
    framed = definition.first.frame
    is_counted = framed.plural or framed.mention.lower().startswith(("a ", "an ", "the "))
    for name, sentence in later_names(entry.opening or entry.lead, title, is_counted):
        if not name.islower():
            yield name, sentence
        elif declaration(entry, definition).named is not True:
            yield singular_phrase(name), sentence


def _names_of_subject(definition: Definition, title: str) -> Iterator[str]:
    framed = definition.first.frame
    if framed.subject not in (Subject.TITLE, Subject.OTHER_NAME):
        return
    asides = _asides_of_subject(definition)
    is_title = framed.subject is Subject.TITLE
    spelt_out = (title, *framed.called) if is_title else (title,)
    for part in (part for aside in asides for part in _BETWEEN_ABBREVIATIONS.split(_BIRTH.sub("", aside))):
        name = _ABBREVIATED.sub("", part).strip(' "“”')
        if any(abbreviates(name, whole) for whole in spelt_out) or abbreviates(title, name):
            yield name
    yield from (name for name in framed.names[:1] if abbreviates(title, name))
    if not is_title:
        return
    for name in (*framed.called, *(name for aside in asides for name in names_in_aside(aside))):
        name = name.removesuffix(' ""')  # the quotation marks around an aside
        size = len(name.split())
        if name.startswith(_NO_NAME):
            continue
        if looks_like_a_name(name) and len(name) > 1 and size <= _MOST_WORDS and name[0].isalnum():
            yield name
        elif name.islower() and size <= 3 and name.replace(" ", "").replace("-", "").isalpha():
            yield singular_phrase(name)


def _asides_of_subject(definition: Definition) -> list[str]:
    """Those that stand before the verb, or just after the title where there is no "is"."""
    framed = definition.first.frame
    end = len(framed.domain) + len(framed.subject_text or framed.mention) + 8
    found = []
    for aside in sorted(definition.asides, key=definition.sentence.find):
        if 0 < definition.sentence.find(aside) <= end:
            found.append(aside)
            end += len(aside) + 3
    return found
