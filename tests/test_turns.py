"""`room.prepare`, its tools, and partial rooms."""

import asyncio
import json
import random
from datetime import timedelta

import pytest
from scripted_llm import completion
from support import START, chat, texts

from graphbrain import EVERYONE, AsyncBrain, InvalidInputError, NotFoundError, OpenAIModel


@pytest.fixture
def brain(new_brain):
    return new_brain(honour_requests=True)


@pytest.fixture
def dm(brain, home):
    return brain.room("dm", ["ana"])


def talk(turn):
    return [(message["role"], message["content"]) for message in turn.messages[1:]]


def calling(name, **arguments):
    call = {"name": name, "arguments": json.dumps(arguments)}
    return completion(
        None, "tool_calls", tool_calls=[{"id": "1", "type": "function", "function": call}]
    )


def test_a_turn_has_the_prompt_and_only_the_history_that_all_present_heard(brain, home):
    brain.person("ben", "Ben")
    home.observe("ana", "Kate's present is a zebra")
    home.join("kate")
    chat(home, "ana: The key is in the shed", "ben: Fine\nana: I owe Ben a car", "juno: Noted.")
    turn = home.prepare("kate", "Where is the key? What is my present?", instructions="Be kind.")
    assert talk(turn) == [
        ("user", "ana: The key is in the shed\nBen: Fine\n  ana: I owe Ben a car"),
        ("assistant", "Noted."),
        ("user", "kate: Where is the key? What is my present?"),
    ]
    system = turn.messages[0]["content"]
    assert "You are juno, in a chat with kate, ana, Ben, mum" in system
    assert "Be kind." in system
    assert turn.context.prompt in system
    assert "zebra" not in system
    assert "shed" not in system  # what is sent as history is not recalled too
    assert "shed" in home.prepare("kate", "Where is the key?", history=0).messages[0]["content"]


def test_a_turn_that_is_delivered_again_is_the_same_and_stores_nothing_twice(home):
    turns = []
    for _ in range(2):
        turns.append(home.prepare("ana", "Hello", id="1"))
        assert turns[-1].finish("<think>Hm.</think> Hello, Ana.") == "Hello, Ana."
    assert talk(turns[0]) == talk(turns[1])
    assert texts(home.recent()) == ["Hello", "Hello, Ana."]
    with pytest.raises(InvalidInputError, match="another speaker's"):
        home.prepare("ben", "Hello", id="1")
    home.retract("1")
    with pytest.raises(NotFoundError):
        home.prepare("ana", "Hello", id="1")
    with pytest.raises(InvalidInputError, match="is the agent"):
        home.prepare("juno", "Hello")


def test_a_late_message_from_before_a_join_is_not_sent(home, clock):
    clock.advance(minutes=1)
    home.join("kate")
    turn = home.prepare("ana", "Is Kate's zebra here?", at=START)
    assert "zebra" not in str(turn.messages)
    assert "ask them to say it again" in turn.messages[0]["content"]
    assert turn.review("Say that again?") == "Say that again?"


def test_a_draft_is_not_sent_to_somebody_who_joined_while_it_was_written(home):
    home.observe("ana", "I am pregnant")
    turn = home.prepare("ben", "What shall I cook?")
    home.join("kate", history=True)
    assert turn.finish("Skip the sushi, since she is expecting.", otherwise="No.") == "No."
    assert home.prepare("ben", "What shall I cook?", id=turn.message.id).finish("Rice.") == "Rice."


def test_a_message_that_waited_has_the_reply_to_the_one_before(home):
    first = home.prepare("ana", "Name three moons")
    home.observe("ana", "Which is the largest?", id="2")
    first.finish("Io, Titan and Triton.")
    expected = [
        ("user", "ana: Name three moons"),
        ("assistant", "Io, Titan and Triton."),
        ("user", "ana: Which is the largest?"),
    ]
    for _ in range(2):
        second = home.prepare("ana", "Which is the largest?", id="2")
        assert talk(second) == expected
        second.finish("Titan.")


def test_a_note_reaches_nobody_for_whom_the_turn_was_not_filtered(brain, home):
    brain.room("kids", ["ana", "ben"]).observe("ana", "Mum's surprise is a zebra ride")
    note = {"text": "The surprise is a zebra ride"}
    turn = home.prepare("ben", "Note down the plan")
    home.leave("mum")
    assert turn.call("remember", note).startswith("Error: no note")
    assert home.prepare("ben", "Note it down now").call("remember", note) == "Noted."
    assert "Noted for ben: The surprise is a zebra ride" in texts(home.recall("zebra"))
    home.join("mum", history=True)
    assert "zebra" not in str(texts(home.recall("zebra")))


def test_about_takes_me_for_the_speaker(home):
    home.observe("ben", "I'm allergic to dogs")
    assert "allergic" in home.prepare("ben", "What do you know?").call("about", {"person": "me"})


