"""Who may hear a stored message, and letting more people hear it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph import search
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.ingest import records
from graphbrain.ingest.records import SELF_EVIDENT
from graphbrain.ingest.requests import copies
from graphbrain.ingest.rereading import reconsider
from graphbrain.social import identity, people, ties
from graphbrain.types import inputs
from graphbrain.types.config import Config


def who_knows(tx: Tx, room: str, id: str, now: datetime) -> set[str]:
    """Its listeners, and those to whom all of it has been passed on."""
    record = records.load(tx, room, id)
    whole = [c.audience for c in copies.of(tx, room, id) if c.text == record.text]
    heard_by = [record.audience, *(a for a in whole if (a.opens_at or now) <= now)]
    if any(audience.kind == "everyone" for audience in heard_by):
        return {person.id for person in people.everybody(tx) if not person.is_agent}
    return listeners(tx, heard_by)


def listeners(tx: Tx, heard_by: Iterable[Audience]) -> set[str]:
    """The people in any of some audiences, none of them public, by their ids after merges."""
    found = set[str]().union(*(audiences.listeners(tx, audience) for audience in heard_by))
    return set(identity.canonical(tx, people.without_seats(found)).values())


def share(tx: WriteTx, room: str, id: str, more: Collection[str], config: Config) -> None:
    record = records.load(tx, room, id)
    people.create(tx, more)
    newcomers = set(more) - audiences.listeners(tx, record.audience) - {tx.agent}
    wider = record.audience.plus(newcomers)
    if wider == record.audience:
        return
    inputs.identifiers(wider.people, "the people that a message is shared with")
    audiences.create(tx, [wider])
    memory, scope = records.node_id(room, id), search.scope(tx, wider.id)
    tx.rows("ingest/messages/widen", id=memory, audience=wider.id, scope=scope, hows=SELF_EVIDENT)
    moving = replace(record, links=[link for link in record.links if link.how in SELF_EVIDENT])
    old = list(moving.contributions(tx.agent))
    ties.move(tx, old, [replace(contribution, audience=wider.id) for contribution in old])
    identity.absorb(tx, wider.people | record.people)
    tx.rows(
        "ingest/signals/widen", memory=memory, audience=wider.id, scope=scope, hows=SELF_EVIDENT
    )
    reconsider(tx, config, memory=memory)
