"""Who is present, and so who heard what."""

import pytest
from support import entities, minute, ties

from graphbrain import EVERYONE, InvalidInputError, Message, NotFoundError


def test_a_message_is_heard_by_the_members_less_the_agent(brain):
    room = brain.room("home", members=["ana", "ben", "juno"])
    assert room.members == ("ana", "ben")
    assert room.who_knows(room.observe("juno", "Hello").id) == {"ana", "ben"}


def test_a_newcomer_holds_the_past_back_until_they_leave(brain, home):
    brain.relate("ana", "sister", of="ben", audience=home)
    home.join("kate")
    assert "sister" not in home.context("ben").prompt
    assert home.context("ben").explain().held_back_by == ("kate",)
    home.leave("kate")
    assert entities(home.context("ben"))["ana"]["role"] == "sister"
    assert home.context("ben").explain().held_back_by == ()


def test_a_newcomer_to_a_silent_room_holds_nothing_back(home):
    home.join("kate")
    assert home.context("ben").explain().held_back_by == ()


def test_a_viewer_from_outside_is_present_and_is_not_stored(brain, home):
    brain.relate("ana", "sister", of="ben", audience=home)
    home.observe("ana", "hello")
    context = home.context("guest")
    assert "siblings" not in context.prompt
    assert context.explain().held_back_by == ("guest",)
    assert "guest" not in [person.id for person in brain.people()]


@pytest.mark.parametrize(
    ("setting", "history", "hears"),
    [("closed", None, False), ("closed", True, True), ("open", None, True), ("open", False, False)],
)
def test_history_is_the_joins_choice_or_else_the_rooms(brain, setting, history, hears):
    room = brain.room("team", members=["ana"], history=setting)
    before = room.observe("ana", "first")
    room.join("kate", history=history)
    assert ("kate" in room.who_knows(before.id)) is hears


def test_history_can_be_granted_to_somebody_who_is_already_in(home):
    before = home.observe("ana", "first")
    home.observe("kate", "hello")
    home.join("kate", history=True)
    assert "kate" in home.who_knows(before.id)


def test_history_never_opens_a_whisper(home):
    whisper = home.observe("ana", "psst", heard_by=["ben"])
    home.join("kate", history=True)
    assert home.who_knows(whisper.id) == {"ana", "ben"}


def test_to_addresses_and_hides_nothing(home):
    assert home.who_knows(home.observe("ana", "hi", to=["ben", "zed"]).id) == {"ana", "ben", "mum"}


def test_somebody_who_leaves_and_returns_misses_only_the_gap(home):
    first = home.observe("ana", "one")
    home.leave("ben")
    gap = home.observe("ana", "two")
    home.join("ben")
    last = home.observe("ana", "three")
    assert ["ben" in home.who_knows(m.id) for m in (first, gap, last)] == [True, False, True]


def test_a_speaker_who_is_no_member_joins_without_history_even_in_an_open_room(brain):
    room = brain.room("team", members=["ana"], history="open")
    before, hello = room.observe("ana", "first"), room.observe("kate", "hello")
    assert room.members == ("ana", "kate")
    assert room.who_knows(before.id) == {"ana"}
    assert room.who_knows(hello.id) == {"ana", "kate"}


def test_a_late_message_has_the_audience_of_its_time_and_its_speaker_does_not_join(home):
    home.leave("mum", at=minute(10))
    home.join("kate", at=minute(20))
    late = home.observe("zed", "sorry, slow network", at=minute(15))
    earliest = home.observe("ana", "older still", at=minute(-1000))
    assert home.who_knows(late.id) == {"ana", "ben", "zed"}
    assert home.who_knows(earliest.id) == {"ana", "ben", "mum"}
    assert home.members == ("ana", "ben", "kate")


def test_an_undated_message_never_reaches_somebody_who_has_left(home):
    home.leave("mum", at=minute(5))  # by a worker whose clock runs ahead
    assert home.who_knows(home.observe("ana", "now that she has gone").id) == {"ana", "ben"}


def test_a_leave_is_not_put_off_by_events_dated_ahead_of_the_clock(home):
    home.observe("ana", "from a wrong timezone", at=minute(60))
    home.join("kate", at=minute(90))
    home.leave("mum")
    assert home.who_knows(home.observe("ana", "psst", at=minute(1)).id) == {"ana", "ben", "kate"}


def test_a_whisper_does_not_make_another_message_late(home):
    home.observe("ana", "psst", heard_by=["mum"], at=minute(5))
    home.observe("dan", "hello", at=minute(4))
    assert "dan" in home.members


def test_a_whisper_in_a_public_room_leaves_no_public_trace(brain):
    square = brain.room("square", public=True)
    square.observe("zed", "psst", heard_by=["yan"])
    untouched = brain.room("other square", public=True)
    assert square.context("ana", "Who is Zed?") == untouched.context("ana", "Who is Yu?")


def test_a_recorded_join_can_be_repeated_to_grant_history(home):
    before = home.observe("ana", "first", at=minute(1))
    home.join("kate", at=minute(2))
    home.observe("ana", "second", at=minute(3))
    home.join("kate", at=minute(2), history=True)
    assert "kate" in home.who_knows(before.id)


def test_a_full_public_room_still_takes_messages(brain, monkeypatch):
    monkeypatch.setattr("graphbrain.ingest.messages.MAX_PEOPLE", 1)
    square = brain.room("square", members=["ana"], public=True)
    assert square.observe("ben", "hello").speaker == "ben"
    assert square.members == ("ana",)


