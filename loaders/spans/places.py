"""A place and the wider places that follow it: "Rypin, within Rypin County, in north-central Poland"."""

import re
from functools import cache
from typing import NamedTuple

from entailgraph.graph.phrases.units import place_of
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.spans.names import NAME, is_name

CONTINENTS = frozenset({"Africa", "Antarctica", "Asia", "Europe", "North America", "Oceania", "South America"})

_CONTINENT = re.compile(rf"\b(?:{'|'.join(sorted(CONTINENTS))})\b")
_COMPASS = r"(?:north|south|east|west|central|mid)"
_SIDE = (
    rf"(?:(?:far|extreme|upper|lower|upstate|downtown|rural|coastal|present-day|modern|{_COMPASS}[\w-]*+)(?: and)? )"
)
_KIND = "|".join([*sorted(words("places") | words("divisions")), "Free State(?= of)"])
# "The Colorado river" does not lie in Colorado, as "the Yonne department" is Yonne.
_NAMED_AFTER = "river|valley|mountain|range|desert|forest|park|sea|ocean|lake|bay|gulf|basin|plain|creek|stream|hill"
_INSIDE = (
    rf"the {_SIDE}{{0,3}}(?:(?:part|portion|corner|half|end|tip|coast|section|cent(?:re|er)|heart|middle) )?"
    r"(?<!the )(?:of|in) "
)
_DESCRIBING = r"(?:(?!(?:of|in|and|near|the|former) )[a-z-]++ )"
_PLACE = re.compile(
    rf"(?:{_INSIDE})?(?:the )?{_SIDE}{{0,3}}"
    rf"(?:(?:(?P<adjective>{NAME}) )?{_DESCRIBING}{{0,2}}?(?:{_KIND}) (?:of (?:the )?)?"
    rf"(?={NAME}))?(?P<name>(?:(?:Western|Central|Eastern|Northern|Southern) and )?{NAME})"
)
_KIND_AFTER = re.compile(rf" {_DESCRIBING}?(?!{_NAMED_AFTER})(?:{_KIND})\b")
_REST_OF_NAME = re.compile(rf" (?:of|and) (?:the )?{NAME}")
_DISTRICT = re.compile(r",? D\.? ?C\b\.?")
_WIDER = re.compile(r"(?P<comma>, )(?!in |within )|,? (?:in|within) |(?P<of> of )")
_ANOTHER = re.compile(rf",? (?:and|or) (?:in )?(?:the )?{_SIDE}{{0,2}}(?={NAME})")
_NOT_ALONE = re.compile(
    r"['’]s?(?: |$)|-| (?!(?:and|or|in|within|of|on|at|to|as|by|for|from|with|near|that|which|where|who|but|is|was|has"
    r"|since|until|between|during|about|along|after|before|under|when|while|\w+ly|\w+ed|\w+ing|just|close|built|known"
    rf"|some|around|{_COMPASS}\w*)\b)[a-z]"
)
_PART_OF_REGION = re.compile(rf"(?i:(?:{_COMPASS}[\w-]*|sub-saharan|mainland|continental)(?: and)? )+(.+)")


class Place(NamedTuple):
    name: str
    region: str | None = None  # the next wider place, which tells this one from its namesakes

    @property
    def title(self) -> str | None:
        """How Wikipedia would tell it from the others: "Lockport, New York"."""
        return f"{self.name}, {self.region}" if self.region else None


@cache
def countries() -> frozenset[str]:
    return frozenset(mapping("nationalities").values())


def nested_places(text: str, start: int = 0, *, is_point: bool = False) -> list[Place]:
    """The places that begin at `start`, from the narrowest to the widest.

    What lies "in Europe and Asia" has parts that lie in only one, so such a list gives nothing, unless `is_point`.
    """
    names: list[str] = []
    before_list = 0  # how many names stand before the run of them that mere commas join
    while found := _PLACE.match(text, start):
        name, end = _whole_name(text, found)
        if kind := _KIND_AFTER.match(text, end):
            name, end = place_of(name) or name, kind.end()
        if _NOT_ALONE.match(text, end) or not is_name(name):
            break
        if names and names[-1] in countries() and name not in CONTINENTS and not _holds_countries(name):
            return _placed(names[: before_list + is_point])
        names.append(name)
        names += filter(None, [place_of(found["adjective"] or "")])
        if another := _ANOTHER.match(text, end):
            if is_point and not another[0].startswith(",") and "and" in another[0]:
                return _placed(names) + _wide_ones(nested_places(text, another.end()))
            del names[len(names) if is_point else before_list :]
            break
        wider = _WIDER.match(text, end)
        if not wider:
            break
        before_list = before_list if wider["comma"] else len(names)
        start = wider.end()
    return _placed(names)


def continents_in(text: str) -> list[str]:
    return list(dict.fromkeys(_CONTINENT.findall(text)))


def _wide_ones(places: list[Place]) -> list[Place]:
    """After "and", only a country or a continent is surely a second place that holds the same point."""
    return [place for place in places if place.name in CONTINENTS or _holds_countries(place.name)]


def widened(name: str) -> str | None:
    """The country or continent that a name gives a side of: "Southern United States", "East Africa"."""
    part = _PART_OF_REGION.fullmatch(name)
    if part and name not in countries() and (part[1] in CONTINENTS or part[1] in countries()):
        return part[1]
    return None


def _whole_name(text: str, found: re.Match[str]) -> tuple[str, int]:
    """Some names go on after "of" or "and": "Isle of Wight", "Trinidad and Tobago"."""
    name = found["name"]
    if name == "Washington" and (capital := _DISTRICT.match(text, found.end())):
        return "Washington, D.C.", capital.end()
    if name.endswith("States") and text.startswith(" of America", found.end()):
        return name, found.end() + len(" of America")
    if rest := _REST_OF_NAME.match(text, found.end("name")):
        whole = name + rest[0]
        is_bare_kind = name.rpartition(" ")[2] in words("institutions") or name in words("place_name_starts")
        if whole in countries() or whole in words("joined_places") or (is_bare_kind and rest[0].startswith(" of")):
            return whole, rest.end()
    return (name.isupper() and place_of(name)) or name, found.end()


def _holds_countries(name: str) -> bool:
    return name in ("United Kingdom", "United States", "Soviet Union", "China") or widened(name) in CONTINENTS


def _placed(names: list[str]) -> list[Place]:
    names = [mapping("place_spellings").get(name, name) for name in names]
    names = [name for name in names if not name.isupper()]  # a postal code, such as MA, is nobody's title
    places = []
    for name, region in zip(names, [*names[1:], None], strict=False):
        if " and " not in name or not widened(name):
            places.append(Place(name, None if name in countries() and name != "Georgia" else region))
        if whole := widened(name):
            places.append(Place(whole))
    return list(dict.fromkeys(places))
