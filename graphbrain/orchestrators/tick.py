"""One round of upkeep. Each step is a short transaction, and no LLM call is inside one."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from graphbrain.audiences import audiences
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import llm_reading, screening
from graphbrain.ingest.rewriting import Writer
from graphbrain.memory import embedding, erasure, reindexing
from graphbrain.orchestrators import mapping
from graphbrain.orchestrators.registry import SERVICES
from graphbrain.runtime import Runtime
from graphbrain.social import taglines
from graphbrain.social.taglines.refresh import Refresher
from graphbrain.types.config import Config
from graphbrain.types.models import Tick

_MESSAGES_AT_ONCE = 2_000
_TAGLINES_AT_ONCE = 20
_ROUNDS = 5  # messages go round again after a confidence, a forgetting or being opened to newcomers


def tick(runtime: Runtime, limit: int | None) -> Tick:
    limit, done = 10**9 if limit is None else limit, Counter[str]()

    def refresh(tx: WriteTx, most: int) -> tuple[int, int]:
        has_llm = runtime.llm is not None
        return Refresher(tx, now, runtime.config, has_llm=has_llm).refresh_due(most)

    def settle(tx: WriteTx) -> None:
        pause = runtime.config.situation_pause.total_seconds()
        tx.rows("orchestrators/upkeep/settle", now=now, pause=pause, sweep=_sweep(runtime.config))

    now, services = runtime.time(), mapping.services(runtime)
    erasure.resume(runtime)
    reindexing.catch_up(runtime, limit)
    for _ in range(_ROUNDS):
        done["messages"] += _in_steps(runtime, _take_in, _MESSAGES_AT_ONCE, limit)
        if not runtime.llm:
            break
        done += llm_reading.read(runtime, runtime.llm, services, limit)
        opened = runtime.write(lambda tx: screening.release(Writer(tx, runtime, services)))
        if not done.pop("reopened", 0) + opened:
            break
    for service in SERVICES.values():
        done.update(service(runtime)._upkeep(limit))
    done["taglines"] += _in_steps(runtime, refresh, _TAGLINES_AT_ONCE, limit)
    runtime.write(settle)
    if runtime.vectors:
        done["embedded"] = embedding.catch_up(runtime, runtime.vectors, limit)
    return Tick(**done)


def _sweep(config: Config) -> float | None:
    """In how many seconds hygiene should look again, if it is on. Memories fade slowly."""
    if (config.forget_below, config.max_memories, config.consolidate_after) == (None,) * 3:
        return None
    spans = timedelta(days=1), config.forget_after, config.consolidate_after or timedelta.max
    return max(min(spans).total_seconds(), 60)


def _in_steps(runtime: Runtime, step: Callable[..., tuple[int, int]], size: int, limit: int) -> int:
    """Repeat a step, which gives the items that it took and its yield, until it runs dry."""
    total = 0
    while most := min(size, limit):
        taken, made = runtime.write(partial(step, most=most))
        total, limit = total + made, limit - most if taken == most else 0
    return total


def _take_in(tx: WriteTx, most: int) -> tuple[int, int]:
    (row,) = tx.rows("orchestrators/upkeep/take_in", limit=most)
    if news := row["news"]:
        heard_by = audiences.load(tx, (audience for _, audience, *_ in news))
        taglines.mark(tx, (taglines.Mark(p, heard_by[id], *rest) for p, id, *rest in news))
    return row["messages"], row["messages"]
