"""A question is understood before it is searched, and a match brings what became of it."""

from datetime import timedelta, timezone

import pytest
from support import START, chat, texts

from graphbrain import Budget

FILLER = ["ben: who has my charger", "mum: the cat was sick", "ben: lovely", "mum: rain again"]


def ago(room, days, *lines):
    for n, line in enumerate(lines):
        room.observe(*line.split(": ", 1), at=START - timedelta(days=days, minutes=len(lines) - n))


def shown(room, viewer, text):
    return texts(room.context(viewer, text, budget=Budget.generous()).explain().memories)


def test_the_latest_word_is_found_by_a_rare_word_of_the_first_exchange(home):
    ago(home, 30, "ana: we need new broadband", "ben: zipfibre is cheap")
    for days in (25, 22):
        ago(home, days, *FILLER)
    ago(home, 20, "ana: zipfibre dont do our street", "ben: skylark then")
    ago(home, 10, *FILLER)
    found = shown(home, "mum", "who is our broadband with?")
    assert "skylark then" in found
    assert "the cat was sick" not in found


def test_a_hidden_message_is_no_latest_word(brain, home):
    ago(home, 30, "ana: we need new broadband", "ben: zipfibre is cheap")
    ago(brain.room("dm", ["ana"]), 20, "ana: zipfibre turned me down")
    assert len(shown(home, "mum", "who is our broadband with?")) == 2


def test_what_leads_up_to_a_question_about_some_days_is_not_searched(home):
    ago(home, 20, "ben: I love travelling")
    ago(home, 2, "mum: The roof is mended")
    assert shown(home, "ana", "I was travelling. What's new since Friday?") == [
        "The roof is mended"
    ]


def test_yesterday_is_the_askers(home):
    tokyo = timezone(timedelta(hours=9))
    home.observe("ana", "green tiles", at=START.astimezone(tokyo) - timedelta(days=1))
    home.observe("ana", "red doors", at=START.astimezone(tokyo))
    context = home.context("ana", "what did I say yesterday?", at=START + timedelta(hours=7))
    assert 'now="Tue 2026-03-03 01:00"' in context.prompt
    assert texts(context.explain().memories)[-1] == "red doors"


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("The plumber comes tomorrow", "The plumber comes tomorrow [2026-02-26]"),
        ("The plumber is off on Friday nights", "The plumber is off on Friday nights"),
    ],
)
def test_an_old_tomorrow_is_given_its_date(home, said, told):
    ago(home, 5, f"ana: {said}")
    assert f">{told}</memory>" in home.context("ben", "the plumber?").prompt


def test_the_agents_name_and_small_talk_find_nothing(home):
    chat(home, "ana: hi juno", "ben: juno is great")
    assert shown(home, "ana", "juno where are the keys?") == shown(home, "ana", "hi juno!") == []


def test_my_is_the_asker(home):
    ago(home, 9, "ana: my locker is 12")
    ago(home, 5, "ben: my locker is 77")
    assert [home.recall("my locker", 1, viewer=who)[0].speaker for who in ("ana", "ben")] == [
        "ana",
        "ben",
    ]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("Мы взяли собаку", "Откуда собака?"),
        ("我家的猫叫豆豆", "猫"),
        ("Bob broke a leg", "Robert?"),
    ],
)
def test_another_form_of_a_word_or_a_name_finds_it(brain, home, said, asked):
    brain.person("robert", "Robert Lang", aliases=["Bob"])
    home.observe("ana", said)
    assert texts(home.recall(asked)) == [said]


def test_a_date_alone_finds_what_is_planned_for_it(home):
    ago(home, 30, "ana: I ran 5 km, my first of 2026")
    ago(home, 0, "ana: The interview is on Thursday")
    assert texts(home.recall("What is on 2026-03-05?", 1)) == ["The interview is on Thursday"]


def test_a_match_at_the_end_of_time_is_followed_up(home):
    home.observe("ana", "zipfibre broadband", at=START.replace(9999, 12, 31, 23))
    assert shown(home, "ben", "broadband?") == ["zipfibre broadband"]
