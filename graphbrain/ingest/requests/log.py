"""The `Request` nodes: who asked for what, and what was done."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences.outcomes import Decision, Outcome
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.ingest.records import Record, node_id
from graphbrain.social import identity
from graphbrain.types.ids import digest
from graphbrain.types.models import MemoryRef, Request, RequestKind

MOST_LISTED = 1_000


@dataclass(frozen=True)
class Asking:
    """A request that has yet to be decided."""

    kind: RequestKind
    room: str
    message: Record
    """The message that asks or, for the host's request, the one that it is about."""
    speaker: str | None
    seq: int
    at: datetime
    key: int | str = 0
    """What tells it from the other requests of its kind in that message."""

    @property
    def id(self) -> str:
        return digest("request", self.room, self.message.id, self.kind, self.key)


class Done(NamedTuple):
    decision: Decision
    covers: Sequence[str] = ()
    """The ids of `Memory` nodes."""
    notice: Outcome | None = None
    """What the listeners are told, if the outcome itself would give something away."""


def store(tx: WriteTx, asking: Asking, done: Done, **more: object) -> None:
    """Store a request, in the place of any earlier decision on it."""
    outcome, to, after = done.decision
    tx.rows(
        "ingest/requests/store",
        id=asking.id,
        message=node_id(asking.room, asking.message.id),
        speaker=asking.speaker,
        covers=list(done.covers),
        at=asking.at,
        after=after,
        properties={"room": asking.room, "kind": asking.kind, "seq": asking.seq, "to": to}
        | {"outcome": outcome, "notice": done.notice, **more},
    )
    identity.absorb(tx, filter(None, [asking.speaker]))


def listed(
    tx: Tx, room: str, *, id: str | None = None, message: str | None = None
) -> list[Request]:
    """A room's latest requests, oldest first, or only those of one id or message."""
    node = message and node_id(room, message)
    rows = tx.value("ingest/requests/list", room=room, id=id, message=node, count=MOST_LISTED)
    return [*map(_request, native(rows))]


def told(tx: Tx, asking: Asking) -> Decision | None:
    """What the listeners may be told of a stored request."""
    row = native(tx.row("ingest/requests/get", id=asking.id))
    return row and Decision(row["notice"] or row["outcome"], row["to"], row["after"])


def _request(row: Row) -> Request:
    decision = Decision(row["outcome"], row["to"], row["after"])
    covers = tuple(MemoryRef(room=room, id=id) for room, id in row["covers"])
    said = {"status": decision.status, "outcome": decision.sentence(), "covers": covers}
    return Request.model_validate(row | said)
