"""Girju's patterns for parts and wholes. Most are ambiguous, and fusion tells by the two terms' types."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Observation
from entailgraph.graph.methods import MERONYM
from entailgraph.graph.relations import PART_OF
from entailgraph.loaders.corpus.nouns import Noun, Sentence

# No sentence without one of these can match a pattern that is sure on its own.
CUE = re.compile(
    r" (?:is|are|forms?) (?:[\w-]+ ){0,2}(?:part|component)s? of | consists? of | (?:composed|made up) of "
)

_PARTS = frozenset("part parts component components constituent".split())
_HAVING = frozenset("has have contain contains".split())
_PARTICULAR = 0.6  # the text may mean one thing, and not its kind

Match = tuple[Noun, Noun, str]  # the part, the whole and the pattern


def matches(sentence: Sentence) -> Iterator[Observation]:
    for part, whole, pattern in _stated(sentence):
        if part.term != whole.term and part.named == whole.named and not sentence.is_completed(part):
            generic = ("", "a", "the") if pattern == "is part of" or whole.named else ("", "a")
            is_generic = part.determiner in generic and whole.determiner in generic
            sureness = 1 if is_generic and not sentence.is_completed(whole) else _PARTICULAR
            yield Observation(
                part.term, whole.term, MERONYM, PART_OF, feature=pattern, sureness=sureness, named=part.named
            )
    for part, whole, pattern in _implied(sentence):
        if not part.named and not whole.named and part.bare != whole.bare:
            yield Observation(part.bare, whole.term, MERONYM, PART_OF, feature=pattern, sureness=1, named=False)


def _stated(sentence: Sentence) -> Iterator[Match]:
    parse = sentence.parse
    for at, word in enumerate(sentence.lower):
        if sentence.word(at + 1 + (sentence.word(at + 1) == "up")) != "of":
            continue
        if word in _PARTS and parse.deps[at] in ("attr", "dobj"):
            verb, whole = parse.heads[at], sentence.by_start.get(at + 2)
            if whole and sentence.word(verb) in ("is", "are", "form", "forms"):
                yield from ((part, whole, "is part of") for part in _subjects(sentence, verb))
        elif word in ("consists", "consist", "composed") or (word, sentence.word(at + 1)) == ("made", "up"):
            parts = sentence.list_from(at + 2 + (word == "made"))
            yield from ((part, whole, "consists of") for whole in _subjects(sentence, at)[:1] for part in parts)


def _subjects(sentence: Sentence, verb: int) -> list[Noun]:
    """Of a verb that is not negated, where nothing narrows them."""
    parse = sentence.parse
    if parse.children(verb, "neg") or "if" in (sentence.lower[child] for child in parse.children(verb, "mark")):
        return []
    heads = parse.children(verb, "nsubj", "nsubjpass")
    nouns = sentence.list_from(sentence.by_head[heads[0]].start) if heads and heads[0] in sentence.by_head else []
    return [noun for noun in nouns if parse.tag(noun.end) != "IN"]


def _implied(sentence: Sentence) -> Iterator[Match]:
    parse = sentence.parse
    for noun in sentence.nouns:
        following, governor = sentence.word(noun.end), parse.heads[noun.head]
        other = sentence.by_start.get(noun.end + 1)
        if following == "'s" and (part := sentence.by_head.get(governor)):
            yield part, noun, "Y's X"
        elif following == "of" and other and other.determiner in ("a", "the") and noun.determiner == "the":
            yield noun, other, "X of Y"
        elif following in ("with", "without") and other and parse.heads[noun.end] == noun.head:
            yield from ((part, noun, "Y with X") for part in sentence.list_from(other.start))
        elif following in ("in", "on") and other and other.determiner and parse.heads[noun.end] == noun.head:
            yield noun, other, "X in Y"
        if parse.deps[noun.head] == "dobj" and sentence.lower[governor] in _HAVING and noun.determiner != "no":
            for whole in _subjects(sentence, governor):
                yield from ((part, whole, "Y has X") for part in sentence.list_from(noun.start))
        if not noun.named and noun.term.count(" ") == 1 and parse.tag(noun.head - 1) == "NN":
            modifier = noun.term.partition(" ")[0]
            yield noun, Noun(noun.start, noun.head - 1, noun.head, modifier, modifier, False, False, ""), "Y X"
