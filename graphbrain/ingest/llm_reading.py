"""Has the LLM read the messages that wait for it, a batch to a call and outside any transaction."""

from collections import Counter
from functools import partial

from graphbrain.audiences import audiences
from graphbrain.endpoints.asking import OUTAGE
from graphbrain.endpoints.llm import LLM, UnusableReplyError
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import llm_context, llm_queue, removal, signals
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.llm_context import Shown
from graphbrain.ingest.llm_queue import Batch
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import Reading
from graphbrain.ingest.requests import acting
from graphbrain.ingest.rereading import reread
from graphbrain.ingest.rewriting import Writer
from graphbrain.perception.llm import VERSION, Extraction, extract
from graphbrain.runtime import Runtime
from graphbrain.social import situations
from graphbrain.social.taglines.refresh import Prose, Refresher
from graphbrain.types.errors import DatabaseError
from graphbrain.types.findings import RequestFinding

_AT_ONCE = 2_000
_MOST_EVIDENCE = 600  # messages that one tagline points to


def read(runtime: Runtime, llm: LLM, services: Services, limit: int) -> Counter[str]:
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
            shown = runtime.store.read(partial(llm_context.gather, batch=batch, config=config))
            found = _perceive(runtime, llm, batch, shown)
            done += runtime.write(partial(_store, runtime, services, batch, shown, found))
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


def requeue(runtime: Runtime) -> int:
    """Queue the messages that were read with older instructions. Returns how many."""
    total = 0
    after: str | None = ""
    while after is not None:
        queued, after = runtime.write(partial(_requeue, after))
        total += queued
    return total


def _requeue(after: str, tx: WriteTx) -> tuple[int, str | None]:
    queued, last = tx.value("ingest/batches/requeue", after=after, count=_AT_ONCE, version=VERSION)
    return queued, last


def _perceive(runtime: Runtime, llm: LLM, batch: Batch, shown: Shown) -> Extraction:
    chat = [llm_context.said(message, runtime.store.agent) for message in batch.messages]
    if not any(said.text.strip() and not said.by_agent for said in chat):
        return Extraction([[] for _ in chat], 0)
    types = situations.reader(runtime.config.situation_types).names
    return extract(llm, chat, shown.background, types, runtime.config.llm_prompt_tokens)


def _store(
    runtime: Runtime, services: Services, batch: Batch, shown: Shown, found: Extraction, tx: WriteTx
) -> Counter[str]:
    if not shown.is_intact(tx):
        raise UnusableReplyError("Something that the model was shown has been deleted meanwhile")
    if not llm_queue.release(tx, batch):
        return Counter()
    llm_queue.rejoin(tx, batch)
    nodes = [message["node"] for message in batch.messages]
    if batch.room and _honour(Writer(tx, runtime, services), batch.room, batch, found):
        # The rest of the reply may draw on what is now in confidence or forgotten.
        removal.unread(tx, nodes)
        return Counter(batches=1, reopened=1)
    signals.withdraw(tx, tx.value("ingest/batches/mark_read", ids=nodes, version=VERSION))
    cited = dict(enumerate(nodes, 1)) | {-n: m["node"] for n, m in enumerate(shown.before, 1)}
    readings = {}
    for message, findings in zip(batch.messages, found.by_message, strict=True):
        if findings:
            reading = Reading(tuple(findings), by="llm", cited=cited, known=shown.known)
            # A role that the host has retracted must not come back.
            readings[message["id"]] = reading, () if message["corrected"] else claims_of(reading)
    changes = reread(tx, batch.room, readings, runtime.config) if readings else Changes()
    accepted = changes.accepted + sum(len(r.of(RequestFinding)) for r, _ in readings.values())
    return Counter(
        batches=1,
        extracted=accepted,
        dropped=found.given - accepted,
        taglines=_describe(tx, runtime, batch, shown, changes),
    )


def _honour(writer: Writer, room: str, batch: Batch, found: Extraction) -> bool:
    """Act on a reply's requests, confidences first. Returns whether any message changed."""
    asked = [
        (message["id"], requests, writer.tx.extra_seq())
        for message, findings in zip(batch.messages, found.by_message, strict=True)
        if (requests := [f for f in findings if isinstance(f, RequestFinding)])
    ]
    moved = [acting.keep(writer, room, *request) for request in asked]
    changed = [acting.grant(writer, room, *request, by_llm=True) for request in asked]
    return any([*moved, *changed])


def _describe(tx: WriteTx, runtime: Runtime, batch: Batch, shown: Shown, changes: Changes) -> int:
    """Offer the LLM's taglines. Returns how many people's changed.

    Each rests on the whole batch, and on whatever the tagline before it rested on. A confidence
    gives none: it would take the place of the one that ordinary talk builds on.
    """
    if not changes.taglines:
        return 0
    audience = audiences.load(tx, [batch.audience])[batch.audience]
    if audience.history == "sealed":
        return 0
    refresher = Refresher(tx, runtime.time(), runtime.config, has_llm=True)
    speakers = {message["speaker"] for message in batch.messages} - {None, tx.agent}
    earlier = {person["id"]: person["tagline"] for person in shown.people if person["tagline"]}
    changed = 0
    for record, found in changes.taglines:
        last = earlier.get(found.person, {"evidence": [], "people": []})
        evidence = [*dict.fromkeys([*last["evidence"], *(m["node"] for m in batch.messages)])]
        people = sorted(speakers.union(last["people"]))
        prose = Prose(found.tagline, found.status, record.at, evidence[-_MOST_EVIDENCE:], people)
        changed += refresher.take(found.person, audience, record.seq, prose)
    return changed
