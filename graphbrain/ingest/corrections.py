"""Adding a note, and changing or taking back a stored message."""

from collections.abc import Callable
from dataclasses import replace

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.graph.times import micros
from graphbrain.ingest import records, removal, screening, tombstones
from graphbrain.ingest.masks import Masks
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.reading import perceive
from graphbrain.ingest.records import Record
from graphbrain.ingest.requests import acting, copies
from graphbrain.ingest.rewriting import Writer, rewrite, store_roomless
from graphbrain.runtime import Runtime
from graphbrain.social import identity, people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import RequestFinding, Utterance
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
        text, unmasked = Masks(tx, [note.text]).screen(note.text, None, audience)
        read = reading
        if unmasked:
            read = perceive(
                utterance.model_copy(update={"text": text}), None, note.importance, config
            )
        record = Record.new(id, note, at, tx.next_seq(), read.affect, audience, config)
        record.text, record.unmasked = text, unmasked
        store_roomless(tx, record, read, config)
        return record.memory(None)

    return runtime.write(write)


def edit(runtime: Runtime, room: str, id: str, text: str, services: Services) -> Memory:
    """Read a message again with a new text. Whoever has left the room since does not hear it."""
    first = runtime.store.read(lambda tx: records.load(tx, room, id))
    utterance = Utterance(text=text, speaker=first.speaker, at=first.local_time)
    perceived = perceive(utterance, runtime.embed([text])[0], None, runtime.config)

    def write(tx: WriteTx) -> Memory:
        old, writer = records.load(tx, room, id), Writer(tx, runtime, services)
        if tx.rows("ingest/messages/for_edit", id=records.node_id(room, id))[0]["forgotten"]:
            raise InvalidInputError(
                f"Message {id!r} has been forgotten: observe the text as a new one"
            )
        heard_in, audience = _without_leavers(tx, room, old)
        # A platform's copy of the message still has any value that was forgotten here.
        new = Masks(tx, [text]).screen(text, old.speaker, audience, may_retell=False)
        if new == (old.text, old.unmasked):
            return old.memory(room)
        reading = perceived if new.text == text else None
        acting.reopen(tx, room, id)
        copies.withdraw(tx, room, id, unless_in=new.text)
        rewrite(writer, room, old, new, heard_in=heard_in, audience=audience, reading=reading)
        asked, seq = perceived.of(RequestFinding), tx.next_seq()
        acting.keep(writer, room, id, asked, seq)
        acting.grant(writer, room, id, asked, seq)
        if heard_in.room:
            screening.hold(writer, heard_in.room)
        return records.load(tx, room, id).memory(room)

    return runtime.write(write)


def _without_leavers(tx: WriteTx, id: str, old: Record) -> tuple[Audience, Audience]:
    """The `heard_in` and the audience of an edit. Its speaker hears it in any case."""
    heard_in = audiences.load(tx, [old.heard_in])[old.heard_in]
    heard = audiences.listeners(tx, old.audience)
    room, members = rooms.load(tx, id, heard), set(rooms.members(tx, id))
    staying = identity.merged_with(tx, [*members, old.speaker or ""])
    left = {person for person in heard - staying if room.stays.get(person)}
    if room.public or not left:
        return heard_in, old.audience
    narrower = Audience.of(audiences.listeners(tx, heard_in) - left, tx.agent)
    if heard_in.kind == "epoch" and members <= narrower.people:  # it stays part of the room's past
        narrower = replace(heard_in, epoch=room.epoch.number, people=narrower.people - members)
    return narrower, narrower.plus(old.audience.people - heard_in.people - left)


def retract(tx: WriteTx, room: str | None, id: str) -> bool:
    """Delete a message or note. Returns whether there is or was such a memory."""
    node = records.node_id(room, id)
    if not records.find(tx, room, [id]):
        return tombstones.exists(tx, node)
    removal.delete(tx, [node]).settle(tx)
    tombstones.create(tx, [node])
    return True
