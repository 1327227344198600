"""The brackets after a person's name: (12 May 1900 in Pisa, Italy – 3 June 1980)."""

import re
from collections.abc import Iterator, Sequence

from entailgraph.graph.phrases.times import century_name
from entailgraph.graph.relations import BORN_IN, DIED_IN, TIME
from entailgraph.loaders.methods.opening.fact import Fact, of_places, of_times
from entailgraph.loaders.spans.places import nested_places
from entailgraph.loaders.spans.times import times

_BORN = re.compile(r"\b(?:[Bb]orn\b|b\.|bapti[sz]ed\b)")
_DIED = re.compile(r"\b(?:[Dd]ied\b|d\.)|†")
_UNTIL = re.compile(r" ?[–—−] ?| - |(?<=\d) ?- ?| to ")
_MONTH_AND_DAY = re.compile(r"(?<=\d{4})-\d\d-\d\d\b")
_OTHER_DATES = re.compile(r"\b(?:fl|r|floruit|flourished|reigned|ruled|active|reign)\b")
_WHERE = re.compile(r"\b(?:in|at) |\d{3},? (?=[A-Z])")
_ADULT_AGE = 25
_SURE_AGE = 35  # without a date of death, a person is taken to have worked until then
_FEWEST_YEARS = 5  # of adult life in a century


def facts(asides: Sequence[str], is_alive: bool) -> Iterator[Fact]:
    for aside in asides[:3]:
        birth, death = _birth_and_death(aside, is_alive)
        born, died = times(birth)[:1], times(death)[:1]
        if born and died and died[0].endswith("BC") and not born[0].endswith("BC"):
            born = [f"{born[0]} BC"]
        if born or died:
            yield from of_times(BORN_IN, born) + _places(BORN_IN, birth)
            yield from of_times(DIED_IN, died) + _places(DIED_IN, death)
            yield from of_times(TIME, _centuries(*(born or [""]), *(died or [""])))
            return


def _birth_and_death(aside: str, is_alive: bool) -> tuple[str, str]:
    """One date alone is the birth of someone who is alive, and else may be anything."""
    aside = _MONTH_AND_DAY.sub("", aside)
    dated = ";".join(part for part in aside.split(";") if any(map(str.isdigit, part)) and not _OTHER_DATES.search(part))
    if died := _DIED.search(dated):
        return dated[: died.start()], dated[died.end() :]
    birth, *death = _UNTIL.split(dated, maxsplit=1)
    return (birth, "".join(death)) if death or is_alive or _BORN.search(birth) else ("", "")


def _places(relation: str, text: str) -> list[Fact]:
    where = (nested_places(text, found.end(), is_point=True) for found in _WHERE.finditer(text))
    return of_places(relation, next(filter(None, where), []))


def _centuries(born: str, died: str) -> list[str]:
    """Those of the adult life, by which one asks for 19th-century painters."""
    if not (born + died).isdecimal():
        return []
    last = int(died) if died else int(born) + _SURE_AGE
    first = min(int(born) + _ADULT_AGE, last) if born else last
    numbers = range((first - 1) // 100 + 1, (last - 1) // 100 + 2)
    lived = [each for each in numbers if min(last, each * 100) - max(first, each * 100 - 100) >= _FEWEST_YEARS]
    return [century_name(number) for number in lived or numbers[-1:]] if len(numbers) <= 2 else []
