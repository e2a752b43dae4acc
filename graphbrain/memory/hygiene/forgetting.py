"""Eviction. The arithmetic of retention is in `cypher/memory/hygiene/weakest.cypher`."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial

from graphbrain.graph.store import Row, WriteTx
from graphbrain.memory.hygiene import stored
from graphbrain.runtime import Runtime
from graphbrain.social import taglines
from graphbrain.types.models import MemoryRef


def evict(
    runtime: Runtime,
    now: datetime,
    limit: int,
    *,
    spare: Collection[str],
    freed: int,
    dry_run: bool,
) -> list[MemoryRef]:
    """Forget what has faded, and what is over the cap once `freed` more places are free."""
    config = runtime.config
    if not limit or (config.forget_below is None and config.max_memories is None):
        return []
    weakest: list[Row] = runtime.store.read(
        lambda tx: tx.value(
            "memory/hygiene/weakest",
            now=now.timestamp(),
            least_age=config.forget_after.total_seconds(),
            half_life=config.memory_half_life.total_seconds(),
            below=config.forget_below or 0.0,
            most=None if config.max_memories is None else config.max_memories + freed,
            spare=list(spare),
            limit=limit,
            live=stored.live_since(now, config),
        )
    )
    if dry_run:
        return [MemoryRef(room=row["room"], id=row["id"]) for row in weakest]
    steps = (runtime.write(partial(_evict, planned=page)) for page in stored.pages(weakest))
    return [memory for step in steps for memory in step]


def forget(tx: WriteTx, nodes: Sequence[str]) -> None:
    """Blank memories. Their stubs, links and tallies stay."""
    if nodes:
        taglines.withdraw(tx, evidence=nodes)
        tx.rows("memory/hygiene/forget", ids=nodes)


def _evict(tx: WriteTx, planned: Sequence[Row]) -> list[MemoryRef]:
    """One that was pinned, used or weighed anew since the plan is left for the next tick."""
    worth = {row["node"]: (row["importance"], row["uses"]) for row in planned}
    going = [
        memory
        for memory in stored.load(tx, list(worth))
        if not memory.stays and (memory.importance, memory.uses) == worth[memory.node]
    ]
    forget(tx, [memory.node for memory in going])
    return [memory.ref for memory in going]
