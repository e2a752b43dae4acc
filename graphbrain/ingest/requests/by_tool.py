"""What a model does through its tools while it answers a message. It has that speaker's rights."""

from collections.abc import Collection

from graphbrain.audiences import audiences, knowledge
from graphbrain.audiences.outcomes import Decision
from graphbrain.ingest import records
from graphbrain.ingest.masks import Masks
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.requests import acting, confidences, log, sources
from graphbrain.ingest.requests.log import Asking
from graphbrain.ingest.rewriting import Writer, store_roomless
from graphbrain.social import identity, people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import RequestFinding
from graphbrain.types.ids import digest
from graphbrain.types.models import Message, RequestKind


def request(writer: Writer, room: str, id: str, found: RequestFinding) -> Decision:
    tx, key = writer.tx, digest(found.model_dump_json())
    asking = _asking(writer, found.kind, room, id, key)
    if (earlier := log.told(tx, asking)) and earlier.status in ("done", "undone"):
        return earlier
    # The rules have mostly read the request already, before the model saw it.
    done = [
        r for r in log.listed(tx, room, message=id) if (r.kind, r.status) == (found.kind, "done")
    ]
    if done and found.kind == "pass_on" and any(_same(r.to, found.to) for r in done):
        return Decision("passed", found.to, done[0].after)
    acting.decide(writer, asking, found)
    decision = log.told(tx, asking) or Decision("what_unclear")
    if found.kind == "forget" and decision.status == "unclear" and done:
        tx.rows("ingest/requests/delete", id=asking.id)
        return Decision("forgotten")
    return decision


def confide(writer: Writer, room: str, id: str, with_previous: bool) -> Decision:
    tx, asking = writer.tx, _asking(writer, "confide", room, id, 0)
    previous = []
    if with_previous:
        audible = knowledge.of(tx, asking.message.audience.sealed()).audiences
        previous = [passage.message for passage in sources.last_said(tx, asking, audible)]
    for message in (*previous, id):
        asking = _asking(writer, "confide", room, message, 0)
        if log.told(tx, asking) is None:
            confidences.confide(writer, asking)
    return log.told(tx, asking) or Decision("what_unclear")


def note(
    writer: Writer, room: str, id: str, text: str, members: Collection[str], is_listed: bool
) -> None:
    """Store a note for those who heard a message. It says whose turn it is from, and goes with it.

    The model has read whatever today's `members` share, from any room. So the note is refused if
    one of the message's listeners has left, and no later member gets it. Where not everybody
    `is_listed`, the model has read only what a newcomer to the room's past may.
    """
    tx, config, source = writer.tx, writer.runtime.config, records.load(writer.tx, room, id)
    audience = source.audience.sealed() if is_listed else source.audience
    heard = people.without_seats(audiences.listeners(tx, audience))
    kept = identity.canonical(tx, [*heard, *members])
    if {kept[person] for person in heard} - {kept[person] for person in members}:
        raise InvalidInputError("no note can be kept, since somebody who heard this is not here")
    name, key = people.get(tx, source.speaker or "").name, digest("note", room, id, text)
    if records.find(tx, None, [key]):
        return
    text = f"Noted for {name}: {text.strip()}"
    text = Masks(tx, [text]).screen(text, tx.agent, source.audience).text
    audiences.create(tx, [audience])
    reading, said = writer.perceive(source, text), Message(speaker=None, text=text)
    made = Record.new(key, said, source.local_time, tx.next_seq(), reading.affect, audience, config)
    store_roomless(tx, made, reading, config)
    tx.rows("ingest/messages/rest_on", id=node_id(None, key), evidence=node_id(room, id))


def _asking(writer: Writer, kind: RequestKind, room: str, id: str, key: int | str) -> Asking:
    record = records.load(writer.tx, room, id)
    return Asking(kind, room, record, record.speaker, record.seq, record.at, key)


def _same(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return {name.casefold() for name in one} == {name.casefold() for name in other}
