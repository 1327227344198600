"""Keeps the server busy while the next batch is prepared."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Batch = TypeVar("Batch")
Outcome = TypeVar("Outcome")

BATCH_ROWS = 10_000
_THREADS = 2  # more writers mostly wait for each other's locks on the hubs


def overlapped(work: Callable[[Batch], Outcome], batches: Iterable[Batch]) -> Iterator[Outcome]:
    """As `map`, on threads. Unlike an executor's own, it holds only a few batches at a time."""
    with ThreadPoolExecutor(_THREADS) as threads:
        running: deque[Future[Outcome]] = deque()
        for batch in batches:
            running.append(threads.submit(work, batch))
            if len(running) > _THREADS:
                yield running.popleft().result()
        for last in running:
            yield last.result()
