"""Libraries import others only to see whether they are there, and that takes longer than most commands do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident


class _Refusal:
    def __init__(self, module: str) -> None:
        self._module, self._thread = module, get_ident()

    def find_spec(self, name: str, *_: object) -> None:
        if name == self._module and get_ident() == self._thread:
            raise ModuleNotFoundError(name=name)


@contextmanager
def hidden(module: str) -> Iterator[None]:
    """Meanwhile this thread cannot import the module, unless it has been imported already."""
    sys.meta_path.insert(0, refusal := _Refusal(module))
    try:
        yield
    finally:
        # A new list, since another thread may be going through the old one.
        sys.meta_path = [finder for finder in sys.meta_path if finder is not refusal]


def keep_pandas_from_arrow() -> None:
    """Arrow looks for it once. Only for a process of our own, to which nobody hands a data frame."""
    import pyarrow as pa

    with hidden("pandas"):
        pa.array([""])
