"""The lock that keeps two commands from writing to one store."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.graph.errors import StoreError

if TYPE_CHECKING:
    from filelock import BaseFileLock


@contextmanager
def writer_lock(lock: BaseFileLock, address: str) -> Iterator[None]:
    from filelock import Timeout

    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        held = lock.acquire(blocking=False)
    except Timeout:
        raise StoreError(f"Another command is writing to {address}; try again when it has ended.") from None
    except OSError as error:
        raise StoreError(f"{Path(lock.lock_file).parent} cannot be written to: {error.strerror}.") from error
    with held:
        yield
