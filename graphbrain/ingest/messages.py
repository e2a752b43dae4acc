"""`observe` and `observe_many`: decides who heard each new message, and sends it down the pipeline.

A batch has the same result as its messages one by one.
"""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from graphbrain.audiences import rooms
from graphbrain.audiences.rooms import Epoch, RoomState
from graphbrain.graph.database import confirmed
from graphbrain.graph.store import Later, Tx, WriteTx
from graphbrain.ingest import load, pipeline, records, tombstones
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.message_audience import hearing, involved
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import Reading, perceive
from graphbrain.ingest.records import Record
from graphbrain.runtime import Runtime
from graphbrain.types.findings import Utterance
from graphbrain.types.inputs import MAX_PEOPLE
from graphbrain.types.models import Memory, Message


class _Loaded(NamedTuple):
    room: Later[RoomState | None]
    stored: Later[dict[str, Record]]
    """The messages that are replied to, and any that have been sent before."""
    allowed: Later[list[Message | None]]
    early: load.Early


def observe(
    runtime: Runtime, room: str, messages: Sequence[Message], services: Services
) -> list[Memory]:
    """Store messages in one transaction, and return their memories in order."""
    now, vectors = runtime.now(), runtime.embed([message.text for message in messages])
    readings = [
        perceive(
            Utterance(text=m.text, speaker=m.speaker, at=m.at or now),
            vector,
            m.importance,
            runtime.config,
        )
        for m, vector in zip(messages, vectors, strict=True)
    ]
    batch = _Batch(runtime, room, messages, readings, services)
    return confirmed(
        lambda: runtime.store.load_and_write(batch.load, batch.store, events=len(messages))
    )


class _Batch:
    """Perceived messages. Nothing here changes during a transaction, so a retry is safe."""

    def __init__(
        self,
        runtime: Runtime,
        room: str,
        messages: Sequence[Message],
        readings: Sequence[Reading],
        services: Services,
    ) -> None:
        self._runtime, self._room, self._services = runtime, room, services
        self._messages, self._readings = messages, readings
        self._ids = [message.id or uuid.uuid4().hex for message in messages]

    def load(self, tx: Tx) -> _Loaded:
        replied_to = {message.reply_to for message in self._messages if message.reply_to}
        return _Loaded(
            rooms.seek(tx, self._room, involved(self._messages)),
            records.seek(tx, self._room, replied_to.union(self._ids)),
            tombstones.screen(tx, self._room, self._ids, self._messages),
            load.early(tx, self._room, self._readings),
        )

    def store(self, tx: WriteTx, loaded: _Loaded) -> list[Memory]:
        if not (room := loaded.room.get()):
            raise rooms.missing(self._room)
        # The clock is read under the lock, so that undated messages are stored in time order.
        now, config, stored = self._runtime.now(), self._runtime.config, loaded.stored.get()
        run: dict[str, tuple[Message, Arrival]] = {}
        past: dict[datetime, Epoch] = {}
        early: load.Early | None = loaded.early

        def store_run() -> None:
            if run:
                new = involved(message for message, _ in run.values()) - room.stays.keys()
                arrivals = [arrival for _, arrival in run.values()]
                terms = tx, room.id, arrivals, config, self._services
                pipeline.run(*terms, stored=stored, newcomers=new, loaded=early)
                run.clear()

        for id, message, reading in zip(
            self._ids, loaded.allowed.get(), self._readings, strict=True
        ):
            if message is None or id in stored or id in run:
                continue
            said_at = message.at or now
            at = said_at.astimezone(UTC)
            # An undated message is said now, to today's members, whatever another clock has set.
            is_backdated = message.at is not None and at < room.settled_at
            speaker = message.speaker
            if speaker and speaker != tx.agent and not is_backdated and _joins(message, room):
                store_run()
                rooms.begin_epoch(tx, room, at, joining=[speaker], history=False)
                past, early = {}, None
            if is_backdated and not past:
                times = {m.at.astimezone(UTC) for m in self._messages if m.at}
                past = rooms.epochs_at(tx, room, sorted(times))
            heard = hearing(message, room, past[at] if is_backdated else room.epoch, tx.agent)
            record = Record.new(
                id, message, said_at, tx.next_seq(), reading.affect, heard.audience, config
            )
            is_latest = message.heard_by is None and at >= room.settled_at
            claims = () if speaker == tx.agent else claims_of(reading)  # the agent asserts nothing
            arrival = Arrival("message", record, heard, reading, claims, message.to, is_latest)
            run[id] = message, arrival
            if is_latest:
                room.settled_at = at
        store_run()
        return [
            stored[id].memory(room.id)
            if id in stored
            else tombstones.stub(room.id, id, message.at or now)
            for id, message in zip(self._ids, self._messages, strict=True)
        ]


def _joins(message: Message, room: RoomState) -> bool:
    """Whether its speaker becomes a member by speaking.

    A public room's list decides no secrets, so it need not take in a whisperer or overflow.
    """
    if room.public and (message.heard_by is not None or room.size >= MAX_PEOPLE):
        return False
    return not room.has(message.speaker or "")
