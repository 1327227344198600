"""An entry's definition, analysed once for all the methods that read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from entailgraph.graph.names import key, plain_words, split_head, split_qualifier
from entailgraph.loaders.english.complements import (
    Complement,
    complements,
    later_complements,
    root_complements,
    subject_complements,
)
from entailgraph.loaders.english.parser import Parse, parse, places_of
from entailgraph.loaders.english.sentences import sentences, without_asides
from entailgraph.loaders.english.subject import Frame, Subject, frame
from entailgraph.loaders.entry import Entry

_LIFE_DATES = re.compile(
    r"\b(?:born|b\.|died|d\.|née|baptised|baptized|fl\.|floruit)(?!\w)[^;]*\d{3}"
    r"|(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?),? \d{3,4}\b[^–—]*[–—-].*\d{3}"
    r"|(?:^|[;,] *)(?:c\. ?|ca\. ?)?\d{3,4}(?: BCE?)? ?[–—-].*\d{3}"
)
_YEAR = re.compile(r"\d{3,4}")
_SHORTEST_LIFE, _LONGEST_LIFE = 14, 115
_PRONOUN_IS = re.compile(r"(?:It|He|She|They) (?:is|was|are|were) (?:an?|one of) ")


@dataclass(slots=True)
class Statement:
    """One sentence about the entry, and what it says that its subject is."""

    sentence: str
    frame: Frame
    parse: Parse
    complements: list[Complement]


@dataclass(slots=True)
class Definition:
    sentence: str
    asides: list[str]
    life_dates: bool
    first: Statement
    # Further verbs, an apposition, or else the second sentence. Their subject is the first one's.
    indirect: list[Statement] = field(default_factory=list)
    short_description: Statement | None = None

    def types(self) -> list[str]:
        statements = [self.first, *self.indirect] if self.first.frame.subject is not Subject.OTHER_THING else []
        return [kind for each in statements for complement in each.complements for kind in complement.types]


def analyse(entries: Sequence[Entry]) -> list[Definition]:
    """The parser is much faster on many sentences at once, so each of the steps takes all entries."""
    openings = [[*islice(sentences(entry.lead, split_qualifier(entry.title)[0]), 2), "", ""] for entry in entries]
    cleaned = [without_asides(opening[0]) for opening in openings]
    dated = [any(map(_are_life_dates, asides)) for _, asides in cleaned]
    frames = [
        frame(text, entry.title, dated=has_dates)
        for entry, (text, _), has_dates in zip(entries, cleaned, dated, strict=True)
    ]
    firsts = _read([(opening[0], framed) for opening, framed in zip(openings, frames, strict=True)])
    definitions = [
        Definition(first.sentence, asides, has_dates, first)
        for first, (_, asides), has_dates in zip(firsts, cleaned, dated, strict=True)
    ]

    retries = []
    for entry, definition, opening in zip(entries, definitions, openings, strict=True):
        first = definition.first
        if first.frame.subject is Subject.OTHER_THING and _is_title_after_all(entry.title, definition):
            first.frame.subject = Subject.OTHER_NAME
        if later := later_complements(first.parse) or subject_complements(first.parse, split_qualifier(entry.title)[0]):
            definition.indirect.append(Statement(first.sentence, first.frame, first.parse, later))
        elif not first.complements and first.frame.subject in (Subject.TITLE, Subject.OTHER_NAME):
            if first.frame.apposition:
                retries.append((definition, first.sentence, f"It is {first.frame.apposition}"))
            elif _PRONOUN_IS.match(opening[1]):
                retries.append((definition, opening[1], without_asides(opening[1])[0]))
    statements = _read([(sentence, Frame(Subject.OTHER_NAME, text)) for _, sentence, text in retries])
    for (definition, _, _), statement in zip(retries, statements, strict=True):
        definition.indirect.append(statement)

    described = [pair for pair in zip(definitions, entries, strict=True) if pair[1].short_description]
    statements = _read([(entry.short_description, _description(entry.short_description)) for _, entry in described])
    for (definition, _), statement in zip(described, statements, strict=True):
        definition.short_description = statement
    return definitions


def _is_title_after_all(title: str, definition: Definition) -> bool:
    """The title may follow the subject in brackets, or be the subject with its type: *Gaanderen railway station*."""
    name = split_qualifier(title)[0]
    subject = definition.first.frame.mention
    if definition.asides and plain_words(definition.asides[0]) == plain_words(name):
        return definition.sentence.find(definition.asides[0]) <= len(subject) + 4
    head = key(split_head(name.partition(", ")[0])[1])
    is_its_type = any(complement.phrase.noun.lower() == head for complement in definition.first.complements)
    return is_its_type and bool(set(plain_words(subject)) & set(plain_words(name)) - {"the", "of", head})


def _description(text: str) -> Frame:
    text = without_asides(text)[0]
    first, _, rest = text.partition(" ")
    is_name = places_of(first) or not first.istitle() or rest[:1].isupper()
    return Frame(Subject.ABSENT, f"It is a {text if is_name else text[:1].lower() + text[1:]}")


def _read(framed: Sequence[tuple[str, Frame]]) -> list[Statement]:
    parses = parse([each.text for _, each in framed])
    return [
        Statement(sentence, each, parsed, _complements(each, parsed))
        for (sentence, each), parsed in zip(framed, parses, strict=True)
    ]


def _complements(framed: Frame, parsed: Parse) -> list[Complement]:
    if parsed.word(1) not in ("is", "are", "was", "were") or parsed.word(0) not in ("It", "They", "He", "She"):
        return root_complements(parsed, framed.plural) if framed.subject is Subject.ABSENT else []
    found = complements(parsed, 2, framed.plural)
    # "A button shows text" has a verb after all, so its first noun is no definition.
    if framed.subject is Subject.ABSENT and found and parsed.tag(found[0].phrase.head + 1) in ("VBZ", "VBP", "MD"):
        return []
    return found


def _are_life_dates(aside: str) -> bool:
    found = _LIFE_DATES.search(aside)
    if not found or "foaled" in aside:
        return False
    years = [int(year) for year in _YEAR.findall(found[0])]
    return found[0][0].islower() or _SHORTEST_LIFE <= abs(years[-1] - years[0]) <= _LONGEST_LIFE
