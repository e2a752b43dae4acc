"""The LLM's queue. A batch is messages of one room and audience, leased to one worker at a time."""

import uuid
from collections.abc import Collection, Sequence
from typing import NamedTuple

from graphbrain.endpoints import sizing
from graphbrain.graph.store import Row, WriteTx
from graphbrain.perception import llm
from graphbrain.perception.grounding import Said
from graphbrain.social import situations
from graphbrain.types.config import Config
from graphbrain.types.ids import digest

_SPLIT_FROM = 2  # attempts
_PATIENT_FROM = 10  # attempts, after which the wait doubles from a minute to a day
_LONGEST_ERROR = 300
_SAME_ERROR = 80  # characters; what follows may be a request's id
_REJOINED_AT_ONCE = 500
_CRUMB, _MANY = 2, 7  # messages in a batch, and batches
_TIME_TOKENS = 60  # left for the few lines that show their time


class Batch(NamedTuple):
    id: str
    lease: str
    room: str | None
    """`None` for copies of words that are passed on."""
    audience: str
    attempts: int
    error: str | None
    halved: bool | None
    """Whether the error was that of a batch twice the size."""
    messages: list[Row]


def lease(tx: WriteTx, most: int, tried: Collection[str], config: Config) -> Batch | None:
    """Lease the next batch. New messages go first, so that failing batches cannot block them."""
    if rows := tx.rows("ingest/batches/unread", count=min(most, config.llm_batch_size)):
        types = situations.reader(config.situation_types).names
        lines = llm.numbered([Said(row["name"], row["text"], row["by_agent"]) for row in rows])
        room = llm.message_tokens(types, config.llm_prompt_tokens) - _TIME_TOKENS
        _create(tx, [row["id"] for row in rows[: sizing.fitting(lines, room)]])
    seconds = config.llm_lease.total_seconds()
    leased = tx.row(
        "ingest/batches/lease", tried=list(tried), lease=uuid.uuid4().hex, seconds=seconds
    )
    return Batch(**leased) if leased else None


def release(tx: WriteTx, batch: Batch) -> bool:
    """Give up a batch's lease. Returns False if it expired and another worker took the batch."""
    return bool(tx.value("ingest/batches/release", id=batch.id, lease=batch.lease))


def fail(tx: WriteTx, batch: Batch, error: str, *, split: bool) -> list[str]:
    """Put a batch back, in halves if `split` and it keeps failing. Returns the new batches' ids."""
    if not release(tx, batch):
        return []
    attempts, memories = batch.attempts + 1, [message["node"] for message in batch.messages]
    middle = len(memories) // 2 if split and attempts >= _SPLIT_FROM else 0
    parts = filter(None, (memories[:middle], memories[middle:]))
    error = error[:_LONGEST_ERROR].encode(errors="replace").decode()
    return [_create(tx, part, attempts, error, is_half=middle > 0) for part in parts]


def rejoin(tx: WriteTx, succeeded: Batch) -> None:
    """Return to the queue the batches that failed as this one did, to be batched afresh.

    If it has now been read unchanged, the endpoint was the cause and not the text. A half's success
    proves that only if many batches have been split to crumbs, which one bad message does not do.
    """
    if succeeded.error and (not succeeded.halved or len(succeeded.messages) <= _CRUMB):
        error, least = succeeded.error[:_SAME_ERROR], _MANY if succeeded.halved else 1
        tx.rows("ingest/batches/rejoin", error=error, least=least, count=_REJOINED_AT_ONCE)


def _create(
    tx: WriteTx,
    memories: Sequence[str],
    attempts: int = 0,
    error: str | None = None,
    *,
    is_half: bool = False,
) -> str:
    id, late = digest("batch", memories[0]), attempts - _PATIENT_FROM
    wait = min(60 * 2**late, 86_400) if late >= 0 else 0
    tx.rows(
        "ingest/batches/create",
        id=id,
        memories=memories,
        attempts=attempts,
        error=error,
        wait=wait,
        halved=is_half or None,
    )
    return id
