"""Step 2, load: reads the snapshot that a run of arrivals needs.

The names in the texts and the talk before them take one statement, which `observe` sends with its
lock. A second follows only if a text states a role, says "my sister", or names somebody who is not
listening, since whom that means depends on what the listeners know.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences import knowledge
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Later, Row, Tx, WriteTx
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.conversation import Conversation
from graphbrain.ingest.reading import Reading
from graphbrain.ingest.records import Record
from graphbrain.ingest.snapshot import Directory, Snapshot
from graphbrain.perception import names
from graphbrain.perception.rules.relations.vocabulary import CALLED
from graphbrain.social import identity, people
from graphbrain.social.mentions import Candidate
from graphbrain.social.situations.classifier import WINDOW
from graphbrain.types.config import Config
from graphbrain.types.findings import FactFinding, ReadFact, RoleFinding, StanceFinding


class Early(NamedTuple):
    """The reads that need nothing but a room's id, and so can be sent with the lock."""

    names: Later[list[Row]]
    talk: Later[list[Row]]
    """The latest messages said aloud to the room's present members."""


def early(tx: Tx, room: str | None, readings: Iterable[Reading]) -> Early:
    keys = {key for reading in readings for key in _name_keys(reading)}
    return Early(_names(tx, room, keys), _talk(tx, room, (), latest=True))


def snapshot(
    tx: WriteTx,
    room: str | None,
    arrivals: Sequence[Arrival],
    config: Config,
    *,
    stored: dict[str, Record],
    newcomers: Collection[str],
    loaded: Early | None,
) -> Snapshot:
    """`newcomers` are people whom the host has given, and who are not in the graph yet."""
    if loaded is None:
        keys = {key for arrival in arrivals for key in _name_keys(arrival.reading)}
        keys |= _keys(name for a in arrivals for claim in a.claims for name in claim.names)
        roster = room or arrivals[0].hearing.audience.room
        loaded = Early(_names(tx, roster, keys), Later.known([]))
        points = {_point(a) for a in arrivals if a.kind in ("message", "edit")}
    else:
        points = {_point(a) for a in arrivals if not _follows_the_latest(a)}
    talk = [*(_talk(tx, room, points, latest=False).get() if points else ()), *loaded.talk.get()]
    directory = Directory(map(Candidate.from_row, loaded.names.get()))
    for id in newcomers:
        directory.add(id, id, introduced=False)
    found = Snapshot(tx.agent, room, Conversation(room, talk, config), directory, stored)
    _add_knowledge(tx, found, arrivals, newcomers)
    return found


def _add_knowledge(
    tx: WriteTx, found: Snapshot, arrivals: Sequence[Arrival], newcomers: Collection[str]
) -> None:
    claiming = [arrival for arrival in arrivals if arrival.claims or arrival.reading.of(ReadFact)]
    # Any message of the run may name somebody whom a claim before it introduces.
    asking = [a for a in arrivals if claiming or a.reading.relatives or _names_another(a, found)]
    if not asking:
        return
    reached = {audience for arrival in claiming for audience in arrival.audiences.values()}
    if claiming or newcomers:
        # These go first in the same statement, so that the audience rule takes account of them.
        tx.queue("social/people/create", people=list(map(people.row, sorted(newcomers))))
        tx.queue("audiences/create", audiences=[audience.row() for audience in reached])
        identity.absorb(tx, (person for audience in reached for person in audience.people))
    asked: set[Audience] = reached | {a.hearing.audience.sealed() for a in asking}
    subjects = {a.record.speaker for a in arrivals if a.reading.relatives}
    if claiming:
        subjects |= {person for arrival in arrivals for person in _possibly_meant(arrival, found)}
        subjects |= found.talk.speakers
    found.knowledge, found.roles, found.merged, found.names, found.once_unnamed = knowledge.load(
        tx,
        list(asked),
        {candidate.person for candidate in found.directory.all() if not candidate.declared},
        {person for person in subjects if person},
        with_chains=bool(claiming),
    ).get()


def _names_another(arrival: Arrival, found: Snapshot) -> bool:
    """Whether it has the name of somebody who is neither declared by the host nor listening."""
    words = arrival.reading.words
    return any(
        not (c.declared or arrival.hearing.includes(c)) and words.holds(c.words)
        for c in found.directory.candidates(words)
    )


def _possibly_meant(arrival: Arrival, found: Snapshot) -> Iterable[str | None]:
    """Everybody who could turn out to be the "I", the "you" or a name of a claim."""
    record = arrival.record
    yield record.speaker
    if arrival.claims:
        yield from (*record.people, *arrival.to, *(arrival.hearing.few or ()))
        yield from (c.person for c in found.directory.candidates(arrival.reading.words))
        for name in (name for claim in arrival.claims for name in claim.names):
            yield from (c.person for c in found.directory.bearers(names.words(name)))
        for other in (arrival.previous, found.stored.get(record.reply_to or "")):
            yield other.speaker if other else None


def _name_keys(reading: Reading) -> set[str]:
    named = [name for role in reading.of(RoleFinding) for name in (role.person, role.of)]
    named += (stance.toward for stance in reading.of(StanceFinding))
    for fact in reading.of(FactFinding):
        named += filter(None, (fact.subject, fact.owed_to, *fact.people))
    if reading.of(RoleFinding):
        named += CALLED  # a speaker who goes by "Dad" is no child of whoever he calls "Mum"
    return reading.words.keys() | _keys(named)


def _keys(spellings: Iterable[str]) -> set[str]:
    return {names.key(words) for words in map(names.words, spellings) if words}


def _follows_the_latest(arrival: Arrival) -> bool:
    audience = arrival.hearing.audience
    return arrival.is_latest and not audience.people and audience.history != "sealed"


def _point(arrival: Arrival) -> tuple[str, datetime | None]:
    """In-order messages of one audience share one lookup of the messages before them."""
    return arrival.record.heard_in, None if arrival.is_latest else arrival.record.at


def _names(tx: Tx, room: str | None, keys: Collection[str]) -> Later[list[Row]]:
    return tx.later("social/people/by_name", keys=list(keys), room=room)


def _talk(
    tx: Tx, room: str | None, points: Collection[tuple[str, datetime | None]], *, latest: bool
) -> Later[list[Row]]:
    wanted = [{"audience": audience, "at": at} for audience, at in points]
    return tx.later(
        "ingest/messages/previous", room=room, points=wanted, latest=latest, count=WINDOW - 1
    )
