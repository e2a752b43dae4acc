"""Hands stored messages on to the services, which lie above this layer."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from graphbrain.graph.store import WriteTx
from graphbrain.ingest.linking import Arrival
from graphbrain.ingest.records import Record
from graphbrain.social.people import without_seats
from graphbrain.types.signal import AsHeard, Observation, Turn


class Heard(NamedTuple):
    record: Record
    observation: Observation


Feed = Callable[[WriteTx, Sequence[Heard]], None]


def heard(
    arrival: Arrival, room: str, agent: str, before: Turn | None, earlier: Mapping[str, Record]
) -> Heard:
    """A linked message as a mapping sees it. `earlier` holds any message that it replies to."""
    record = arrival.record
    addressed = {link.person for link in record.links if not link.is_mention}
    if record.speaker != agent and [*(arrival.hearing.few or ())] == [record.speaker]:
        addressed.add(agent)
    if record.speaker == agent and len(arrival.hearing.few or ()) == 1:
        addressed.update(without_seats(arrival.hearing.few or ()))
    if record.reply_to is not None:
        parent = earlier.get(record.reply_to)
        before = turn(parent) if parent and parent.heard_in == record.heard_in else None
    observation = Observation(
        room=room,
        id=record.id,
        speaker=record.speaker,
        text=record.text,
        at=record.local_time,
        audience=AsHeard.AS_HEARD,
        agent=agent,
        valence=record.affect.valence,
        salience=record.affect.salience,
        regard=record.affect.regard,
        addressed=tuple(sorted(addressed)),
        named=arrival.named,
        previous=before,
    )
    return Heard(record, observation)


def turn(record: Record) -> Turn:
    return Turn(id=record.id, speaker=record.speaker, at=record.at, valence=record.affect.valence)
