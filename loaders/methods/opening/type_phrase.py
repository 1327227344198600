"""What stands around the type in the first sentence: "a 1994 horror *film* by Wes Craven"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from entailgraph.graph.phrases.units import place_of
from entailgraph.graph.relations import ABOUT, AWARD, BELONGS_TO, BORN_IN, CREATED_BY, GENRE, LOCATED_IN, PART_OF, TIME
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import places_of
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.methods.opening.clauses import about_subject
from entailgraph.loaders.methods.opening.fact import Fact, of_names, of_places, of_times
from entailgraph.loaders.methods.topic import Topic
from entailgraph.loaders.spans.honours import awards
from entailgraph.loaders.spans.names import NAME, listed_names
from entailgraph.loaders.spans.places import continents_in, nested_places
from entailgraph.loaders.spans.times import sure_times

_SETTLEMENTS = frozenset("city town village capital".split())
_FAR_FROM_HOME = frozenset("territory colony settlement community neighborhood neighbourhood empire kingdom".split())
_OF = re.compile(r"(?: and(?: [a-z-]+){0,3}? (?:city|town|seat|capital|municipality))? of ")
_IN = re.compile(r" (?:(?:in|within) |on (?=the (?:[a-z-]+ )?(?:coast|island) of ))")
_PLACED = re.compile(r"\b(?:border\w*|with|off|near|between|territories)\b")
_NOT_WHERE_IT_LIES = re.compile(
    r"\b(?:border\w*|between|from|to|until|born|formed|founded|found|used|flows?|runs?|with|for|that|which|[a-z]+ing|part(?:ly|ially))\b"
)
_BORN = re.compile(rf"({NAME})[- ]born\b")
_BASED = re.compile(rf"({NAME}(?:, {NAME})?)[- ]based\b")
_BY = re.compile(r",? by ")
_FOR_A_BODY = re.compile(r" for (?=the [A-Z])")
_NEAR = re.compile(rf" near {NAME}, ")
_ABOUT = re.compile(r" about (?:the life of )?")
_PART_OF_A_WORK = re.compile(r" (?:of|in|from) (?:the \w+ (?:season|series) of )?")
_PARTS_OF_WORKS = frozenset({"episode", "character", "season"})
_PARTY = re.compile(rf"({NAME} Party|Democratic|Republican)\b")


def facts(definition: Definition, topic: Topic) -> Iterator[Fact]:
    first = definition.first
    if first.frame.subject is Subject.OTHER_THING or not first.complements:
        return
    phrase = first.complements[0].phrase
    head = phrase.parse.words[phrase.head]
    modifiers = " ".join(phrase.parse.words[phrase.start : phrase.head])
    after = about_subject(first.frame.text.partition(f" {head}")[2], topic)
    if topic is Topic.PLACE:
        yield from _of_a_place(modifiers, phrase.noun, after)
    if not modifiers.islower() or not modifiers.replace(" ", "").isalpha():
        yield from _in_modifiers(modifiers, topic)
    if topic is Topic.WORK:
        yield from of_times(TIME, (aside for aside in definition.asides[:2] if [aside] == sure_times(aside)))
    if topic is Topic.WORK or phrase.noun in words("performers"):
        yield from _genres(f"{modifiers} {head}" if topic is Topic.WORK else modifiers)
    if phrase.noun in _PARTS_OF_WORKS and (whole := _PART_OF_A_WORK.match(after)):
        yield from of_names(BELONGS_TO, listed_names(after, whole.end()))
    elif topic is Topic.WORK:
        for relation, found in ((CREATED_BY, _BY.match(after)), (ABOUT, _ABOUT.search(after))):
            yield from of_names(relation, listed_names(after, found.end())) if found else ()
    elif topic is Topic.PERSON:
        if phrase.noun not in words("performers") and (body := _FOR_A_BODY.match(after)):
            yield from of_names(BELONGS_TO, (name for name in listed_names(after, body.end()) if " " in name))
    else:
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


def _of_a_place(modifiers: str, noun: str, after: str) -> Iterator[Fact]:
    """A French commune lies in France, though a British territory need not lie in Britain.

    A country in two continents is a part of each. It lies in neither, or all its towns would.
    """
    *_, adjective = modifiers.rpartition(" ")
    if noun not in _FAR_FROM_HOME and "former" not in modifiers and (place := place_of(adjective)):
        yield Fact(LOCATED_IN, place, place)
    if noun in ("country", "nation") and len(continents := continents_in(_PLACED.split(after)[0])) > 1:
        yield from (Fact(PART_OF, continent, continent) for continent in continents)


def _places(after: str, topic: Topic, is_point: bool) -> list[Fact]:
    """Words of position may come first: "a dam on the Tieton River, in the U.S. state of Washington"."""
    starts = [found.end()] if topic is Topic.PLACE and (found := _OF.match(after)) and "River" not in after[:40] else []
    other = _NOT_WHERE_IT_LIES.search(after)
    starts += [found.end() for found in _IN.finditer(after, 0, other.start() if other else len(after))]
    starts += [near.end()] if (near := _NEAR.match(after)) else []
    if topic is not Topic.PLACE:
        starts = [start for start in starts if " of " not in after[:start]]
    return [fact for start in starts for fact in of_places(LOCATED_IN, nested_places(after, start, is_point=is_point))]
