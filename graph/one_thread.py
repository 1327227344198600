"""NumPy shares a product of matrices among all cores, and waits for the slowest. A small product is quicker on one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_TURN = Lock()  # the setting is the whole process's, so two threads at once could leave it changed


@contextmanager
def one_thread() -> Iterator[None]:
    with _TURN, _libraries().limit(limits=1):
        yield


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
