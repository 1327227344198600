"""One connection to a Neo4j database: credentials, transactions, and the driver's errors as sentences."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.stores.neo4j.local import BOLT_PORT, DATABASE, HOST, USER, LocalServer, restart_folder

# The driver imports pandas, which takes a second, only to accept its types as parameters.
_hide_pandas = "pandas" not in sys.modules
if _hide_pandas:
    sys.modules["pandas"] = None  # type: ignore[assignment]
try:
    import neo4j
    from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, TransientError
finally:
    if _hide_pandas:
        del sys.modules["pandas"]

_WRITER = {"entailgraph": "writer"}  # the metadata by which writers see each other's transactions
_WRITER_GRACE = 3  # seconds for the server to notice that a killed writer is gone
_DEADLOCK_TRIES = 20


class Connection:
    """Our own queries all go to a cluster's leader, as a follower may not have seen the latest edit."""

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://")
        login, _, place = rest.rpartition("@")
        self.address = f"{scheme.lower()}://{place}"
        self.database = os.environ.get("NEO4J_DATABASE") or DATABASE
        self._lock_session: neo4j.Session | None = None
        self._writer: int | None = None  # the thread that holds the lock
        self._turn = threading.RLock()
        try:
            url = urlsplit(self.address)
            self.identity = f"{HOST if url.hostname == 'localhost' else url.hostname}:{url.port or BOLT_PORT}"
            self.local = LocalServer.at(self.address)
            if self.local and restart_folder().exists():
                from entailgraph.graph.stores.neo4j.server import finish_restart

                finish_restart()
                self.local = LocalServer.at(self.address)
            self._credentials = self._find_credentials(login)
            self._driver = self._connect()
        except (ValueError, ConfigurationError) as error:
            raise InputError(f'"{self.address}" is no Neo4j address; one looks like neo4j://localhost:7687.') from error

    def _find_credentials(self, login: str) -> tuple[str, str] | None:
        user, _, password = map(unquote, login.partition(":"))
        user = user or os.environ.get("NEO4J_USERNAME") or USER
        password = password or os.environ.get("NEO4J_PASSWORD", "")
        if not password and self.local and self.local.process():
            password = self.local.password
        return (user, password) if password else None

    def _connect(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(
            self.address,
            auth=self._credentials,
            connection_timeout=10,
            connection_acquisition_timeout=30,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    def environment(self) -> dict[str, str]:
        login = zip(("NEO4J_USERNAME", "NEO4J_PASSWORD"), self._credentials or (), strict=False)
        return {"NEO4J_DATABASE": self.database, **dict(login)}

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        with self._explaining(), self._driver.session(database=self.database, **options) as session:
            yield session

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            raise StoreError(self._explain(error)) from error

    def rows(self, query: str, **parameters: Any) -> list[Any]:
        with self.session() as session:
            return list(session.run(query, parameters))

    def value(self, query: str, **parameters: Any) -> Any:
        return self.rows(query, **parameters)[0][0]

    def commit(self, query: str, parameters: Mapping[str, Any]) -> list[Any]:
        """One transaction of a writer. It is never repeated after a lost connection, when it may have committed."""
        with self.session() as session:

            def attempt() -> list[Any]:
                with session.begin_transaction(metadata=_WRITER) as transaction:
                    return list(transaction.run(query, dict(parameters)))

            for _ in range(_DEADLOCK_TRIES):
                try:
                    return attempt()
                except TransientError as error:
                    if "Deadlock" not in error.code:
                        raise
            return attempt()

    def commit_in_steps(self, query: str) -> None:
        """A writer's statement that makes its own transactions."""
        with self.session() as session:
            session.run(neo4j.Query(query, metadata=_WRITER, timeout=0)).consume()

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Be the only writer. It may be nested."""
        with self._turn, ExitStack() as stack:
            if not self.is_writer:
                stack.callback(self._unlock)
                self._lock()
            yield

    @property
    def is_writer(self) -> bool:
        return self._writer == threading.get_ident()

    @contextmanager
    def across_restart(self) -> Iterator[None]:
        """For a writer that restarts the server."""
        self._unlock()
        self.close()
        try:
            yield
        finally:
            self._driver = self._connect()
        self._lock()

    def _lock(self) -> None:
        """The lock is an open transaction, so it ends with the process that holds it."""
        with self._explaining():
            self._lock_session = self._driver.session(database=self.database)
            self._lock_session.begin_transaction(metadata=_WRITER, timeout=0)
        deadline = time.monotonic() + _WRITER_GRACE
        while self.transactions().count(_WRITER) > 1:
            if time.monotonic() > deadline:
                raise StoreError(f"Another command is writing to {self.address}; try again when it has ended.")
            time.sleep(0.2)
        self._writer = threading.get_ident()

    def _unlock(self) -> None:
        session, self._lock_session, self._writer = self._lock_session, None, None
        if session is not None:
            with suppress(Neo4jError, DriverError):
                session.close()

    def transactions(self) -> list[dict[str, Any]]:
        """The metadata of each open transaction on this database, the one that asks included."""
        listing = "SHOW TRANSACTIONS YIELD database, metaData WHERE database = $name RETURN metaData"
        return [row[0] for row in self.rows(listing, name=self.database.lower())]

    def _explain(self, error: Neo4jError | DriverError) -> str:
        if isinstance(error, AuthError):
            way_out = "set NEO4J_USERNAME and NEO4J_PASSWORD"
            if self.local and self.local.process():
                way_out = "unset NEO4J_USERNAME and NEO4J_PASSWORD to use the local server's own"
            refused = "refused the user name or password" if self._credentials else "wants a password"
            return f"Neo4j at {self.address} {refused}; {way_out}."
        if isinstance(error, DriverError):
            way_out = "check the address, and that the server runs"
            if self.local or self.identity == f"{HOST}:{BOLT_PORT}":
                way_out = "`entail neo4j start` starts the local one"
            return f"Neo4j at {self.address} cannot be reached; {way_out}."
        if error.code.endswith("DatabaseNotFound"):
            return f'Neo4j at {self.address} has no database "{self.database}"; set NEO4J_DATABASE.'
        cause = (error.message or error.code).strip().partition("\n")[0].rstrip(".")
        return f"Neo4j at {self.address} failed: {cause}."
