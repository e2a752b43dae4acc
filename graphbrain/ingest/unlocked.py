"""Stores one ordinary message without holding the brain's lock across a round trip.

One statement reads what the message needs, with two stamps: the brain's, which every locked write
changes, and that of the room's member list, which every write of this kind changes. Another
statement writes the message if both still hold. So writers in different rooms wait only for each
other's statements, and the result is that of some serial order.

A message that does more, such as a join, a role or a request, is stored under the lock instead.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import IncompleteCommit, ServiceUnavailable, SessionExpired

from graphbrain.graph import statements
from graphbrain.graph.database import Autocommit, NeedsTransactionError, confirmed
from graphbrain.graph.statements import Call
from graphbrain.graph.store import Store, Tx, WriteTx

T = TypeVar("T")
U = TypeVar("U")

_TRIES = 3
_UNKNOWN_SEQ = 10**12 - 1  # until the write has the lock. Like the real one, it sorts last

_READS = frozenset(
    {
        "audiences/rooms/epochs_at",
        "ingest/knowledge",
        "ingest/masks/find",
        "ingest/messages/previous",
        "social/identity/canonical",
    }
)
"""The further reads that are allowed. An unlocked write in another room must not change what they
lead to. It may add an audience to those of `ingest/knowledge`, but one with no roles or ratings."""

_WRITES = frozenset(
    {
        "audiences/create",
        "ingest/messages/create",
        "ingest/messages/replied_to",
        "ingest/signals/append",
        "memory/vectors/store",
        "orchestrators/initiatives/confirm",
        "social/situations/record",
        "social/ties/add_mentions",
        "social/ties/add_talk",
    }
)
"""What they change is their own room's, or a tally that Cypher adds to under the lock. If one
stores a sequence number, `ingest/unlocked/number` must know where."""


def load_and_write(
    store: Store, room: str, node: str, load: Callable[[Tx], U], work: Callable[[WriteTx, U], T]
) -> T:
    """As `Store.load_and_write`, for the one message whose node has the id `node`.

    If Neo4j's answer is lost, the write is repeated under the lock.
    """
    locked = partial(store.load_and_write, load, work)

    def run(runner: Autocommit) -> T:
        for _ in range(_TRIES):
            early = Tx(runner, store.tenant, store.agent)
            loaded = load(early)
            tx = _UnlockedTx(early, room)
            try:
                result = work(tx, loaded)
            except Exception as error:
                if tx.has_read_more:  # and so perhaps the graph of two different moments
                    raise NeedsTransactionError from error
                raise
            if tx.commit(node):
                return result
        raise NeedsTransactionError

    return confirmed(partial(store.database.attempt, run, write=True, then=locked), again=locked)


class _UnlockedTx(WriteTx):
    """Keeps its writes until `commit`, and raises `NeedsTransactionError` at any other query."""

    _LOCK = "ingest/unlocked/wait"

    def __init__(self, early: Tx, room: str) -> None:
        stamps = early.later("ingest/unlocked/stamps", room=room)
        super().__init__(early, events=1)
        self._room, self._stamps, self.has_read_more = room, stamps.get(), False
        # A guess, used only to tell when the services' checkpoints are due. If it is wrong, one
        # may be skipped, and reads fold more signals until the next.
        self.events = range(self.events.stop, self.events.stop + 1)

    def next_seq(self) -> int:
        return _UNKNOWN_SEQ

    def queue(self, name: str, /, **parameters: Any) -> None:
        if name in _WRITES:
            super().queue(name, **parameters)
        elif name != "social/people/create" or parameters["people"]:
            raise NeedsTransactionError

    def flush(self) -> None:
        """Sends nothing. A later read would miss the waiting writes, so `_run` refuses one."""

    def commit(self, node: str) -> bool:
        """Whether the writes are stored. If not, another writer came first."""
        if not self._writes:
            return True
        given = {"room": self._room, "stamps": self._stamps, "id": node, "unknown": _UNKNOWN_SEQ}
        check, number = (self._call(f"ingest/unlocked/{n}", given) for n in ("check", "number"))
        calls = [check, *self._writes, number]
        statement = statements.guarded(tuple(call.name for call in calls))
        try:
            return bool(list(self._transaction.run(statement, statements.parameters(calls))))
        except (ServiceUnavailable, SessionExpired) as error:
            raise IncompleteCommit(str(error)) from error

    def _run(self, statement: str, calls: list[Call]) -> neo4j.Result:
        if self._writes or any(call.name not in _READS for call in calls):
            raise NeedsTransactionError
        self.has_read_more = True
        return super()._run(statement, calls)
