"""An entry's definition, analysed once for all the methods that read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from entailgraph.graph.evidence import CONJUNCT
from entailgraph.graph.names import key, plain_words, split_head, split_qualifier
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.complements import (
    SPECIES,
    USES,
    Complement,
    complements,
    designator,
    later_complements,
    root_complements,
    subject_complements,
    uses,
)
from entailgraph.loaders.english.fragments import has_own_verb
from entailgraph.loaders.english.further import further_statements
from entailgraph.loaders.english.parser import MOST_TOKENS, NAME, YEAR, Parse, parse, places_of
from entailgraph.loaders.english.sentences import sentences, without_asides
from entailgraph.loaders.english.subject import Frame, Subject, frame, looks_like_a_name
from entailgraph.loaders.english.usage import capitalised_in_use
from entailgraph.loaders.entry import Entry

_LIFE_DATES = re.compile(
    r"\b(?:born|b\.|died|d\.|née|baptised|baptized|fl\.|floruit)(?!\w)[^;]*\d{3}"
    r"|(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?),? \d{3,4}\b[^–—]*[–—-].*\d{3}"
    r"|(?:^|[;,] *)(?:c\. ?|ca\. ?)?\d{3,4}(?: BCE?)? ?[–—-].*\d{3}"
)
_YEAR = re.compile(r"\d{3,4}")
_SHORTEST_LIFE, _LONGEST_LIFE = 14, 115
_BORN = re.compile(r"(?:It|He|She) (?:is|was) born (?:in|on|at|as|to) ")
_INTRODUCING = re.compile(r"The ((?:[a-z]+ )?[a-z]+) of ")
_HEADING = re.compile(r"(?!An? |The |It |He |She )[A-Z][a-z]+(?: (?!(?:of|in|is|are|was|were) )[a-z]+){0,2}\.?")
_TITLE_WITHIN = 30  # characters
_LONGEST_GLOSS = 500
_ARTICLE = re.compile(r"^\W*(?:an? |the )?")
_APPOSITION = re.compile(r"(?:,|,? which is) (?=(?:an?|the) )")
_INTRODUCTION = re.compile(
    r"(?:In|At|On|During|After|Before|Since|Under|As|With|From|By|When|While|Al\w+|Like|Unlike) "
)
_NAMED_SUBJECT = re.compile(r"(?:The )?((?:\.?[A-Z][\w.+#-]*\b ?){2,8})(?:[a-z,]|\.?$)")
_REFERRING = re.compile(r"(?:^|[.,] )[Tt]h(?:e|is) ([a-z]+) (?:is|was|has|had|[a-z]+ed) ")
# With its hyphen, "an award winning author" is no award.
_OPEN_COMPOUND = re.compile(r" (?=(?:winning|nominated)\b)(?<=(?:[Aa]ward|[Pp]rize|[Mm]edal) )")
_LATIN_NAME = re.compile(r'"?[A-Z][a-z]+(?:us|um|a|is|es|on|x|ae)(?: [a-z]+(?:us|um|a|is|i|ae|ens|ans))?"?')
_HATNOTE = re.compile(r"\W*(?:For (?:the|other|an?) [^.]{2,120}, (?:please )?see |This (?:article|page) is about )")
_MOST_FURTHER = 3
_FURTHER_TOKENS = 16  # the type stands at the start, and the rest of a later sentence is not read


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
    # Further verbs, an apposition, and later sentences about the title.
    indirect: list[Statement] = field(default_factory=list)
    short_description: Statement | None = None
    named_type: str | None = None  # what the name itself says, where nothing else gives a type
    in_glossary: bool = False  # it leaves its title out, like many definitions around it
    capitalised_in_use: bool | None = None  # how those others write the title, if they use it

    def types(self) -> list[str]:
        statements = [each for each in (self.first, *self.indirect) if each.frame.subject is not Subject.OTHER_THING]
        return [kind for each in statements for complement in each.complements for kind in complement.types]


def analyse(entries: Sequence[Entry]) -> list[Definition]:
    """The parser is much faster on many sentences at once, so each of the steps takes all entries."""
    is_glossary = _is_glossary(entries)
    openings = [_first_sentence(entry, is_glossary) for entry in entries]
    cleaned = [without_asides(opening) for opening in openings]
    dated = [any(map(_are_life_dates, asides)) for _, asides in cleaned]
    frames = [
        frame(text, entry.title, dated=has_dates, fragment=is_glossary)
        for entry, (text, _), has_dates in zip(entries, cleaned, dated, strict=True)
    ]
    firsts = _read(list(zip(openings, frames, strict=True)))
    definitions = [
        Definition(first.sentence, asides, has_dates, first)
        for first, (_, asides), has_dates in zip(firsts, cleaned, dated, strict=True)
    ]

    if is_glossary:
        _note_spellings(entries, definitions)

    appositions, later = [], []
    for entry, definition in zip(entries, definitions, strict=True):
        _read_on(entry, definition)
        first = definition.first
        if not definition.types() and (apposition := first.frame.apposition or _apposition(entry, first.sentence)):
            appositions.append((definition, first.sentence, Frame(Subject.OTHER_NAME, f"It is {apposition}")))
        later += [(definition, *each) for each in _worth_reading(entry, definition)]
    for wanted, most_tokens in ((appositions, MOST_TOKENS), (later, _FURTHER_TOKENS)):
        statements = _read([(sentence, framed) for _, sentence, framed in wanted], most_tokens)
        for (definition, _, _), statement in zip(wanted, statements, strict=True):
            definition.indirect.append(statement)
    for entry, definition in zip(entries, definitions, strict=True):
        if not definition.types():
            definition.named_type = _type_in_name(entry, definition)

    described = [pair for pair in zip(definitions, entries, strict=True) if pair[1].short_description]
    statements = _read([(entry.short_description, _description(entry.short_description)) for _, entry in described])
    for (definition, _), statement in zip(described, statements, strict=True):
        definition.short_description = statement
    return definitions


def _first_sentence(entry: Entry, is_glossary: bool) -> str:
    """Past notes such as "For the town, see...". In an encyclopedia, a few words without the title are a heading."""
    name = _first_name(entry)
    for sentence in sentences(entry.lead, name):
        first = sentence.partition(" ")[0].rstrip(".")
        if _HATNOTE.match(sentence):
            continue
        if is_glossary or not _HEADING.fullmatch(sentence) or places_of(first) or first.startswith(name[:4]):
            return sentence
    return ""


def _first_name(entry: Entry) -> str:
    """The name with which the text begins. No sentence ends inside it: *Gebr. Brenner Maschinenfabrik*."""
    bold = next(iter(entry.aliases), "")
    return bold if "." in bold and entry.lead.removeprefix("The ").startswith(bold) else split_qualifier(entry.title)[0]


def _is_glossary(entries: Sequence[Entry]) -> bool:
    """A glossary's texts often leave their title out. An encyclopedia's seldom do, and then they define nothing."""
    return 3 * sum(not _begins_with_title(entry) for entry in entries) >= len(entries)


def _begins_with_title(entry: Entry) -> bool:
    start, title = entry.lead[:_TITLE_WITHIN].lower(), plain_words(split_qualifier(entry.title)[0])
    is_long = len(entry.lead) > _LONGEST_GLOSS or bool(entry.lead_links)
    return is_long or _ARTICLE.sub("", start).startswith(tuple(word[:5] for word in title)) or " is " in start


def _note_spellings(entries: Sequence[Entry], definitions: Sequence[Definition]) -> None:
    subjectless = [
        (split_qualifier(entry.title)[0], definition)
        for entry, definition in zip(entries, definitions, strict=True)
        if definition.first.frame.subject is Subject.ABSENT
    ]
    found = capitalised_in_use((name for name, _ in subjectless), (each.opening or each.lead for each in entries))
    for name, definition in subjectless:
        definition.in_glossary, definition.capitalised_in_use = True, found.get(name)


def _read_on(entry: Entry, definition: Definition) -> None:
    """Take what the first sentence says besides its main complement."""
    first, name = definition.first, split_qualifier(entry.title)[0]
    if first.frame.subject is Subject.OTHER_THING and _is_title_after_all(entry.title, definition):
        _, head, tail = split_head(name)
        if _is_in(first.frame.mention, tail) and key(head) not in words("places"):
            # "Economy of Peru" may begin "Peru is a country and an open economy", and is only the latter.
            first.complements = [each for each in first.complements if each.phrase.noun == key(head)]
            first.frame.subject = Subject.ABSENT
            return
        first.frame.subject = Subject.OTHER_NAME
    if first.frame.subject is Subject.OTHER_THING and _is_its_latin_name(name, first):
        first.frame.subject = Subject.OTHER_NAME
    if first.frame.subject is Subject.ABSENT and _is_of_a_name_within(name, first):
        first.complements = []
    if first.frame.subject is Subject.OTHER_THING and first.frame.names[0] in entry.aliases and " of " not in name:
        first.frame.subject = Subject.OTHER_NAME  # the page sets it in bold
    if first.frame.subject in (Subject.TITLE, Subject.OTHER_NAME) and _BORN.match(first.frame.text):
        definition.life_dates = True
    last = key(name.rpartition(" ")[2])
    if " " in name and any(complement.phrase.noun == last and not complement.doubt for complement in first.complements):
        # The name settles that Tarn Mine, "a zinc and lead mine", is a mine and no zinc.
        first.complements = [each for each in first.complements if each.doubt != CONJUNCT]
    found = later_complements(first.parse) or subject_complements(first.parse, name)
    if not is_one_thing(definition):
        found += uses(first.parse, first.complements)
    if found:
        definition.indirect.append(Statement(first.sentence, first.frame, first.parse, found))


def _is_its_latin_name(name: str, statement: Statement) -> bool:
    """An article under an everyday name may begin with the taxon: "Solanum melongena is a plant species"."""
    is_plain = name[1:].islower() and name.count(" ") <= 2 and not split_head(name)[2]
    is_taxon = any(each.rank in (*SPECIES, "family", "subfamily") for each in statement.complements[:1])
    return is_plain and is_taxon and bool(_LATIN_NAME.fullmatch(statement.frame.mention))


def _is_in(text: str, whole: str) -> bool:
    return bool(plain_words(text)) and set(plain_words(text)) - {"the"} <= set(plain_words(whole))


def _is_of_a_name_within(name: str, statement: Statement) -> bool:
    """Under "Rings of Neptune", the words "The planet Neptune" give the type of only a part of the title."""
    heads = (complement.phrase.head + 1 for complement in statement.complements[:1])
    following = next((statement.parse.words[at] for at in heads if statement.parse.word(at) == NAME), "")
    return bool(split_head(name)[2]) and _is_in(following, name)


def _apposition(entry: Entry, sentence: str) -> str:
    """What follows the title wherever it stands: "compiled into bytecode, the internal form of a program"."""
    name = "".join(plain_words(split_qualifier(entry.title)[0]))
    for found in _APPOSITION.finditer(sentence) if name and not _INTRODUCTION.match(sentence) else ():
        if "".join(plain_words(sentence[: found.start()])).endswith(name):
            return without_asides(sentence[found.end() :])[0]
    return ""


def is_one_thing(definition: Definition) -> bool:
    """Life dates, a year, or a named place or maker right after the type: these single out one thing."""
    for complement in definition.first.complements:
        phrase, parse = complement.phrase, complement.phrase.parse
        after = parse.words[phrase.head + 1 : phrase.head + 3]
        is_placed = ("in" in after[:1] or "by" in after[:2]) and NAME in parse.seen[phrase.head + 1 : phrase.head + 8]
        is_kind = complement.outer is not None or phrase.noun in words("grouped_kinds") - {"game"}
        if YEAR in parse.seen[phrase.start : phrase.head] or (is_placed and not is_kind):
            return True
    return definition.life_dates


def _worth_reading(entry: Entry, definition: Definition) -> Iterator[tuple[str, Frame]]:
    """All that an opening says of a common noun counts, since chains pass through it. A name needs one type."""
    name, framed = split_qualifier(entry.title)[0], definition.first.frame
    has_type = any(kind not in words("vague_types") for kind in definition.types())
    is_name = is_one_thing(definition) or (" " in name and looks_like_a_name(name)) or not name[:1].isalpha()
    if has_type and is_name:
        return iter(())
    about_title = framed.subject in (Subject.TITLE, Subject.OTHER_NAME) or name in definition.sentence[: len(name) + 20]
    is_counted = framed.plural or framed.mention.lower().startswith(("a ", "an ", "the ", name.lower() + "s"))
    found = further_statements(
        entry.opening or entry.lead, name, about_title and framed.subject is not Subject.OTHER_THING, is_counted
    )
    return islice(found, 1 if is_name else _MOST_FURTHER)


def _type_in_name(entry: Entry, definition: Definition) -> str | None:
    """Where no sentence gives a type, "the city of Kōchi", "the Hudson River" or "the club was founded" does."""
    name, qualifier = split_qualifier(entry.title)
    introducing = _INTRODUCING.match(definition.sentence)
    if introducing and definition.sentence.startswith(name.partition(", ")[0], introducing.end()):
        return introducing[1] if introducing[1].split()[-1] in words("places") else None
    if definition.life_dates or (qualifier and qualifier.split()[-1] in words("type_qualifiers")):
        return None
    if name[1:].islower():  # the text may spell the name with its capitals
        subject = _NAMED_SUBJECT.match(definition.sentence)
        is_title = subject and (definition.in_glossary or set(plain_words(name)) <= set(plain_words(subject[1])))
        return designator(subject[1].strip()) if subject and is_title else None
    if f'"{name}' in definition.sentence:  # the title of a work
        return None
    referring = _REFERRING.search(entry.lead) if looks_like_a_name(name) and not split_head(name)[2] else None
    return designator(name) or (referring[1] if referring and referring[1] in words("designators") else None)


def _is_title_after_all(title: str, definition: Definition) -> bool:
    """The title may follow the subject in brackets, or be the subject with its type: *Gaanderen railway station*."""
    name = split_qualifier(title)[0]
    subject = definition.first.frame.mention
    if definition.asides and plain_words(definition.asides[0]) == plain_words(name):
        return definition.sentence.find(definition.asides[0]) <= len(definition.first.frame.subject_text or subject) + 4
    head = key(split_head(name.partition(", ")[0])[1])
    is_its_type = any(complement.phrase.noun.lower() == head for complement in definition.first.complements)
    return is_its_type and bool(set(plain_words(subject)) & set(plain_words(name)) - {"the", "of", head})


def _description(text: str) -> Frame:
    text = without_asides(text)[0]
    first, _, rest = text.partition(" ")
    is_name = places_of(first) or not first.istitle() or rest[:1].isupper()
    return Frame(Subject.ABSENT, f"It is a {text if is_name else text[:1].lower() + text[1:]}")


def _read(framed: Sequence[tuple[str, Frame]], most_tokens: int = MOST_TOKENS) -> list[Statement]:
    parses = parse([_OPEN_COMPOUND.sub("-", each.text) for _, each in framed], most_tokens)
    return [
        Statement(sentence, each, parsed, _complements(each, parsed))
        for (sentence, each), parsed in zip(framed, parses, strict=True)
    ]


def _complements(framed: Frame, parsed: Parse) -> list[Complement]:
    if parsed.word(1) not in ("is", "are", "was", "were") or parsed.word(0) not in ("It", "They", "He", "She"):
        return root_complements(parsed, framed.plural) if framed.subject is Subject.ABSENT else []
    if parsed.word(2) in USES and framed.subject is Subject.OTHER_NAME and not framed.mention:
        return uses(parsed, [])
    found = complements(parsed, 2, framed.plural)
    if framed.subject is Subject.ABSENT and found and has_own_verb(parsed, found[0].phrase.head):
        return []
    return found


def _are_life_dates(aside: str) -> bool:
    found = _LIFE_DATES.search(aside)
    if not found or "foaled" in aside:
        return False
    years = [int(year) for year in _YEAR.findall(found[0])]
    return found[0][0].islower() or _SHORTEST_LIFE <= abs(years[-1] - years[0]) <= _LONGEST_LIFE
