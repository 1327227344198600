"""The verbs and nouns that announce a fact: "born in", "directed by", "played for"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from entailgraph.graph import relations
from entailgraph.graph.wordlists import words
from entailgraph.loaders.methods.opening.fact import Fact, of_names, of_places, of_times
from entailgraph.loaders.methods.topic import Topic
from entailgraph.loaders.spans.honours import awards, offices
from entailgraph.loaders.spans.names import NAME, listed_names
from entailgraph.loaders.spans.places import countries, nested_places, widened
from entailgraph.loaders.spans.times import DAY, decades_after, sure_times, times

Read = Callable[[str, str, int], list[Fact]]  # given the relation, the clause, and where the cue ends in it


class Cue(NamedTuple):
    words: str  # any of these
    then: str  # a pattern for what stands between the word and the value
    read: Read
    relation: str
    topics: tuple[Topic, ...]


_WHEN = rf"(?:(?:the )?(?:early|late|mid|spring|summer|autumn|fall|winter)(?: of)?[ -]|the |about |{DAY} )?"
_YEARS = re.compile(rf"{_WHEN}(\d[\w-]*(?: century)?(?: BC| AD)?)(?:,? (?:to|until|through) (?:{DAY} )?(\d{{4}}))?")
_ON_A_DATE = rf"(?: (?:on |in )?{_WHEN}\d{{3,4}},?)?"
# A few words may stand between a verb and its date, but no other verb: "released by EMI in Japan on 2 June 2008".
_UP_TO_A_DATE = (
    rf"(?: (?!and |[a-z]+ed |to )[^ ]++){{0,9}}? (?:(?:in|on|from|between|during|around) |(?={DAY}))(?={_WHEN}\d)"
)
_POSITION = r"(?: (?:at|on|along|near)(?: (?!and |between |[a-z]+ed |border|which |that )[^ ]++){1,8}?)?"
_AWARDS_END = re.compile(r"\b(?:nominat\w+|for (?:his|her|the|its)|at the|from|by|with|as)\b")
_ALSO_MAKING = r"(?:(?:,| and|, and) (?:co-)?[a-z]+(?:ed|en))*"


def _time(relation: str, clause: str, start: int) -> list[Fact]:
    found = _YEARS.match(clause, start)
    first = (sure_times if relation == relations.TIME else times)(found[1]) if found else []
    return of_times(relation, [first[0], *decades_after(first[0], found[2] or "")]) if found and first else []


def _place(relation: str, clause: str, start: int) -> list[Fact]:
    return of_places(relation, nested_places(clause, start, is_point=relation != relations.LOCATED_IN))


def _range(relation: str, clause: str, start: int) -> list[Fact]:
    """Where a species lives is a list of places, each as true as the others."""
    listed = [widened(name) or name for name in listed_names(clause, start)]
    nations = [Fact(relation, name, name) for name in listed if name in countries()]
    return nations if len(nations) > 1 else _place(relation, clause, start)


def _names(relation: str, clause: str, start: int) -> list[Fact]:
    return of_names(relation, listed_names(clause, start))


def _bodies(relation: str, clause: str, start: int) -> list[Fact]:
    """Who plays in or for a country does not belong to it."""
    return of_names(relation, (name for name in listed_names(clause, start) if name not in countries()))


def _institutions(relation: str, clause: str, start: int) -> list[Fact]:
    """Their names often hold an "and", so only "and the" begins another."""
    found = _bodies(relation, clause, start)
    return [] if len(found) == 2 and f"{found[0].rhs} and {found[1].rhs}" in clause else found


def _office(relation: str, clause: str, start: int) -> list[Fact]:
    return of_names(relation, offices(clause, start))


def _awards(relation: str, clause: str, start: int) -> list[Fact]:
    end = _AWARDS_END.search(clause, start)
    return of_names(relation, awards(clause[: end.start()] if end else clause, start))


_PERSON, _PLACE, _WORK, _OTHER = ((topic,) for topic in Topic)
_THINGS = _PLACE + _WORK + _OTHER
_BEGINNINGS = (
    "released published premiered aired broadcast ran debuted founded established formed built constructed opened "
    "completed launched created introduced incorporated held fought occurred discovered produced erected started"
)
_PLAYERS = "guitarist vocalist singer drummer bassist keyboardist frontman"

CUES = [
    Cue("born", rf"(?: as {NAME}| {NAME}| and raised)?{_ON_A_DATE} (?:in|at) ", _place, relations.BORN_IN, _PERSON),
    Cue("born", _UP_TO_A_DATE, _time, relations.BORN_IN, _PERSON),
    Cue("died", rf"(?: (?:of|from)(?: [a-z]+){{1,3}}?)?{_ON_A_DATE} (?:in|at) ", _place, relations.DIED_IN, _PERSON),
    Cue("died", _UP_TO_A_DATE, _time, relations.DIED_IN, _PERSON),
    Cue("raised grew", "(?: up)? in ", _place, relations.ORIGIN, _PERSON),
    Cue("native", " of ", _place, relations.ORIGIN, _PERSON),
    Cue("plays played playing", r"(?: [a-z-]+| as an?){0,4}? (?:for|with) ", _bodies, relations.BELONGS_TO, _PERSON),
    Cue("plays played playing competes", r"(?: [a-z]+){0,2}? in (?=the )", _bodies, relations.BELONGS_TO, _PERSON),
    Cue("plays play competes compete competing playing", r" in ", _bodies, relations.BELONGS_TO, _OTHER),
    Cue("member fellow Fellow", r"(?: state)? of ", _institutions, relations.BELONGS_TO, _PERSON + _PLACE + _OTHER),
    Cue(_PLAYERS, r" (?:of|for|in|with) (?=the )", _bodies, relations.BELONGS_TO, _PERSON),
    Cue("graduated graduate alumnus", " (?:from|of) ", _bodies, relations.BELONGS_TO, _PERSON),
    Cue("educated studied professor", r"(?: [a-z]+){0,3}? at ", _institutions, relations.BELONGS_TO, _PERSON),
    Cue("attended joined", " ", _bodies, relations.BELONGS_TO, _PERSON),
    Cue("is was as became elected appointed been", " ", _office, relations.OFFICE, _PERSON),
    Cue("won received awarded earned", " ", _awards, relations.AWARD, _PERSON + _WORK),
    Cue("recipient winner inducted", " (?:of|into) ", _awards, relations.AWARD, _PERSON + _WORK),
    Cue(_BEGINNINGS, _UP_TO_A_DATE, _time, relations.TIME, _THINGS),
    Cue(
        " ".join(words("creating_words") - {"released"}),
        rf"{_ALSO_MAKING}{_ON_A_DATE} by ",
        _names,
        relations.CREATED_BY,
        _WORK + _OTHER,
    ),
    Cue("starring stars starred", ",? ", _names, relations.FEATURES, _WORK),
    Cue("featuring features", r" (?:the voices of |(?:guest )?vocals (?:by|from) )", _names, relations.FEATURES, _WORK),
    Cue(
        "located situated lies headquartered based",
        rf"{_POSITION} (?:in|within) ",
        _place,
        relations.LOCATED_IN,
        _PLACE + _OTHER,
    ),
    Cue("is", " in ", _place, relations.LOCATED_IN, _PLACE + _OTHER),
    Cue("found", " in ", _place, relations.LOCATED_IN, _PLACE),
    Cue("belongs", " to ", _institutions, relations.BELONGS_TO, _PERSON),
    Cue("written recorded filmed made painted composed telecast", _UP_TO_A_DATE, _time, relations.TIME, _WORK),
    Cue("is", " (?:now |also )?(?:a )?part of ", _place, relations.LOCATED_IN, _PLACE),
    Cue("held fought occurred", rf"{_ON_A_DATE} (?:in|at) ", _place, relations.LOCATED_IN, _OTHER),
    Cue("formed founded originated", rf"{_ON_A_DATE} in ", _place, relations.ORIGIN, _OTHER),
    Cue("found endemic native", " (?:only )?(?:in|to) ", _range, relations.ORIGIN, _OTHER),
]


def facts(clause: str, topic: Topic) -> Iterator[list[Fact]]:
    """The facts of each cue in the clause."""
    by_word = _cues_by_word(topic)
    end = -1
    for word in clause.split(" "):
        end += len(word) + 1
        for then, cue in by_word.get(word, ()):
            if between := then.match(clause, end):
                yield cue.read(cue.relation, clause, between.end())


@cache
def _cues_by_word(topic: Topic) -> dict[str, list[tuple[re.Pattern[str], Cue]]]:
    by_word = defaultdict(list)
    for cue in CUES:
        for word in cue.words.split() if topic in cue.topics else ():
            by_word[word].append((re.compile(cue.then), cue))
    return dict(by_word)
