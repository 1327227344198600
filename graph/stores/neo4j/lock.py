"""The writer's lock: an open transaction that has made a unique node, and is never committed.

A second writer waits for that node, whichever user it logs in as. The lock ends with the process that holds it, and
leaves no trace in the database.
"""

import threading
from collections.abc import Callable
from contextlib import suppress

import neo4j
from neo4j.exceptions import ClientError, DriverError, Neo4jError

CONSTRAINT = "entail_lock"
_HAS_CONSTRAINT = f"SHOW CONSTRAINTS YIELD name WHERE name = '{CONSTRAINT}'"
_MAKE_CONSTRAINT = f"CREATE CONSTRAINT {CONSTRAINT} IF NOT EXISTS FOR (l:EntailLock) REQUIRE l.label IS UNIQUE"
_TAKE = "CREATE (:EntailLock {label: $label})"
_GRACE_SECONDS = 3  # for the server to notice that a killed writer is gone
_PULSE_SECONDS = 0.5  # load balancers drop a connection that is idle


class WriterLock:
    def __init__(self, new_session: Callable[[], neo4j.Session], label: str) -> None:
        self._new_session, self._label = new_session, label
        self._held: tuple[neo4j.Session, neo4j.Transaction] | None = None
        self._released = threading.Event()
        self._pulse = threading.Thread(target=self._keep_alive, daemon=True)
        self.is_lost = False  # its connection broke, and another writer was quicker to take it again

    def acquire(self) -> bool:
        """False where another writer has it."""
        if is_ours := self._take():
            self._pulse.start()
        return is_ours

    def release(self) -> None:
        self._released.set()
        if self._pulse.is_alive():
            self._pulse.join()
        self._let_go()

    def _take(self) -> bool:
        session = self._new_session()
        try:
            if not session.run(_HAS_CONSTRAINT).data():
                session.run(_MAKE_CONSTRAINT).consume()
            # Only a whole transaction can time out, so a first one finds out whether the lock is free.
            with session.begin_transaction(timeout=_GRACE_SECONDS) as trial:
                trial.run(_TAKE, label=self._label).consume()
                trial.rollback()
            transaction = session.begin_transaction(timeout=0)
            transaction.run(_TAKE, label=self._label).consume()
        except BaseException as error:
            session.close()
            if isinstance(error, ClientError) and ("TimedOut" in error.code or "LockClientStopped" in error.code):
                return False
            raise
        self._held = session, transaction
        return True

    def _keep_alive(self) -> None:
        while not self.is_lost and not self._released.wait(_PULSE_SECONDS):
            try:
                if self._held:
                    self._held[1].run("RETURN 1").consume()
                else:
                    self.is_lost = not self._take()
            except (Neo4jError, DriverError):
                self._let_go()

    def _let_go(self) -> None:
        held, self._held = self._held, None
        if held:
            with suppress(Neo4jError, DriverError):
                held[0].close()
