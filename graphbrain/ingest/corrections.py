"""Adding a note, and changing or taking back a stored message."""

from collections.abc import Callable
from dataclasses import replace

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.graph.times import micros
from graphbrain.ingest import pipeline, records, removal, tombstones
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import perceive
from graphbrain.ingest.records import Record
from graphbrain.runtime import Runtime
from graphbrain.social import people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import Utterance
from graphbrain.types.ids import digest
from graphbrain.types.models import Memory, Message


def remember(runtime: Runtime, note: Message, heard_by: Callable[[Tx], Audience]) -> Memory:
    """Store a note. The same note again, at the same time, changes nothing."""
    at, config = note.at or runtime.now(), runtime.config
    utterance = Utterance(text=note.text, speaker=None, at=at)
    reading = perceive(utterance, runtime.embed([note.text])[0], note.importance, config)

    def write(tx: WriteTx) -> Memory:
        audience = heard_by(tx)
        id = digest("note", note.text, audience.id, micros(at))
        if stored := records.find(tx, None, [id]).get(id):
            return stored.memory(None)
        if tombstones.exists(tx, tombstones.of_words(at, note.text)):
            return tombstones.stub(None, id, at)
        people.create(tx, audience.people)
        record = Record.new(id, note, at, tx.next_seq(), reading.affect, audience, config)
        hearing = Hearing(audience, audience.epoch, None)
        pipeline.run(tx, None, [Arrival("note", record, hearing, reading)], config)
        return record.memory(None)

    return runtime.write(write)


def edit(runtime: Runtime, room: str, id: str, text: str, services: Services) -> Memory:
    """Read a message again with a new text. Its time, listeners and place in the talk stay."""
    config, node = runtime.config, records.node_id(room, id)
    first = runtime.store.read(lambda tx: records.load(tx, room, id))
    utterance = Utterance(text=text, speaker=first.speaker, at=first.local_time)
    perceived = perceive(utterance, runtime.embed([text])[0], None, config)

    def write(tx: WriteTx) -> Memory:
        old = records.load(tx, room, id)
        (state,) = tx.rows("ingest/messages/for_edit", id=node)
        if state["forgotten"]:
            raise InvalidInputError(
                f"Message {id!r} has been forgotten: observe the text as a new one"
            )
        if text == old.text:
            return old.memory(room)
        loose = removal.detach(tx, [node])
        reading = replace(perceived, importance=old.importance if state["given"] else None)
        affect = reading.affect
        record = replace(
            old, text=text, affect=affect, salient=affect.salience >= config.salient_from
        )
        heard_in = audiences.load(tx, [old.heard_in])[old.heard_in]
        few = frozenset(audiences.listeners(tx, heard_in.sealed(), 3))
        stored = records.find(tx, room, [*filter(None, (old.reply_to, state["previous"]))])
        arrival = Arrival(
            "edit",
            record,
            Hearing(heard_in, heard_in.epoch, few),
            reading,
            claims=() if old.speaker == tx.agent else claims_of(reading),
            to=tuple(link.person for link in old.links if link.how == "to"),
            previous=stored[state["previous"]].turn if state["previous"] else None,
        )
        pipeline.run(tx, room, [arrival], config, services, stored=stored)
        loose.settle(tx)
        return record.memory(room)

    return runtime.write(write)


def retract(tx: WriteTx, room: str | None, id: str) -> bool:
    """Delete a message or note. Returns whether there is or was such a memory."""
    node = records.node_id(room, id)
    if not records.find(tx, room, [id]):
        return tombstones.exists(tx, node)
    removal.delete(tx, [node]).settle(tx)
    tombstones.create(tx, [node])
    return True
