"""What several methods work out of the same entry is worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from entailgraph.loaders.entry import Entry

_Others = ParamSpec("_Others")
_Result = TypeVar("_Result")


def once_for_an_entry(
    read: Callable[Concatenate[Entry, _Others], _Result],
) -> Callable[Concatenate[Entry, _Others], _Result]:
    """The methods run on one entry after another, so only the result for the latest is kept."""
    latest: tuple[Entry | None, Any] = None, None

    @wraps(read)
    def remembered(entry: Entry, /, *others: _Others.args, **named: _Others.kwargs) -> _Result:
        nonlocal latest
        if (found := latest)[0] is not entry:
            found = latest = entry, read(entry, *others, **named)
        return found[1]

    return remembered
