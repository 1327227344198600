"""Hearst's patterns, and those that Pantel added: "metals such as tin", "tin and other metals", "tin is a metal"."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Observation
from entailgraph.graph.methods import HEARST
from entailgraph.graph.relations import IS_A, SAME_AS
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.corpus.nouns import Noun, Sentence
from entailgraph.loaders.english.phrases import is_agent

# No sentence without one of these can match.
CUE = re.compile(
    r" such (?:[\w-]+ ){0,3}as | including |, (?:most )?(?:especially|particularly|notably) |s,? like "
    r"| (?:and|or|among|like) (?:\w+ )?other |^(?:Unl|L)ike (?:\w+ )?(?:other|most) |, like most "
    r"|(?<! is)(?<! was)(?<! are)(?<! were) (?:known as|called) "
    r"|(?<!^It)(?<!^He)(?<!^She)(?<!here)(?<!his)(?<!hich)(?<!that)(?<! it)(?<! he)(?<!she)(?<! who)(?<! and)"
    r" (?:(?:is|was) (?:also )?(?:an?|one of) |are (?:[\w-]+ ){0,2}[\w-]+s\b)|\b[A-Z]\w+, an? "
)

# How much each doubt leaves of a match.
_RIVAL = 0.6  # another noun could be the type
_FAR = 0.5  # only the parser joins the two sides
_PARTICULAR = 0.5  # the text may mean one thing, and not its kind: "the river", "their horses"
_NARROWED = 0.7  # the type has a complement that the rule lacks: "a source of iron"

_EXCLUDING = frozenset("than except besides unlike excluding without".split())
_EXCLUDING_PAIRS = {("from", "apart"), ("from", "aside"), ("not", "but")}
_SINGLING_OUT = frozenset("especially particularly notably".split())
_HEDGES = frozenset("not never no neither nor once formerly previously if whether unless".split())
_ALSO = frozenset("also commonly sometimes often otherwise colloquially informally better popularly".split())

Match = tuple[Noun, Noun, str, float]  # the kind or member, its type, the pattern, and how sure the reading is


def matches(sentence: Sentence) -> Iterator[Observation]:
    for at, word in enumerate(sentence.lower):
        if find := _FINDERS.get(word):
            for member, type_, pattern, sureness in find(sentence, at):
                yield from _rules(sentence, member, type_, pattern, sureness)


def _rules(sentence: Sentence, member: Noun, type_: Noun, pattern: str, sureness: float) -> Iterator[Observation]:
    if sentence.is_completed(member) or "no" in (member.determiner, type_.determiner):
        return
    if "'s" in (sentence.word(member.end), sentence.word(type_.end)):
        return
    if pattern == "also known as":
        if not member.named and not type_.named and member.term != type_.term:
            yield Observation(member.term, type_.term, HEARST, SAME_AS, feature=pattern, sureness=sureness, named=False)
        return
    if type_.named or _is_a_people(sentence, type_):
        return
    if sentence.may_be_cut(member):
        sureness *= _FAR
    if member.determiner == "'s" or (not member.named and member.determiner not in ("", "a", "any")):
        sureness *= _PARTICULAR
    before = sentence.by_end.get(member.start - 1) if sentence.word(member.start - 1) == "," else None
    if pattern in ("is a", "X, a Y") and member.named and before and before.named:
        sureness *= _RIVAL  # "Portland, Oregon is a city"
    if sentence.word(type_.end) == "of" and type_.end + 1 != member.start:
        sureness *= _NARROWED
    for rhs in dict.fromkeys((type_.term, type_.bare)):
        if rhs != member.term:
            yield Observation(member.term, rhs, HEARST, IS_A, feature=pattern, sureness=sureness, named=member.named)


def _is_a_people(sentence: Sentence, noun: Noun) -> bool:
    """The Jutes are a people, and no person."""
    return sentence.word(noun.head) == "people" and noun.determiner == "a"


def _examples(sentence: Sentence, cue: int, start: int, pattern: str) -> Iterator[Match]:
    """A type before the cue, and a list from `start`."""
    if items := sentence.list_from(start):
        for type_, sureness in _types_before(sentence, cue):
            if type_.plural or pattern == "such as":
                yield from ((item, type_, pattern, sureness) for item in items)


def _types_before(sentence: Sentence, cue: int) -> Iterator[tuple[Noun, float]]:
    """The nouns that examples can be of, going left through "animals other than dogs" and "cities in France"."""
    end = cue - (sentence.word(cue - 1) == ",")
    options: list[Noun] = []
    has_rival = False
    while noun := sentence.by_end.get(end):
        before = sentence.word(noun.start - 1)
        is_excluded = before in _EXCLUDING or (before, sentence.word(noun.start - 2)) in _EXCLUDING_PAIRS
        outer = sentence.by_end.get(noun.start - 1) if before == "of" else None
        if outer and mapping("transparent_heads").get(outer.bare) == "kind" and not noun.named:
            noun.plural |= outer.plural  # "kinds of fruit" are fruits
        if not (is_excluded or noun.named or _is_transparent(sentence, noun)):
            options.append(noun)
        if before in ("and", "or"):
            has_rival = noun.start - 1 in sentence.by_end or sentence.word(noun.start - 2) == ","
        if sentence.parse.tag(noun.start - 1) != "IN" and not is_excluded:
            break
        end = noun.start - 1
        while sentence.word(end - 1) in ("other", "rather", "apart", "aside", "but", ",") and is_excluded:
            end -= 1
    plurals = [noun for noun in options if noun.plural]
    if plurals:
        is_nearest = plurals[0] is options[0] or options[0].determiner != ""
        yield plurals[0], _RIVAL if has_rival or len(plurals) > 1 or not is_nearest else 1
        yield from ((noun, _RIVAL * _FAR) for noun in plurals[1:2])
    elif options:
        yield options[0], _RIVAL if has_rival or len(options) > 1 or options[0].determiner == "the" else 1
    else:
        parse = sentence.parse
        head = sentence.by_head.get(parse.heads[cue + (sentence.word(cue) == "such")])
        if head and head.plural and head.end < end:
            yield head, _FAR


def _is_transparent(sentence: Sentence, noun: Noun) -> bool:
    is_empty = noun.bare in words("quantities") or mapping("transparent_heads").get(noun.bare) == "kind"
    return is_empty and sentence.word(noun.end) == "of"


def _such(sentence: Sentence, at: int) -> Iterator[Match]:
    if sentence.word(at + 1) == "as":
        yield from _examples(sentence, at, at + 2, "such as")
    elif (type_ := sentence.by_start.get(at) or sentence.by_start.get(at + 1)) and sentence.word(type_.end) == "as":
        yield from ((item, type_, "such Y as", 1) for item in sentence.list_from(type_.end + 1) if type_.plural)


def _including(sentence: Sentence, at: int) -> Iterator[Match]:
    if sentence.word(at - 1) != "not":
        examples = _examples(sentence, at, at + 1, "including")
        yield from (match for match in examples if not _is_an_amount(sentence, match[1]))


def _is_an_amount(sentence: Sentence, noun: Noun) -> bool:
    """A price or a duration includes what it covers, and not its kinds: "90 dollars, including breakfast"."""
    is_counted = noun.determiner == "a" or "CD" in sentence.parse.tags[noun.start : noun.head]
    return is_counted and noun.bare in words("units")


def _especially(sentence: Sentence, at: int) -> Iterator[Match]:
    cue = at - (sentence.word(at - 1) == "most")
    if sentence.word(cue - 1) == ",":
        # The parser often takes the adverb for a part of the first item.
        yield from _examples(
            sentence, cue, next((i for i in (at + 1, at) if i in sentence.by_start), cue), "especially"
        )


def _like(sentence: Sentence, at: int) -> Iterator[Match]:
    if sentence.parse.tags[at] != "IN":
        return
    type_ = sentence.by_start.get(at + 1)
    if type_ and {"other", "most"} & {*sentence.lower[at + 1 : type_.head]}:
        # "Like other metals, tin..." and "Tin, like most metals, ..."
        member = sentence.by_end.get(at - 1) if at else sentence.by_start.get(type_.end + 1)
        if member and type_.plural and sentence.word(type_.end) == "," and "subj" in sentence.parse.deps[member.head]:
            yield member, type_, "like other", 1
    elif sentence.word(at) == "like":
        has_comma = sentence.word(at - 1) == ","
        for item, noun, pattern, sureness in _examples(sentence, at, at + 1, "like"):
            if sentence.parse.deps[noun.head] != "ROOT":  # or "like" is the sentence's verb
                yield item, noun, pattern, sureness * (_RIVAL if has_comma else 1)


def _other(sentence: Sentence, at: int) -> Iterator[Match]:
    cue = at - 1 - (sentence.word(at - 1) in ("many", "several", "various", "some", "any", "most", "numerous"))
    type_ = sentence.by_start.get(cue + 1)
    if sentence.word(cue) not in ("and", "or", "among") or not type_:
        return
    if _is_transparent(sentence, type_):
        type_ = sentence.by_start.get(type_.end + 1)
    items = sentence.list_until(cue)
    if not type_ or not items or sentence.parse.deps[type_.head].startswith("nsubj"):
        return
    outer = sentence.by_end.get(items[0].start - 1) if sentence.parse.tag(items[0].start - 1) == "IN" else None
    for item in items:
        # In "the export of tin and other metals", the list may also begin at "export".
        is_doubted = item is items[0] and outer and sentence.first_conjunct(type_.head) != item.head
        yield item, type_, "or other" if sentence.word(cue) == "or" else "and other", _RIVAL if is_doubted else 1


def _known_as(sentence: Sentence, at: int) -> Iterator[Match]:
    start = at + 1 + (sentence.word(at) == "known")
    if sentence.word(at) == "known" and sentence.word(at + 1) != "as":
        return
    cue = at
    while sentence.parse.tag(cue - 1) in ("RB", "RBR"):
        cue -= 1
    adverbs = {*sentence.lower[cue:at]}
    noun, names = sentence.by_end.get(cue - (sentence.word(cue - 1) == ",")), sentence.list_from(start)
    if not noun or not names or adverbs & _HEDGES or sentence.parse.deps[at] not in ("acl", "advcl"):
        return
    is_attached = sentence.parse.tag(noun.start - 1) == "IN" and noun.start - 1 in sentence.by_end
    if adverbs & _ALSO and (noun.determiner != "a" or not noun.start):
        yield from ((name, noun, "also known as", _FAR if is_attached else 1) for name in names)
    elif noun.determiner == "a" or noun.plural:
        yield names[0], noun, "known as", _FAR if is_attached else 1


def _copula(sentence: Sentence, at: int) -> Iterator[Match]:
    parse = sentence.parse
    subjects, complements = parse.children(at, "nsubj"), parse.children(at, "attr")
    if not subjects or not complements or not (member := sentence.by_head.get(subjects[0])):
        return
    if _HEDGES & {sentence.lower[child] for child in parse.children(at, "neg", "advmod", "mark")}:
        return
    is_past = sentence.word(at) in ("was", "were")
    if (member.end < at and sentence.word(member.end) not in (",", "itself")) or (is_past and not member.named):
        return  # "water from the well is..." says nothing of water
    if not member.named and (member.determiner not in ("", "a", "the") or _is_singled_out(sentence, member)):
        return
    sureness = _PARTICULAR if parse.deps[at] == "ccomp" else 1  # what someone claims
    pattern = "are" if sentence.word(at) in ("are", "were") else "is a"
    yield from _predicated(sentence, member, complements[0], pattern, sureness)


def _is_singled_out(sentence: Sentence, noun: Noun) -> bool:
    """ "One problem is..." and "a notable example is..." name the type first."""
    return noun.head - noun.start > bool(noun.determiner) + noun.term.count(" ")


def _predicated(sentence: Sentence, member: Noun, head: int, pattern: str, sureness: float) -> Iterator[Match]:
    type_ = sentence.by_head.get(head)
    if sentence.word(head + 1) == "of" and (sentence.word(head) == "one" or (type_ and _is_kind(type_))):
        if inner := sentence.by_start.get(head + 2):
            yield member, inner, "kind of", sureness
    elif type_ and (type_.determiner == "a" or (pattern == "are" and type_.plural and not type_.determiner)):
        for noun in sentence.list_from(type_.start) if member.named else [type_]:
            if not _is_transparent(sentence, noun) and noun.determiner in ("", "a"):
                # In "a folk and blues singer" the parser may take "folk" for a type.
                following = sentence.word(noun.end) in ("and", ",") and sentence.parse.tag(noun.end + 1)[:2] in (
                    "NN",
                    "JJ",
                )
                yield member, noun, pattern, sureness * (_FAR if following and not is_agent(noun.bare) else 1)


def _is_kind(noun: Noun) -> bool:
    return mapping("transparent_heads").get(noun.bare) == "kind"


def _apposition(sentence: Sentence, at: int) -> Iterator[Match]:
    """ "Tin, a metal, ..." """
    member, type_ = sentence.by_end.get(at - 1), sentence.by_start.get(at)
    if sentence.word(at - 1) != "," or not member or not type_ or sentence.parse.deps[type_.head] != "appos":
        return
    if sentence.parse.heads[type_.head] == member.head and (member.named or not member.determiner):
        is_attached = sentence.parse.deps[member.head] != "nsubj" and member.start - 1 in sentence.by_end
        yield from _predicated(sentence, member, type_.head, "X, a Y", _RIVAL if is_attached else 1)


_FINDERS = {
    "such": _such,
    "including": _including,
    "other": _other,
    **dict.fromkeys(_SINGLING_OUT, _especially),
    **dict.fromkeys(("like", "unlike"), _like),
    **dict.fromkeys(("known", "called"), _known_as),
    **dict.fromkeys(("is", "are", "was", "were"), _copula),
    **dict.fromkeys(("a", "an"), _apposition),
}
