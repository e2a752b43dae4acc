"""A driver and a database name, with the driver's errors turned into ours."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple, Protocol, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    DatabaseUnavailable,
    DriverError,
    IncompleteCommit,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from graphbrain.types.config import Config
from graphbrain.types.errors import DatabaseError, InvalidInputError

T = TypeVar("T")
_OUT_OF_TIME = "Neo.ClientError.Transaction.TransactionTimedOut"
_OUT_OF_TIME_AT_A_LOCK = "Neo.ClientError.Transaction.LockClientStopped"


class Runner(Protocol):
    """A transaction, or `Autocommit`."""

    def run(self, query: str, parameters: dict[str, Any], /) -> neo4j.Result: ...


class Autocommit(NamedTuple):
    """Runs each statement in a transaction of its own, which ends once its result is read.

    That saves the round trips of BEGIN and COMMIT, and holds no lock between statements.
    """

    session: neo4j.Session
    timeout: float

    def run(self, query: str, parameters: dict[str, Any], /) -> neo4j.Result:
        return self.session.run(neo4j.Query(query, timeout=self.timeout), parameters)


class NeedsTransactionError(Exception):
    """Work that began with `Autocommit` has stored nothing, and must start again without it."""


class Database:
    def __init__(self, driver: neo4j.Driver, name: str | None, config: Config) -> None:
        if not isinstance(driver, neo4j.Driver):
            raise InvalidInputError(
                f"Brain takes a synchronous neo4j.Driver, not {type(driver).__name__}: "
                "use Brain.local(path) for a folder or Brain.connect(uri, auth) for a server"
            )
        self._driver = driver
        self._name = name
        self._config = config
        self.timeout = config.transaction_timeout.total_seconds()
        self._closed = False
        self._pid = os.getpid()
        self.resources = ExitStack()
        """What closes with this database. A driver that the caller owns is not among them."""
        with self.session() as session:
            # Fails at once on a wrong address or password, and saves later sessions the round
            # trip that resolves the home database.
            self._name = session.run("RETURN 1").consume().database

    def close(self) -> None:
        self._closed = True
        if self._pid == os.getpid():  # after a fork, the connections are still the parent's
            self.resources.close()

    def transact(self, work: Callable[[neo4j.ManagedTransaction], T], *, write: bool) -> T:
        """Run `work` in one transaction, and again after a deadlock or a lost connection."""
        timed = neo4j.unit_of_work(timeout=self.timeout)(work)
        with self.session() as session:
            if write:
                return session.execute_write(timed)
            with suppress(IncompleteCommit):  # the driver does not retry this even for a read
                return session.execute_read(timed)
            return session.execute_read(timed)

    def attempt(self, work: Callable[[Autocommit], T], *, write: bool, then: Callable[[], T]) -> T:
        """Run `work` with `Autocommit`, which the driver does not retry. If it needs a transaction,
        or meets a fault that may pass, the result is that of `then`."""
        with self.session(write=write) as session:
            try:
                return work(Autocommit(session, self.timeout))
            except NeedsTransactionError:
                pass
            except (DriverError, Neo4jError) as error:
                if not error.is_retryable():
                    raise
        return then()

    @contextmanager
    def stream(self, seconds: float = 0) -> Iterator[neo4j.Transaction]:
        """A transaction for long reads, which commits nothing. Zero `seconds` is no timeout."""
        self.transact(lambda _: None, write=False)  # gets past connections that a restart broke
        with self.session(fetch_size=200) as session:
            yield session.begin_transaction(timeout=seconds)  # closing the session rolls it back

    @contextmanager
    def session(self, fetch_size: int = -1, *, write: bool = True) -> Iterator[neo4j.Session]:
        if self._closed:
            raise DatabaseError("This brain is closed: open another with Brain.local or .connect")
        if self._pid != os.getpid():
            raise DatabaseError(
                "This brain was opened before a fork, and its connections belong to the parent "
                "process: open another in this one"
            )
        settings: dict[str, Any] = {
            "database": self._name,
            "bookmark_manager": self._driver.execute_query_bookmark_manager,
            "notifications_min_severity": "OFF",
            "max_transaction_retry_time": self._config.retry_time.total_seconds(),
            "initial_retry_delay": 0.05,
            "fetch_size": fetch_size,
            "default_access_mode": neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
        }
        with _our_errors(), self._driver.session(**settings) as session:
            yield session


def confirmed(write: Callable[[], T], again: Callable[[], T] | None = None) -> T:
    """Run a write that is safe to repeat. If its answer is lost, run `again`, or else repeat it."""
    try:
        return write()
    except DatabaseError as error:
        if isinstance(error.__cause__, IncompleteCommit):
            with suppress(DatabaseError):  # the first error is the one that tells of the doubt
                return (again or write)()
        raise


def is_timeout(error: Neo4jError) -> bool:
    return (error.code or "").startswith((_OUT_OF_TIME, _OUT_OF_TIME_AT_A_LOCK))


@contextmanager
def _our_errors() -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise DatabaseError("Neo4j refused the login: check the username and password") from error
    except IncompleteCommit as error:
        raise DatabaseError(
            "Cannot reach Neo4j: the connection broke during a commit, so this write may or may "
            "not have been stored. A message with an id is safe to send again."
        ) from error
    except (ServiceUnavailable, SessionExpired) as error:
        cause = str(error).partition("\n")[0]
        raise DatabaseError(
            f"Cannot reach Neo4j: check that it is running and that the URI is right. {cause}"
        ) from error
    except DatabaseUnavailable as error:
        raise DatabaseError(
            "Neo4j is running, but its database is not available: it may be starting, or damaged. "
            "The cause is in the server's logs/debug.log (in a local brain's neo4j folder)."
        ) from error
    except Neo4jError as error:
        if error.code == _OUT_OF_TIME_AT_A_LOCK:
            raise DatabaseError(
                "Neo4j stopped a transaction that waited too long, and stored nothing of it. An "
                "export or another writer holds this brain's lock: try again, or raise "
                "Config.transaction_timeout."
            ) from error
        if is_timeout(error):
            raise DatabaseError(
                "Neo4j stopped a transaction that ran too long, and stored nothing of it. A server "
                "that has just started is slow while it plans each new kind of query: try again, "
                "or raise Config.transaction_timeout."
            ) from error
        raise DatabaseError(f"Neo4j refused the request: {error.message}") from error
    except DriverError as error:
        raise DatabaseError(f"The Neo4j driver failed: {error}") from error
