import math
from datetime import timedelta, timezone
from xml.etree import ElementTree

import pytest
from support import START, by_topic, chat, minute, texts

from graphbrain import EVERYONE, Brain, Budget, InvalidInputError, Message

PARTY = "I'm planning a surprise party for Ben on Saturday"


def memories(context):
    root = ElementTree.fromstring(f"<all>{context.prompt}</all>")
    return [(memory.get("by"), memory.text) for memory in root.iter("memory")]


def apart(room, *lines):
    """Observe lines a day apart, so that none is another's neighbour."""
    for day, line in enumerate(lines):
        room.observe(*line.split(": ", 1), id=str(day), at=minute(1440 * day))


def test_a_memory_is_recalled_in_any_room_where_all_have_heard_it(brain, home):
    dm = brain.room("dm", ["ana"])
    dm.observe("ana", PARTY, id="secret")
    home.observe("mum", "The plumber comes on Saturday")
    assert "party" not in home.context("ben", "Anything on Saturday?").prompt
    assert len(memories(dm.context("ana", "Anything on Saturday?"))) == 2
    (found,) = dm.recall("parties")
    assert (found.id, found.room, found.speaker, found.text) == ("secret", "dm", "ana", PARTY)
    assert dm.recall("parties", viewer="ben") == home.recall("parties") == []
    dm.share("secret", "ben", "mum")
    assert texts(home.recall("parties")) == [PARTY]


def test_hidden_and_foreign_matches_crowd_out_nothing(brain, home, new_brain):
    for room in (brain.room("dm", ["ana"]), new_brain().room("home", ["ana", "ben", "mum"])):
        room.observe_many(Message(speaker="ana", text="kayak kayak") for _ in range(150))
    home.observe("ben", "We could hire a kayak or two on the lake next summer")
    assert len(home.recall("kayak", k=200)) == 1


def test_an_answer_is_found_by_its_question_unless_it_is_hidden(brain, home):
    ask, answer = chat(home, "ana: Where did you park the car?", "ben: Behind the church")
    assert texts(home.recall("car")) == [ask.text, answer.text]
    home.share(ask.id, "kate")
    assert texts(home.recall("car", viewer="kate")) == [ask.text]


def test_a_match_brings_its_exchange_and_not_the_talk_of_other_days(home, clock):
    chat(home, "mum: Lunch")
    clock.advance(days=1)
    chat(home, "ana: Where is the car?", "ben: By the church", "ben: No, the bank")
    clock.advance(days=1)
    chat(home, "mum: Rain")
    assert memories(home.context("ben", "the car")) == [
        (None, "ana: Where is the car?\nben: By the church\nben: No, the bank")
    ]


def test_the_named_speaker_and_the_date_count(home):
    apart(home, "ana: I like tea", "ben: I like tea", "mum: I like tea")
    assert home.recall("Does Ben like tea?")[0].speaker == "ben"
    assert home.recall("tea on 2 March")[0].speaker == "ana"


def test_as_of_leaves_out_what_came_later_and_times_keep_their_offset(home):
    tokyo = minute(0).astimezone(timezone(timedelta(hours=9)))
    home.observe("ana", "The code is red", at=tokyo)
    home.observe("ana", "The code is blue", at=minute(1))
    (found,) = home.recall("code", as_of=minute(0))
    assert (found.text, found.at.isoformat()) == ("The code is red", tokyo.isoformat())


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("土曜日に誕生日会をします", "誕生日はいつ？"),
        ("我们周六去北京", "北京"),
        ("ฉันชอบกินมะม่วง", "มะม่วง"),
    ],
)
def test_recall_works_without_spaces(home, text, question):
    apart(home, f"ana: {text}", "ben: something else")
    assert texts(home.recall(question)) == [text]


@pytest.mark.parametrize(
    "text", ["", "the", 'a:b AND ("c* \\ /', " ".join(f"w{n}" for n in range(3000))], ids=range(4)
)
def test_a_search_is_only_ever_text(home, text):
    home.observe("ana", "hello")
    assert home.recall(text) == []


