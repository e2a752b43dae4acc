"""InnerLife: what the agent brings up unasked, and the limits on it."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone
from itertools import pairwise

import pytest
from scripted_llm import completion
from support import START, chat

from graphbrain import (
    Config,
    Initiated,
    InnerLifeSignal,
    InvalidInputError,
    MentalSignal,
    Message,
    NotFoundError,
    OpenAIModel,
)

NEWS = ("ana: We painted the fence", "ana: The bus took ages", "ana: My dad died and I am crying")


@pytest.fixture
def dm(brain):
    brain.person("ana", "Ana")
    return brain.room("dm", ["ana"])


def plan(brain, room, key, due=START + timedelta(minutes=1), person="ana"):
    signal = MentalSignal(person=person, audience=room, kind="intention", key=key, due=due)
    brain.mental_model.record(signal)


def speak(brain, room):
    outcome = brain.inner_life.tick(room)
    if outcome:
        room.observe("juno", outcome.message)
    return getattr(outcome, "reason", "spoke")


def test_it_follows_up_once_on_a_plan_that_came_due(brain, dm, clock):
    said = dm.observe("ana", "I have an interview on Thursday")
    clock.advance(days=3)
    assert speak(brain, dm) == "nothing_new"
    clock.advance(hours=11)
    brain.tick()
    outcome = brain.inner_life.tick(dm)
    assert outcome.message == 'Ana, you said "I have an interview on Thursday". How did it go?'
    assert (outcome.topic, outcome.evidence[0].id) == ("interview", said.id)
    assert speak(brain, dm) == "leased"
    dm.observe("juno", "So, how was the interview?")
    clock.advance(minutes=30)
    assert speak(brain, dm) == "nothing_new"


@pytest.mark.parametrize(
    ("hours", "text"),
    [
        (24, "My interview was cancelled"),
        (24, "I cancelled the interview"),
        (77, "The interview went well"),
    ],
)
def test_it_does_not_ask_what_it_has_been_told(brain, dm, clock, hours, text):
    dm.observe("ana", "I have an interview on Thursday")
    brain.room("home", ["ana", "ben"]).observe("ana", text, at=START + timedelta(hours=hours))
    clock.advance(hours=83)
    assert speak(brain, dm) == "nothing_new"


def test_a_whisper_confirms_no_lease(brain, home, clock):
    plan(brain, home, "exam")
    clock.advance(hours=3)
    brain.inner_life.tick(home)
    home.observe("juno", "Your parcel has come", heard_by=["ben"])
    clock.advance(minutes=10)
    assert speak(brain, home) == "spoke"


def test_a_lease_that_is_never_confirmed_is_offered_three_times(brain, dm, clock):
    plan(brain, dm, "exam")
    outcomes = []
    for _ in range(5):
        clock.advance(hours=2.1)
        outcomes.append(bool(brain.inner_life.tick(dm)))
    assert outcomes == [True, True, True, False, False]


def test_it_notices_a_close_tie_gone_quiet_and_no_other(brain, dm, clock):
    dm.observe_many(Message(speaker="ana", text="Thanks, you are kind") for _ in range(10))
    other = brain.room("other", ["ben"])
    other.observe("ben", "Hello")
    clock.advance(days=6)
    assert speak(brain, dm) == "nothing_new"
    clock.advance(days=2)
    assert brain.inner_life.tick(dm).message == "Ana, it has been a while. How have you been?"
    assert speak(brain, other) == "nothing_new"


def test_a_remark_needs_three_novel_observations_and_a_motive(brain, dm):
    chat(dm, NEWS[0], NEWS[0], NEWS[1])
    assert speak(brain, dm) == "nothing_new"
    dm.observe("ana", "Lunch was soup")
    assert speak(brain, dm) == "unmotivated"
    chat(dm, NEWS[2])
    assert brain.inner_life.tick(dm).message.endswith('crying". Do you want to talk about it?')


def test_the_hosts_observations_stay_in_their_audience(new_brain):
    brain = new_brain(min_observations=1)
    dm, home = brain.room("dm", ["ana"]), brain.room("home", ["ana", "ben"])
    brain.inner_life.record(InnerLifeSignal(audience=dm, text="The ring has come", motivation=0.9))
    assert speak(brain, home) == "nothing_new"
    assert brain.inner_life.tick(dm).message == "The ring has come"


def test_each_gate_names_itself(brain, dm, clock):
    for n in range(6):
        plan(brain, dm, f"task {n}")
    clock.advance(hours=3)
    seen = []
    for minutes, reply in ((0, None), (4, None), (1, None), (5, None), (1, "ok"), (5, "ok")):
        clock.advance(minutes=minutes)
        if reply:
            dm.observe("ana", reply)
        seen.append(speak(brain, dm))
    assert seen == ["spoke", "too_soon", "spoke", "unanswered", "spoke", "too_often"]
    clock.advance(hours=1)
    busy = [lambda opening: "ana is driving" if opening.present == ("ana",) else None]
    assert brain.inner_life.tick(dm, gates=busy).reason == "ana is driving"
    clock.advance(hours=9)
    assert speak(brain, dm) == "quiet_hours"


def test_quiet_hours_are_those_of_the_rooms_latest_message(brain, dm, clock):
    plan(brain, dm, "exam")
    dm.observe("ana", "ok", at=START.astimezone(timezone(timedelta(hours=-8))))
    clock.advance(hours=3)  # noon in UTC
    dm.join("ben")
    plan(brain, dm, "trip", clock.now + timedelta(hours=1))
    assert speak(brain, dm) == "quiet_hours"
    clock.advance(hours=12)
    assert speak(brain, dm) == "spoke"


def test_an_llm_weighs_the_same_talk_once_and_rules_stand_in_if_it_fails(new_brain, endpoint):
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url))
    dm, home = brain.room("dm", ["ana"]), brain.room("home", ["ana", "ben"])
    chat(dm, *NEWS)
    chat(home, "ana: Rain again", "ben: Buy milk", "ana: The cat is out")
    endpoint.answer = lambda _: completion({"motivation": 0.1})
    assert [speak(brain, home), speak(brain, home)] == ["unmotivated", "nothing_new"]
    assert [[line["text"] for line in lines] for lines in endpoint.chats] == [
        ["Rain again", "Buy milk", "The cat is out"]
    ]
    said = chat(home, "ana: Trains are off", "ben: Roads flooded", "ana: School shut early")
    endpoint.answer = lambda _: (500, {})
    assert speak(brain, home).startswith("llm_failed")
    assert speak(brain, dm) == "spoke"
    thought = {"motivation": 0.7, "about": 2, "topic": "floods", "message": "Is everybody safe?"}
    endpoint.answer = lambda _: completion(thought)
    outcome = brain.inner_life.tick(home)
    assert (outcome.message, outcome.evidence[0].id) == ("Is everybody safe?", said[1].id)


def test_nothing_is_said_to_somebody_who_joined_while_it_was_being_weighed(brain, dm):
    chat(dm, *NEWS)
    assert brain.inner_life.tick(dm, gates=[lambda _: dm.join("ben")]).reason == "overtaken"


def test_bad_arguments_are_refused_and_an_empty_room_is_silent(brain, dm):
    with pytest.raises(NotFoundError, match="no room 'attic'"):
        brain.inner_life.tick("attic")
    with pytest.raises(InvalidInputError, match="list of functions"):
        brain.inner_life.tick(dm, gates=print)
    with pytest.raises(InvalidInputError, match="quiet_hours"):
        Config(quiet_hours=(22, 8))
    dm.leave("ana")
    assert speak(brain, dm) == "nobody_there"


def test_over_a_week_two_workers_break_no_limit_and_tell_no_secret(brain, dm, clock):
    chance, home = random.Random(1), brain.room("home", ["ana", "ben"])
    events = {dm: [], home: []}  # (time, Initiated or None for a person's message)
    for day in range(7):
        for n in range(4):
            due = START + timedelta(days=day, hours=chance.choice([1, 2, 12]))
            plan(brain, dm, f"secret {day} {n}", due)
            plan(brain, home, f"chore {day} {n}", due, "ben")
    with ThreadPoolExecutor(2) as pool:
        while clock.now < START + timedelta(days=7):
            was_busy = any(
                log and clock.now - log[-1][0] < timedelta(minutes=9) for log in events.values()
            )
            clock.advance(minutes=chance.choice([1, 4, 6]) if was_busy else 170)
            for room, log in events.items():
                for outcome in filter(None, [*pool.map(brain.inner_life.tick, [room] * 2)]):
                    room.observe("juno", outcome.message)
                    log.append((clock.now, outcome))
                if chance.random() < 0.2:
                    room.observe("ana", "ok")
                    log.append((clock.now, None))

    for log in events.values():
        times = [at for at, outcome in log if outcome]
        assert len(times) >= 12
        assert all(b - a >= timedelta(minutes=5) for a, b in pairwise(times))
        assert all(b - a >= timedelta(hours=1) for a, b in zip(times, times[3:], strict=False))
        assert all(8 <= at.hour < 22 for at in times)
        assert "!!!" not in "".join("!" if outcome else "." for _, outcome in log)
    topics = [o.topic for log in events.values() for _, o in log if isinstance(o, Initiated)]
    assert len(set(topics)) == len(topics)
    assert not any("secret" in outcome.message for _, outcome in events[home] if outcome)
