"""What several methods work out of the same entry is worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from entailgraph.loaders.entry import Entry

# Each method runs on so many entries before the next does. Its code then stays in the processor's cache.
AT_A_TIME = 50

_Others = ParamSpec("_Others")
_Result = TypeVar("_Result")


def once_for_an_entry(
    read: Callable[Concatenate[Entry, _Others], _Result],
) -> Callable[Concatenate[Entry, _Others], _Result]:
    """Only the results for the latest entries are kept."""
    latest: dict[int, tuple[Entry, _Result]] = {}  # while it holds an entry, no other can have that id

    @wraps(read)
    def remembered(entry: Entry, /, *others: _Others.args, **named: _Others.kwargs) -> _Result:
        if (found := latest.get(id(entry))) is None:
            if len(latest) >= AT_A_TIME:
                latest.pop(next(iter(latest), 0), None)
            found = latest[id(entry)] = entry, read(entry, *others, **named)
        return found[1]

    return remembered
