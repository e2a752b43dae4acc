"""An accepted apology ends a quarrel, for those who heard it."""

import pytest
from support import chat, dyads, entities

QUARREL = ("ana: Ben, you ruined my shirt", "ben: Ana, you are so childish", "ana: I hate you, Ben")


@pytest.fixture
def home(home, clock):
    chat(home, *QUARREL)
    clock.advance(days=1)
    return home


def status(room):
    return dyads(room.context("ben")).get(("ana", "ben"), {}).get("status")


@pytest.mark.parametrize(
    "lines",
    [
        ("ben: I'm sorry, Ana", "ana: That's alright"),
        ("ben: sorry about last night, i was out of order", "ana: dw about it"),
        ("ana: Ben, I shouldn't have said that", "ben: I'm sorry too"),
        ("ben: Ana, I apologise", "mum: Good", "ana: Thanks Ben. No worries, tea?"),
        ("ben: Ana, can you forgive me?", "ana: I forgive you"),
    ],
)
def test_making_up_ends_the_status_the_valence_and_the_hint(brain, home, lines):
    brain.relate("ana", "sister", of="ben", audience=home)
    assert (status(home), entities(home.context("ben"))["ana"]["valence"]) == (
        "strained",
        "negative",
    )
    chat(home, *lines)
    context = home.context("ben")
    assert (dyads(context), "valence" in entities(context)["ana"]) == ({}, False)
    assert "friction" not in context.prompt


@pytest.mark.parametrize(
    "lines",
    [
        ("ben: Sorry, Ana",),
        ("ben: Sorry, Ana", "ana: It's not ok"),
        ("ben: Sorry, Ana", "ana: It's fine. Whatever"),
        ("ben: Sorry, Ana", "ana: I will never forgive you"),
        ("ben: Sorry, Ana", "mum: It's ok, Ben"),
        ("ben: Sorry, Mum", "ana: It's ok, Ben"),
        ("ben: I'm not sorry, Ana", "ana: That's fine"),
        ("ben: Ana, sorry I'm late", "ana: No problem"),
        ("ben: Ana, is the oven off?", "ana: It's fine"),
    ],
)
def test_a_quarrel_outlasts_anything_less(home, lines):
    chat(home, *lines)
    assert status(home) == "strained"


def test_only_what_follows_the_peace_counts(home):
    chat(home, "ben: Sorry, Ana", "ana: It's ok", "ben: Ana, you are so rude")
    assert dyads(home.context("ben"))["ana", "ben"]["reason"] == "1 sharp remark in the past week"


def test_making_up_in_private_changes_nothing_in_front_of_others(brain, home):
    before, pair = home.context("ben").social_world, brain.room("pair", ["ana", "ben"])
    chat(pair, "ben: Sorry, Ana", "ana: It's ok")
    assert (status(pair), home.context("ben").social_world) == (None, before)


def test_a_whispered_apology_does_not_count_for_those_who_heard_only_the_answer(home):
    home.observe("ben", "Sorry, Ana", heard_by=["ana"])
    home.observe("ana", "It's ok, Ben")
    assert status(home) == "strained"


@pytest.mark.parametrize(("retracted", "expected"), [(0, "strained"), (1, "strained"), (2, None)])
def test_the_peace_goes_with_either_of_its_messages(home, retracted, expected):
    said = chat(home, "ben: Sorry, Ana", "ana: It's ok, Ben", "ana: Ben, the bus is here")
    home.retract(said[retracted].id)
    assert status(home) == expected


def test_the_hosts_rating_outlasts_an_apology(brain, home):
    brain.rate("ana", "ben", -0.9, audience=home)
    chat(home, "ben: Sorry, Ana", "ana: It's ok")
    assert dyads(home.context("mum"))["ana", "ben"]["reason"] == "ana thinks poorly of ben"
