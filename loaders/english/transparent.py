"""Heads that only introduce the type: "a species of", "a piece of", "the name for"."""

import re

from entailgraph.graph.plurals import singular
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.parser import NAME, Parse
from entailgraph.loaders.english.phrases import Phrase, read_phrase
from entailgraph.loaders.english.retagging import AGGREGATE_ENDINGS

_UTMOST = r"(?:(?!w)\w{2,}[^r]est|(?:most|least) \w+|best[ -]known|larger|smaller|longer|shorter|stronger)"
QUANTIFIER = re.compile(
    r"(?:one|any|either|each|some|any one|two|three|20|the (?:first|second|third|fourth|last)"
    rf"|the {_UTMOST}(?: and {_UTMOST})?|the (?:(?:second|third)[ -]\w+est|older|younger)) of "
    rf"(?:(?:the {_UTMOST} of )?all (?!of )|(?:several|many|various|a number of|a group of) (?=\w))?"
    r"|among |either |both |(?:all|(?:over|about|some|more than) 20|a (?:large |small |wide )?number of) (?!of )"
)
_MENTIONED = re.compile(
    r"(?:, )?(?:(?:that|which) is )?(?:\w+ly |often |sometimes )?"
    r"(?:(?:used|given|applied) (?:in (?:\w+ ){1,3}?|by (?:\w+ ){1,2}?)?"
    r"(?:to (?:describe|refer to|denote|mean|designate|classify)|for|to)"
    r"|to (?:describe|denote|refer to)|for|of|describing|denoting|meaning|referring to"
    r"|(?:from|in) \w+ to describe|(?:that|which) (?:\w+ly |may |can )?"
    r"(?:describe[sd]?|refer(?:s|red)? to|means?|meant|denote[sd]?|encompasses)) (?:: )?"
)
# What is one of these is asked for as such: "dog breeds", "grape varieties".
_KINDS_OF_THEIR_OWN = frozenset({"breed", "cultivar", "variety", "brand", "style"})
# "A dog breed" is "a breed of dog", but "a fossil species" is no species of fossil.
_ALSO_IN_COMPOUNDS = frozenset({"breed", "cultivar", "variety", "species", "subspecies", "genus"})
# "A form of the disease" is a disease, but "a style of the period" is no period.
_ALSO_BEFORE_THE = frozenset({"type", "kind", "form", "variety", "variant", "subgroup"})
REWORKINGS = frozenset({"version", "sequel", "prequel", "remake"})
_ABOUT_THE_RANK = frozenset(
    "type fossil form hybrid sister model pest keystone indicator ring heritage landrace heirloom show toy".split()
)
_RANKS = frozenset({"species", "genus", "subfamily", "family", "order", "class"})
_RANK_AGAIN = re.compile(rf"{NAME.lower()} , a (?:\w+ )?(?:family|genus|order|group) of ")
_NAMED_RANK = re.compile(rf"(?:, )?{NAME.lower()} (?:, )?of ")  # "a genus, Electrophorus, of fish"


def text_from(parse: Parse, start: int) -> str:
    return " ".join(parse.seen[start : start + 12]).lower()


def introduced(phrase: Phrase, plural: bool) -> int | None:
    """Where the phrase begins that this one only introduces. `plural` tells of the sentence's subject."""
    parse, after = phrase.parse, phrase.head + 1
    if phrase.is_name:
        return None
    if phrase.noun == "member":
        return _class_of_member(phrase)
    if phrase.noun in REWORKINGS:
        return _original(phrase)
    kind = mapping("transparent_heads").get(phrase.noun, "")
    if kind == "mention":
        link = _MENTIONED.match(text_from(parse, after))
        # "A name of a boy" is a name, and so is "the Latin name for Paris".
        if not link or (
            link[0] == "of "
            and (phrase.determiner != "the" or phrase.noun not in ("name", "alias", "pseudonym", "title"))
        ):
            return None
        start = after + link[0].count(" ")
    elif kind and parse.word(after) == "of":
        start = after + 1
    elif phrase.noun in _RANKS and (named := _NAMED_RANK.match(text_from(parse, after))):
        start = after + named[0].count(" ")
    elif phrase.noun in _RANKS and parse.word(after) == "in":
        return _rank_of_its_type(parse, after + 1)
    else:
        return None
    quantifier = QUANTIFIER.match(text_from(parse, start))
    if quantifier and kind not in ("collection", "portion"):
        return start
    inner = read_phrase(parse, start + (quantifier[0].count(" ") if quantifier else 0))
    return start if inner and _lets_through(kind, phrase, inner, plural) else None