def test_too_many_results_are_refused(home):
    with pytest.raises(InvalidInputError, match="from 0 to 1,000"):
        home.recall("a", k=1001)


def test_the_section_skips_the_question_and_the_excluded(home):
    apart(home, "ana: <b>tea</b> & cake", "juno: Tea is at four", "mum: More tea", "ben: Any tea?")
    context = home.context("ben", "Any tea?", exclude=["2"])
    assert memories(context) == [("ana", "<b>tea</b> & cake"), ("you", "Tea is at four")]
    assert [memory.id for memory in context.explain().memories] == ["0", "1"]
    assert context.prompt.startswith(context.social_world + "\n<memories>")


@pytest.mark.parametrize("budget", [0, 10, 40, 200])
def test_the_section_keeps_to_its_budget(home, budget):
    apart(home, *(f"ana: 紅茶 tea number {n}" for n in range(12)))
    context = home.context("ben", "tea", budget=Budget(social=0, memories=budget))
    assert max(budget - 35, 0) <= context.tokens <= budget


def test_a_long_memory_is_shown_from_the_part_that_matches(home):
    home.observe("ana", "Filler goes here. " * 100 + "The key is under the mat.")
    assert memories(home.context("ben", "Where is the key?")) == [
        ("ana", "… The key is under the mat.")
    ]


def test_a_note_is_recalled_by_its_audience_until_retracted(brain, home):
    note = brain.remember("Ben is allergic to nuts", audience=home)
    assert brain.remember("Ben is allergic to nuts", audience=home) == note
    assert (note.room, note.speaker, note.mentioned) == (None, None, ("ben",))
    assert memories(home.context("ana", "nuts?")) == [(None, note.text)]
    assert home.about("ben").memories == (note,)
    assert home.recall("nuts", viewer="kate") == []
    brain.retract(note.id)
    assert home.recall("nuts") == []


def with_embedder(brain, driver, embedder):
    return Brain(driver, agent=brain.agent, tenant=brain.tenant, embedder=embedder)


def test_an_embedder_finds_a_rewording_and_check_catches_one(new_brain):
    brain = new_brain(embedder=by_topic)
    home, dm = brain.room("home", ["ana", "ben"]), brain.room("dm", ["ana"])
    apart(dm, f"ana: {PARTY}", "ana: The dog is ill", "ana: I like my job", "ana: ")
    assert texts(dm.recall("a celebration")) == [PARTY]
    assert home.recall("a celebration") == []
    assert home.check("Fine. There will be a big bash in your honour").concerns == ("0",)
    assert home.check("It may rain")
    assert brain.status().unembedded == 0


def test_a_failing_embedder_loses_nothing_and_a_tick_catches_up(new_brain):
    is_down = True

    def flaky(texts):
        if is_down:
            raise OSError("no route")
        return by_topic(texts)

    brain = new_brain(embedder=flaky)
    dm = brain.room("dm", ["ana"])
    apart(dm, f"ana: {PARTY}", "ana: The dog is ill", "ana: I like my job")
    assert texts(dm.recall("party")) == [PARTY]
    assert (brain.tick().embedded, brain.status().unembedded) == (0, 3)
    assert brain.status().embedder_error == "OSError: no route"
    is_down = False
    assert (brain.tick().embedded, brain.status().embedder_error) == (3, None)
    assert texts(dm.recall("puppy")) == ["The dog is ill"]


@pytest.mark.parametrize("refused", [lambda text: len(text) > 300, lambda text: "☠" in text])
def test_a_text_that_the_embedder_refuses_holds_back_no_other(new_brain, refused):
    def choosy(texts):
        if any(map(refused, texts)):
            raise OSError("500: input is too large to process")
        return by_topic(texts)

    brain = new_brain(embedder=choosy)
    dm, long = (
        brain.room("dm", ["ana"]),
        f"The dog is ill. {'And so on. ' * 200}".replace("on", "☠"),
    )
    dm.observe_many(Message(speaker="ana", text=text) for text in (PARTY, long, "I like my job"))
    assert brain.tick().embedded == 3
    assert (brain.status().unembedded, brain.status().embedder_error) == (0, None)
    assert texts(dm.recall("puppy"))[0] == long


