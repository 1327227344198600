"""category-name: a page in *1994 albums by Nirvana* is of 1994 and by Nirvana."""

from collections.abc import Iterator

from entailgraph.graph import phrases
from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import split_qualifier
from entailgraph.graph.phrases import Condition, Phrase
from entailgraph.graph.relations import (
    AWARD,
    BELONGS_TO,
    BORN_IN,
    CREATED_BY,
    DIED_IN,
    GENDER,
    GENRE,
    LOCATED_IN,
    OFFICE,
    ORIGIN,
    TIME,
)
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.category_phrase import categories_of
from entailgraph.loaders.methods.topic import Topic, topic_of
from entailgraph.loaders.spans.honours import awards, offices
from entailgraph.loaders.spans.places import countries, nested_places
from entailgraph.loaders.spans.times import times

_Value = tuple[str, str, str | None]  # relation, words, and the title that they may stand for

_PREPOSITIONS = ("", "of", "in", "at", "on", "from", "'s")
_PEOPLE_OF_A_BODY = frozenset("player footballer cricketer alumnus faculty member fellow officer artist".split())
_LIVING_THINGS = frozenset("flora fauna bird mammal reptile amphibian fish insect moth butterfly fungus tree".split())
_ENDINGS = frozenset({"disestablishment", "ending"})


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    topic = topic_of(entry, definition) if entry.categories else Topic.OTHER
    said: set[tuple[str, str]] = set()
    for category, name in categories_of(entry):
        if name.phrase.head in _ENDINGS:
            continue
        for relation, rhs, target in _values(name.phrase, name.singular, topic):
            if (relation, rhs) not in said:
                said.add((relation, rhs))
                named = relation not in (GENDER, GENRE)
                yield Rule(entry.title, rhs, "category-name", relation, f"Category:{category}", named, target)


def _values(phrase: Phrase, singular: str, topic: Topic) -> Iterator[_Value]:
    if any(each.text.lower() in words("non_subsective") for each in phrase.modifiers):
        return
    if topic is Topic.PERSON:
        yield from ((OFFICE, office, None) for office in offices(singular))
    for condition in phrase.conditions:
        if condition.is_negated or condition.is_alternative:
            return
        if condition.kind == phrases.TIME:
            yield from _time(condition, topic)
        elif condition.kind == phrases.GENDER and topic is Topic.PERSON:
            yield GENDER, "woman" if condition.meant in ("female", "woman") else "man", None
        elif condition.kind == phrases.WORD and not condition.cue and phrase.head in words("works"):
            yield from ((GENRE, genre, None) for genre in filter(None, [mapping("genres").get(condition.meant)]))
        elif condition.kind == phrases.PLACE and _is_origin(condition, phrase):
            yield LOCATED_IN if topic is Topic.PLACE else ORIGIN, condition.meant, condition.meant
        elif condition.kind in (phrases.NAME, phrases.PLACE):
            yield from _named(condition, phrase, topic)


def _time(condition: Condition, topic: Topic) -> Iterator[_Value]:
    """Not the year in which it ended or was described, nor one in which a person took part in something."""
    relation = (condition.relations or [TIME])[0]
    is_its_own = condition.cue in (*_PREPOSITIONS, "established in", "completed in", "opened in", "introduced in")
    if topic is Topic.PERSON and relation == TIME and "century" not in condition.meant:
        return
    if is_its_own and times(condition.meant) == [condition.meant]:
        yield relation, condition.meant, None


def _is_origin(condition: Condition, phrase: Phrase) -> bool:
    """An American football player need not be American, and *of Polish descent* is no origin."""
    later = [each.text for each in phrase.conditions[phrase.conditions.index(condition) + 1 :]]
    is_compound = later[:1] != [] and later[0].startswith(("football", "rules", "language", "Open"))
    return not condition.cue and not is_compound and phrase.head not in ("word", "name", "surname", "phrase", "term")


def _named(condition: Condition, phrase: Phrase, topic: Topic) -> Iterator[_Value]:
    if not (relation := _relation(condition, phrase, topic)):
        return
    name, qualifier = split_qualifier(condition.text)
    found: list[tuple[str, str | None]] = []
    if relation == AWARD:
        found = [(award, None) for award in awards(name)]
    elif relation in (LOCATED_IN, ORIGIN, BORN_IN, DIED_IN):
        found = [(place.name, place.title) for place in nested_places(name)]
    elif condition.kind == phrases.NAME and not (times(name) or "Award" in name or name.split()[-1].islower()):
        found = [(name, None)]
    for rhs, target in found:
        yield relation, rhs, condition.text if qualifier and rhs == name else target


def _relation(condition: Condition, phrase: Phrase, topic: Topic) -> str | None:
    """A verb or a head such as *recipients* settles it. A preposition leaves it to what the page is about."""
    head, cue = phrase.head.lower(), condition.cue
    if cue.endswith("by"):
        is_made = cue == "by" or cue.split()[0] in words("creating_words")
        is_of_the_page = topic is not Topic.PERSON and head != "video" and condition == _first_clause(phrase)
        return CREATED_BY if is_made and is_of_the_page else None
    if cue not in _PREPOSITIONS or condition.relations == (AWARD,):
        return condition.relations[0] if condition.relations and cue not in ("with", "that") else None
    if topic is Topic.PERSON:
        return ORIGIN if cue == "from" and head != "convert" else BELONGS_TO if _is_a_body(condition, phrase) else None
    if topic is Topic.WORK:
        is_by_its_name = not cue and head in ("song", "album") and not condition.text.endswith("Records")
        return CREATED_BY if is_by_its_name and "-" not in condition.text else None
    if head in _LIVING_THINGS or cue == "from":
        return ORIGIN if cue else None
    if cue == "of" and (head == "member" or phrase.words.startswith("member ")):
        return BELONGS_TO
    if topic is Topic.PLACE and (head == "establishment" or _is_past_state(condition.text)):
        return None
    is_place = head in words("places") or head in words("divisions")
    return LOCATED_IN if cue == "in" or (cue == "of" and is_place) else None


def _is_past_state(name: str) -> bool:
    """A place stays in the categories of the states that once held it."""
    return name not in countries() and any(word in name for word in ("Empire", "Confedera", "Kingdom", "Republic"))


def _first_clause(phrase: Phrase) -> Condition:
    """Later ones may describe something else: *Films based on works by Jules Verne*."""
    return next(condition for condition in phrase.conditions if condition.cue)


def _is_a_body(condition: Condition, phrase: Phrase) -> bool:
    """One word before the head is mostly an adjective or a sport: *Olympic*, *Baseball*."""
    name = condition.text
    is_of_a_body = phrase.head.lower() in _PEOPLE_OF_A_BODY or "Party" in name
    is_whole = "'s " not in phrase.words and (condition.cue == "of" or (not condition.cue and " " in name))
    return is_of_a_body and is_whole and name not in countries() and not name.startswith("Order ")
