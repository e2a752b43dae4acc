"""The `<manner>` that strategy tries in a conversation."""

import re
from datetime import timedelta

import pytest
from support import chat

from graphbrain import SituationType, StrategySignal


def manner(room, text="And then?", viewer="ana"):
    found = re.search("<manner>(.*)</manner>", room.context(viewer, text).prompt)
    return found[1] if found else ""


def learning(brain, clock, members=("ana",), reflect=True):
    """A room with one earlier conversation, in a brain that has reflected and learned nothing."""
    for _ in range(5):
        turn = {"verbosity": 0.5, "responded": True, "continued": False}
        brain.strategy.record(StrategySignal(person="ana", audience=["ana"], **turn))
    brain.strategy.tick()
    if reflect:
        brain.strategy.reflect()
    room = brain.room("talk", members)
    chat(room, "ana: hello", "juno: Hello")
    clock.advance(hours=3)
    return room


def test_one_manner_lasts_through_ticks_midnight_and_many_messages(brain, clock):
    dm = learning(brain, clock)
    clock.now = clock.now.replace(hour=22)
    seen = set()
    for _ in range(12):
        seen.add(manner(dm))
        chat(dm, "ana: And then?", "juno: Then the bus came")
        clock.now += timedelta(minutes=20)
        brain.tick()
    assert [len(labels.split("; ")) for labels in seen] == [2]


def test_each_conversation_draws_its_own_and_none_goes_against_the_tone(brain, clock):
    dm, plain, at_work = learning(brain, clock), [], []
    for _ in range(25):
        plain.append(manner(dm))
        at_work.append(manner(dm, "The client wants the invoice before the deadline"))
        dm.observe("ana", "ok")
        clock.advance(hours=3)
    assert any("be casual" in labels for labels in plain)
    for one, other in zip(plain, at_work, strict=True):
        assert set(other.split("; ")) == set(one.split("; ")) - {"be casual"}


def test_nothing_is_tried_against_a_tone_of_the_hosts(new_brain, clock):
    rite = SituationType(name="rite", keywords=["altar"], tone="solemn")
    dm = learning(new_brain(situation_types=[rite]), clock)
    assert (bool(manner(dm)), manner(dm, "To the altar")) == (True, "")


@pytest.mark.parametrize("given", [{"members": ["ana", "ben"]}, {"reflect": False}])
def test_nothing_is_tried_in_a_group_or_where_nothing_would_be_learned(brain, clock, given):
    room = learning(brain, clock, **given)
    assert manner(room) == ""
    brain.strategy.bound("formality", 1, 1)
    assert manner(room) == "be very formal"
