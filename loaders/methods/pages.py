"""What kind of page an entry is, and what linking needs to know of an article."""

import re
from itertools import pairwise

from entailgraph.graph.evidence import AMBIGUOUS, ENTRY, LIST, Page
from entailgraph.graph.names import key, split_qualifier
from entailgraph.graph.plurals import singular
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.complements import SPECIES, Complement
from entailgraph.loaders.english.definition import Definition, is_one_thing
from entailgraph.loaders.english.parser import NAME, YEAR
from entailgraph.loaders.english.sentences import sentences
from entailgraph.loaders.english.subject import Subject, looks_like_a_name
from entailgraph.loaders.entry import Entry

CONTEXT_LENGTH = 500
_ONE_SENTENCE = 130  # characters

_DATED_TITLE = re.compile(r"^(?:1[5-9]|20)\d\d [A-Z]|, (?:[A-Z][a-z]+ )?(?:1[5-9]|20)\d\d$")
_HOUSEKEEPING = re.compile(r"(?:Category|Wikipedia|Template|MediaWiki|File|Module):\S")
_LIST_TITLE = re.compile(r"(?:Lists?|Index|Outline|Glossary|Timeline) of (?!refraction)")
_LIST_LEAD = re.compile(
    r"(?:This|The following|Below|Here)(?: \w+)? (?:is|are|contains) (?:an? |the )?(?:\w+ )?(?:list|listing|table)s?\b"
)
_MANY_MEANINGS = re.compile(
    r"(?:[^.:]|\b\w\.){0,150}\b(?:(?:may|can|could|might) (?:\w+ )?(?:refers? to|mean|stand for|be)|refers? to|means)"
    r"(?: (?:any of |one of )?(?:the following|several|many|more than one|a number of|a few|various|different)"
    r"[\w ,]{0,40}[.:]?)?"
    r"\s*(?:[:;]\s*$|:|$)|[^.:]{0,80} (?:has|(?:can|may) have|is a (?:word|term) with) "
    r"(?:several|many|multiple|various|different) (?:\w+ )?(?:meanings|uses)"
    r"|[^.:]{0,80} (?:is|has been) the name of"
    r"(?: (?:several|many|various|two|three|a number of|more than) [\w ,]{2,60})?:"
    r"|[^.:,]{0,40} (?:is|are): *(?:\n|$)"
    # Whatever follows the verb, a colon at the end of the line leads to the list of meanings.
    r"|[^.:]{0,100} (?:may|can|could|might) (?:also )?(?:refer|mean|be (?:any |either )?(?:one )?of)\b"
    r"[^.:\n]{0,100}: *(?:\n|$)"
)
# The pattern is slow, and matches no text without one of these.
_SIGNS_OF_MEANINGS = ("may ", "can ", "could ", "might ", "refer", "mean", "uses", "the name of", " is:", " are:")
_SEVERAL = (
    r"(?:several|many|various|different|a number of|at least \w+|these|the following"
    r"|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:-\w+)?)"
)
# Said in plain words, with the title as TITLE: "There are three cities called TITLE".
_SHARED_NAME = re.compile(
    rf"(?:there (?:are|were|have been) )?{_SEVERAL} [^.:]{{0,90}}"
    r"\b(?:called|named|(?:the|with the) (?:sur)?name) (?:the )?TITLE(?:[.:,]| after| in )"
    r"|(?:people|places) (?:called|named|with the (?:sur)?name) TITLE(?: include)?:"
    rf"|(?:the \w+ )?TITLE (?:\([^()]*\) )?is (?:part of )?the name of {_SEVERAL} [\w ]{{3,30}}[.:]"
    rf"|[^.:]{{0,40}}TITLE[^.:]{{0,30}} (?:has|have) {_SEVERAL} (?:\w+ )?meanings(?: in \w+)?[.:]"
    r"|(?:the \w+ )?TITLE [^.:]{0,30}(?:often|usually) refers to[^.:]{0,120}(?:\. it (?:may|can) also [\w ]+)?: *$",
    re.IGNORECASE,
)


def is_housekeeping(entry: Entry) -> bool:
    """A glossary made from a wiki has no namespaces, and may still hold the pages that are no articles."""
    return bool(_HOUSEKEEPING.match(entry.title))


