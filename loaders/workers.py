"""Where shards are worked on: in this process, on this machine's cores, or on a Dask cluster."""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import loky
import psutil

from entailgraph.graph.errors import EntailError, InputError
from entailgraph.graph.unwanted_imports import keep_pandas_from_arrow

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_BETWEEN_COLLECTIONS = 200_000  # new objects; importing spaCy makes many, and no garbage
_CLUSTER_SECONDS = 60  # for a cluster that is still starting


class Workers(NamedTuple):
    executor: Executor
    size: int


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
    pool = loky.ProcessPoolExecutor(count, env=_ONE_THREAD, initializer=_set_up, initargs=(os.getpid(),))
    try:
        yield Workers(pool, count)
    except BrokenExecutor:
        raise EntailError(
            "A worker was killed, perhaps for want of memory; run the command again with fewer --workers."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _set_up(parent: int) -> None:
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    keep_pandas_from_arrow()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Leave no workers behind when the build is killed."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Dask runs a shard again on another worker when one dies."""
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask; install entailgraph[cluster].") from None
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    with client:
        _check_cluster(client, address)
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except distributed.KilledWorker:
            raise EntailError("One shard killed several Dask workers in turn; give them more memory.") from None
        except (CancelledError, distributed.comm.core.CommClosedError):
            raise EntailError(f"The Dask scheduler at {address} went away; run the command again.") from None


def _check_cluster(client: Any, address: str) -> None:
    def installed() -> str:  # local, so that it reaches a worker that lacks the package
        from entailgraph.loaders.shards import code_digest

        return code_digest()

    try:
        client.wait_for_workers(1, timeout=_CLUSTER_SECONDS)
    except TimeoutError:
        raise InputError(f"The Dask scheduler at {address} has no workers.") from None
    for worker, digest in client.run(installed, on_error="return").items():
        if digest != installed():
            raise InputError(f"The Dask worker at {worker} does not have this version of entailgraph.")
