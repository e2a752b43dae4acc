"""Stores messages. A batch has the same result as its messages one by one."""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime

from graphbrain.audiences import rooms
from graphbrain.audiences.rooms import Epoch, RoomState
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph.store import WriteTx
from graphbrain.graph.times import offset_of
from graphbrain.ingest import records, tombstones, writing
from graphbrain.ingest.feeding import Feed, Heard
from graphbrain.ingest.linking import Arrival
from graphbrain.ingest.message_audience import hearing, involved
from graphbrain.ingest.records import Record
from graphbrain.ingest.writing import Reading
from graphbrain.social import people
from graphbrain.types.config import Config
from graphbrain.types.inputs import MAX_PEOPLE
from graphbrain.types.models import Memory, Message


class Intake:
    """Messages made ready outside the transaction: the lock is short, and a retry is safe."""

    def __init__(
        self,
        room: str,
        messages: Sequence[Message],
        vectors: Sequence[Vector | None],
        config: Config,
    ) -> None:
        self._room = room
        self._messages = messages
        self._config = config
        self._ids = [message.id or uuid.uuid4().hex for message in messages]
        self._readings = [Reading.of(message.text, message.importance) for message in messages]
        self._vectors = vectors

    def store(self, tx: WriteTx, now: datetime, feed: Feed) -> list[Memory]:
        replied_to = {message.reply_to for message in self._messages if message.reply_to}
        sought = records.seek(tx, self._room, replied_to.union(self._ids))
        room, known = rooms.load(tx, self._room, involved(self._messages)), sought.get()
        stored = dict(known)
        run: list[Arrival] = []
        written: list[Heard] = []
        past: dict[datetime, Epoch] = {}

        allowed = tombstones.screen(tx, room.id, self._ids, self._messages)
        for id, message, reading, vector in zip(
            self._ids, allowed, self._readings, self._vectors, strict=True
        ):
            if message is None or id in known:
                continue
            said_at = message.at or now
            at = said_at.astimezone(UTC)
            # An undated message is said now, to today's members, whatever another clock has set.
            backdated = message.at is not None and at < room.settled_at
            speaker = message.speaker
            if speaker and speaker != tx.agent and not backdated and _joins(message, speaker, room):
                written += self._flush(tx, room, run, stored)
                rooms.begin_epoch(tx, room, at, joining=[speaker], history=False)
                past.clear()
            if backdated and not past:
                times = {m.at.astimezone(UTC) for m in self._messages if m.at}
                past = rooms.epochs_at(tx, room, sorted(times))
            heard = hearing(message, room, past[at] if backdated else room.epoch, tx.agent)
            known[id] = Record(
                id=id,
                speaker=speaker,
                text=message.text,
                at=at,
                utc_offset=offset_of(said_at),
                seq=tx.next_seq(),
                affect=reading.affect,
                salient=reading.affect.salience >= self._config.salient_from,
                audience=heard.audience,
                heard_in=heard.audience.id,
                reply_to=message.reply_to,
            )
            # A whisper settles nothing: it must not decide whether a later speaker is late.
            newest = message.heard_by is None and at >= room.settled_at
            claimed = None if speaker == tx.agent else reading.claimed  # the agent asserts nothing
            run.append(Arrival(message, known[id], heard, newest, claimed, vector))
            if newest:
                room.settled_at = at
            if claimed is not None:  # the next messages may refer to whom this one introduces
                written += self._flush(tx, room, run, stored)
        written += self._flush(tx, room, run, stored)
        feed(tx, written)
        return [
            known[id].memory(room.id)
            if id in known
            else tombstones.stub(room.id, id, message.at or now)
            for id, message in zip(self._ids, self._messages, strict=True)
        ]

    def _flush(
        self, tx: WriteTx, room: RoomState, run: list[Arrival], stored: dict[str, Record]
    ) -> list[Heard]:
        if not run:
            return []
        people.create(tx, involved(arrival.message for arrival in run) - room.stays.keys())
        written = writing.write(tx, room, run, stored, self._config)
        run.clear()
        return written


def _joins(message: Message, speaker: str, room: RoomState) -> bool:
    """A public room's list decides no secrets, so it need not take in a whisperer or overflow."""
    if room.public and (message.heard_by is not None or room.size >= MAX_PEOPLE):
        return False
    return not room.has(speaker)
