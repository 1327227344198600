"""infobox-field: `| director = [[Wes Craven]]` makes Wes Craven a maker of the page's film."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import singular_phrase, split_head, split_qualifier
from entailgraph.graph.relations import (
    AWARD,
    BELONGS_TO,
    BORN_IN,
    CREATED_BY,
    DIED_IN,
    GENRE,
    IS_A,
    LOCATED_IN,
    OFFICE,
    ORIGIN,
    TIME,
)
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import places_of
from entailgraph.loaders.english.phrases import is_agent
from entailgraph.loaders.entry import Entry, Field
from entailgraph.loaders.methods.topic import Topic, topic_of
from entailgraph.loaders.spans.honours import awards, offices
from entailgraph.loaders.spans.names import LONG_NAME, is_name
from entailgraph.loaders.spans.places import nested_places
from entailgraph.loaders.spans.times import sure_times, times

_Value = tuple[str, str, str | None]  # relation, words, and the title that they may stand for

_ASIDE = re.compile(r" ?\([^()]*\)|^→ ?")
_WHOLE_NAME = re.compile(LONG_NAME)
_NEXT_NOUN = re.compile(r" ?[,/;] ?(?:and )?| and ")
_NEXT_GENRE = re.compile(r" ?[,/;] ?(?:and )?")  # "rock and roll" is one
_NOUN = re.compile(r"[^\W\d][\w&'-]*(?: [\w&'-]+){0,3}")
_NO_VALUE = re.compile(
    r"(?i)(?:none|unknown|various|n/a|yes|no|independent|retired|free agent|unattached)$|see |list of "
)
_TAXON_RANKS = frozenset("regnum phylum divisio classis ordo familia".split())
_LATIN_ENDING = re.compile(r"(?:a|ae|formes|i)$")
_ADDRESS_LABELS = frozenset({"location", "city", "state", "region", "county", "province", "district"})
_NEAR = re.compile(r"^(?i:near|off|outside) [^,]*,? ?")
_SHOWN_CHARACTERS = 200


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    if not entry.fields:
        return
    topic = topic_of(entry, definition)
    has_address = topic is Topic.PLACE or any(field.label in _ADDRESS_LABELS for field in entry.fields)
    for field in entry.fields:
        if not (relation := _relation(field.label, topic, has_address)):
            continue
        sentence = f"{field.label}: {'; '.join(field.items)}"[:_SHOWN_CHARACTERS]
        links = _titles(field)
        for read_as, rhs, target in dict.fromkeys(_values(field, relation)):
            title = None if rhs[:1].isdigit() and rhs in times(rhs) else links.get(rhs, target)
            yield Rule(entry.title, rhs, "infobox-field", read_as, sentence, read_as not in (IS_A, GENRE), title)


def _relation(label: str, topic: Topic, has_address: bool) -> str | None:
    """A label says different things of different pages: a film's country is its origin, and a town's its place."""
    relation = IS_A if label in _TAXON_RANKS else mapping("infobox_fields").get(label)
    is_placeless = topic in (Topic.PERSON, Topic.WORK)
    if label == "country" and (is_placeless or not has_address):
        return ORIGIN
    if relation == LOCATED_IN and (is_placeless or (label == "department" and topic is not Topic.PLACE)):
        return None
    if topic is Topic.PERSON:
        return None if relation in (CREATED_BY, TIME) or label == "type" else relation
    return None if relation == OFFICE or (label == "type" and topic is Topic.WORK) else relation


def _titles(field: Field) -> dict[str, str]:
    return {
        link.anchor: link.title for link in field.links if not (link.to_section or link.title.startswith("List of"))
    }


def _values(field: Field, relation: str) -> Iterator[_Value]:
    items = [_ASIDE.sub("", item) for item in field.items if not _NO_VALUE.match(item)]
    if not items:
        return
    if relation == TIME:
        yield from ((TIME, time, None) for time in sure_times(" ".join(field.items))[:1])
    elif relation in (BORN_IN, DIED_IN) and "place" not in field.label and (found := times(items[0])):
        yield relation, found[0], None
    elif relation in (BORN_IN, DIED_IN, LOCATED_IN, ORIGIN):
        yield from _places(items, relation)
    elif field.label in _TAXON_RANKS:
        yield from _taxon(field)
    elif relation in (IS_A, GENRE):
        yield from _nouns(field, items, relation)
    elif relation in (OFFICE, AWARD):
        read = offices if relation == OFFICE else awards
        yield from ((relation, name, None) for item in items for name in read(item))
    else:
        yield from ((relation, name, None) for item in items for name in _names(field, item))


def _taxon(field: Field) -> Iterator[_Value]:
    """A taxon whose article has an English title is a type, as *Aves* is *bird*. Others are groups with a name."""
    for anchor, title in list(_titles(field).items())[:1]:
        if split_qualifier(title)[0] == anchor:
            yield BELONGS_TO, anchor, title
        elif not _LATIN_ENDING.search(title):
            yield IS_A, split_qualifier(title)[0].lower(), title


def _places(items: list[str], relation: str) -> Iterator[_Value]:
    if relation == ORIGIN and (nations := [each for item in items for each in _nations(item)]):
        yield from ((ORIGIN, nation, nation) for nation in nations)
    elif relation != LOCATED_IN or len(items) <= 2:
        address = _NEAR.sub("", ", ".join(item.strip(",") for item in items))
        yield from ((relation, each.name, each.title) for each in nested_places(address))


def _nations(item: str) -> list[str]:
    found = [places_of(word) for word in _NEXT_NOUN.split(item)]
    return [place for places in found for place in places] if all(found) else []


def _nouns(field: Field, items: list[str], relation: str) -> Iterator[_Value]:
    links = _titles(field)
    parts = _NEXT_GENRE if relation == GENRE else _NEXT_NOUN
    for noun in (noun for item in items for noun in parts.split(item) if _NOUN.fullmatch(noun)):
        spelt = " ".join(word if word.isupper() or places_of(word) else word.lower() for word in noun.split())
        if relation == GENRE:
            yield GENRE, spelt, links.get(noun)
            continue
        kind = singular_phrase(spelt)
        head = split_head(kind)[1]
        # A `type` is often a bare adjective, such as "Public", and an `occupation` the name of a post.
        is_noun = noun in links and " " in noun if field.label == "type" else noun in links or noun[1:].islower()
        if is_noun and head not in words("empty_types") and (field.label == "type" or _suits(field.label, head)):
            yield IS_A, kind, links.get(noun)


def _suits(label: str, head: str) -> bool:
    """An occupation may also be given as a field, such as "Law"."""
    return head in words("places") if label == "settlement type" else is_agent(head)


def _names(field: Field, item: str) -> Iterator[str]:
    """A link tells where a name ends. Without one, the whole item must be names."""
    parts = [item] if any(link.anchor == item for link in field.links) else re.split(r",? and |, (?!Jr|Inc)| / ", item)
    for part in parts:
        anchors = [link.anchor for link in field.links if part.startswith(link.anchor) and not link.anchor.isdigit()]
        name = max(anchors, key=len) if anchors else part if _WHOLE_NAME.fullmatch(part) else ""
        if is_name(name) and not name.islower() and not times(name):
            yield name
