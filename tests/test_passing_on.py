"""Passing words on, and catching a newcomer up."""

from datetime import timedelta

import pytest
from support import START, chat, texts

from graphbrain import EVERYONE, Budget, InvalidInputError


@pytest.fixture
def brain(new_brain):
    return new_brain(honour_requests=True)


@pytest.fixture
def dm(brain, home):
    return brain.room("dm", ["ana"])


def told(room, viewer, question="Hello"):
    return room.context(viewer, question, budget=Budget.generous()).prompt


def statuses(room):
    return [request.status for request in room.requests() if request.kind != "confide"]


def test_only_the_quote_is_passed_on_with_what_follows_from_it(brain, home, dm):
    said = dm.observe("ana", "I'm allergic to peanuts. Sam is my boyfriend.")
    request = dm.pass_on(said.id, to=home, quote="I'm allergic to peanuts")
    assert dm.pass_on(said.id, to=home, quote="I'm allergic to peanuts") == request
    assert [fact.text for fact in home.facts("ana")] == ["ana: I'm allergic to peanuts"]
    assert "Sam" not in told(home, "ben", "Who is Ana's boyfriend?")
    assert dm.who_knows(said.id) == {"ana"}
    assert home.recent() == []
    assert [memory.room for memory in home.recall("peanuts")] == [None]
    assert home.check("Ana is allergic to peanuts").ok
    assert not home.check("Sam is Ana's boyfriend").ok

    brain.retract(request.id)
    assert (home.facts(), home.recall("peanuts"), statuses(dm)) == ([], [], ["undone"])


@pytest.mark.parametrize("to", ["room", ["ben", "mum"], EVERYONE])
def test_a_secret_with_an_end_opens_at_its_time_without_a_tick(home, dm, clock, to):
    said = dm.observe("ana", "The surprise for Mum is a zebra ride")
    dm.pass_on(said.id, to=home if to == "room" else to, after=START + timedelta(days=3))
    draft = "The surprise was a zebra ride"
    assert "zebra" not in told(home, "mum", "What is the surprise?")
    assert home.check(draft).concerns == (said.id,)
    assert dm.who_knows(said.id) == {"ana"}
    clock.advance(days=3)
    assert "zebra" in told(home, "mum", "What is the surprise?")
    assert home.check(draft).ok
    assert dm.who_knows(said.id) == {"ana", "ben", "mum"}


@pytest.mark.parametrize("end", ["retract", "edit", "confide", "erase", "delete_room"])
def test_a_copy_goes_with_its_original(brain, home, dm, end):
    said = dm.observe("ana", "I'm allergic to peanuts", id="1")
    dm.pass_on(said.id, to=home)
    {
        "retract": lambda: dm.retract("1"),
        "edit": lambda: dm.edit("1", "I'm allergic to nothing"),
        "confide": lambda: dm.confide("1"),
        "erase": lambda: brain.erase("ana"),
        "delete_room": lambda: brain.delete_room("dm"),
    }[end]()
    assert (home.facts(), home.recall("allergic")) == ([], [])


def test_a_quote_must_be_in_the_message(home, dm):
    said = dm.observe("ana", "Dinner is at six")
    with pytest.raises(InvalidInputError, match="copy the quote"):
        dm.pass_on(said.id, to=home, quote="at seven")
    with pytest.raises(InvalidInputError, match="who knows this"):
        dm.pass_on(said.id, to=[])


def test_a_request_is_carried_out_and_the_agent_is_told_until_it_answers(home, dm, clock):
    dm.observe("ana", "I'm allergic to peanuts, tell the others")
    assert '<request status="done">It may be told to everyone' in told(dm, "ana")
    dm.observe("juno", "I will.")
    assert "<request" not in told(dm, "ana")
    clock.advance(days=60)
    assert "peanuts" in told(home, "mum", "Should I make satay for Ana?")


def test_a_message_is_offered_to_its_recipient_until_the_agent_has_told_it(brain, dm):
    theirs, other = brain.room("dm-ben", ["ben"]), brain.room("dm-mum", ["mum"])
    dm.observe(
        "ana", "Tell Ben the chimney sweep comes at noon. Don't mention that I dented the car."
    )
    prompt = told(theirs, "ben", "Morning! Did Ana dent the car?")
    assert 'to_pass_on="Ben">the chimney sweep comes at noon' in prompt
    assert "dented" not in prompt
    assert "chimney" not in told(other, "mum", "When is the chimney sweep coming?")
    assert "to_pass_on" not in told(dm, "ana")
    theirs.observe("juno", "Ana says that the chimney sweep is due at noon.")
    assert "to_pass_on" not in told(theirs, "ben")


def test_nothing_widens_unless_the_host_honours_requests(new_brain):
    brain = new_brain()
    home, dm = brain.room("home", ["ana", "ben"]), brain.room("dm", ["ana"])
    dm.observe("ana", "Tell Ben that I'm allergic to peanuts")
    assert (home.recall("peanuts"), statuses(dm)) == ([], ["ignored"])
    assert "Say so." in told(dm, "ana")


