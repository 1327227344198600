"""The options that the calls of the API share."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from entailgraph.graph.errors import InputError
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF, Scope

Location = str | os.PathLike[str]
# A file or a folder; else texts, texts by their ids, or a data frame.
Documents = Location | Iterable[str] | Mapping[Any, str]
Names = str | Iterable[str] | None


class ChainOptions(TypedDict, total=False):
    min_confidence: float
    max_hops: int | None
    relation: Names
    method: Names
    any_chain: bool


class SourceOptions(TypedDict, total=False):
    workers: int | None
    columns: Mapping[str, str] | None
    mirror: str | None
    scheduler: str | None
    scratch: str | None
    patterns_only: bool
    seeds: Location | None
    encoding: str | None
    namespaces: Names


def scope_of(
    min_confidence: float = DEFAULT_CUT_OFF,
    max_hops: int | None = None,
    relation: Names = None,
    method: Names = None,
    any_chain: bool = False,
) -> Scope:
    return Scope(
        min_confidence, max_hops, _split(relation) if relation else (), _split(method) if method else (), any_chain
    )


def limit_of(limit: int | None) -> int:
    if limit and limit < 0:
        raise InputError(f"The limit is a number of rows, or 0 for all, not {limit}.")
    return limit or 0


def several(names: Names) -> list[str]:
    listed = [] if names is None else [names] if isinstance(names, str) else list(names)
    if not all(issubclass(kind, str) for kind in set(map(type, listed))):
        raise InputError(f"A name is a string, not {next(name for name in listed if not isinstance(name, str))!r}.")
    return listed


def sides_of(pairs: Any) -> tuple[list[str], list[str]]:
    """The left and the right sides of pairs, or of a data frame with the columns `lhs` and `rhs`."""
    try:
        if hasattr(pairs, "columns"):
            return several(pairs["lhs"]), several(pairs["rhs"])
        listed = list(pairs)
        lhs, rhs = [left for left, _ in listed], [right for _, right in listed]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"Pairs are (lhs, rhs) strings, or a table with these columns ({error}).") from error
    return several(lhs), several(rhs)


def _split(names: Names) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for given in several(names) for name in given.split(",")))


def names_of(names: Location | Iterable[str]) -> list[str]:
    if not isinstance(names, str | os.PathLike):
        return several(names)
    from entailgraph.loaders.questions.names import read_names

    return read_names(names)
