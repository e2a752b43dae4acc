"""Passes words on, as a copy that has the wider audience.

The copy takes the pipeline by itself, and an LLM reads it without the talk around the original. So
what follows from it rests on the released words alone.
"""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.outcomes import Decision
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.ingest import removal
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.requests import log
from graphbrain.ingest.requests.log import Asking, Done
from graphbrain.ingest.rewriting import Writer, store_roomless
from graphbrain.social import people
from graphbrain.types import inputs
from graphbrain.types.models import Message

OMISSION = " … "
"""Stands between the parts of a copy."""


class Copy(NamedTuple):
    request: str
    text: str
    audience: Audience

    def is_in(self, text: str) -> bool:
        return all(part in text for part in self.text.split(OMISSION))


def release(
    writer: Writer,
    asking: Asking,
    room: str,
    source: Record,
    text: str,
    to: Audience,
    why: Decision,
) -> None:
    """Let `to` hear some words of `source`, a message of `room`, beside those who already may."""
    tx, config = writer.tx, writer.runtime.config
    audience = _beside(tx, to, source.audience, why.after)
    people.create(tx, audience.people)
    reading = writer.perceive(source, text)
    said = Message(speaker=source.speaker, text=text)
    copy = Record.new(
        asking.id, said, source.local_time, tx.extra_seq(), reading.affect, audience, config
    )
    store_roomless(tx, copy, reading, config, kind="passed")
    log.store(tx, asking, Done(why, [node_id(room, source.id)]))
    tell_from = max(asking.at, why.after or asking.at)
    tx.rows(
        "ingest/requests/release", id=asking.id, copy=node_id(None, copy.id), tell_from=tell_from
    )


def of(tx: Tx, room: str, id: str) -> list[Copy]:
    """The copies that were passed on from a message."""
    rows = tx.rows("ingest/requests/copies", memory=node_id(room, id))
    return [Copy(audience=Audience.from_row(row.pop("audience")), **row) for row in rows]


def withdraw(tx: WriteTx, room: str, id: str, *, unless_in: str = "") -> None:
    """Undo what was passed on from a message, but for words that its new text still has."""
    gone = [copy for copy in of(tx, room, id) if not copy.is_in(unless_in)]
    if gone:
        removal.delete(tx, [node_id(None, copy.request) for copy in gone]).settle(tx)


def _beside(tx: Tx, to: Audience, first: Audience, after: datetime | None) -> Audience:
    """One audience for both. Where the words go to people and not to a room, it is sealed."""
    if "everyone" in (to.kind, first.kind):
        both = audiences.PUBLIC
    elif to.kind == "list":
        both = first.sealed().plus(to.people - audiences.listeners(tx, first.sealed()))
    else:
        both = to.plus(audiences.listeners(tx, first.sealed()) - audiences.listeners(tx, to))
    inputs.identifiers(both.people, "the people that a message is passed on to")
    return replace(both, opens_at=after)
