"""One connection to a Neo4j database: credentials, transactions, and the driver's errors as sentences."""

from __future__ import annotations

import os
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.stores.labels import LABEL_VARIABLE, label_of, labelled
from entailgraph.graph.stores.neo4j.local import BOLT_PORT, DATABASE, HOST, USER, LocalServer, restart_folder
from entailgraph.graph.unwanted_imports import hidden

with hidden("pandas"):
    import neo4j
    from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, TransientError

    from entailgraph.graph.stores.neo4j.lock import WriterLock

_IDLE_SECONDS = 1  # after which a pooled connection is tested before it is used
_TRANSIENT_SECONDS = 120  # for which what Neo4j calls transient is tried again
_RECONNECTING_SECONDS = 15  # for which a writer waits for a server that it has lost
_LONGEST_PAUSE = 5
_QUOTA = "logical size limit"  # in the error of a hosted server whose tier is full
Outcome = TypeVar("Outcome")


class QuotaError(StoreError):
    """The database takes no more nodes or edges."""


class Connection:
    """Our own queries all go to a cluster's leader, as a follower may not have seen the latest edit."""

    def __init__(self, address: str, label: str | None = None) -> None:
        scheme, _, rest = address.partition("://")
        login, _, place = rest.rpartition("@")
        self.address = f"{scheme.lower()}://{place}"
        self.label = label_of(label)
        self._lock: WriterLock | None = None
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
            self.database = os.environ.get("NEO4J_DATABASE") or (
                DATABASE if self.local else None
            )  # None is the home one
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
            liveness_check_timeout=_IDLE_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    def environment(self) -> dict[str, str]:
        login = zip(("NEO4J_USERNAME", "NEO4J_PASSWORD"), self._credentials or (), strict=False)
        return {"NEO4J_DATABASE": self.database or "", LABEL_VARIABLE: self.label, **dict(login)}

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
            raise (QuotaError if _QUOTA in str(error) else StoreError)(self._explain(error)) from error

    def retrying(self, work: Callable[[neo4j.Session], Outcome]) -> Outcome:
        """Work in a session, and again after a transient error or a lost connection, unless it may have committed."""
        start = time.monotonic()
        with self._explaining():
            for tries in count():
                try:
                    with self._driver.session(database=self.database) as session:
                        return work(session)
                except (Neo4jError, DriverError) as error:
                    patience = _RECONNECTING_SECONDS if self._lock else 0
                    patience = _TRANSIENT_SECONDS if isinstance(error, TransientError) else patience
                    if not error.is_retryable() or (tries and time.monotonic() - start > patience):
                        raise
                time.sleep(min(0.01 * 2**tries, _LONGEST_PAUSE))
        raise AssertionError

    def rows(self, query: str, **parameters: Any) -> list[Any]:
        return self.retrying(lambda session: list(session.run(labelled(query, self.label), parameters)))

    def value(self, query: str, **parameters: Any) -> Any:
        return self.rows(query, **parameters)[0][0]

    def commit(self, query: str, parameters: Mapping[str, Any]) -> list[Any]:
        """One transaction of a writer."""

        def attempt(session: neo4j.Session) -> list[Any]:
            self._check_lock()
            with session.begin_transaction() as transaction:
                return list(transaction.run(labelled(query, self.label), dict(parameters)))

        return self.retrying(attempt)

    def commit_in_steps(self, query: str, **parameters: Any) -> None:
        """A writer's statement that makes its own transactions, and does no harm when it is repeated."""
        self._check_lock()
        statement = neo4j.Query(labelled(query, self.label), timeout=0)
        self.retrying(lambda session: session.run(statement, parameters).consume())

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Be the only writer. It may be nested."""
        with self._turn, ExitStack() as stack:
            if not self.is_writer:
                stack.callback(self._unlock)
                self._take_lock()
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
        self._take_lock()

    def _take_lock(self) -> None:
        lock = WriterLock(lambda: self._driver.session(database=self.database), self.label)
        if not self.retrying(lambda _: lock.acquire()):
            raise self._other_writer()
        self._lock, self._writer = lock, threading.get_ident()

    def _check_lock(self) -> None:
        if self._lock and self._lock.is_lost:
            raise self._other_writer()

    def _other_writer(self) -> StoreError:
        return StoreError(f"Another command is writing to {self.address}; try again when it has ended.")

    def _unlock(self) -> None:
        lock, self._lock, self._writer = self._lock, None, None
        if lock:
            lock.release()

    def _explain(self, error: Neo4jError | DriverError) -> str:
        if isinstance(error, AuthError):
            way_out = "set NEO4J_USERNAME and NEO4J_PASSWORD"
            if self.local and self.local.process():
                way_out = "unset NEO4J_USERNAME and NEO4J_PASSWORD to use the local server's own"
            refused = "refused the user name or password" if self._credentials else "wants a password"
            return f"Neo4j at {self.address} {refused}; {way_out}."
        if tls := next((cause for cause in _causes(error) if isinstance(cause, ssl.SSLError)), None):
            way_out = "if it has no TLS, leave +s out of the address"
            if isinstance(tls, ssl.SSLCertVerificationError):
                way_out = "its certificate is not trusted, and +ssc in place of +s accepts a self-signed one"
            return f"Neo4j at {self.address} failed the TLS handshake; {way_out}."
        if isinstance(error, DriverError):
            way_out = "check the address, and that the server runs"
            if self.local or self.identity == f"{HOST}:{BOLT_PORT}":
                way_out = "`entail neo4j start` starts the local one"
            return f"Neo4j at {self.address} cannot be reached; {way_out}."
        if error.code.endswith("DatabaseNotFound"):
            return f'Neo4j at {self.address} has no database "{self.database or "home"}"; set NEO4J_DATABASE.'
        cause = (error.message or error.code).strip().partition("\n")[0].rstrip(".")
        return f"Neo4j at {self.address} {'has reached its quota' if _QUOTA in str(error) else 'failed'}: {cause}."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            yield from _causes(member)
        error = error.__cause__ or error.__context__
