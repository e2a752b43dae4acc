"""Facts by rules: how long they last, promises, and how a room lists them."""

from datetime import timedelta

import pytest
from support import START, by_topic, chat, minute, texts

from graphbrain import Budget, InvalidInputError, MentalSignal
from graphbrain.perception.rules.facts import stated_facts


def minds(room, viewer, text):
    return room.context(viewer, text, budget=Budget(minds=200, memories=0)).prompt


@pytest.mark.parametrize(
    ("text", "is_limit"),
    [
        ("I'm allergic to kiwi", True),
        ("im vegan now", True),
        ("I have type 1 diabetes", True),
        ("My son is lactose intolerant", True),
        ("I don't eat pork", True),
        ("I never work Mondays", True),
        ("Cold air sets off my asthma", True),
        ("Je suis allergique aux noix et à la moutarde", True),
        ("I'm not vegetarian", False),
        ("I work at Norwell", False),
        ("I've been a nurse for years", False),
        ("I'm no longer a nurse. It's a great job.", False),
        ("My birthday is on the 4th", False),
        ("We have a cat called Miso", False),
    ],
)
def test_some_kinds_of_fact_last(text, is_limit):
    lasting = [f for f in stated_facts(text, START, event=False) if f.lasts == "always"]
    assert [fact.constraint for fact in lasting] == [is_limit]


@pytest.mark.parametrize(
    "text",
    [
        "Are you vegan?",
        "If I was allergic to kiwi I'd say",
        "I used to think I'm coeliac",
        'She wrote "I am vegan"',
        "¿Eres alérgica a las nueces o a la leche?",
        "I can't eat any more",
        "El restaurante vegano estaba cerrado ayer",
    ],
)
def test_a_question_a_supposition_or_a_quotation_does_not_last(text):
    assert [f for f in stated_facts(text, START, event=False) if f.lasts == "always"] == []


def test_a_fact_lasts_as_long_as_its_kind(home, clock):
    chat(home, "ana: I'm allergic to kiwi", "ben: I'm at the cinema", "mum: I want a bike")
    assert len(home.facts()) == 3
    clock.advance(days=2)
    assert texts(home.facts()) == ["mum: I want a bike", "ana: I'm allergic to kiwi"]
    clock.advance(days=900)
    assert texts(home.facts()) == ["ana: I'm allergic to kiwi"]
    assert "kiwi" in minds(home, "ben", "What should I bake for Ana?")
    assert "kiwi" not in minds(home, "ben", "What should I bake for Mum?")
    assert "kiwi" not in minds(home, "ben", "When is the bus?")


def test_a_lasting_fact_is_not_crowded_out_by_newer_ones(brain, home, clock):
    home.observe("ana", "I'm allergic to kiwi")
    clock.advance(days=1)
    for n in range(120):
        brain.mental_model.record(MentalSignal(person="ben", audience=home, key=f"thing {n}"))
    assert "kiwi" in minds(home, "ana", "Suggest a dessert")


def test_a_later_word_replaces_an_earlier_one_however_old(home, clock):
    home.observe("ana", "I live in Leeds")
    clock.advance(days=400)
    home.observe("ana", "I live in York")
    clock.advance(days=400)
    assert texts(home.facts("ana")) == ["ana: I live in York"]
    prompt = minds(home, "ben", "Is Ana still in Leeds?")
    assert "Leeds" not in prompt


def test_a_plan_is_past_after_its_date_and_two_appointments_are_two(home, clock):
    chat(home, "ana: I have a dentist appointment on Tuesday")
    chat(home, "ana: I have a dentist appointment on Friday")
    clock.advance(days=2)
    assert [(f.due.day, f.status) for f in home.facts("ana")] == [(6, "current"), (3, "past")]


