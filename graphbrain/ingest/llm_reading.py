"""Has the LLM read the messages that wait for it, a batch to a call and outside any transaction."""

from collections import Counter
from functools import partial

from graphbrain.audiences import audiences
from graphbrain.endpoints.asking import OUTAGE
from graphbrain.endpoints.llm import LLM, UnusableReplyError
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import llm_queue
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.llm_queue import Batch
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import Reading
from graphbrain.ingest.rereading import reread
from graphbrain.perception.llm import Extraction, Said, extract
from graphbrain.runtime import Runtime
from graphbrain.social import situations
from graphbrain.social.taglines.refresh import Prose, Refresher
from graphbrain.types.errors import DatabaseError


def read(runtime: Runtime, llm: LLM, limit: int) -> Counter[str]:
    """Read up to `limit` messages. Returns counts under the names of `Tick`'s fields."""
    done, config = Counter[str](), runtime.config
    tried: list[str] = []
    unanswered = 0
    while limit > 0 and unanswered < OUTAGE:
        batch = runtime.write(partial(llm_queue.lease, most=limit, tried=tried, config=config))
        if batch is None:
            break
        limit -= len(batch.messages)
        try:
            found = _perceive(runtime, llm, batch)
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


def _perceive(runtime: Runtime, llm: LLM, batch: Batch) -> Extraction:
    agent = runtime.store.agent
    chat = [Said(m["name"], m["text"], m["speaker"] == agent, m["speaker"]) for m in batch.messages]
    if not any(said.text.strip() and not said.by_agent for said in chat):
        return Extraction([[] for _ in chat], 0)
    return extract(llm, chat, situations.reader(runtime.config.situation_types).names)


def _store(tx: WriteTx, runtime: Runtime, batch: Batch, found: Extraction) -> Counter[str]:
    if not llm_queue.release(tx, batch):
        return Counter()
    readings = {}
    for message, findings in zip(batch.messages, found.by_message, strict=True):
        if findings:
            reading = Reading(tuple(findings), by="llm")
            # A role that the host has retracted must not come back.
            readings[message["id"]] = reading, () if message["corrected"] else claims_of(reading)
    changes = reread(tx, batch.room, readings, runtime.config) if readings else Changes()
    return Counter(
        batches=1,
        extracted=changes.accepted,
        dropped=found.given - changes.accepted,
        taglines=_describe(tx, runtime, batch, changes),
    )


def _describe(tx: WriteTx, runtime: Runtime, batch: Batch, changes: Changes) -> int:
    """Offer the LLM's taglines, which rest on the whole batch. Returns how many people changed."""
    if not changes.taglines:
        return 0
    audience = audiences.load(tx, [batch.audience])[batch.audience]
    refresher = Refresher(tx, runtime.time(), runtime.config, has_llm=True)
    evidence = [message["node"] for message in batch.messages]
    speakers = sorted({message["speaker"] for message in batch.messages} - {None, tx.agent})
    return sum(
        refresher.take(
            found.person,
            audience,
            record.seq,
            Prose(found.tagline, found.status, record.at, evidence, speakers),
        )
        for record, found in changes.taglines
    )
