"""Reads a stored message again, with another text or for other listeners.

An edit, a confidence and a forgetting all come down to this: what was derived from the message
goes, and it takes the pipeline again. Its time and its place in the talk stay.
"""

from dataclasses import replace
from typing import Literal, NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import PUBLIC, Audience
from graphbrain.graph import search
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import pipeline, records, removal
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.masks import Screened
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import Reading, perceive
from graphbrain.ingest.records import Record, node_id
from graphbrain.perception import roles
from graphbrain.runtime import Runtime
from graphbrain.types.config import Config
from graphbrain.types.findings import Utterance


class Writer(NamedTuple):
    """A transaction, and what it takes to send a text down the pipeline within it."""

    tx: WriteTx
    runtime: Runtime
    services: Services

    def perceive(self, record: Record, text: str) -> Reading:
        """Read a text in a record's place. The next tick embeds it."""
        utterance = Utterance(text=text, speaker=record.speaker, at=record.local_time)
        return perceive(utterance, None, None, self.runtime.config)


def rewrite(
    writer: Writer,
    room: str,
    old: Record,
    new: Screened | None = None,
    *,
    heard_in: Audience | None = None,
    audience: Audience | None = None,
    reading: Reading | None = None,
) -> Record:
    """Whatever is not given stays. `audience` is `heard_in` and those whom it was shared with."""
    tx, config, node = writer.tx, writer.runtime.config, node_id(room, old.id)
    (state,) = tx.rows("ingest/messages/for_edit", id=node)
    text, unmasked = new or (old.text, old.unmasked)
    heard_in = heard_in or audiences.load(tx, [old.heard_in])[old.heard_in]
    reading = reading or writer.perceive(old, text)
    reading = replace(reading, importance=old.importance if state["given"] else None)
    record = replace(
        old,
        text=text,
        unmasked=unmasked,
        affect=reading.affect,
        salient=reading.affect.salience >= config.salient_from,
        heard_in=heard_in.id,
        audience=audience or old.audience,
    )
    is_same = text == old.text  # then the roles that the host retracted from it stay away
    retracted = state["retracted"] if is_same else []
    claims = (
        c for c in claims_of(reading) if [c.quote, c.role and roles.plain(c.role)] not in retracted
    )
    loose = removal.detach(tx, [node], keep_retracted=is_same)
    if (record.heard_in, record.audience) != (old.heard_in, old.audience):
        _move(tx, node, old, heard_in, record.audience)
    stored = records.find(tx, room, [*filter(None, (old.reply_to, state["previous"]))])
    previous = stored.get(state["previous"])
    arrival = Arrival(
        "edit",
        record,
        Hearing(heard_in, heard_in.epoch, frozenset(audiences.listeners(tx, heard_in.sealed(), 3))),
        reading,
        claims=() if old.speaker == tx.agent else tuple(claims),
        to=tuple(link.person for link in old.links if link.how == "to"),
        previous=previous.turn if previous and previous.heard_in == heard_in.id else None,
    )
    if state["forgotten"]:
        return record
    pipeline.run(tx, room, [arrival], config, writer.services, stored=stored)
    loose.settle(tx)
    return record


def store_roomless(
    tx: WriteTx,
    record: Record,
    reading: Reading,
    config: Config,
    kind: Literal["note", "passed"] = "note",
) -> None:
    """Store a note, or a copy of words that are passed on."""
    hearing = Hearing(record.audience, record.audience.epoch, None)
    claims = claims_of(reading) if record.speaker not in (None, tx.agent) else ()
    arrival = Arrival(kind, record, hearing, reading, claims)
    pipeline.run(tx, None, [arrival], config)


def _move(tx: WriteTx, node: str, old: Record, heard_in: Audience, audience: Audience) -> None:
    audiences.create(tx, [heard_in, audience])
    tx.rows(
        "ingest/messages/move",
        id=node,
        heard_in=heard_in.id,
        audience=audience.id,
        scope=search.scope(tx, audience.id),
        epoch=old.audience.epoch if heard_in == PUBLIC else None,
    )