def _lets_through(kind: str, outer: Phrase, inner: Phrase, plural: bool) -> bool:
    if inner.determiner == "the" and kind != "mention":
        # "A subspecies of the tiger" is a tiger, and "a species of the bird family Corvidae" a bird.
        if inner.noun in _RANKS:
            return outer.noun in _RANKS and modified_by_its_type(inner) is not None
        is_one_of_many = outer.determiner in ("a", "an") and outer.noun in _ALSO_BEFORE_THE
        return (is_one_of_many or outer.noun in ("subspecies", "breed", "cultivar")) and not inner.is_name
    if inner.is_name and not inner.is_plural and kind != "portion":
        is_spelling = outer.noun in ("form", "variant", "variation")  # "the Russian form of Athanasios"
        return kind == "kind" and not is_spelling and inner.parse.seen[inner.head] == NAME and not inner.determiner
    if kind == "portion":
        return not inner.determiner and (
            is_aggregate(inner.noun) or (outer.noun != "piece" and not (inner.is_plural or inner.is_name))
        )
    is_grouped = inner.noun in words("grouped_kinds") and inner.determiner not in ("a", "an")
    if kind == "rank":
        return inner.is_plural or is_grouped or (outer.noun == "class" and not inner.determiner)
    if kind == "collection":
        return (plural and inner.is_plural) or (outer.noun == "group" and is_grouped and (plural or inner.is_plural))
    return True


def _original(phrase: Phrase) -> int | None:
    """A version of a shirt is a shirt, and a sequel to a film is a film."""
    parse, start = phrase.parse, phrase.head + 2
    inner = read_phrase(parse, start) if parse.word(start - 1) in ("of", "to") else None
    if inner is None or inner.is_name:
        return None
    is_one_of_many = {phrase.determiner, inner.determiner} <= {"a", "an"}
    is_alike = is_one_of_many if phrase.noun == "version" else inner.noun in words("works") - {"series"}
    return start if is_alike else None


def _class_of_member(phrase: Phrase) -> int | None:
    """A member of a class of drugs is a drug."""
    parse = phrase.parse
    quantifier = QUANTIFIER.match(text_from(parse, phrase.head + 2))
    start = phrase.head + 2 + (quantifier[0].count(" ") if quantifier else 0)
    whole = read_phrase(parse, start) if parse.word(phrase.head + 1) == "of" else None
    if whole is None or whole.noun not in (*_RANKS, "suborder", "group"):
        return None
    if _RANK_AGAIN.match(text_from(parse, whole.head + 1)):
        return whole.head + 3
    return _rank_of_its_type(parse, whole.start) or introduced(whole, plural=False)


def _rank_of_its_type(parse: Parse, start: int) -> int | None:
    """Whatever is in "the bird family Corvidae" is a bird."""
    rank = read_phrase(parse, start)
    return start if rank and rank.noun in _RANKS and modified_by_its_type(rank) else None


def is_aggregate(noun: str) -> bool:
    return noun in words("aggregates") or noun.endswith(AGGREGATE_ENDINGS)


def kind_of_its_own(outer: Phrase, inner: Phrase) -> str | None:
    """*Breed of dog*, for "a large breed of hunting dog"."""
    is_asked_for = outer.noun in _KINDS_OF_THEIR_OWN and not (outer.noun == "variety" and inner.is_plural)
    return f"{outer.noun} of {inner.noun}" if is_asked_for and not (inner.is_name or inner.is_binomial) else None


def modified_by_its_type(phrase: Phrase) -> Phrase | None:
    """*Dog* in "a dog breed", and *food* in "a food product"."""
    parse, before = phrase.parse, phrase.head - 1
    if before < phrase.start or parse.tags[before] != "NN" or not parse.seen[before].islower():
        return None
    noun = singular(parse.seen[before])
    is_kind = phrase.noun in _ALSO_IN_COMPOUNDS and noun not in _ABOUT_THE_RANK
    # "The cat family" holds lions too, but "the reptile order Testudines" only reptiles.
    is_grouped = noun in words("grouped_kinds") or noun.endswith("bird")
    is_kind |= phrase.noun in _RANKS and is_grouped and parse.word(phrase.head + 1) == NAME
    is_portion = phrase.noun in ("item", "product") and is_aggregate(noun)
    return Phrase(parse, phrase.start, before) if is_kind or is_portion else None
