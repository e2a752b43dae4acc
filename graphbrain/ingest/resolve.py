"""Step 3, resolve: turns findings and a snapshot into changes. It touches no database."""

from collections.abc import Callable, Iterable, Sequence

from graphbrain.ingest import claims, facts, linking, reach
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.records import SELF_EVIDENT, Link, Record, node_id
from graphbrain.ingest.snapshot import Snapshot
from graphbrain.perception.rules.importance import importance
from graphbrain.social import situations
from graphbrain.social.people import without_seats
from graphbrain.types.config import Config
from graphbrain.types.findings import FactFinding, SituationFinding, TaglineFinding
from graphbrain.types.signal import AsHeard, Observation, Signal, Turn

Mapping = Callable[[Observation], Sequence[Signal]]

_NOTED = 0.5  # the least importance of a note, which somebody took the trouble to make


def resolve(
    snapshot: Snapshot, arrivals: Iterable[Arrival], mapping: Mapping, config: Config
) -> Changes:
    """The changes for `arrivals`, each understood as if those before it had been stored.

    It fills in each arrival's record, and keeps `snapshot` up to date as it goes.
    """
    changes = Changes()
    for arrival in arrivals:
        if arrival.kind == "reread":
            _reread(snapshot, arrival, changes, config)
        else:
            _read(snapshot, arrival, changes, mapping, config)
    changes.situations = snapshot.talk.rows()
    return changes


def _read(
    snapshot: Snapshot, arrival: Arrival, changes: Changes, mapping: Mapping, config: Config
) -> None:
    record, room = arrival.record, snapshot.room
    previous = snapshot.talk.before(record) if arrival.kind == "message" else arrival.previous
    parent = snapshot.stored.get(record.reply_to or "")
    if parent and parent.heard_in != record.heard_in:
        parent = None  # some of these listeners may not have heard it
    record.links, named = linking.link(
        snapshot, arrival, parent, snapshot.talk.followed(record, previous)
    )
    if room is None:
        record.links = [k if k.is_mention else k._replace(how="mention") for k in record.links]
    elif arrival.kind == "edit":  # the message may have been shared since it was said
        shared = record.audience.id
        record.links = [
            k._replace(audience=shared) if k.how in SELF_EVIDENT else k for k in record.links
        ]
    _weigh(snapshot, arrival)
    snapshot.stored[record.id] = record

    stated = list(reach.addressed(arrival.claims, record))
    sealed = arrival.hearing.audience.sealed()
    newly_named = claims.resolve(snapshot, arrival, stated, changes) - record.people
    record.links += [Link(person, "acquaintance", sealed.id) for person in sorted(newly_named)]

    changes.texts.append(arrival)
    if record.heard_in not in snapshot.talk.stored_audiences:
        changes.audiences.add(record.audience)
    if any(link.audience == sealed.id != record.heard_in for link in record.links):
        changes.audiences.add(sealed)
    if parent and arrival.kind == "message":
        changes.replied_to.append(node_id(room, parent.id))
    if room is not None:
        if record.reply_to is not None:
            previous = parent.turn if parent else None
        observation = _observation(snapshot.agent, room, arrival, named, previous)
        facts.add_signals(snapshot, record, mapping(observation), changes)
    elif arrival.kind == "passed" and config.mental_model:  # the other services saw the original
        facts.add_signals(snapshot, record, facts.stated(arrival, named), changes)


def _reread(snapshot: Snapshot, arrival: Arrival, changes: Changes, config: Config) -> None:
    record, reading = arrival.record, arrival.reading
    claims.resolve(snapshot, arrival, arrival.claims, changes)
    if config.mental_model:
        facts.add_read_facts(snapshot, arrival, changes)
    for seen in reading.of(SituationFinding):
        if found := situations.reader(config.situation_types).named(seen.type, seen.confidence, {}):
            row = found.model_dump(include={"type", "confidence", "role"})
            changes.situations_seen.append(row | {"memory": node_id(snapshot.room, record.id)})
            changes.accepted += 1
    for tagline in reading.of(TaglineFinding):
        changes.taglines.append((record, tagline))
        changes.accepted += 1


def _weigh(snapshot: Snapshot, arrival: Arrival) -> None:
    """Give a record its importance. A new message also takes its place in the conversation."""
    record, given = arrival.record, arrival.reading.importance
    earlier = snapshot.talk.add(record) if arrival.kind == "message" else []
    if given is None:
        least = _NOTED if snapshot.room is None else 0.0
        record.importance = max(least, importance(record.text, record.affect.salience, earlier))
    else:
        record.importance = given


def _observation(
    agent: str, room: str, arrival: Arrival, named: dict[str, str], previous: Turn | None
) -> Observation:
    """A linked message as a mapping sees it."""
    record = arrival.record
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
        addressed=tuple(sorted(_addressed(agent, record, arrival.hearing.few or frozenset()))),
        named=named,
        previous=previous,
    )
    observation._perceived = {record.text: arrival.reading.of(FactFinding)}
    return observation


def _addressed(agent: str, record: Record, few: frozenset[str]) -> set[str]:
    """Where one person is alone with the agent, each addresses the other."""
    addressed = {link.person for link in record.links if not link.is_mention}
    if len(few) == 1 and record.speaker == agent:
        addressed.update(without_seats(few))
    elif few == {record.speaker}:
        addressed.add(agent)
    return addressed
