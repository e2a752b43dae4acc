"""`<social_world>` and `<self>` leave out what could not change the reply."""

import pytest
from support import chat, dyads, entities

from graphbrain import MoodSignal


def test_people_of_whom_nothing_is_known_are_only_listed(brain, home):
    for _ in range(6):
        chat(home, "ana: The bus is at ten", "mum: I will take the bus", "ben: The bus is late")
    brain.tick()
    context = home.context("ben", "When does Ana leave?")
    assert [*entities(context)] == ["ana", "mum"]
    assert len(context.social_world.splitlines()) == 5  # they share a line


@pytest.mark.parametrize("text", [None, "Is Ana free?"])
def test_politeness_is_neither_warmth_nor_trust(brain, home, text):
    brain.relate("ana", "colleague", of="ben", audience=home)
    for _ in range(30):
        home.observe("ben", "Thank you, great work, looks good!", to=["ana"])
        home.observe("ana", "Thanks, have a nice day", to=["ben"])
    assert brain.circle("ben")[0].trust_score >= 0.5
    context = home.context("ben", text)
    assert (entities(context)["ana"].keys(), dyads(context)) == ({"name", "role", "layer"}, {})
    brain.rate("ben", "ana", 0.8, audience=home)
    assert entities(home.context("ben", text))["ana"]["trust"] == "high"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("How long do I boil an egg?", set()),
        ("What would Mia like?", {"Mia"}),
        ("What would my sister like?", {"Mia", "Eva"}),
        ("Where could my family go in May?", {"Mia", "Eva", "Tom"}),
        ("¿Qué le regalo a mi hermana por su cumpleaños, una bufanda?", {"Mia", "Eva", "Tom"}),
    ],
)
def test_the_absent_are_described_when_the_message_may_mean_them(brain, clock, text, expected):
    dm = brain.room("dm", ["ana"])
    chat(dm, "ana: My sisters Mia and Eva came", "ana: My husband Tom cooked")
    clock.advance(days=2)
    assert entities(dm.context("ana", text)).keys() == expected


@pytest.mark.parametrize(
    ("said", "if_named", "if_not"),
    [
        ("That is so wonderful, amazing, the best!", False, False),
        ("I got promoted today, I am so happy!", True, False),
        ("My grandpa is in hospital and I am scared", True, True),
    ],
)
def test_a_status_needs_news_and_a_bearing_on_the_message(brain, home, said, if_named, if_not):
    home.observe("ben", said)
    brain.tick()
    assert home.about("ben").current_status
    shown = ["<status>" in home.context("ana", q).prompt for q in ("How is Ben?", "Tell a joke")]
    assert shown == [if_named, if_not]


def test_one_sharp_remark_shows_only_if_the_message_is_about_one_of_the_two(home):
    home.observe("ana", "You're so lazy", to=["ben"])
    assert dyads(home.context("mum", "Is it raining?")) == {}
    assert dyads(home.context("mum", "Can Ben help?"))["ana", "ben"]["status"] == "tense"


def test_a_word_that_seldom_recurs_is_no_tagline(brain, home):
    lines = ["The lounge is cold", "I was in the lounge", *(f"It is {n} now" for n in range(20))]
    chat(home, *(f"ben: {line}" for line in lines))
    brain.tick()
    hub = home.about("ben")
    assert (hub.stable_tagline, hub.current_status) == (None, None)


@pytest.mark.parametrize(
    ("pleasure", "shown"), [(0.25, False), (0.5, True), (-0.17, False), (-0.25, True)]
)
def test_a_faint_mood_has_a_label_and_no_line(brain, home, pleasure, shown):
    brain.mood.record(MoodSignal(pleasure=pleasure))
    assert brain.mood.current().label
    assert ("<mood>" in home.context("ana").prompt) == shown


def test_a_first_name_said_among_strangers_is_no_second_person_to_those_who_know_her(brain):
    brain.room("flat", ["joey", "Rachel Green"]).observe("Rachel Green", "Morning", to=["joey"])
    shop = brain.room("shop", ["joey", "clerk"])
    shop.observe("joey", "My friend Rachel has a kid")
    assert list(entities(shop.context("joey"))) == ["Rachel", "clerk"]
    assert "Green" not in shop.context("joey").prompt
    assert "Rachel" not in entities(brain.room("dm", ["joey"]).context("joey"))
