"""`observe` and `observe_many`: decides who heard each new message, and sends it down the pipeline.

A batch has the same result as its messages one by one.
"""

import uuid
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

from graphbrain.audiences import rooms
from graphbrain.audiences.rooms import Epoch, RoomState
from graphbrain.graph.database import confirmed
from graphbrain.graph.store import Later, Tx, WriteTx
from graphbrain.graph.times import micros
from graphbrain.ingest import load, pipeline, records, screening, tombstones, unlocked
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.masks import Masks
from graphbrain.ingest.message_audience import Hearing, hearing, involved
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import Reading, perceive
from graphbrain.ingest.records import Record
from graphbrain.ingest.requests import acting, confidences
from graphbrain.ingest.requests.confidences import Confidence
from graphbrain.ingest.requests.log import Asking
from graphbrain.ingest.requests.sources import Line
from graphbrain.ingest.rewriting import Writer
from graphbrain.runtime import Runtime
from graphbrain.types.findings import RequestFinding, Utterance
from graphbrain.types.inputs import MAX_PEOPLE
from graphbrain.types.models import Memory, Message

_IN_FLIGHT = timedelta(minutes=10)  # for which an undated message may predate its speaker's removal


class _Loaded(NamedTuple):
    room: Later[RoomState | None]
    stored: Later[dict[str, Record]]
    """The messages that are replied to, and any that have been sent before."""
    allowed: Later[list[Message | None]]
    watched: Later[list[Confidence]]
    early: load.Early


def observe(
    runtime: Runtime, room: str, messages: Sequence[Message], services: Services
) -> list[Memory]:
    """Store messages in one transaction, and return their memories in order."""
    now, vectors = runtime.now(), runtime.embed([message.text for message in messages])
    ids = [message.id or uuid.uuid4().hex for message in messages]
    readings = [
        perceive(
            Utterance(text=m.text, speaker=m.speaker, at=m.at or now),
            vector,
            m.importance,
            runtime.config,
        )
        for m, vector in zip(messages, vectors, strict=True)
    ]

    def read(tx: Tx) -> _Loaded:
        replied_to = {message.reply_to for message in messages if message.reply_to}
        return _Loaded(
            rooms.seek(tx, room, involved(messages)),
            records.seek(tx, room, replied_to.union(ids)),
            tombstones.screen(tx, room, ids, messages),
            confidences.seek(tx, room),
            load.early(tx, room, readings),
        )

    def write(tx: WriteTx, loaded: _Loaded) -> list[Memory]:
        if not (state := loaded.room.get()):
            raise rooms.missing(room)
        intake = _Intake(Writer(tx, runtime, services), state, loaded, messages)
        for id, message, reading in zip(ids, loaded.allowed.get(), readings, strict=True):
            if message is not None:
                intake.add(id, message, reading)
        stored = intake.finish()
        return [
            stored[id].memory(room) if id in stored else tombstones.stub(room, id, m.at or now)
            for id, m in zip(ids, messages, strict=True)
        ]

    if len(messages) == 1 and _is_ordinary(messages[0], readings[0]):
        node = records.node_id(room, ids[0])
        return unlocked.load_and_write(runtime.store, room, node, read, write)
    return confirmed(partial(runtime.store.load_and_write, read, write, events=len(messages)))


def _is_ordinary(message: Message, reading: Reading) -> bool:
    """Whether it is worth trying without the lock. What the graph holds may yet rule that out."""
    return not (message.confidential or reading.of(RequestFinding) or claims_of(reading))


