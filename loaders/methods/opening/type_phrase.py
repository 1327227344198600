"""What stands around the type in the first sentence: "a 1994 horror *film* by Wes Craven"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from entailgraph.graph.relations import ABOUT, AWARD, BELONGS_TO, BORN_IN, CREATED_BY, GENRE, LOCATED_IN, TIME
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import places_of
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.methods.opening.clauses import about_subject
from entailgraph.loaders.methods.opening.fact import Fact, of_names, of_places, of_times
from entailgraph.loaders.methods.topic import Topic
from entailgraph.loaders.spans.honours import awards
from entailgraph.loaders.spans.names import NAME, listed_names
from entailgraph.loaders.spans.places import nested_places
from entailgraph.loaders.spans.times import sure_times

_SETTLEMENTS = frozenset("city town village capital".split())
_IN = re.compile(r" (?:in|within) ")
_NOT_WHERE_IT_LIES = re.compile(
    r"\b(?:border\w*|between|from|to|until|born|found|used|flows?|runs?|with|for|that|which|[a-z]+ing|part(?:ly|ially))\b"
)
_BORN = re.compile(rf"({NAME})[- ]born\b")
_BASED = re.compile(rf"({NAME}(?:, {NAME})?)[- ]based\b")
_BY = re.compile(r",? by ")
_ABOUT = re.compile(r" about (?:the life of )?")
_PART_OF_A_WORK = re.compile(r" (?:of|in|from) (?:the \w+ (?:season|series) of )?")
_PARTS_OF_WORKS = frozenset({"episode", "character", "season"})
_PARTY = re.compile(rf"({NAME} Party|Democratic|Republican)\b")


def facts(definition: Definition, topic: Topic) -> Iterator[Fact]:
    first = definition.first
    if first.frame.subject is Subject.OTHER_THING or not first.complements:
        return
    phrase, text = first.complements[0].phrase, first.frame.text
    head = phrase.parse.words[phrase.head]
    modifiers = " ".join(phrase.parse.words[phrase.start : phrase.head])
    after = about_subject(text[max(text.find(f" {head}"), 0) + len(head) + 1 :], topic)
    if not modifiers.islower() or not modifiers.replace(" ", "").isalpha():
        yield from _in_modifiers(modifiers, topic)
    if topic is Topic.WORK or phrase.noun in words("performers"):
        yield from _genres(f"{modifiers} {head}" if topic is Topic.WORK else modifiers)
    if phrase.noun in _PARTS_OF_WORKS and (whole := _PART_OF_A_WORK.match(after)):
        yield from of_names(BELONGS_TO, listed_names(after, whole.end()))
    elif topic is Topic.WORK:
        for relation, found in ((CREATED_BY, _BY.match(after)), (ABOUT, _ABOUT.search(after))):
            yield from of_names(relation, listed_names(after, found.end())) if found else ()
    elif topic is not Topic.PERSON:
        yield from _places(after, topic, is_point=phrase.noun in _SETTLEMENTS)


def _in_modifiers(modifiers: str, topic: Topic) -> Iterator[Fact]:
    if " 's" in modifiers:
        return
    yield from of_times(TIME, sure_times(modifiers)[:1] if topic is not Topic.PERSON or "entury" in modifiers else [])
    if "winning" in modifiers:
        yield from of_names(AWARD, awards(modifiers))
    if topic is Topic.PERSON:
        if born := _BORN.search(modifiers):
            yield from (Fact(BORN_IN, place, place) for place in places_of(born[1]))
        if party := _PARTY.search(modifiers):
            yield Fact(BELONGS_TO, party[1] if party[1].endswith("Party") else f"{party[1]} Party")
    elif topic is Topic.OTHER and (based := _BASED.search(modifiers.replace(" ,", ","))):
        yield from of_places(LOCATED_IN, nested_places(based[1]))


def _genres(phrase: str) -> Iterator[Fact]:
    spelt = re.split("[ /-]", phrase.lower().replace("sci-fi", "science fiction"))
    for words_of_genre in (*spelt, *map(" ".join, pairwise(spelt))):
        if (genre := mapping("genres").get(words_of_genre)) and phrase.lower() != "a musical":
            yield Fact(GENRE, genre)


def _places(after: str, topic: Topic, is_point: bool) -> list[Fact]:
    """Words of position may come first: "a dam on the Tieton River, in the U.S. state of Washington"."""
    starts = [len(" of ")] if topic is Topic.PLACE and after.startswith(" of ") else []
    other = _NOT_WHERE_IT_LIES.search(after)
    starts += [found.end() for found in _IN.finditer(after, 0, other.start() if other else len(after))]
    if topic is not Topic.PLACE:
        starts = [start for start in starts if " of " not in after[:start]]
    return [fact for start in starts for fact in of_places(LOCATED_IN, nested_places(after, start, is_point=is_point))]
