"""What kind of page an entry is, and what linking needs to know of an article."""

import re

from entailgraph.graph.evidence import AMBIGUOUS, ENTRY, LIST, Page
from entailgraph.graph.names import key, singular, split_qualifier
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import NAME, YEAR
from entailgraph.loaders.english.sentences import sentences
from entailgraph.loaders.english.subject import Subject, looks_like_a_name
from entailgraph.loaders.entry import Entry

CONTEXT_LENGTH = 500

_HOUSEKEEPING = re.compile(r"(?:Category|Wikipedia|Template|MediaWiki|File|Module):\S")
_LIST_TITLE = re.compile(r"(?:Lists?|Index|Outline|Glossary|Timeline) of (?!refraction)")
_LIST_LEAD = re.compile(
    r"(?:This|The following|Below|Here)(?: \w+)? (?:is|are|contains) (?:an? |the )?(?:\w+ )?(?:list|listing|table)s?\b"
)
_MANY_MEANINGS = re.compile(
    r"(?:[^.:]|\b\w\.){0,150}\b(?:(?:may|can|could|might) (?:\w+ )?(?:refers? to|mean|stand for|be)|refers? to|means)"
    r"(?: (?:any of |one of )?(?:the following|several|many|more than one|a number of|various|different)"
    r"[\w ,]{0,40}[.:]?)?"
    r"\s*(?::|$)|[^.:]{0,80} has (?:several|many|multiple|various) (?:\w+ )?(?:meanings|uses)"
)


def is_housekeeping(entry: Entry) -> bool:
    """A glossary made from a wiki has no namespaces, and may still hold the pages that are no articles."""
    return bool(_HOUSEKEEPING.match(entry.title))


def kind_of(entry: Entry) -> str:
    if entry.disambiguation or entry.title.endswith("(disambiguation)") or _MANY_MEANINGS.match(entry.lead):
        return AMBIGUOUS
    return LIST if _LIST_TITLE.match(entry.title) or _LIST_LEAD.match(entry.lead) else ENTRY


def declaration(entry: Entry, definition: Definition | None) -> Page:
    if definition is None:
        name = split_qualifier(entry.title)[0]
        sentence = next(sentences(entry.lead, name), None)
        return Page(entry.title, ENTRY, _by_spelling(name, entry.lead), sentence)
    context = entry.lead[:CONTEXT_LENGTH]
    named = _is_named(entry, definition)
    return Page(entry.title, ENTRY, named, definition.sentence or None, context)


def _by_spelling(name: str, lead: str) -> bool | None:
    word, text = name.lower(), lead[1:CONTEXT_LENGTH]
    if name[1:].islower() and word in text and re.search(rf'(?<![\w."/]){re.escape(word)}(?:e?s)?\b(?!\.\w)', text):
        return False
    return True if " " in name and looks_like_a_name(name) else None


def _is_named(entry: Entry, definition: Definition) -> bool | None:
    """Whether the title is a proper name. A capital at the start of a sentence says nothing, so this may not know."""
    name, qualifier = split_qualifier(entry.title)
    first = definition.first
    mention = first.frame.mention if first.frame.subject is not Subject.OTHER_THING else ""
    article, _, rest = mention.partition(" ")
    if article in ("A", "An", "a", "an") and not name.startswith(f"{article.title()} "):
        return False
    if definition.life_dates or (qualifier and qualifier.split()[-1].lower() in words("type_qualifiers")):
        return True
    if mention[:1].islower() and article != "the" and mention.islower() and not entry.title.islower():
        return False
    if article in ("The", "the") and key(rest) == key(name):
        return not rest.islower() and (looks_like_a_name(rest) or _is_placed(definition) or None)
    phrases = [complement.phrase for complement in first.complements]
    if (
        first.frame.plural
        and phrases
        and phrases[0].is_plural
        and singular(mention) != mention
        and mention[1:].islower()
    ):
        return False
    if any(map(str.isdigit, name)) and not entry.title.islower():
        return True
    if qualifier and not qualifier.islower() and not first.frame.domain:
        return True
    spelt = None if entry.title.islower() else _by_spelling(name, entry.lead)
    if spelt is not None:
        return spelt
    if _is_placed(definition) or mention.startswith('"'):
        return True
    is_kind = any(complement.outer is not None for complement in first.complements)
    return False if first.frame.domain.islower() or (is_kind and " " in name) else None


def _is_placed(definition: Definition) -> bool:
    """A year, a nationality, or a named place or maker right after the type: these single out one thing."""
    for complement in definition.first.complements:
        phrase, parse = complement.phrase, complement.phrase.parse
        after = parse.words[phrase.head + 1 : phrase.head + 3]
        if complement.outer is None and (
            phrase.nationalities()
            or YEAR in parse.seen[phrase.start : phrase.head]
            or (("in" in after[:1] or "by" in after[:2]) and NAME in parse.seen[phrase.head + 1 : phrase.head + 8])
        ):
            return True
    return False
