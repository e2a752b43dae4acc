"""The resolving step, on snapshots that are made by hand. No test here has a database."""

from itertools import count

from support import minute

from graphbrain import Config, Message, Utterance, default_mapping
from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.knowledge import Knowledge
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.conversation import Conversation
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.reach import claims_of
from graphbrain.ingest.reading import perceive
from graphbrain.ingest.records import Record
from graphbrain.ingest.resolve import resolve
from graphbrain.ingest.snapshot import Snapshot

CONFIG = Config()
ALL, KIDS = Audience.of(["ana", "ben", "mum"], "juno"), Audience.of(["ana", "ben"], "juno")


def resolved(*lines):
    """The changes for lines of (audience, speaker, text), and each line's record."""
    snapshot = Snapshot("juno", "home", Conversation("home", [], CONFIG))
    for person in ALL.people:
        snapshot.directory.add(person, person, introduced=False)
    for audience, heard in ((ALL, [ALL.id]), (KIDS, [ALL.id, KIDS.id])):
        snapshot.knowledge[audience] = Knowledge(audience.people, heard, set(ALL.people))
    arrivals = []
    for n, (audience, speaker, text) in zip(count(1), lines):
        reading = perceive(Utterance(text=text, speaker=speaker, at=minute(n)), None, None, CONFIG)
        message = Message(speaker=speaker, text=text)
        record = Record.new(str(n), message, minute(n), n, reading.affect, audience, CONFIG)
        hearing = Hearing(audience, None, audience.people)
        arrivals.append(Arrival("message", record, hearing, reading, claims_of(reading)))
    changes = resolve(snapshot, arrivals, lambda seen: list(default_mapping(seen)), CONFIG)
    return changes, [arrival.record for arrival in arrivals]


def mentioned(record):
    return [link.person for link in record.links if link.is_mention]


def test_a_role_introduces_its_holder_to_the_rest_of_the_batch():
    changes, (_, by_name, by_role) = resolved(
        (ALL, "ana", "My sister Mia is in town"),
        (ALL, "ben", "I saw Mia at the shop"),
        (ALL, "ana", "I had lunch with my sister"),
    )
    (mia,) = (id for id, name in changes.people.items() if name == "Mia")
    assert [(r["a"], r["role"], r["b"]) for r in changes.roles.values()] == [(mia, "sister", "ana")]
    assert mentioned(by_name) == mentioned(by_role) == [mia]


def test_somebody_introduced_in_a_whisper_is_unknown_to_the_room():
    _, (_, aloud, whispered) = resolved(
        (KIDS, "ana", "My boyfriend Tom is coming"),
        (ALL, "mum", "I met Tom today"),
        (KIDS, "ben", "I met Tom today"),
    )
    assert (len(mentioned(aloud)), len(mentioned(whispered))) == (0, 1)


def test_a_role_that_is_stated_twice_is_one_edge_with_the_later_time():
    changes, _ = resolved((ALL, "ana", "Ben is my brother"), (ALL, "ana", "Ben is my brother!"))
    assert ([role["at"] for role in changes.roles.values()], len(changes.claims)) == (
        [minute(2)],
        2,
    )


def test_you_is_whoever_spoke_just_before_in_the_same_audience():
    lines = (ALL, "ben", "Dinner is ready"), (KIDS, "ana", "Psst"), (ALL, "mum", "Thank you")
    _, (*_, thanks) = resolved(*lines)
    assert (thanks.addressee.person, thanks.addressee.how) == ("ben", "follow")


def test_it_is_the_thing_last_spoken_of_in_the_same_audience():
    changes, _ = resolved(
        (ALL, "ana", "The meeting is at 3pm"),
        (KIDS, "ben", "The party is at 8pm"),
        (ALL, "ana", "Actually it's at 5pm"),
    )
    *_, last = (e.stored.properties for e in changes.signals if e.service == "mental_model")
    assert (last["subject"], last["value"]) == ("the meeting", "17:00")