def test_finish_leaves_out_what_somebody_now_present_has_not_heard(home, dm):
    dm.observe("ana", "The surprise for Mum is a zebra ride")
    turn = home.prepare("ben", "Any news?")
    assert turn.review("Mum gets a zebra ride.", otherwise="No.") == "No."
    assert (
        turn.finish("Dinner is at six. Mum gets a zebra ride! See you.")
        == "Dinner is at six. See you."
    )
    assert turn.finish(" ") == ""
    assert texts(home.recent()) == ["Any news?", "Dinner is at six. See you."]
    private = dm.prepare("ana", "What was the surprise?")
    dm.join("mum")
    assert "zebra" not in private.finish("A zebra ride for Mum.")


def test_the_tools_that_widen_or_delete_need_honour_requests(new_brain, dm):
    def names(turn):
        return [tool["function"]["name"] for tool in turn.tools]

    plain = new_brain().room("dm", ["ana"]).prepare("ana", "My PIN is 4821")
    assert names(plain) == ["search", "about", "remember", "confide"]
    assert plain.call("forget", {"what": "my PIN"}).startswith("Error: there is no such tool")
    assert names(dm.prepare("ana", "Hello"))[4:] == ["pass_on", "forget"]


def test_each_tool_does_its_job(brain, home, dm):
    brain.relate("ben", "brother", of="ana", audience=home)
    chat(home, "ana: I'm allergic to sesame", "ben: The boiler man comes on Friday")
    dm.observe("ana", "Mi pin es 9174")
    turn = dm.prepare("ana", "Dile a Ben que llego tarde. Y olvida mi pin.")
    assert "Friday" in turn.call("search", '{"query": "boiler"}')
    assert turn.call("search", {"query": "xylophone"}).count("Friday") == 0
    assert all(part in turn.call("about", {"person": "ana"}) for part in ("brother", "sesame"))
    assert turn.call("forget", {"what": "mi pin", "values": ["9174"]}) == "It is forgotten."
    assert dm.recall("9174") == []
    for _ in range(2):
        assert "may be told to Ben" in turn.call("pass_on", {"to": ["Ben"], "words": "llego tarde"})
    assert texts(brain.room("dm-ben", ["ben"]).recall("tarde")) == ["llego tarde"]

    home.observe("mum", "Estoy enferma")
    turn = home.prepare("mum", "No se lo digas a nadie")
    assert turn.call("remember", {"text": "Her doctor is Dr Okafor"}) == "Noted."
    assert texts(home.recall("Okafor")) == ["Noted for mum: Her doctor is Dr Okafor"]
    assert "in confidence" in turn.call("confide", {"previous": True})
    home.join("kate", history=True)
    assert home.recall("enferma Okafor nadie") == []


def test_no_call_reads_or_changes_what_its_speaker_may_not(brain, home, dm):
    secret = dm.observe("ana", "My lymphoma clinic code is 5512", metadata={"key": "tulip"})
    theirs = home.observe("ana", "The gate code is 4821", metadata={"key": "tulip"})
    outsider, chance = brain.room("dm-eve", ["eve"]), random.Random(1)
    brain.room("club", ["ben", "eve"])
    turn = home.prepare("ben", "What about the gate code?")
    words = [
        "ana",
        "dm",
        "eve",
        "everyone",
        "code",
        "clinic",
        "4821",
        "5512",
        theirs.text,
        secret.id,
        "*",
        "",
        "2020-01-01",
    ]
    junk = [*words, None, 7, True, [], {"a": 1}, "x" * 40_000, "\ud800"]
    results = [turn.call(name, bad) for name in ("search", None) for bad in ("{", "[]", 7, {1: 2})]
    for tool in (tool["function"] for tool in turn.tools):
        for _ in range(25):
            given = {
                name: chance.sample(words, 2) if shape["type"] == "array" else chance.choice(words)
                for name, shape in tool["parameters"]["properties"].items()
                if name in tool["parameters"]["required"] or chance.random() < 0.4
            }
            if chance.random() < 0.3:
                given[chance.choice([*given, "room", "speaker", "viewer"])] = chance.choice(junk)
            results.append(turn.call(tool["name"], given))
    assert not {"lymphoma", "tulip"} & set(str(results).split())
    assert (dm.recent()[0].text, home.recent()[0].text) == (secret.text, theirs.text)
    assert home.who_knows(theirs.id) == {"ana", "ben", "mum"}
    assert {memory.speaker for memory in outsider.recall("gate code")} <= {"ben"}
    assert outsider.recall("4821 5512") == []


def test_ask_runs_the_models_tool_calls(home, endpoint):
    home.observe("ben", "The plumber comes on Friday")
    replies = iter([calling("search", query="plumber"), completion("On Friday.")])
    endpoint.answer = lambda _: next(replies)
    turn = home.prepare("ana", "Who is coming?", history=0)
    assert turn.ask(OpenAIModel("any", base_url=endpoint.url)) == "On Friday."
    assert endpoint.requests[0]["tools"] == turn.tools
    result = endpoint.requests[1]["messages"][-1]
    assert (result["role"], "Friday" in result["content"]) == ("tool", True)


