"""Stores messages. A batch has the same result as its messages one by one."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from graphbrain.config import Config
from graphbrain.field import audiences, identity, people, rooms, search, ties
from graphbrain.field.rooms import BEGINNING, Epoch, RoomState
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.inputs import MAX_PEOPLE
from graphbrain.intake import assertions, claims, records
from graphbrain.intake.conversation import Conversation
from graphbrain.intake.hearing import hearing
from graphbrain.intake.linking import Arrival, Linker
from graphbrain.intake.records import Link, Record
from graphbrain.models import Memory, Message
from graphbrain.perception import names
from graphbrain.perception.affect import Affect, perceive
from graphbrain.perception.statements import statements


class _Reading(NamedTuple):
    """What the text alone says."""

    affect: Affect
    terms: str
    claimed: frozenset[names.Words] | None
    """The names in its statements of roles, or `None` if it can make none."""

    @classmethod
    def of(cls, message: Message) -> "_Reading":
        affect, stated = perceive(message.text), statements(message.text, "certain")
        if message.importance is not None:
            affect = replace(affect, salience=message.importance)
        sides = (who for said in stated for who in (said.holder, said.of))
        claimed = frozenset(names.words(who.word) for who in sides if who.how == "name")
        return cls(affect, search.indexed(message.text), claimed if stated else None)


class Intake:
    """Messages made ready outside the transaction: the lock is short, and a retry is safe."""

    def __init__(self, room: str, messages: Sequence[Message], config: Config) -> None:
        self._room = room
        self._messages = messages
        self._config = config
        self._ids = [message.id or uuid.uuid4().hex for message in messages]
        self._readings = [_Reading.of(message) for message in messages]

    def store(self, tx: WriteTx, now: datetime) -> list[Memory]:
        room = rooms.load(tx, self._room, _named(self._messages))
        replied_to = {message.reply_to for message in self._messages if message.reply_to}
        known = records.find(tx, room.id, replied_to.union(self._ids))
        stored = dict(known)
        run: list[Arrival] = []
        past: dict[datetime, Epoch] = {}

        for id, message, reading in zip(self._ids, self._messages, self._readings, strict=True):
            if id in known:
                continue
            said_at = message.at or now
            at = said_at.astimezone(UTC)
            # An undated message is said now, to today's members, whatever another clock has set.
            backdated = message.at is not None and at < room.settled_at
            speaker = message.speaker
            if speaker and speaker != tx.agent and not backdated and _joins(message, speaker, room):
                self._flush(tx, room, run, stored)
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
                utc_offset=int((said_at.utcoffset() or timedelta()).total_seconds()),
                seq=tx.next_seq(),
                affect=reading.affect,
                salient=reading.affect.salience >= self._config.salient_from,
                audience=heard.audience,
                heard_in=heard.audience.id,
            )
            # A whisper settles nothing: it must not decide whether a later speaker is late.
            newest = message.heard_by is None and at >= room.settled_at
            claimed = None if speaker == tx.agent else reading.claimed  # the agent asserts nothing
            run.append(Arrival(message, known[id], heard, newest, reading.terms, claimed))
            if newest:
                room.settled_at = at
            if claimed is not None:  # the next messages may refer to whom this one introduces
                self._flush(tx, room, run, stored)
        self._flush(tx, room, run, stored)
        return [known[id].memory(room.id) for id in self._ids]

    def _flush(
        self, tx: WriteTx, room: RoomState, run: list[Arrival], stored: dict[str, Record]
    ) -> None:
        """Link and write a run of arrivals, during which no member or role changed."""
        if not run:
            return
        people.create(tx, _named(arrival.message for arrival in run) - room.stays.keys())
        # For the newest, one look per audience serves them all.
        points = {(a.record.heard_in, room.settled_at if a.newest else a.record.at) for a in run}
        talk = Conversation(tx, room.id, points, self._config)
        linker = Linker(tx, room.roster, run, talk)
        for arrival in run:
            record = arrival.record
            record.links = linker.link(arrival, stored)
            stored[record.id] = record
            talk.add(record)
        last = run[-1].record
        claimed = [] if run[-1].claimed is None else _understand(tx, room.id, last)
        used = {audience for arrival in run for audience in _audiences(arrival.record)}
        audiences.create(tx, (a for a in used if a.id not in talk.stored_audiences))
        tx.rows(
            "messages/create",
            room=room.id,
            roster=room.roster,
            settled_at=None if room.settled_at == BEGINNING else room.settled_at,
            messages=[_row(tx, room.id, arrival) for arrival in run],
        )
        ties.add(tx, (c for arrival in run for c in arrival.record.contributions(tx.agent)))
        talk.store(tx)
        identity.absorb(tx, (p for a in run for p in a.record.people | a.record.audience.people))
        claims.store(tx, room.id, last, claimed)
        run.clear()


def _joins(message: Message, speaker: str, room: RoomState) -> bool:
    """A public room's list decides no secrets, so it need not take in a whisperer or overflow."""
    if room.public and (message.heard_by is not None or room.size >= MAX_PEOPLE):
        return False
    return not room.has(speaker)


def _named(messages: Iterable[Message]) -> set[str]:
    return {p for m in messages for p in (m.speaker, *m.to, *(m.heard_by or ())) if p}


def _understand(tx: WriteTx, room: str, record: Record) -> list[claims.Understood]:
    """The claims of a message, which also mentions the people whom they name."""
    found = claims.understand(tx, room, record, assertions.read(record), record.audience)
    named = {person for claim in found for person in claim.named()} - record.people
    record.links += [Link(p, "acquaintance", record.audience.sealed().id) for p in sorted(named)]
    return found


def _audiences(record: Record) -> Iterable[audiences.Audience]:
    yield record.audience
    if any(link.audience != record.heard_in for link in record.links):
        yield record.audience.sealed()


def _row(tx: Tx, room: str, arrival: Arrival) -> Row:
    record = arrival.record
    return {
        "id": records.node_id(room, record.id),
        "message_id": record.id,
        "speaker": record.speaker,
        "text": record.text,
        "at": record.at,
        "utc_offset": record.utc_offset,
        "seq": record.seq,
        "terms": arrival.terms,
        "scope": search.scope(tx, record.heard_in),
        "reply_to": arrival.message.reply_to,
        "importance": arrival.message.importance,
        "valence": record.affect.valence,
        "regard": record.affect.regard,
        "salience": record.affect.salience,
        "salient": record.salient,
        "audience": record.heard_in,
        "addressed": [link for link in record.links if not link.is_mention],
        "mentions": [link for link in record.links if link.is_mention],
    }
