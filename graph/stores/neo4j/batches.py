"""Keeps the server busy while the next batch is prepared."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pyarrow as pa

    from entailgraph.graph.stores.neo4j.connection import Connection

Batch = TypeVar("Batch")
Outcome = TypeVar("Outcome")

BATCH_ROWS = 10_000
_THREADS = 2  # more writers mostly wait for each other's locks on the hubs


def commit_each(
    connection: Connection, statement: str, batches: Iterable[pa.RecordBatch]
) -> Iterator[tuple[pa.RecordBatch, list[Any]]]:
    """Run a statement for each row `i`, with a list per column as its parameters. Gives each batch with its result."""

    def commit(batch: pa.RecordBatch) -> tuple[pa.RecordBatch, list[Any]]:
        return batch, connection.commit(
            f"UNWIND range(0, $last) AS i {statement}", batch.to_pydict() | {"last": len(batch) - 1}
        )

    parts = (batch.slice(start, BATCH_ROWS) for batch in batches for start in range(0, len(batch), BATCH_ROWS))
    return overlapped(commit, parts)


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