def test_ask_ends_an_endless_search_and_does_without_tools(home, endpoint):
    model, turn = OpenAIModel("any", base_url=endpoint.url), home.prepare("ana", "Hello")
    endpoint.answer = lambda _: (
        completion("Hi.")
        if "tool_choice" in endpoint.requests[-1]
        else calling("search", query="x")
    )
    assert (turn.ask(model), len(endpoint.requests)) == ("Hi.", 6)
    refusal = 400, {"error": {"message": "gemma does not support tools"}}
    endpoint.answer = lambda _: refusal if "tools" in endpoint.requests[-1] else completion("Hi.")
    assert (turn.ask(model), turn.ask(model), len(endpoint.requests)) == ("Hi.", "Hi.", 10)


def test_a_reply_in_parts_is_their_text_without_the_thinking(home, endpoint):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "She is dull"}]}
    parts = [thinking, {"type": "text", "text": "Hi, "}, {"type": "text", "text": "Ana."}]
    status, body = completion(None)
    body["choices"][0]["message"]["content"] = parts
    endpoint.answer = lambda _: (status, body)
    model, turn = OpenAIModel("any", base_url=endpoint.url), home.prepare("ana", "Hello")
    assert turn.ask(model) == model.chat([{"role": "user", "content": "Hello"}]) == "Hi, Ana."
    assert turn.review("<think>She is dull, so I") == ""


def test_a_turn_can_be_awaited(brain, home, driver, clock):
    async def converse():
        room = await AsyncBrain(driver, agent="juno", tenant=brain.tenant, clock=clock).room("home")
        turn = await room.prepare("ana", "Hello")
        assert await turn.call("search", {"query": "xylophone"}) == "Nothing found."
        return turn.messages[-1]["content"], await turn.finish("Hi.")

    assert asyncio.run(converse()) == ("ana: Hello", "Hi.")


def test_metadata_comes_back_with_its_message(home):
    given = {"url": "https://example.com/1", "tags": ["é", 1, None]}
    said = home.observe("ana", "The key is in the shed", id="1", metadata=given)
    home.edit("1", "The key is in the barn")
    found = [said, *home.recent(), *home.recall("key"), *home.about("ana").memories]
    assert [memory.metadata for memory in {*found}] == [given] * len({*found})
    assert "example.com" not in str(home.prepare("ben", "Where is the key?").messages)
    for bad in ({"at": START}, {1: 2}, "text", {"long": "x" * 9_000}, {"n": float("nan")}):
        with pytest.raises(InvalidInputError, match="metadata"):
            home.observe("ana", "Hello", metadata=bad)


def test_a_partial_room_uses_its_own_past_and_what_is_public(brain, dm):
    lobby = brain.room("lobby", ["ana"], partial=True)
    dm.observe("ana", "My code is 1111")
    brain.remember("The public code is 2222", audience=EVERYONE)
    lobby.observe("ana", "The lobby code is 3333")
    turn = lobby.prepare("ana", "Between us, my other code is 4444")
    assert talk(turn) == [
        ("user", "ana: The lobby code is 3333\nana: Between us, my other code is 4444")
    ]
    assert "ana, others" in turn.messages[0]["content"]

    def codes(room):
        return sorted(memory.text[-4:] for memory in room.recall("code"))

    lobby = brain.room("lobby", ["ana"])
    assert (lobby.partial, lobby.members) == (True, ("ana",))
    assert codes(lobby) == codes(brain.room("thread", lobby)) == ["2222", "3333"]
    assert codes(dm) == ["1111", "2222", "3333", "4444"]
    assert codes(brain.room("dm-ben", ["ben"])) == ["2222"]
    assert [person.id for person in brain.people()] == ["ana", "ben", "juno", "mum"]
    assert codes(brain.room("lobby", partial=False)) == ["1111", "2222", "3333", "4444"]


def test_a_room_that_becomes_partial_has_newcomers(brain, home, clock):
    home.observe("ana", "The code is 1111")
    clock.now += timedelta(minutes=1)
    assert brain.room("home", partial=True).partial
    home.observe("ana", "Tell Ben that the code is 2222")  # not to the agent, who is not alone
    assert (texts(home.recall("code")), home.requests()) == (["Tell Ben that the code is 2222"], [])


def test_a_confidence_in_a_partial_room_can_be_answered(brain, dm):
    dm.observe("ana", "My severance is 9000 euros")
    lobby = brain.room("lobby", ["ana"], partial=True)
    turn = lobby.prepare("ana", "Keep this between us: I am quitting on Friday. Any advice?")
    draft = "Before quitting on Friday, write a handover."
    assert turn.review(f"{draft} Your severance is 9000 euros.") == draft


def test_an_open_partial_room_keeps_its_past_when_somebody_first_speaks(brain):
    lobby = brain.room("lobby", ["ana"], partial=True, history="open")
    chat(lobby, "ana: Standup is at ten", "cy: morning")
    assert "Standup is at ten" in str(talk(lobby.prepare("ana", "When is standup?")))
