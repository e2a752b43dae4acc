"""Ordinary slips of a host, none of which may widen what somebody is told."""

from datetime import timedelta

import pytest
from support import START, minute, texts


@pytest.mark.parametrize("slipper", ["ben", "newcomer"])
@pytest.mark.parametrize("lag", [-2, 0, 5, 90])
def test_a_message_from_the_future_does_not_freeze_the_member_list(home, clock, slipper, lag):
    home.observe("ana", "The surprise is a zebra ride", at=START)
    home.observe(slipper, "Hello", at=START + timedelta(days=400))
    clock.advance(minutes=1)
    at = clock.now + timedelta(seconds=lag)
    home.observe("kate", "Hi all", at=at)
    home.leave("mum", at=at)
    home.join("lee", at=at)
    said = home.observe("ana", "Welcome", at=at)
    assert home.who_knows(said.id) == {"ana", "ben", "kate", "lee", slipper} == set(home.members)
    assert home.recall("zebra") == []


def test_a_late_message_still_goes_to_the_members_of_its_time(home, clock):
    home.observe("ben", "Hello", at=START + timedelta(days=400))
    clock.now = minute(10)
    home.join("kate")
    assert home.who_knows(home.observe("zed", "Late", at=minute(5)).id) == {
        "ana",
        "ben",
        "mum",
        "zed",
    }


@pytest.mark.parametrize("heard_by", [None, ["ben", "mum"]])
def test_an_edit_reaches_neither_a_leaver_nor_a_newcomer(brain, home, heard_by):
    home.observe("ana", "The door code is 1111", id="code", heard_by=heard_by)
    home.share("code", "plumber")
    home.leave("mum")
    home.edit("code", "The door code is 9876")
    assert home.who_knows("code") == {"ana", "ben", "plumber"}
    assert texts(home.recent()) == ["The door code is 9876"]
    home.join("kate")
    home.leave("ben")
    home.edit("code", "The door code is 5555")
    assert home.who_knows("code") == {"ana", "plumber"}
    assert brain.room("dm", ["mum"]).facts() == []


def test_an_edit_stays_part_of_an_open_rooms_past(brain):
    room = brain.room("general", ["ana", "eve"], history="open")
    room.observe("ana", "The door code is 1111", id="code")
    room.leave("eve")
    room.edit("code", "The door code is 9876")
    room.join("kate")
    assert room.who_knows("code") == {"ana", "kate"}


def test_rejoining_gives_what_was_missed_and_not_what_was_withheld(brain):
    room = brain.room("general", ["ana"], history="open")
    room.observe("ana", "The budget is cut")
    room.join("eve", history=False)
    room.leave("eve")
    room.observe("ana", "The office moves")
    for _ in range(2):
        room.join("eve")
        assert texts(room.recent()) == ["The office moves"]
        room.leave("eve")
    room.join("eve", history=True)
    assert len(room.recent()) == 2


@pytest.mark.parametrize(("also_left", "members"), [([], {"ana", "sam1"}), (["sam1"], {"ana"})])
def test_unmerging_puts_back_whoever_was_only_carried_out(brain, also_left, members):
    club = brain.room("club", ["sam1", "sam2", "ana"])
    brain.merge("sam1", "sam2")
    for id in ("sam2", *also_left):
        club.leave(id)
    said = club.observe("ana", "We meet on Friday")
    assert club.members == ("ana",)
    brain.unmerge("sam2")
    assert set(club.members) == club.who_knows(said.id) == members


def test_a_message_in_flight_does_not_bring_back_somebody_just_removed(home, clock):
    home.leave("mum")
    clock.advance(seconds=2)
    late = home.observe("mum", "One more thing")
    assert home.who_knows(late.id) == {"ana", "ben", "mum"}
    assert home.who_knows(home.observe("ana", "She has gone").id) == {"ana", "ben"}
    clock.advance(hours=1)
    home.observe("mum", "I'm back")
    assert "mum" in home.members
