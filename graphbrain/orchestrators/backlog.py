"""What is waiting for `tick`. The LLM's queue counts only for a brain that has one."""

from datetime import timedelta
from typing import NamedTuple

from graphbrain.graph.raw import native
from graphbrain.memory import embedding
from graphbrain.runtime import Runtime
from graphbrain.types.models import Pending, Status


def status(runtime: Runtime) -> Status:
    queues, now = ["rules", "llm"] if runtime.llm else ["rules"], runtime.time()
    (row,) = runtime.store.read(
        lambda tx: tx.rows("orchestrators/upkeep/status", queues=queues, now=now)
    )
    if runtime.vectors:
        row |= embedding.status(runtime, runtime.vectors)
    return Status(**native(row))


def pending(runtime: Runtime, limit: int) -> list[Pending]:
    given = {"now": runtime.time(), "with_llm": runtime.llm is not None, "limit": limit}
    rows = runtime.store.read(lambda tx: tx.rows("orchestrators/upkeep/pending", **given))
    return [Pending(**row) for row in rows]


class Due(NamedTuple):
    tenant: str
    agent: str
    ticks: bool
    reflects: bool


def due(runtime: Runtime, reflect_after: timedelta, *, own_only: bool) -> list[Due]:
    """The brains that wait for a tick, or have had messages to reflect on for `reflect_after`."""
    given = {"now": runtime.time(), "with_llm": runtime.llm is not None, "own_only": own_only}
    seconds = reflect_after.total_seconds()
    rows = runtime.store.read(
        lambda tx: tx.rows("orchestrators/upkeep/due", seconds=seconds, **given)
    )
    return [Due(**row) for row in rows]