class _Intake:
    """One transaction's messages. They are stored in runs, which a join or a request ends."""

    def __init__(
        self, writer: Writer, room: RoomState, loaded: _Loaded, messages: Sequence[Message]
    ) -> None:
        self._writer, self._tx, self._room, self._messages = writer, writer.tx, room, messages
        # The clock is read after the room, so that undated messages are stored in time order.
        self._now = writer.runtime.now()
        self._stored, self._watched = loaded.stored.get(), loaded.watched.get()
        self._early: load.Early | None = loaded.early
        self._masks = Masks(self._tx, (message.text for message in messages))
        self._run: dict[str, tuple[Message, Arrival]] = {}
        self._past: dict[datetime, Epoch] = {}
        self._has_reached_back = False

    def add(self, id: str, message: Message, reading: Reading) -> None:
        if id in self._stored or id in self._run:
            return
        tx, room, seq = self._tx, self._room, self._tx.next_seq()
        at = (message.at or self._now).astimezone(UTC)
        # An undated message is said now, to today's members, whatever another clock has set.
        is_backdated = message.at is not None and room.is_settled(at, self._now)
        if not is_backdated and self._joins(message):
            self._admit(message.speaker or "", at)
        epoch = self._epoch_at(at) if message.at and at < room.settled_at else room.epoch

        asked = [] if message.speaker in (None, tx.agent) else reading.of(RequestFinding)
        is_confided = message.confidential or any(found.kind == "confide" for found in asked)
        replies_to = None
        if message.heard_by is None and self._watched:
            line = Line(id, message.speaker, message.text, micros(at), seq, message.reply_to)
            replies_to = confidences.covering(self._watched, line, epoch.number, tx.agent)
        heard = hearing(
            message, room, epoch, tx.agent, in_confidence=is_confided or bool(replies_to)
        )

        arrival = self._arrival(id, message, reading, heard, seq)
        if message.heard_by is None and not is_backdated:
            now = self._now.astimezone(UTC)
            room.heard_until = arrival.heard_until = max(room.sure_until(now), min(at, now))
            arrival.is_latest = at >= room.settled_at
            room.settled_at = max(room.settled_at, at)
        self._run[id] = message, arrival
        if replies_to or asked or is_confided:
            self._store_run()
            if replies_to:
                confidences.add_reply(tx, replies_to, room.id, id)
            if asked or is_confided:
                self._act(id, message, asked, seq)

    def finish(self) -> dict[str, Record]:
        self._store_run()
        if self._has_reached_back:
            screening.hold(self._writer, self._room.roster)
        return self._stored

    def _arrival(
        self, id: str, message: Message, reading: Reading, heard: Hearing, seq: int
    ) -> Arrival:
        config, at = self._writer.runtime.config, message.at or self._now
        text, unmasked = self._masks.screen(message.text, message.speaker, heard.audience)
        if text != message.text:
            utterance = Utterance(text=text, speaker=message.speaker, at=at)
            reading = perceive(utterance, None, message.importance, config)
        record = Record.new(id, message, at, seq, reading.affect, heard.audience, config)
        record.text, record.unmasked = text, unmasked
        claims = (
            () if message.speaker == self._tx.agent else claims_of(reading)
        )  # it asserts nothing
        return Arrival("message", record, heard, reading, claims, message.to)

    def _joins(self, message: Message) -> bool:
        """Whether its speaker becomes a member by speaking.

        A public room's list decides no secrets, so it need not take in a whisperer or overflow.
        """
        room, speaker = self._room, message.speaker
        if speaker is None or speaker == self._tx.agent or room.has(speaker):
            return False
        if room.public:
            return message.heard_by is None and room.size < MAX_PEOPLE
        left = (stay.left_at for stay in room.stays.get(speaker, ()) if stay.left_at)
        return message.at is not None or all(self._now - at > _IN_FLIGHT for at in left)

    def _admit(self, speaker: str, at: datetime) -> None:
        self._store_run()
        now = self._now.astimezone(UTC)
        since = (
            at if self._room.settled_at > now else min(at, now)
        )  # one slip of a date is no epoch
        # In a partial room they are one of the unknown listeners, who may read an open past.
        history = None if self._room.partial else False
        rooms.begin_epoch(self._tx, self._room, since, joining=[speaker], history=history)
        self._past, self._early = {}, None

    def _epoch_at(self, at: datetime) -> Epoch:
        if not self._past:
            times = {m.at.astimezone(UTC) for m in self._messages if m.at}
            self._past = rooms.epochs_at(self._tx, self._room, sorted(times))
        self._has_reached_back |= self._past[at].number < self._room.epoch.number
        return self._past[at]

    def _store_run(self) -> None:
        if not self._run:
            return
        (_, runtime, services), room = self._writer, self._room
        new = involved(message for message, _ in self._run.values()) - room.stays.keys()
        arrivals = [arrival for _, arrival in self._run.values()]
        terms = self._tx, room.id, arrivals, runtime.config, services
        pipeline.run(*terms, stored=self._stored, newcomers=new, loaded=self._early)
        self._run, self._early = {}, None

    def _act(self, id: str, message: Message, asked: list[RequestFinding], seq: int) -> None:
        writer, tx, room = self._writer, self._tx, self._room.id
        has_changed = acting.keep(writer, room, id, asked, seq)
        if message.confidential and all(found.kind != "confide" for found in asked):
            record, speaker = (
                self._stored[id],
                None if message.speaker == tx.agent else message.speaker,
            )
            asking = Asking("confide", room, record, speaker, seq, record.at)
            has_changed = confidences.confide(writer, asking)
        has_changed |= acting.grant(writer, room, id, asked, seq)
        self._watched = confidences.seek(tx, room).get()
        if has_changed:
            self._stored |= records.find(tx, room, self._stored)
            self._masks = Masks(tx, (message.text for message in self._messages))
