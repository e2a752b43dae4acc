"""Adding a note, and changing or taking back a memory."""

from dataclasses import replace
from datetime import UTC, datetime

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph.store import WriteTx
from graphbrain.graph.times import micros, offset_of
from graphbrain.ingest import claims, feeding, records, removal, tombstones, writing
from graphbrain.ingest.feeding import Feed
from graphbrain.ingest.linking import Arrival, Linker
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.records import SELF_EVIDENT, Record
from graphbrain.ingest.writing import Reading
from graphbrain.perception.rules.importance import importance
from graphbrain.social import identity, people, ties
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.models import Memory, Message

_NOTED = 0.5  # the least importance of a note, which somebody took the trouble to make


def remember(
    tx: WriteTx,
    note: Message,
    at: datetime,
    audience: Audience,
    vector: Vector | None,
    config: Config,
) -> Memory:
    """The same note again, at the same time, changes nothing."""
    id = digest("note", note.text, audience.id, micros(at))
    if stored := records.find(tx, None, [id]).get(id):
        return stored.memory(None)
    if tx.has_tombstones and tx.value(
        "ingest/tombstones/find", ids=[tombstones.of_words(at, note.text)]
    ):
        return tombstones.stub(None, id, at)
    affect = Reading.of(note.text, note.importance).affect
    record = Record(
        id=id,
        speaker=None,
        text=note.text,
        at=at.astimezone(UTC),
        utc_offset=offset_of(at),
        seq=tx.next_seq(),
        affect=affect,
        salient=affect.salience >= config.salient_from,
        audience=audience,
        heard_in=audience.id,
        importance=max(_NOTED, importance(note.text, affect.salience, ())),
    )
    if note.importance is not None:
        record.importance = note.importance
    people.create(tx, audience.people)
    arrival = Arrival(note, record, Hearing(audience, audience.epoch, None), False, None, vector)
    links = Linker(tx, audience.room, [arrival]).link(arrival, {}, None)
    record.links = [link if link.is_mention else link._replace(how="mention") for link in links]
    audiences.create(tx, writing.audiences_of(arrival))
    row = writing.row(tx, None, arrival)
    tx.rows("ingest/messages/note", note=row, embedder=vector and vector.embedder)
    records.embed(tx, [(row["id"], note.text, vector)])
    identity.absorb(tx, audience.people)
    return record.memory(None)


def retract(tx: WriteTx, room: str | None, id: str) -> bool:
    """Whether there is or was such a memory."""
    node = records.node_id(room, id)
    if not records.find(tx, room, [id]):
        return bool(tx.value("ingest/tombstones/find", ids=[node]))
    removal.delete(tx, [node]).settle(tx)
    tombstones.create(tx, [node])
    return True


def edit(
    tx: WriteTx, room: str, id: str, text: str, vector: Vector | None, config: Config, feed: Feed
) -> Memory:
    """Read a message again with a new text. Its time, listeners and place in the talk stay."""
    old, node = records.load(tx, room, id), records.node_id(room, id)
    seconds = config.follow_window.total_seconds()
    (before,) = tx.rows("ingest/messages/for_edit", id=node, follow_seconds=seconds)
    if before["forgotten"]:
        raise InvalidInputError(f"Message {id!r} has been forgotten: observe the text as a new one")
    if text == old.text:
        return old.memory(room)
    loose = removal.detach(tx, [node])

    given = old.importance if before["given"] else None
    affect, claimed = Reading.of(text, given)
    record = replace(old, text=text, affect=affect, salient=affect.salience >= config.salient_from)
    record.importance = importance(text, affect.salience, ()) if given is None else given
    to = tuple(link.person for link in old.links if link.how == "to")
    message = Message(
        speaker=old.speaker, text=text, to=to, reply_to=old.reply_to, importance=given
    )
    heard_in = audiences.load(tx, [old.heard_in])[old.heard_in]
    few = frozenset(audiences.listeners(tx, heard_in.sealed(), 3))
    hearing = Hearing(heard_in, heard_in.epoch, few)
    claimed = None if old.speaker == tx.agent else claimed
    arrival = Arrival(message, record, hearing, False, claimed, vector)

    linker = Linker(tx, heard_in.room or room, [arrival])
    earlier = records.find(tx, room, [*filter(None, (old.reply_to, before["previous"]))])
    links = linker.link(arrival, earlier, before["followed"])
    record.links = [
        link._replace(audience=old.audience.id) if link.how in SELF_EVIDENT else link
        for link in links
    ]
    found = writing.understand(tx, room, arrival)
    audiences.create(tx, writing.audiences_of(arrival))
    tx.rows(
        "ingest/messages/rewrite",
        message=writing.row(tx, room, arrival),
        embedder=vector and vector.embedder,
    )
    records.embed(tx, [(node, text, vector)])
    ties.add(tx, record.contributions(tx.agent))
    identity.absorb(tx, record.people)
    claims.store(tx, room, record, found)
    previous = feeding.turn(earlier[before["previous"]]) if before["previous"] else None
    feed(tx, [feeding.heard(arrival, room, tx.agent, previous, earlier)])
    loose.settle(tx)
    return record.memory(room)
