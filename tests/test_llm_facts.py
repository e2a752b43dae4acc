"""Facts that an LLM reads: what it is shown, and how it revises what is known."""

import json

import pytest
from scripted_llm import completion
from support import chat, named, roles, texts

from graphbrain import Budget, Message, OpenAIModel
from graphbrain.endpoints import tokens


@pytest.fixture
def brain(new_brain, endpoint):
    return new_brain(OpenAIModel("any", base_url=endpoint.url))


@pytest.fixture
def read(brain, endpoint):
    """Observes a line, and has the LLM find one item in it. Gives the context that it was shown."""

    def read(room, line, *, as_a="facts", **item):
        (said,) = chat(room, line)
        endpoint.answer = lambda lines: completion(
            {as_a: [{"message": len(lines), "quote": said.text} | item]}
        )
        assert brain.tick().failed == 0
        return endpoint.chats[-1][0]["context"]

    return read


def dinner(hour, **more):
    text = f"Dinner on 6 March is at {hour}."
    return {"text": text, "subject": "dinner", "key": "time", "value": hour, "basis": "fact"} | more


def prompt(room, text):
    return room.context("ben", text, budget=Budget(minds=200, memories=0)).prompt


def test_a_revision_takes_the_place_of_the_fact_until_it_is_retracted(home, read):
    read(home, "ana: dinner fri at 6", **dinner("18:00"))
    shown = read(home, "ana: make it 7", **dinner("19:00", key="start", revises=1))
    assert shown["known"] == ["1. Dinner on 6 March is at 18:00."]
    assert shown["before"] == ["-1 ana: dinner fri at 6"]
    (fact,) = home.facts("dinner")
    assert (fact.text, len(fact.evidence)) == ("Dinner on 6 March is at 19:00.", 2)
    assert "19:00" in prompt(home, "when is dinner")
    assert "18:00" not in prompt(home, "dinner at 6?")
    home.retract(fact.evidence[0].id)
    assert texts(home.facts("dinner")) == ["Dinner on 6 March is at 18:00."]


def test_retracting_a_message_takes_every_fact_that_drew_on_it(home, read):
    (first,) = chat(home, "ana: the code is 4471")
    read(home, "ben: thats for the shed", text="The shed's code is 4471.", key="code", also=[1])
    home.retract(first.id)
    assert "4471" not in str(home.facts())


def test_a_revision_of_an_unrelated_fact_hides_nothing(home, read):
    read(home, "ana: nuts kill me", text="Ana is allergic to nuts.", key="allergy", lasts="always")
    read(home, "ana: make it 7", **dinner("19:00", revises=1))
    assert len(home.facts()) == 2


def test_news_from_another_room_counts_only_where_it_was_heard(brain, home, read):
    pair = brain.room("pair", ["ana", "ben"])
    read(home, "ana: dinner fri at 6", **dinner("18:00"))
    shown = read(pair, "ana: dinner has slipped an hour", **dinner("19:00", basis="news"))
    assert shown == {"people": ["ben", "ana"]}
    assert texts(pair.facts()) == ["Dinner on 6 March is at 19:00."]
    assert texts(home.facts()) == ["Dinner on 6 March is at 18:00."]


def test_the_model_is_shown_no_whisper_and_nothing_from_before_a_newcomer(home, read, clock):
    home.observe("ana", "a whisper", heard_by=["ben", "mum"])
    assert "whisper" not in str(read(home, "ana: dinner fri at 6", **dinner("18:00")))
    clock.advance(minutes=1)
    home.join("cy")
    assert read(home, "cy: hello all").keys() == {"people"}


def test_somebody_else_may_report_a_promise_done(home, read):
    task = {
        "key": "boiler",
        "subject": "Ben",
        "status": "open",
        "owed_to": "Mum",
        "topic": "boiler",
    }
    read(home, "ana: ben's on the boiler", text="Ben will fix the boiler for Mum.", **task)
    assert "boiler" in prompt(home, "what have I promised?")
    done = {"text": "Ben fixed the boiler.", "key": "fixed", "status": "done", "revises": 1}
    assert read(home, "mum: warm again!", **done)["known"][0].endswith("(open)")
    (fact,) = home.facts(kind="promise")
    assert (fact.holder, fact.owed_to, fact.status) == ("ben", "mum", "done")


def test_a_fact_finds_its_message_by_words_that_the_message_lacks(home, read):
    fact = {"text": "Ana does not eat meat.", "key": "diet", "keywords": "vegetarian steak"}
    read(home, "ana: nothing with a face for me", **fact)
    (found,) = home.recall("steak")
    assert (found.text, found.fact) == ("nothing with a face for me", "Ana does not eat meat.")


def test_a_relative_with_no_name_gets_one_later_and_can_lose_it(brain, home, read):
    read(home, "ana: my gf is ill", as_a="roles", person="", role="girlfriend", of="I")
    (her,) = named(brain, "ana's girlfriend")
    said = home.observe("ana", "My girlfriend Kim is better")
    assert (named(brain, "Kim"), roles(brain, her, "ana")) == ([her], ["girlfriend"])
    home.retract(said.id)
    assert (named(brain, "Kim"), named(brain, "ana's girlfriend")) == ([], [her])


