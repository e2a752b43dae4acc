"""One brain's part of a database: every query run here is bound to its tenant and agent."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

import neo4j

from graphbrain.errors import DatabaseError
from graphbrain.graph import queries
from graphbrain.graph.database import Database

T = TypeVar("T")
Row = dict[str, Any]
_PLAIN = frozenset((str, int, float, bool, type(None)))


def _wire(value: Any) -> Any:
    """`value` with its times as ISO text, which the driver packs far faster."""
    if isinstance(value, dict):
        return {k: item if type(item) in _PLAIN else _wire(item) for k, item in value.items()}
    if isinstance(value, (list, tuple)):
        if value and isinstance(value[0], float):  # a vector
            return value
        return [item if type(item) in _PLAIN else _wire(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value


class Tx:
    """Runs the queries of `cypher/` by name. They parse their times with `datetime()`."""

    def __init__(self, transaction: neo4j.ManagedTransaction, tenant: str, agent: str) -> None:
        self._transaction = transaction
        self._scope = {"tenant": tenant, "agent": agent}
        self.tenant, self.agent = tenant, agent

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        result = self._transaction.run(queries.load(name), self._scope | _wire(parameters))
        keys = result.keys()
        return [dict(zip(keys, record, strict=True)) for record in result]

    def row(self, name: str, /, **parameters: Any) -> Row | None:
        return next(iter(self.rows(name, **parameters)), None)

    def value(self, name: str, /, **parameters: Any) -> Any:
        """The result of a query that gives exactly one row with one column."""
        ((value,),) = self._transaction.run(queries.load(name), self._scope | _wire(parameters))
        return value


class WriteTx(Tx):
    """A transaction that holds its brain's lock, so what it has read stays true until it ends."""

    def __init__(
        self, transaction: neo4j.ManagedTransaction, tenant: str, agent: str, events: int
    ) -> None:
        super().__init__(transaction, tenant, agent)
        last, merges, self.has_tombstones, is_restoring = self.value("brains/lock", events=events)
        if is_restoring:
            raise DatabaseError(
                "This brain is being restored, or its restore was interrupted: "
                "wait for it, or call restore again"
            )
        self.has_merges = merges > 0
        self.is_first = last == events
        self.events = range(last - events + 1, last + 1)
        self._numbers = iter(self.events)

    def next_seq(self) -> int:
        """A number that orders events with equal times by the order of the calls."""
        return next(self._numbers)


@dataclass(frozen=True)
class Store:
    database: Database
    tenant: str
    agent: str

    def read(self, work: Callable[[Tx], T]) -> T:
        return self.database.transact(lambda tx: work(Tx(tx, self.tenant, self.agent)), write=False)

    def write(self, work: Callable[[WriteTx], T], *, events: int = 1) -> T:
        """Commit `work`, which may call `next_seq` up to `events` times. It may be run again."""
        return self.database.transact(
            lambda tx: work(WriteTx(tx, self.tenant, self.agent, events)), write=True
        )
