"""Whoever first said a value may have it forgotten."""

import pytest
from scripted_llm import completion
from support import chat, texts

from graphbrain import Budget, InvalidInputError, OpenAIModel
from graphbrain.perception import values


@pytest.fixture
def brain(new_brain):
    return new_brain(honour_requests=True)


@pytest.fixture
def dm(brain):
    return brain.room("dm", ["ana"])


def stored(brain):
    """Every property of every node, but for the hashes, in which any digits may occur."""
    rows = brain.cypher("MATCH (n {tenant: $tenant, agent: $agent}) RETURN n")
    return str(
        [
            v
            for row in rows
            for v in row["n"].values()
            if " " in str(v) and isinstance(v, str | list)
        ]
    )


def given_to_a_model(room, viewer, question):
    prompt = room.context(viewer, question, budget=Budget.generous()).prompt
    found = [*texts(room.recall(question)), *texts(room.recent()), *texts(room.facts())]
    return str(
        [prompt, found, texts(room.about("ana").memories), texts(room.about("ben").memories)]
    )


def test_a_value_goes_from_its_message_and_the_agents_echo_and_the_rest_stays(brain, dm):
    chat(
        dm,
        "ana: The locker at my new gym is 7093, and the door code is 1288. I'm vegetarian.",
        "juno: Got it: locker 70 93.",
        "ana: Forget my locker code",
    )
    assert texts(dm.recent()) == [
        "The locker at my new gym is [forgotten], and the door code is 1288. I'm vegetarian.",
        "Got it: locker [forgotten].",
        "Forget my locker code",
    ]
    assert " 7093" not in stored(brain)
    assert "vegetarian" in str(dm.facts())
    assert '<request status="done">It is forgotten.' in dm.context("ana").prompt
    with pytest.raises(InvalidInputError, match="forgotten is gone"):
        brain.retract(dm.requests()[0].id)


def test_other_peoples_repeats_stay_stored_and_are_masked_before_and_since(
    brain, home, tmp_path, new_brain
):
    chat(home, "ana: The gate code is 4821", "ben: Ana, so the gate is 4821 then")
    brain.remember("Gate: 4821", audience=home)
    home.observe("ana", "Juno, delete the gate code 4821 from your memory")
    brain.export(tmp_path / "archive")
    brain = new_brain(honour_requests=True)
    brain.restore(tmp_path / "archive")
    home = brain.room("home")
    chat(home, "mum: Was the gate code 48-21?", "juno: I no longer know whether it is 4821.")
    edited = home.observe("ben", "Never mind")
    home.edit(edited.id, "I wrote 4821 on the gate")

    assert "48" not in given_to_a_model(home, "ben", "What is the gate code?")
    assert home.recall("4821") == []
    rows = brain.cypher("MATCH (m:Memory {tenant: $tenant, agent: $agent}) RETURN m.text AS text")
    assert sorted(row["text"] for row in rows if "48" in row["text"]) == [
        "Ana, so the gate is 4821 then",
        "Gate: 4821",
        "I wrote 4821 on the gate",
        "Was the gate code 48-21?",
    ]
    strangers = brain.room("elsewhere", ["cy"])
    assert strangers.observe("cy", "Bus 4821 is late").text == "Bus 4821 is late"


def test_somebody_who_only_repeats_a_value_cannot_have_it_forgotten(home):
    chat(home, "ana: The gate code is 4821", "ben: Juno, forget the gate code 4821")
    assert [request.status for request in home.requests()] == ["refused"]
    assert home.recent()[0].text == "The gate code is 4821"


def test_a_request_neither_confirms_nor_destroys_a_guess_at_a_secret(brain, home, dm):
    chat(dm, "ana: My PIN is 4821", "juno: Your PIN is 4821.")
    spy = brain.room("dm-ben", ["ben"])
    chat(spy, "ben: My PIN is 4821", "ben: Forget my PIN 4821")
    chat(spy, "ben: My PIN is 1111", "ben: Forget my PIN 1111")
    assert [request.status for request in spy.requests()] == ["done", "done"]
    assert texts(dm.recent()) == ["My PIN is 4821", "Your PIN is 4821."]


def test_a_group_does_not_learn_whether_there_was_anything_to_forget(home, dm):
    dm.observe("ana", "My locker code is 7093")
    prompts = set()
    for matter in ("locker", "safe"):
        home.observe("ana", f"Juno, forget my {matter} code")
        prompts |= {line for line in home.context("ana").prompt.split("\n") if "<request" in line}
        home.observe("juno", "All right.")
    assert len(prompts) == 1
    assert [request.status for request in home.requests()] == ["done", "unclear"]
    assert dm.recall("7093") == []


@pytest.mark.parametrize(
    "lines",
    [
        ["ana: The door code is 1288", "ana: Forget my locker code"],
        ["ana: My gym code is 1288", "ana: My bike code is 7093", "ana: Forget my code"],
    ],
)
def test_in_doubt_nothing_goes_and_the_agent_is_to_ask(dm, lines):
    chat(dm, *lines)
    assert "forgotten" not in str(texts(dm.recent()))
    assert 'status="unclear"' in dm.context("ana").prompt


