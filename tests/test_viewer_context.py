"""A prompt for any set of listeners, which is what the viewer's ticks ask for."""

import pytest
from support import chat, entities

from graphbrain import EVERYONE, InvalidInputError, NotFoundError

QUESTION = "Is there a party on Saturday?"


@pytest.fixture
def kids(brain, home):
    room = brain.room("kids", members=["ana", "ben"])
    chat(room, "ana: The surprise party for Mum is on Saturday", "ben: You lied to me, you idiot")
    return room


def test_a_further_listener_holds_back_what_they_did_not_hear(kids):
    assert "surprise" in kids.context("ana", QUESTION).prompt
    overheard = kids.context("ana", QUESTION, present=["mum"])
    assert "surprise" not in overheard.prompt
    assert overheard.explain().present == ("ana", "ben", "mum")
    assert overheard.explain().held_back_by == ("mum",)
    assert kids.members == ("ana", "ben")


def test_naming_only_some_members_to_a_room_leaves_nobody_out(home, kids):
    assert home.context("ana", QUESTION, present=["ben"]) == home.context("ana", QUESTION)


def test_a_further_listener_gives_the_prompt_that_their_joining_would(kids):
    overheard = kids.context("ana", QUESTION, present=["mum"])
    kids.join("mum")
    assert overheard == kids.context("ana", QUESTION)


def test_a_stranger_has_heard_only_what_is_public(brain, kids):
    brain.remember("The street party is on Saturday", audience=EVERYONE)
    for viewer, other in (("ana", "nobody"), ("nobody", "ana")):
        context = kids.context(viewer, QUESTION, present=[other])
        assert f'viewer="{viewer}"' in context.prompt
        assert "street" in context.prompt
        assert "surprise" not in context.prompt
        assert context.explain().present == ("ana", "ben", "nobody")


def test_a_brain_answers_for_exactly_those_named(brain, home, kids):
    for room in (home, kids):
        same = brain.context("ana", QUESTION, present=room.members, room=room.id)
        assert same == room.context("ana", QUESTION)
    assert "surprise" in brain.context("ana", QUESTION, present=["ben"], room="home").prompt
    assert "surprise" in brain.context("ana", QUESTION, present=[]).prompt
    assert "surprise" not in brain.context("mum", QUESTION, present=["ana"]).prompt


def test_a_public_room_stays_public_whoever_is_named(brain, kids):
    brain.room("square", public=True)
    assert "surprise" not in brain.context("ana", QUESTION, present=[], room="square").prompt


def test_merged_ids_are_one_listener(brain, kids):
    brain.person("ben-at-work")
    brain.merge("ben", "ben-at-work")
    context = brain.context("ben-at-work", QUESTION, present=["ana", "ben"])
    assert context.explain().present == ("ana", "ben")
    assert [*entities(context)] == ["ana"]


def test_bad_listeners_are_refused(brain, kids):
    with pytest.raises(InvalidInputError, match="must be a list"):
        kids.context("ana", present="mum")
    with pytest.raises(InvalidInputError, match="must be a list"):
        brain.context("ana", present=None)
    with pytest.raises(InvalidInputError, match="nobody to keep secrets from"):
        brain.context("juno", present=[])
    with pytest.raises(NotFoundError):
        brain.context("ana", present=[], room="attic")


def test_every_read_of_a_room_takes_further_listeners(brain):
    kids = brain.room("kids", ["ana", "ben"])
    secret = kids.observe("ana", "The surprise party for Mum is on Saturday").text
    for present, is_known in ((None, True), (["mum"], False)):
        assert bool(kids.recall("party", present=present)) == is_known
        assert bool(kids.about("ana", present=present).memories) == is_known
        assert kids.check(secret, present=present).ok == is_known