def test_a_rate_limit_shortens_no_text(new_brain):
    def limited(texts):
        if sum(map(len, texts)) > 100:
            raise OSError("429: too many tokens per minute")
        return by_topic(texts)

    brain = new_brain(embedder=limited)
    brain.room("dm", ["ana"]).observe("ana", "The dog is ill. " * 20)
    assert (brain.tick().embedded, brain.status().unembedded) == (0, 1)


def test_a_change_of_embedder_is_detected_and_made_up_with_progress(new_brain, driver):
    first = new_brain(embedder=by_topic)
    apart(first.room("dm", ["ana"]), f"ana: {PARTY}", "ana: The dog is ill", "ana: I like my job")
    first.remember("The cat is fine", audience=EVERYONE)
    first.tick()
    brain = with_embedder(first, driver, lambda texts: [v[::-1] for v in by_topic(texts)])
    assert (brain.room("dm").recall("puppy"), brain.status().unembedded) == ([], 4)
    assert (brain.tick(limit=3).embedded, brain.status().unembedded) == (3, 1)
    assert (brain.tick().embedded, brain.tick().embedded) == (1, 0)
    assert texts(brain.room("dm").recall("puppy")) == ["The dog is ill"]


def test_a_question_that_is_asked_again_finds_its_answer(home):
    chat(home, "ana: What is the wifi password?", "ben: It is tulip42")
    assert memories(home.context("ana", "What is the wifi password?")) == [("ben", "It is tulip42")]


@pytest.mark.parametrize("text", ["A joke about March 2026", "Good night, thanks"])
def test_a_date_or_small_talk_alone_puts_nothing_in_the_prompt(home, text):
    home.observe("ana", "Good morning, thanks for the soup")
    assert memories(home.context("ana", text)) == []


def on_a_circle(texts):
    """The vector of "Note 30" points 30 degrees round, and that of any other text at 0."""
    degrees = (float(text.split()[1]) if text.startswith("Note") else 0 for text in texts)
    return [[math.cos(math.radians(d)), math.sin(math.radians(d)), 0.1, 0, 0] for d in degrees]


@pytest.mark.parametrize("hidden", [0, 30, 200])
def test_the_vector_index_finds_what_comparing_all_does_whatever_is_hidden(
    new_brain, monkeypatch, hidden
):
    """With 30 nearer hidden ones it asks the index again, and with 200 it compares all."""
    size = 11 + hidden  # of a vector, so that the cases do not meet in the index
    brain = new_brain(embedder=lambda texts: [v + [0] * size for v in on_a_circle(texts)])
    home, dm = brain.room("home", ["ana", "ben"]), brain.room("dm", ["ana"])
    home.observe_many(Message(speaker="ana", text=f"Note {10 + n / 2}") for n in range(340))
    dm.observe_many(Message(speaker="ana", text=f"Note {n / 100}") for n in range(hidden))
    monkeypatch.setattr("graphbrain.memory.recall._DEPTH", 5)
    exact = texts(home.recall("anything", 5))
    monkeypatch.setattr("graphbrain.memory.alike.MOST_COMPARED", 0)
    assert set(texts(home.recall("anything", 5))) == set(exact)
    assert all(10 <= float(text.split()[1]) < 13 for text in exact)
    assert len(exact) == 5


def test_a_fresh_line_by_the_person_asked_about_outranks_many_old_matches(home):
    long_ago = START - timedelta(days=730)
    home.observe_many(
        Message(speaker=("ben", "mum")[n % 2], text=f"Boiler {n}", at=long_ago + timedelta(hours=n))
        for n in range(70)
    )
    fresh = home.observe("ana", "The boiler broke down and is leaking")
    assert home.recall("What did Ana say about the boiler?")[0].id == fresh.id