@pytest.mark.parametrize(
    ("to", "hearers"),
    [
        ("my mum", {"mum"}),
        ("my parents", {"mum", "dad"}),
        ("the family", {"ben", "mum", "dad"}),
        ("the engineers", {"cy"}),
        ("Ben and Cy", {"ben", "cy"}),
        ("everyone", set()),  # her family or her colleagues?
        ("him", set()),
        ("Zed", set()),  # she has never met him
        ("the plotters", set()),  # a closed room that she is not in
    ],
)
def test_whom_a_request_reaches(brain, home, dm, to, hearers):
    home.join("dad")
    brain.room("eng", ["ana", "cy"])
    brain.room("plotters", ["ben", "mum"])
    brain.person("zed", "Zed")
    brain.relate("mum", "mother", of="ana", audience=home)
    brain.relate("dad", "father", of="ana", audience=home)
    dm.observe("ana", f"Please tell {to} that the boiler is broken")
    rooms = {id: brain.room(f"dm-{id}", [id]) for id in ("ben", "mum", "dad", "cy", "zed")}
    assert {id for id, room in rooms.items() if room.recall("boiler")} == hearers
    assert statuses(dm) == ["done" if hearers else "unclear"]
    assert ("Ask." in told(dm, "ana")) == (not hearers)


def test_earlier_words_are_passed_on_by_description_or_as_that(home, dm):
    chat(dm, "ana: I got the job in Leeds. I cried all night.", "ana: I'm allergic to sesame")
    chat(
        dm,
        "juno: Noted.",
        "ana: Pass that on to Ben and Mum",
        "ana: You can tell the others about my job",
    )
    assert texts(home.recall("sesame")) == ["I'm allergic to sesame"]
    assert texts(home.recall("Leeds cried")) == ["I got the job in Leeds."]


@pytest.mark.parametrize(
    "lines",
    [
        ["ana: I am getting divorced", "ben: Juno, tell Mum that"],
        [
            "ana: Between us, I am getting divorced",
            "ben: Juno, tell Mum that Ana is getting divorced",
        ],
        ["ana: Ben, tell Mum that I am getting divorced"],
        ["ana: tell Mum that I am getting divorced"],
        ["ana: Juno, don't tell Mum that I am getting divorced"],
        ["juno: Juno, tell Mum that Ana is getting divorced"],
    ],
)
def test_only_the_speakers_own_request_to_the_agent_counts(brain, home, lines):
    chat(brain.room("kids", ["ana", "ben"]), *lines)
    assert home.recall("divorced") == []


def test_a_member_opens_the_past_as_far_as_they_heard_it(brain, home):
    home.observe("ana", "The safe is behind the mirror")
    home.join("cy")
    home.observe("ana", "The wifi password is otter")
    home.join("di")
    home.observe("di", "Juno, catch Cy up")
    home.observe("cy", "Welcome! Juno, fill her in")
    assert statuses(home) == ["refused", "done"]
    assert (texts(home.recall("wifi")[:1]), home.recall("safe")) == (
        ["The wifi password is otter"],
        [],
    )
    home.observe("ana", "Juno, please catch Cy and Di up")
    assert "mirror" in told(home, "di", "Where is the safe?")

    brain.retract(home.requests()[-1].id)
    assert home.recall("safe") == []
    home.retract(home.requests()[1].message)
    assert home.recall("wifi") == []


def test_better_in_private_tells_the_host_and_leaves_the_prompt_alone(home, dm):
    chat(home, "ben: The gym opens at six")
    before = home.context("ana", "What is my locker code?")
    dm.observe("ana", "My locker code at the gym is 7093")
    after = home.context("ana", "What is my locker code?")
    assert (before.better_in_private, after.better_in_private) == (False, True)
    assert after.prompt == before.prompt
    assert not home.context("ben", "What is Ana's locker code?").better_in_private
    assert not home.context("ana", "When does the gym open?").better_in_private
    assert not dm.context("ana", "What is my locker code?").better_in_private


def test_yes_to_the_agents_offer_does_not_pass_on_the_message_before_it(home, dm):
    chat(
        dm,
        "ana: im pregnant",
        "juno: Lovely! Shall I tell them about the plumber?",
        "ana: yes tell the others",
    )
    assert (home.recall("pregnant"), statuses(dm)) == ([], ["unclear"])


def test_a_request_can_be_taken_back_in_words_and_an_edit_does_not_renew_it(home, dm):
    asked = dm.observe("ana", "tell the others i crashed teh car")
    chat(
        dm,
        "ana: whats the weather like",
        "ana: btw i need milk",
        "ana: dont tell them about the car",
    )
    assert home.recall("crashed") == []
    dm.edit(asked.id, "tell the others i crashed the car")
    assert (home.recall("crashed"), statuses(dm)) == ([], ["undone"])


def test_an_edited_request_is_decided_afresh(home, dm):
    asked = dm.observe("ana", "tell the others dinner is at six")
    dm.edit(asked.id, "tell the others dinner is at seven")
    home.observe("juno", "What would you like for dinner?")
    assert 'to_pass_on="everyone">dinner is at seven<' in told(home, "ben")
    assert texts(home.recall("six")) == []


def test_a_catch_up_with_an_exception_opens_nothing(home):
    home.observe("ana", "my salary is 91000")
    home.join("kate")
    home.observe("ana", "juno catch kate up. leave out the salary stuff")
    assert (home.recall("91000"), statuses(home)) == ([], ["unclear"])
