"""Memories as hygiene reads them. It plans outside the lock, and reads them again under it."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from graphbrain.graph.store import Tx
from graphbrain.graph.times import with_offset
from graphbrain.types.config import Config
from graphbrain.types.minds import LONGEST_LIFE
from graphbrain.types.models import MemoryRef

T = TypeVar("T")

PAGE = 500  # memories in one transaction
_LONGEST = 2_000  # characters read of each


class Stored(NamedTuple):
    node: str
    id: str
    room: str | None
    kind: str
    audience: str
    speaker: str | None
    name: str | None
    text: str
    at: datetime
    """With the offset that it was said in."""
    importance: float
    uses: int
    stays: bool
    """Whether it is pinned, or the evidence of a live claim."""

    @property
    def ref(self) -> MemoryRef:
        return MemoryRef(room=self.room, id=self.id)

    @property
    def day(self) -> date:
        return self.at.date()


def load(tx: Tx, nodes: Sequence[str]) -> list[Stored]:
    """Those that exist and are not forgotten, in the order given."""
    found = {}
    for row in tx.value("memory/hygiene/get", ids=nodes, longest=_LONGEST):
        at = with_offset(row["at"].to_native(), row.pop("utc_offset"))
        found[row["node"]] = Stored(**row | {"at": at})
    return [found[node] for node in nodes if node in found]


def unchanged(tx: Tx, memories: Sequence[Stored]) -> list[Stored] | None:
    """The memories as they are now, or None if any has gone or has other words or listeners."""
    current = load(tx, [memory.node for memory in memories])
    before, after = ([(m.text, m.audience, m.name) for m in ms] for ms in (memories, current))
    return current if before == after else None


def pages(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + PAGE] for start in range(0, len(items), PAGE))


def live_since(now: datetime, config: Config) -> dict[str, float]:
    """By kind of attitude, the epoch second before which even an entrenched one is dormant."""
    return {kind: now.timestamp() - LONGEST_LIFE * s for kind, s in config._half_lives.items()}
