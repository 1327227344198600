"""What a pattern finds, before it is made a rule."""

from collections.abc import Iterable
from typing import NamedTuple

from entailgraph.loaders.spans.places import Place


class Fact(NamedTuple):
    relation: str
    rhs: str
    target: str | None = None  # the title that rhs may stand for
    is_time: bool = False


def of_places(relation: str, places: Iterable[Place]) -> list[Fact]:
    return [Fact(relation, place.name, place.title) for place in places]


def of_times(relation: str, times: Iterable[str]) -> list[Fact]:
    return [Fact(relation, time, is_time=True) for time in times]


def of_names(relation: str, names: Iterable[str]) -> list[Fact]:
    return [Fact(relation, name) for name in names]
