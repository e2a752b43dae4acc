"""One round of upkeep. Each step is a short transaction, and no LLM call is inside one."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from graphbrain.audiences import audiences
from graphbrain.endpoints.asking import OUTAGE
from graphbrain.endpoints.llm import LLM, UnusableReplyError
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import llm_queue
from graphbrain.ingest.findings import Findings
from graphbrain.ingest.llm_queue import Batch
from graphbrain.memory import embedding, erasure
from graphbrain.memory.hygiene import Hygiene
from graphbrain.orchestrators.mental_model import MentalModel
from graphbrain.orchestrators.mood import Mood
from graphbrain.orchestrators.personality import PersonalityEvolution
from graphbrain.orchestrators.strategy import StrategyLearning
from graphbrain.perception.llm import Extraction, Said, extract
from graphbrain.runtime import Runtime
from graphbrain.social import situations, taglines
from graphbrain.social.taglines.refresh import Portraits
from graphbrain.types.errors import DatabaseError
from graphbrain.types.models import Tick

_MESSAGES_AT_ONCE = 2_000
_TAGLINES_AT_ONCE = 20


def tick(runtime: Runtime, limit: int | None) -> Tick:
    limit, done = 10**9 if limit is None else limit, Counter[str]()

    def refresh(tx: WriteTx, most: int) -> tuple[int, int]:
        has_llm = runtime.llm is not None
        return Portraits(tx, now, runtime.config, has_llm=has_llm).refresh_due(most)

    now = runtime.time()
    erasure.resume(runtime)
    done["messages"] = _in_steps(runtime, _take_in, _MESSAGES_AT_ONCE, limit)
    if runtime.llm:
        done += _read(runtime, runtime.llm, limit)
    done["statements"] = MentalModel(runtime).tick(limit).statements
    done["folded"] = Mood(runtime).tick().folded + PersonalityEvolution(runtime).tick().folded
    done["cases"] = StrategyLearning(runtime).tick(limit).cases
    swept = Hygiene(runtime).tick(limit)
    done["forgotten"] = len(swept.forgotten) + sum(len(c.sources) for c in swept.consolidated)
    done["taglines"] += _in_steps(runtime, refresh, _TAGLINES_AT_ONCE, limit)
    runtime.write(lambda tx: tx.rows("orchestrators/upkeep/settle"))
    if runtime.vectors:
        done["embedded"] = embedding.catch_up(runtime, runtime.vectors, limit)
    return Tick(**done)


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


def _read(runtime: Runtime, llm: LLM, limit: int) -> Counter[str]:
    done, config = Counter[str](), runtime.config
    tried: list[str] = []
    unanswered = 0
    while limit > 0 and unanswered < OUTAGE:
        batch = runtime.write(partial(llm_queue.lease, most=limit, tried=tried, config=config))
        if batch is None:
            break
        limit -= len(batch.messages)
        chat = [
            Said(m["name"], m["text"], m["speaker"] == runtime.store.agent) for m in batch.messages
        ]
        try:
            found = Extraction([], 0)
            if any(said.text.strip() and not said.by_agent for said in chat):
                found = extract(llm, chat, situations.reader(config.situation_types).names)
            done += runtime.write(partial(_store, runtime=runtime, batch=batch, found=found))
            unanswered = 0
        except Exception as error:  # a host's own callable may raise anything
            answered = isinstance(error, UnusableReplyError | DatabaseError)
            cause = str(error) if answered else f"{type(error).__name__}: {error}"
            split = answered or "timeout" in type(error).__name__.lower()
            tried += runtime.write(partial(llm_queue.fail, batch=batch, error=cause, split=split))
            unanswered = 0 if answered else unanswered + 1
            done["failed"] += 1
        except BaseException:  # interrupted: let the next tick have it at once
            runtime.write(partial(llm_queue.fail, batch=batch, error="Interrupted", split=False))
            raise
    return done


def _store(tx: WriteTx, runtime: Runtime, batch: Batch, found: Extraction) -> Counter[str]:
    if not llm_queue.release(tx, batch):
        return Counter()
    findings = Findings(tx, batch, runtime.time(), runtime.config)
    kept = findings.store(found.items)
    dropped = found.dropped + len(found.items) - kept
    return Counter(batches=1, extracted=kept, dropped=dropped, taglines=findings.described)
