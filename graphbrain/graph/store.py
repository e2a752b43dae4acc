"""One brain's part of a database: every query run here is bound to its tenant and agent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import neo4j

from graphbrain.graph import statements
from graphbrain.graph.database import Database, Runner
from graphbrain.graph.statements import Call
from graphbrain.graph.statements import Row as Row
from graphbrain.types.errors import DatabaseError

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Later(Generic[T]):
    """A read that waits, so that it can share a statement with others."""

    get: Callable[[], T]
    """Gives the result. Every read that is waiting is sent along. `then` runs at each call."""

    @staticmethod
    def known(value: U) -> "Later[U]":
        return Later(lambda: value)

    def then(self, convert: Callable[[T], U]) -> "Later[U]":
        return Later(lambda: convert(self.get()))


@dataclass
class _Read:
    call: Call
    is_rare: bool = False
    has_work: bool = True
    rows: list[Any] | None = None


class Tx:
    """Runs the queries of `cypher/` by name. They parse their times with `datetime()`."""

    def __init__(self, transaction: Runner, tenant: str, agent: str) -> None:
        self._transaction = transaction
        self._scope = {"tenant": tenant, "agent": agent}
        self._reads: list[_Read] = []
        self._writes: list[Call] = []
        self.tenant, self.agent = tenant, agent

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        result = self._run(statements.alone(name), [self._call(name, parameters)])
        keys = result.keys()
        return [dict(zip(keys, record, strict=True)) for record in result]

    def row(self, name: str, /, **parameters: Any) -> Row | None:
        return next(iter(self.rows(name, **parameters)), None)

    def value(self, name: str, /, **parameters: Any) -> Any:
        """The result of a query that gives exactly one row with one column."""
        ((value,),) = self._run(statements.alone(name), [self._call(name, parameters)])
        return value

    def later(self, name: str, /, **parameters: Any) -> Later[Any]:
        """The result of a read that gives one column and at most one row, or else `None`.

        It sees the graph as it is when sent. So in a write, get it before changing what it reads.
        """
        return self._wait(_Read(self._call(name, parameters))).then(lambda rows: (*rows, None)[0])

    def rarely(
        self, name: str, columns: Sequence[str], has_work: bool, /, **parameters: Any
    ) -> Later[list[Row]]:
        """The rows of a read that seldom `has_work`, and gives no rows when it has none.

        Such reads are sent all together or not at all. Otherwise each combination of them would be
        a statement for Neo4j to plan.
        """
        call = self._call(name, parameters)._replace(columns=tuple(columns))
        return self._wait(_Read(call, is_rare=True, has_work=has_work))

    def _wait(self, read: _Read) -> Later[list[Any]]:
        self._reads.append(read)

        def get() -> list[Any]:
            if read.rows is None and read.has_work:
                waiting, self._reads = self._reads, []
                with_rare = any(other.is_rare and other.has_work for other in waiting)
                self._send([other for other in waiting if with_rare or not other.is_rare])
            return read.rows or []

        return Later(get)

    def _send(self, reads: list[_Read]) -> None:
        """Send the queued writes and then `reads`, as one statement."""
        writes, self._writes = self._writes, []
        statement = statements.joined(
            tuple(call.name for call in writes), tuple((r.call.name, r.call.columns) for r in reads)
        )
        row = self._run(statement, [*writes, *(read.call for read in reads)]).single()
        for read, rows in zip(reads, row or (), strict=True):
            read.rows = rows

    def _call(self, name: str, parameters: Row) -> Call:
        return Call.of(name, self._scope | parameters)

    def _run(self, statement: str, calls: list[Call]) -> neo4j.Result:
        return self._transaction.run(statement, statements.parameters(calls))


class WriteTx(Tx):
    """A transaction that holds its brain's lock, so what it has read stays true until it ends."""

    _LOCK = "graph/brains/lock"

    def __init__(self, early: Tx, events: int) -> None:
        """Take the lock. The reads that wait in `early` run once it is held, in one statement."""
        super().__init__(early._transaction, early.tenant, early.agent)
        early._writes.append(self._call(self._LOCK, {"events": events}))
        state = early.later("graph/brains/state").get()
        last, merges, is_restoring, lengths = state or (0, 0, False, ())
        self.mask_lengths: list[int] = list(lengths)
        if is_restoring:
            raise DatabaseError(
                "This brain is being restored or deleted, or that was interrupted: "
                "wait for it, or call restore again (or delete, to finish a deletion)"
            )
        self.has_merges = merges > 0
        self.is_first = last == events
        self.events = range(last - events + 1, last + 1)
        self._numbers = iter(self.events)

    def next_seq(self) -> int:
        """A number that orders events with equal times by the order of the calls."""
        return next(self._numbers)

    def extra_seq(self) -> int:
        """A number beyond those that were reserved, for an event that was not foreseen."""
        self.queue("graph/brains/lock", events=1)
        return int(self.later("graph/brains/state").get()[0])

    def queue(self, name: str, /, **parameters: Any) -> None:
        """Hold back a write that returns nothing. The queue goes out before the next read.

        Each different run of names is a statement for Neo4j to plan, so callers keep them few.
        """
        self._writes.append(self._call(name, parameters))

    def flush(self) -> None:
        if self._writes:
            self._send([])

    def _run(self, statement: str, calls: list[Call]) -> neo4j.Result:
        self.flush()
        return super()._run(statement, calls)


@dataclass(frozen=True)
class Store:
    database: Database
    tenant: str
    agent: str

    def read(self, work: Callable[[Tx], T]) -> T:
        """Run `work`, perhaps twice. Each of its statements sees all that is committed by then.

        Neo4j promises no more of a transaction, so one is opened only for the driver's retries.
        """

        def run(runner: Runner) -> T:
            return work(Tx(runner, self.tenant, self.agent))

        retried = partial(self.database.transact, run, write=False)
        return self.database.attempt(run, write=False, then=retried)

    def write(self, work: Callable[[WriteTx], T], *, events: int = 1) -> T:
        """Commit `work`, which may call `next_seq` up to `events` times. It may be run again."""

        return self.load_and_write(lambda _: None, lambda tx, _: work(tx), events=events)

    def load_and_write(
        self, load: Callable[[Tx], U], work: Callable[[WriteTx, U], T], *, events: int = 1
    ) -> T:
        """As `write`, but the reads that `load` leaves waiting share the lock's round trip."""

        def run(transaction: neo4j.ManagedTransaction) -> T:
            early = Tx(transaction, self.tenant, self.agent)
            loaded = load(early)
            tx = WriteTx(early, events)
            result = work(tx, loaded)
            tx.flush()
            return result

        return self.database.transact(run, write=True)
