"""Links a run of messages, and writes them with all that follows from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.rooms import BEGINNING, RoomState
from graphbrain.graph import search
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.ingest import assertions, claims, feeding, records
from graphbrain.ingest.conversation import Conversation
from graphbrain.ingest.feeding import Heard
from graphbrain.ingest.linking import Arrival, Linker
from graphbrain.ingest.records import Link, Record
from graphbrain.perception import names
from graphbrain.perception.rules.affect import Affect, perceive
from graphbrain.perception.rules.relations import statements
from graphbrain.social import identity, ties
from graphbrain.types.config import Config


class Reading(NamedTuple):
    """What a text says by itself."""

    affect: Affect
    claimed: frozenset[names.Words] | None
    """The names in its statements of roles, or `None` if it can make none."""

    @classmethod
    def of(cls, text: str, importance: float | None) -> "Reading":
        affect, stated = perceive(text), statements(text, "certain")
        if importance is not None:
            affect = replace(affect, salience=importance)
        sides = (who for said in stated for who in (said.holder, said.of))
        claimed = frozenset(names.words(who.word) for who in sides if who.how == "name")
        return cls(affect, claimed if stated else None)


def write(
    tx: WriteTx, room: RoomState, run: list[Arrival], stored: dict[str, Record], config: Config
) -> list[Heard]:
    """No member changes during a run, and only its last message may state a role."""
    # For the newest, one look per audience serves them all.
    points = {(a.record.heard_in, room.settled_at if a.newest else a.record.at) for a in run}
    linker = Linker(tx, room.roster, run)  # first, so that its read goes with the conversation's
    talk = Conversation(tx, room.id, points, config)
    heard = []
    for arrival in run:
        record = arrival.record
        record.links = linker.link(arrival, stored, talk.followed(record))
        heard.append(feeding.heard(arrival, room.id, tx.agent, talk.before(record), stored))
        stored[record.id] = record
        talk.add(record)
        if arrival.message.importance is not None:
            record.importance = arrival.message.importance
    last, vector = run[-1].record, run[-1].vector
    claimed = understand(tx, room.id, run[-1])
    used = {audience for arrival in run for audience in audiences_of(arrival)}
    audiences.create(tx, (a for a in used if a.id not in talk.stored_audiences))
    # These are queued even with nothing to add, so that every run sends the same statement.
    tx.queue(
        "ingest/messages/create",
        room=room.id,
        roster=room.roster,
        settled_at=None if room.settled_at == BEGINNING else room.settled_at,
        embedder=vector and vector.embedder,
        answer=_answer(tx, run),
        messages=[row(tx, room.id, arrival) for arrival in run],
    )
    tx.queue(
        "ingest/messages/replied_to", ids=_replied_to(room.id, (a.record for a in run), stored)
    )
    ties.add(tx, (c for arrival in run for c in arrival.record.contributions(tx.agent)))
    talk.store(tx)
    records.embed(
        tx, ((records.node_id(room.id, a.record.id), a.record.text, a.vector) for a in run)
    )
    identity.absorb(tx, (p for a in run for p in a.record.people | a.record.audience.people))
    claims.store(tx, room.id, last, claimed)
    return heard


def understand(tx: WriteTx, room: str, arrival: Arrival) -> Sequence[claims.Understood]:
    """The claims of a linked message, which also mentions the people whom they name."""
    if arrival.claimed is None:
        return ()
    record, heard_in = arrival.record, arrival.hearing.audience
    found = claims.understand(tx, room, record, assertions.read(record), heard_in)
    named = {person for claim in found for person in claim.named()} - record.people
    record.links += [Link(person, "acquaintance", heard_in.sealed().id) for person in sorted(named)]
    return found


def audiences_of(arrival: Arrival) -> Iterable[Audience]:
    record = arrival.record
    yield record.audience
    if any(link.audience not in (record.heard_in, record.audience.id) for link in record.links):
        yield arrival.hearing.audience.sealed()


def row(tx: Tx, room: str | None, arrival: Arrival) -> Row:
    record = arrival.record
    return {
        "id": records.node_id(room, record.id),
        "message_id": record.id,
        "speaker": record.speaker,
        "text": record.text,
        "at": record.at,
        "utc_offset": record.utc_offset,
        "seq": record.seq,
        "terms": search.indexed(record.text, record.local_time),
        "scope": search.scope(tx, record.audience.id),
        "epoch": arrival.hearing.epoch if record.heard_in == audiences.PUBLIC.id else None,
        "reply_to": record.reply_to,
        "importance": record.importance,
        "given": arrival.message.importance is not None or None,
        "valence": record.affect.valence,
        "regard": record.affect.regard,
        "salience": record.affect.salience,
        "salient": record.salient,
        "audience": record.audience.id,
        "addressed": [link for link in record.links if not link.is_mention],
        "mentions": [link for link in record.links if link.is_mention],
    }


def _answer(tx: Tx, run: list[Arrival]) -> Row | None:
    """When a person last spoke, and their offset. These hold whoever joins later."""
    aloud = [a.record for a in run if a.newest and a.record.speaker not in (None, tx.agent)]
    return {"answered_seq": aloud[-1].seq, "utc_offset": aloud[-1].utc_offset} if aloud else None


def _replied_to(room: str, new: Iterable[Record], stored: Mapping[str, Record]) -> list[str]:
    return [
        records.node_id(room, parent.id)
        for record in new
        if (parent := stored.get(record.reply_to or "")) and parent.heard_in == record.heard_in
    ]
