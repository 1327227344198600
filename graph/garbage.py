"""Python searches for garbage after every few new objects, even while work makes many objects and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_collections(objects: int = 200_000) -> Iterator[None]:
    """Meanwhile it searches only after so many new objects."""
    usual = gc.get_threshold()
    gc.set_threshold(objects)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
