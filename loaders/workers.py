"""Where shards are worked on: in this process, on this machine's cores, or on a Dask cluster."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import Any, NamedTuple

import loky
import psutil

from entailgraph.graph.errors import EntailError, InputError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers(NamedTuple):
    executor: Executor
    count: int


class _Here(Executor):
    def submit(self, work: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(work(*arguments, **options))
        return done


IN_PROCESS = Workers(_Here(), 0)


@contextmanager
def local(count: int | None) -> Iterator[Workers]:
    """Fresh processes. Unlike those of multiprocessing, loky's do not run the user's script again."""
    count = count or loky.cpu_count()
    if count == 1:
        yield IN_PROCESS
        return
    pool = loky.ProcessPoolExecutor(count, env=_ONE_THREAD, initializer=_end_with, initargs=(os.getpid(),))
    try:
        yield Workers(pool, count)
    except BrokenExecutor:
        raise EntailError(
            "A worker was killed, perhaps for want of memory; run the command again with fewer --workers."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _end_with(parent: int) -> None:
    """Leave no workers behind when the build is killed."""

    def watch() -> None:
        psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask; install entailgraph[cluster].") from None
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    with client:
        try:
            yield Workers(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))
        except distributed.KilledWorker:
            raise EntailError("One shard killed several Dask workers in turn; give them more memory.") from None
