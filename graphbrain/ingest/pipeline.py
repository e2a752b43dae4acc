"""The steps that every message, edit, note and LLM reading takes once it has been perceived."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from graphbrain.graph.store import WriteTx
from graphbrain.ingest import commit, load
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.records import Record
from graphbrain.ingest.resolve import Mapping, resolve
from graphbrain.social import identity
from graphbrain.types.config import Config


class Services(NamedTuple):
    """How the services, which lie above this layer, take part in storing a message."""

    mapping: Mapping
    with_messages: Callable[[WriteTx, str, Sequence[Record]], None]
    """Given the room's id and its new messages. What it queues joins their statement."""


def run(
    tx: WriteTx,
    room: str | None,
    arrivals: Sequence[Arrival],
    config: Config,
    services: Services | None = None,
    *,
    stored: dict[str, Record] | None = None,
    newcomers: Collection[str] = (),
    loaded: load.Early | None = None,
) -> Changes:
    """Load, resolve and commit arrivals of one kind, during which no member list changes.

    `stored` holds the messages that they reply to, and gains their own records. `newcomers` are
    people whom the host has given and who are not in the graph yet. `loaded` is what was read
    with the lock.
    """
    stored = {} if stored is None else stored
    snapshot = load.snapshot(
        tx, room, arrivals, config, stored=stored, newcomers=newcomers, loaded=loaded
    )
    changes = resolve(snapshot, arrivals, services.mapping if services else lambda _: (), config)
    changes.people = dict.fromkeys(newcomers) | changes.people
    merged = identity.merged_among(tx, commit.linked_people(changes))
    commit.commit(tx, room, changes)
    if services and room is not None:
        services.with_messages(tx, room, [arrival.record for arrival in changes.texts])
    identity.absorb(tx, merged)
    tx.flush()
    return changes