def test_events_with_equal_times_keep_the_order_of_the_calls(home):
    before = home.observe("ana", "one", at=minute(1))
    home.join("kate", at=minute(1))
    during = home.observe("ana", "two", at=minute(1))
    home.leave("kate", at=minute(1))
    after = home.observe("ana", "three", at=minute(1))
    assert ["kate" in home.who_knows(m.id) for m in (before, during, after)] == [False, True, False]


def test_replaying_recorded_joins_leaves_and_messages_changes_nothing(home):
    for _ in range(2):
        home.join("kate", at=minute(1))
        home.observe("kate", "hello", id="1", at=minute(2))
        home.leave("kate", at=minute(3))
        home.observe("ana", "she has gone", id="2", at=minute(4))
    assert home.members == ("ana", "ben", "mum")
    assert home.who_knows("2") == {"ana", "ben", "mum"}


def test_a_new_join_or_leave_before_the_newest_message_is_refused(home):
    home.observe("ana", "hello", at=minute(10))
    with pytest.raises(InvalidInputError, match=r"'kate' cannot join.*09:10"):
        home.join("kate", at=minute(5))
    with pytest.raises(InvalidInputError, match="'ben' cannot leave"):
        home.leave("ben", at=minute(5))
    assert home.members == ("ana", "ben", "mum")


def test_giving_members_again_replaces_the_list(brain, home):
    before = home.observe("ana", "one")
    brain.room("home", members=["ana", "kate"])
    assert home.members == ("ana", "kate")
    assert home.who_knows(before.id) == {"ana", "ben", "mum"}
    assert home.who_knows(home.observe("ana", "two").id) == {"ana", "kate"}


def test_a_room_follows_another_rooms_list_through_any_chain(brain, home):
    thread = brain.room("thread", members=brain.room("channel", members=home))
    before = thread.observe("ana", "one", at=minute(1))
    home.join("kate", at=minute(2))
    assert thread.members == ("ana", "ben", "kate", "mum")
    assert "kate" not in thread.who_knows(before.id)
    assert "kate" in thread.who_knows(thread.observe("ana", "two", at=minute(9)).id)
    with pytest.raises(InvalidInputError, match="cannot leave"):
        home.leave("ben", at=minute(5))  # he has heard the thread since
    with pytest.raises(InvalidInputError, match="follows the member list of 'home'"):
        thread.join("zed")


def test_a_public_room_sees_only_public_material_and_makes_more(brain, home):
    square = brain.room("square", members=["ana", "ben"], public=True)
    brain.relate("ana", "sister", of="ben", audience=home)
    brain.relate("ana", "colleague", of="ben", audience=EVERYONE)
    said = square.observe("ana", "Ben, hello")
    assert entities(square.context("ben"))["ana"]["role"] == "colleague"
    assert square.who_knows(said.id) == {"ana", "ben", "mum"}
    assert ties(brain, "ben", present=["stranger"])["ana"].interactions == 1
    assert brain.room("thread", members=square).public


def test_sharing_widens_what_a_message_says_but_not_who_followed_whom(brain):
    dm = brain.room("dm", members=["ana", "ben"])
    for said in dm.observe_many(
        [
            Message(speaker="ana", text="You are so selfish", to=["ben"]),
            Message(speaker="ben", text="You are such a liar"),
        ]
    ):
        dm.share(said.id, "mum")
        dm.share(said.id, "mum", "ben")
        assert dm.who_knows(said.id) == {"ana", "ben", "mum"}
    assert ties(brain, "ana", present=["ana", "mum"])["ben"].interactions == 1
    assert ties(brain, "ana", present=["ana", "ben"])["ben"].interactions == 2


def test_a_shared_message_still_reaches_those_who_later_join_with_history(home):
    said = home.observe("ana", "hello")
    home.share(said.id, "zed")
    home.join("kate", history=True)
    assert home.who_knows(said.id) == {"ana", "ben", "mum", "zed", "kate"}


@pytest.mark.parametrize("present", [[], ["juno"]])
def test_an_empty_present_is_refused(brain, present):
    with pytest.raises(InvalidInputError, match="present is empty"):
        brain.circle("ana", present=present)


def test_the_agent_alone_in_a_room_gets_no_prompt(brain):
    with pytest.raises(InvalidInputError, match="present is empty"):
        brain.room("empty", members=[]).context("juno")


def test_a_new_room_needs_members_and_an_old_one_keeps_its_settings(brain, home):
    with pytest.raises(NotFoundError, match=r"members=\[...\] or public=True"):
        brain.room("nowhere")
    with pytest.raises(InvalidInputError, match="history='closed'"):
        brain.room("home", history="open")
    with pytest.raises(InvalidInputError, match="public=False"):
        brain.room("home", members=["zed"], public=True)
    with pytest.raises(InvalidInputError, match="cannot start to follow"):
        brain.room("home", members=brain.room("work", members=["zed"]))
    assert [(room.id, room.members) for room in brain.rooms()] == [
        ("home", ("ana", "ben", "mum")),
        ("work", ("zed",)),
    ]


def test_a_message_of_another_room_is_not_found(brain, home):
    said = home.observe("ana", "hello")
    with pytest.raises(NotFoundError, match="has no message"):
        brain.room("work", members=["ana"]).share(said.id, "zed")
