"""Libraries import pandas only to accept its types, and that takes longer than most commands do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident


class _Refusal:
    def __init__(self) -> None:
        self._thread = get_ident()

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas" and get_ident() == self._thread:
            raise ModuleNotFoundError(name=name)


@contextmanager
def pandas_hidden() -> Iterator[None]:
    """Meanwhile this thread cannot import it, unless it has been imported already."""
    sys.meta_path.insert(0, refusal := _Refusal())
    try:
        yield
    finally:
        sys.meta_path.remove(refusal)


def keep_pandas_from_arrow() -> None:
    """Arrow looks for it once. Only for a process of our own, to which nobody hands a data frame."""
    import pyarrow as pa

    with pandas_hidden():
        pa.array([""])