def test_a_name_given_in_private_does_not_name_the_relative_elsewhere(brain, home, read):
    read(home, "ana: my gf is ill", as_a="roles", person="", role="girlfriend", of="I")
    brain.room("dm", ["ana"]).observe("ana", "My girlfriend Kim is better")
    assert "Kim" not in home.context("ana", "How is my girlfriend?").prompt


def test_a_tagline_builds_on_the_last_one(home, read):
    read(home, "ana: off to the ward", as_a="taglines", person="ana", tagline="A nurse")
    assert read(home, "ana: choir tonight")["taglines"] == ["ana: A nurse"]


def test_a_tagline_is_not_shown_beside_talk_that_more_people_may_come_to_hear(brain, home, read):
    read(home, "ana: off to the ward", as_a="taglines", person="ana", tagline="A nurse")
    read(home, "ana: Keep this between us. I am ill", as_a="taglines", person="ana", tagline="Ill")
    assert "taglines" not in read(brain.room("thread", home, history="open"), "ana: hello")
    assert home.about("ana").stable_tagline == "A nurse"


def test_whether_a_tagline_is_shown_does_not_tell_of_talk_in_a_closed_sibling_room(
    brain, home, read
):
    thread = brain.room("thread", home, history="open")
    read(thread, "ana: off to the ward", as_a="taglines", person="ana", tagline="A nurse")
    assert "taglines" not in read(thread, "ana: choir tonight")  # as if `home` had replaced it


def test_twenty_short_messages_take_one_call_of_2500_tokens(brain, home, read, endpoint):
    for n in range(25):
        read(
            home,
            f"ana: item {n}",
            text=f"The price of item {n} is {n} euros, said Ana.",
            key=f"{n}",
        )
    before = brain.status()
    line = "is that the right price for the item, or was it more?"
    home.observe_many(Message(speaker="ben", text=line) for _ in range(20))
    brain.tick()
    request, status = endpoint.requests[-1], brain.status()
    sent = [message["content"] for message in request["messages"]]
    sent.append(json.dumps(request["response_format"]["json_schema"]["schema"]))
    assert status.llm_calls - before.llm_calls == 1
    assert (
        sum(map(tokens.count, sent)) == status.llm_input_tokens - before.llm_input_tokens <= 2_500
    )


def test_only_what_older_instructions_read_is_read_again(brain, home, read, endpoint, driver):
    read(home, "ana: dinner fri at 6", **dinner("17:00"))
    assert brain.reread() == 0
    driver.execute_query("MATCH (m:Memory {tenant: $t}) REMOVE m.llm_version", t=brain.tenant)
    assert (brain.reread(), brain.reread(), brain.status().backlog) == (1, 0, 1)
    item = {"message": 1, "quote": "dinner fri"} | dinner("18:00")
    endpoint.answer = lambda _: completion({"facts": [item]})
    brain.tick()
    assert texts(home.facts()) == ["Dinner on 6 March is at 18:00."]


PEANUTS = {"text": "Ana is allergic to peanuts.", "key": "allergy", "value": "peanuts"}
LIMIT = {"lasts": "always", "constraint": True, "basis": "fact"}


def test_a_lasting_fact_that_the_model_missed_is_kept(home, read):
    read(home, "ana: I'm allergic to peanuts. I'm allergic to sesame.", **PEANUTS, **LIMIT)
    assert texts(home.facts()) == ["Ana is allergic to peanuts.", "ana: I'm allergic to sesame"]


def test_a_constraint_outlasts_a_careless_revision_and_a_second_one(home, read, clock):
    read(home, "ana: peanuts get me", **PEANUTS, **LIMIT)
    read(home, "ana: badly", text="Ana's peanut allergy is bad.", key="allergy", revises=1)
    read(
        home,
        "ana: kiwi too",
        text="Kiwi too.",
        key="allergy",
        value="kiwi",
        **LIMIT | {"basis": "news"},
    )
    clock.advance(days=400)
    assert texts(home.facts()) == ["Kiwi too.", "Ana's peanut allergy is bad."]


def test_editing_a_message_has_its_revision_read_again(brain, home, read):
    read(home, "ana: dinner fir at 6", **dinner("18:00"))
    read(home, "ben: make it 7", **dinner("19:00", revises=1))
    home.edit(home.recent()[0].id, "dinner fri at 6")
    assert brain.status().backlog == 2


def test_a_sloppy_field_does_not_lose_the_fact(home, read):
    sloppy = {"status": "none", "revises": "none", "lasts": "forever", "kind": "plan"}
    read(home, "ana: dinner fri at 6", **dinner("18:00") | sloppy)
    assert texts(home.facts()) == ["Dinner on 6 March is at 18:00."]


def test_a_strangers_promise_is_not_the_speakers(home, read):
    read(home, "ana: zed has it", text="Zed will pay.", subject="Zed", key="pay", status="open")
    assert (len(home.facts()), home.facts(kind="promise")) == (1, [])


def test_a_sentence_that_the_messages_do_not_bear_out_displaces_nothing(home, read):
    made_up = {"text": "Purple engines sign seventeen treaties.", "key": "x", "status": "open"}
    read(home, "ana: I'll book the table", **made_up, **LIMIT)
    assert texts(home.facts(kind="promise")) == ["ana: I'll book the table"]
    assert "Purple" not in prompt(home, "What should I cook for Ana?")
    assert "Purple" in prompt(home, "Which engines?")