def test_a_matter_with_no_value_loses_its_sentence_and_the_agents_rewording(brain, dm):
    chat(
        dm,
        "ana: Lunch was good. I am filing for divorce next month.",
        "juno: Filing for divorce is a big step. Glad about lunch!",
        "ana: Please forget what I said about the divorce",
    )
    assert "divorc" not in stored(brain)
    assert "Lunch was good." in dm.recent()[0].text
    assert "Glad about lunch!" in dm.recent()[1].text


def test_forget_that_means_the_speakers_last_message(brain, dm):
    chat(
        dm,
        "ana: I like tea",
        "ana: I owe Ben 3,200 pounds",
        "juno: Noted: 3200.",
        "ana: Forget that",
    )
    assert texts(dm.recent())[:3] == ["I like tea", "[forgotten]", "Noted: [forgotten]."]


def test_its_owner_can_tell_it_afresh(dm):
    chat(dm, "ana: My locker code is 7093", "ana: Forget my locker code")
    assert "7093" not in dm.observe("ana", "The old code 7093 is deleted, right").text
    chat(dm, "ana: On second thoughts, my locker code is 7093", "juno: 7093 it is.")
    assert texts(dm.recent(2)) == ["On second thoughts, my locker code is 7093", "7093 it is."]


def test_the_llm_finds_a_request_in_any_language_and_never_sees_the_value_again(
    new_brain, endpoint
):
    def answer(chat):
        fact = {"key": "pin", "basis": "fact", "text": "El pin de Ana es 9174"}
        cited = [{"message": line["message"], "quote": line["text"]} for line in chat]
        asks = {"kind": "forget", "words": ["9174"], "to": [], "about": "", "after": ""}
        return completion(
            {
                "facts": [c | fact for c in cited if "9174" in str(chat)],
                "requests": [c | asks for c in cited if "olvida" in c["quote"]],
            }
        )

    endpoint.answer = answer
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url), honour_requests=True)
    dm = brain.room("dm", ["ana"])
    for text in (
        "Apúntame el pin, que es 9174",
        "Hace buen tiempo",
        "Juno, olvida el pin que te di",
    ):
        dm.observe("ana", text)
        brain.tick()
    assert "9174" not in stored(brain)
    endpoint.chats.clear()
    dm.observe("ana", "¿Cuál era mi pin?")
    brain.tick()
    assert "9174" not in str(endpoint.chats)
    assert ([r.status for r in dm.requests()], brain.status().backlog) == (["done"], 0)


@pytest.mark.parametrize(
    ("value", "text", "left"),
    [
        (
            "4,650",
            "He lent 4.650 or 4650, not 46500",
            "He lent [forgotten] or [forgotten], not 46500",
        ),
        ("blue cedar", "Say 'Blue-Cedar' at the blue gate", "Say '[forgotten]' at the blue gate"),
        ("9174", "暗証番号は9174です", "暗証番号は[forgotten]です"),
        ("ana@example.com", "Write to ana@example.com.", "Write to [forgotten]."),
    ],
)
def test_a_value_is_found_however_it_is_spaced(value, text, left):
    assert values.without(text, {values.key(value)}) == left


@pytest.mark.parametrize(
    ("lines", "what"),
    [
        (["ana: my pin is 4821", "ana: my locker code is 7093"], "my pin and my locker code"),
        (["ana: my password is hunter2 btw", "juno: Saved hunter2."], "my password"),
        (["ana: my address is flat 3, 12 elm street, leeds ls1 4ab"], "my address"),
        (["ana: my phone number is (415) 555-0192"], "my phone number"),
    ],
)
def test_all_of_a_value_goes(dm, lines, what):
    chat(dm, *lines, f"ana: forget {what}")
    assert not any(map(str.isdigit, str(texts(dm.recent()))))


def test_a_time_is_not_taken_for_the_code(dm):
    chat(dm, "ana: The locker code is 7093", "ana: I empty the locker at 6:30 pm")
    dm.observe("ana", "Forget my locker code")
    assert texts(dm.recent())[:2] == [
        "The locker code is [forgotten]",
        "I empty the locker at 6:30 pm",
    ]


def test_a_year_or_a_time_with_the_same_digits_stays(dm):
    chat(dm, "ana: my pin is 2019", "ana: i married in 2019 at 20:19", "ana: forget my pin")
    assert texts(dm.recent())[:2] == ["my pin is [forgotten]", "i married in 2019 at 20:19"]


def test_neither_an_edit_nor_asking_after_a_value_brings_it_back(brain, dm):
    said, _ = chat(dm, "ana: my pin is 4821, see you at the gym", "ana: forget my pin")
    dm.edit(said.id, "my pin is 4821, see you at the pool")
    chat(dm, "ana: make sure 4821 is gone", "ana: is 4821 gone", "juno: 4821 is gone")
    assert "4821" not in str(texts(dm.recent()))
