"""Brings the snapshot up to date behind the requests, which are slow on Neo4j without it."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, cast

from entailgraph.graph.errors import EntailError
from entailgraph.graph.stores.base import Store
from entailgraph.queries.explore.browsing import whole_at_hand
from entailgraph.queries.explore.completion import index_of

if TYPE_CHECKING:
    from entailgraph.graph.stores.neo4j import Neo4jStore

_PAUSE = 2.0  # seconds between looks
_REST = 5  # times as long as a reading took, so that a database which never stops changing is not read without end
# In a process of its own, since a thread would keep the interpreter from the requests. It fills the cache.
_READ = "import sys; from entailgraph.graph.stores import open_store; open_store(sys.argv[1]).snapshot()"


class Renewal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._task: asyncio.Task[None] | None = None

    async def notice_request(self) -> None:
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._renew())

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        yield
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _renew(self) -> None:
        start = time.monotonic()
        with suppress(EntailError):  # the requests themselves report it
            if not await asyncio.to_thread(self._index):
                await self._read()
                await asyncio.to_thread(self._index)
        await asyncio.sleep(max(_PAUSE, _REST * (time.monotonic() - start)))

    def _index(self) -> bool:
        snapshot = whole_at_hand(self._store)
        return bool(snapshot and index_of(snapshot))

    async def _read(self) -> None:
        command = [sys.executable, "-P", "-c", _READ, self._store.address]
        environment = os.environ | cast("Neo4jStore", self._store).environment()  # a folder is always at hand
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as reader:
            try:
                await asyncio.to_thread(reader.wait)
            finally:
                reader.terminate()
