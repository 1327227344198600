"""title: *Sanford, Virginia* lies in Virginia, and *Help! (1965 Beatles album)* is of 1965 and by the Beatles."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import split_qualifier
from entailgraph.graph.relations import BORN_IN, CREATED_BY, DIED_IN, LOCATED_IN, TIME
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.topic import Topic, topic_of
from entailgraph.loaders.spans.names import is_name
from entailgraph.loaders.spans.places import nested_places

_YEAR = r"((?:1[5-9]|20)\d\d)"
_LIFE = re.compile(r"\b(born|died) (\d{3,4})$")
_DATED_QUALIFIER = re.compile(rf"{_YEAR}(?: .*[a-z]|$)")
_EVENT = re.compile(
    rf"{_YEAR}(?:[–-]\d+)? \w+ |.* at the {_YEAR} |.* (?:Championships?|Cup|Contest|election,) {_YEAR}$"
)
_MAKER = re.compile(r"(?:\d{4} )?((?![a-z]|\d{4} ).+) (?:album|song|EP|novel)")


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    name, qualifier = split_qualifier(entry.title)
    if not (qualifier or ", " in name or any(map(str.isdigit, name))):
        return
    topic = topic_of(entry, definition)

    def rule(rhs: str, relation: str, target: str | None = None) -> Rule:
        return Rule(entry.title, rhs, "title", relation, entry.title, True, target)

    if life := _LIFE.search(qualifier or ""):
        yield rule(life[2], BORN_IN if life[1] == "born" else DIED_IN)
    if topic is Topic.PERSON:
        return
    if dated := _DATED_QUALIFIER.fullmatch(qualifier or ""):
        yield rule(dated[1], TIME)
    elif topic is Topic.OTHER and (event := _EVENT.match(name)):
        yield rule(next(filter(None, event.groups())), TIME)
    if (maker := _MAKER.fullmatch(qualifier or "")) and is_name(maker[1]):
        yield rule(maker[1], CREATED_BY)
    if address := _address(name, qualifier, topic, definition):
        for place in nested_places(address):
            yield rule(place.name, LOCATED_IN, place.title)


def _address(name: str, qualifier: str | None, topic: Topic, definition: Definition) -> str:
    """The words after a comma are a place where the definition leaves them out of the name, unlike "Apple, Inc."."""
    if topic is Topic.WORK:
        return ""
    if qualifier and ", " in qualifier and not any(word.islower() for word in qualifier.split()):
        return qualifier
    after_comma = name.partition(", ")[2]
    is_left_out = name not in definition.sentence and after_comma.rpartition(", ")[2] in definition.sentence[1:]
    is_said_to_hold_it = definition.sentence.count(after_comma) > definition.sentence.count(name)
    return after_comma if topic is Topic.PLACE or (is_left_out and is_said_to_hold_it) else ""