def test_a_promise_stays_open_until_it_is_reported_done(home, clock):
    said = home.observe("ben", "I'll send you the photos", to=["ana"])
    home.observe("mum", "I'll be late")
    clock.advance(days=60)
    (promise,) = home.facts(kind="promise")
    assert (promise.holder, promise.owed_to, promise.status) == ("ben", "ana", "open")
    assert [memory.id for memory in promise.evidence] == [said.id]
    assert "photos" in minds(home, "ana", "What has Ben promised?")
    assert "photos" not in minds(home, "ana", "What has Mum promised?")
    home.observe("ben", "I sent you the photos")
    assert [fact.status for fact in home.facts("ben", kind="promise")] == ["done"]
    assert "photos" not in minds(home, "ana", "What has Ben promised?")


def test_a_fact_is_listed_only_where_all_heard_it_and_can_be_retracted(brain, home):
    dm = brain.room("dm", ["ana"])
    dm.observe("ana", "I'm pregnant")
    assert home.facts() == dm.facts(present=["ben"]) == []
    (fact,) = dm.facts()
    brain.retract(fact.id)
    assert dm.facts() == []


def test_facts_are_found_by_topic(home):
    chat(home, "ana: The party is at 7pm", "ben: The meeting is at 3pm")
    (fact,) = home.facts("party")
    assert (fact.text, fact.topics) == ("The party is at 7pm", ("party",))


def test_a_nickname_is_known_only_to_those_who_heard_it(brain, home):
    pair = brain.room("pair", ["ana", "ben"])
    pair.observe("ben", "Everybody calls me Moose")
    home.observe("ben", "I'm allergic to kiwi")
    assert "ben: I'm allergic to kiwi" in texts(pair.facts("moose"))
    assert home.facts("moose") == []


def test_a_tick_embeds_facts(new_brain):
    brain = new_brain(embedder=by_topic)
    home = brain.room("home", ["ana", "ben"])
    chat(home, "ana: I have a dog", *(f"ben: I'm allergic to {x}" for x in ("kiwi", "eggs", "soy")))
    assert "dog" not in minds(home, "ben", "Who has a puppy?")
    brain.tick()
    assert "I have a dog" in minds(home, "ben", "Who has a puppy?")


def test_an_unknown_kind_is_refused(home):
    with pytest.raises(InvalidInputError, match="belief, desire, intention, promise"):
        home.facts(kind="promises")


def test_recent_gives_what_all_present_may_hear_oldest_first(home):
    for n in range(4):
        home.observe("ana", f"line {n}", at=minute(n - 9))
    home.observe("ana", "whisper", heard_by=["ben"], at=minute(-4))
    home.join("cy", at=minute(-3))
    home.observe("cy", "hello", at=minute(-2))
    assert texts(home.recent()) == ["hello"]
    home.leave("cy", at=minute(-1))
    assert texts(home.recent(3)) == ["line 2", "line 3", "hello"]


def test_recall_is_filtered_by_time_and_speaker_with_or_without_words(home):
    for day, line in enumerate(["ana: red car", "ben: blue car", "ana: green car", "ana: soup"]):
        home.observe(*line.split(": "), at=START + timedelta(days=day - 9))
    since = START - timedelta(days=8)
    assert texts(home.recall("", since=since, speaker="ana")) == ["soup", "green car"]
    assert texts(home.recall("car", 1, since=since, speaker="ana")) == ["green car"]
    assert texts(home.recall("car", speaker="ben")) == ["blue car"]
    assert home.recall("") == home.recall("car", speaker="nobody") == []


def test_a_changed_fact_is_found_by_the_words_of_the_old_one(home, clock):
    home.observe("ana", "I live in Leeds")
    clock.advance(days=10)
    home.observe("ana", "I moved to York")
    assert "York" in minds(home, "ben", "Where does Ana live?")


def test_exclude_names_messages_of_this_room_only(brain, home):
    brain.room("other", home).observe("ana", "I'm allergic to kiwi", id="1")
    assert "kiwi" in home.context("ben", "What should I cook for Ana?", exclude=["1"]).prompt


def test_two_things_not_eaten_are_two_facts_and_a_promise_can_be_dropped(home):
    chat(home, "ana: I don't eat red meat", "ana: I don't eat red onions")
    chat(home, "ben: I'll bring the cake on Saturday", "ben: I can't bring the cake after all")
    assert [fact.status for fact in home.facts()] == ["dropped", "current", "current"]