def _has_many_meanings(entry: Entry) -> bool:
    lead = entry.lead
    if any(word in lead for word in _SIGNS_OF_MEANINGS) and _MANY_MEANINGS.match(lead):
        return True
    says_no_more = len(lead) < _ONE_SENTENCE or lead.endswith(":")
    return says_no_more and bool(_SHARED_NAME.match(lead.replace('"', "").replace(entry.title, "TITLE")))


def kind_of(entry: Entry) -> str:
    if entry.disambiguation or entry.title.endswith("(disambiguation)") or _has_many_meanings(entry):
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
    if name[1:].islower() and _is_used_in_lower_case(name, lead):
        return False
    return True if " " in name and looks_like_a_name(name) else None


def _is_used_in_lower_case(name: str, text: str) -> bool:
    word = name.lower()
    return word in text and bool(re.search(rf'(?<![\w."/])(?<!^){re.escape(word)}(?:e?s)?\b(?!\.\w)', text))


def _is_named(entry: Entry, definition: Definition) -> bool | None:
    """Whether the title is a proper name. A capital at the start of a sentence says nothing, so this may not know."""
    name, qualifier = split_qualifier(entry.title)
    first = definition.first
    mention = first.frame.mention if first.frame.subject is not Subject.OTHER_THING else ""
    article, _, rest = mention.partition(" ")
    if _DATED_TITLE.search(name):
        return True  # one event, though its text begins "A general election was held"
    if article in ("A", "An", "a", "an") and not name.startswith(f"{article.title()} "):
        return False
    if definition.life_dates or (qualifier and qualifier.split()[-1].lower() in words("type_qualifiers")):
        return True
    if mention[:1].islower() and article != "the" and mention.islower() and not entry.title.islower():
        return False
    text = entry.opening or entry.lead
    if any(complement.rank in SPECIES for complement in first.complements):
        return False
    if definition.in_glossary:
        return _named_in_glossary(name, definition)
    if article in ("The", "the") and key(rest) == key(name):
        if rest[1:].islower() and _is_used_in_lower_case(name, text) and not is_one_thing(definition):
            return None if rest[0].isupper() else False
        if any(_is_of_kinds(each.phrase.noun) for each in first.complements) and not rest.islower():
            return None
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
    spelt = (
        None
        if entry.title.islower()
        else _by_spelling(name, text if not _is_placed(definition) else text[:CONTEXT_LENGTH])
    )
    if spelt is not None:
        return spelt
    if _is_placed(definition) or mention.startswith('"'):
        return True
    is_kind = any(complement.outer is not None for complement in first.complements)
    return False if first.frame.domain.islower() or (is_kind and " " in name) else None


def _named_in_glossary(name: str, definition: Definition) -> bool | None:
    """A glossary may capitalise every title, and most of what it defines is common nouns. So a name needs a sign."""
    if definition.capitalised_in_use is not None:
        return definition.capitalised_in_use
    if name.islower():
        return None  # as are all the titles of some: rust, python
    has_inner_capital = any(word[1:] != word[1:].lower() for word in re.split(r"[ /-]", name) if not word.isupper())
    return has_inner_capital or name.isupper() or any(map(_singles_out, definition.first.complements))


def _singles_out(complement: Complement) -> bool:
    """ "A city in France" and "a French painter" do, while "a phase in Node.js" may be any."""
    phrase, parse = complement.phrase, complement.phrase.parse
    is_place = phrase.noun in words("places") and NAME in parse.seen[phrase.head : phrase.head + 6]
    has_maker = ("by", NAME) in pairwise(parse.seen[phrase.head : phrase.head + 4]) and "used" not in parse.seen
    has_origin = bool(phrase.nationalities()) and not _is_of_kinds(phrase.noun)
    return is_place or has_maker or has_origin or YEAR in parse.seen[phrase.start : phrase.head]


def _is_placed(definition: Definition) -> bool:
    """A nationality singles out one thing too, unless that is a dish, a breed or the like."""
    return is_one_thing(definition) or any(
        each.outer is None and each.phrase.nationalities() and not _is_of_kinds(each.phrase.noun)
        for each in definition.first.complements
    )


def _is_of_kinds(noun: str) -> bool:
    return noun in words("grouped_kinds") or noun in words("types_of_kinds")
