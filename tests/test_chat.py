"""`graphbrain chat`, against a scripted endpoint."""

import io
import json
import subprocess
import sys

import pytest
from scripted_llm import completion

SECRET = "Ben's surprise party is on Saturday at the boathouse"


class Keyboard(io.StringIO):
    """Standard input from a script, in which a function is called between two lines."""

    def __init__(self, script):
        super().__init__()
        self._script = iter(script)

    def readline(self):
        for item in self._script:
            if not callable(item):
                return item + "\n"
            item()
        return ""


@pytest.fixture
def chat(cli, clock, endpoint, monkeypatch):
    """Types a script as Ana in the room `home`, and gives (stdout, stderr)."""
    monkeypatch.setattr("graphbrain.cli.chat.local_time", clock)
    endpoint.answer = lambda chat: completion("I see.")

    def chat(*script, model=True):
        monkeypatch.setattr("sys.stdin", Keyboard(script))
        options = ("--model", "tiny", "--base-url", endpoint.url) if model else ()
        code, out, err = cli("chat", "home", "ana", *options)
        assert code == 0
        return out, err

    return chat


def turns(request):
    return [(message["role"], message["content"]) for message in request["messages"][1:]]


def stored(brain):
    query = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) RETURN m.text AS text ORDER BY m.seq"
    return [row["text"] for row in brain.cypher(query)]


def test_a_turn_sends_the_prompt_and_the_talk_and_stores_both_sides(chat, brain, home, endpoint):
    brain.person("ben", "Ben")
    out, err = chat("My brother Ben has the car", "/as ben", "Who has the car?")
    system = endpoint.requests[1]["messages"][0]["content"]
    assert turns(endpoint.requests[1]) == [
        ("user", "ana: My brother Ben has the car"),
        ("assistant", "I see."),
        ("user", "Ben: Who has the car?"),
    ]
    assert "response_format" not in endpoint.requests[1]
    assert '<entity name="ana" role="sibling"' in system
    assert "<memory" not in system  # what is sent as a turn is not recalled too
    assert '<entity name="ana" role="sibling"' in out
    assert (out.count("juno: I see."), err) == (2, "")
    assert stored(brain) == ["My brother Ben has the car", "I see.", "Who has the car?", "I see."]


@pytest.mark.parametrize(
    "arrival",
    ["/join ben", "/as ben", "/room home ana ben", "/room kitchen ana ben", "/room square"],
)
def test_the_model_is_sent_nothing_that_somebody_present_did_not_hear(
    chat, brain, endpoint, arrival
):
    brain.room("square", public=True)
    endpoint.answer = lambda chat: completion("The boathouse it is.")
    chat(SECRET, arrival, "What is on Saturday?")
    assert "boathouse" in json.dumps(endpoint.requests[0])
    assert "boathouse" not in json.dumps(endpoint.requests[1])


def test_turns_are_withheld_only_while_somebody_who_missed_them_is_there(chat, home, endpoint):
    chat("one", "/leave ben", "two", "/join ben", "three", "/leave ben", "four")
    said = [[text for role, text in turns(r) if role == "user"] for r in endpoint.requests]
    assert said[2] == ["ana: one", "ana: three"]
    assert said[3] == ["ana: one", "ana: two", "ana: three", "ana: four"]


def test_a_turn_that_is_retracted_elsewhere_is_not_sent_again(chat, home, endpoint):
    chat(SECRET, lambda: home.retract(home.recall("boathouse")[0].id), "And so?")
    assert turns(endpoint.requests[1]) == [
        ("user", "…"),
        ("assistant", "I see."),
        ("user", "ana: And so?"),
    ]


def test_going_to_a_room_does_not_make_the_speaker_a_member(chat, brain):
    private = brain.room("private", members=["mum"])
    out, _ = chat("/room private", "Hello", model=False)
    assert "mum in private> Hello" in out
    assert private.members == ("mum",)


def test_a_reply_that_gives_away_a_secret_is_held_back(chat, brain, home, endpoint):
    brain.room("dm", members=["ana"]).observe("ana", SECRET)
    endpoint.answer = lambda chat: completion("A surprise party at the boathouse!")
    out, err = chat("Any news?", "/room dm", "Any news?")
    assert err.count("warning: part of that reply was held back") == 1
    assert out.count("juno: A surprise party") == 1


def test_a_request_is_honoured_and_shown(chat, home):
    script = (
        "/room dm ana",
        "I'm allergic to peanuts, tell the others",
        "/room home",
        "/as ben",
        "Satay?",
    )
    out, _ = chat(*script, model=False)
    assert "Request to pass on: It may be told to everyone" in out
    assert "allergic to peanuts" in out.partition("Satay?")[2]


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ((500, {"error": {"message": "out of memory"}}), "out of memory"),
        ((200, {"hello": 1}), "no chat completion"),
        ((200, {"choices": [{}]}), "no chat completion"),
        (completion("<think>Hm.</think> "), "reply is empty"),
        (completion("Well", "length"), "cut off"),
    ],
)
def test_a_failed_reply_loses_nothing_and_can_be_asked_again(
    chat, brain, endpoint, failure, message
):
    answers = iter([failure, completion("<think>Hm.</think>Hello, Ana.")])
    endpoint.answer = lambda chat: next(answers)
    _, err = chat("Hello", "/retry")
    assert err.startswith("error: ")
    assert message in err
    assert turns(endpoint.requests[1]) == [("user", "ana: Hello")]
    assert stored(brain) == ["Hello", "Hello, Ana."]


def test_the_chat_outlives_an_endpoint_that_is_down(chat, brain, endpoint):
    _, err = chat(endpoint.close, "Hello", "Anybody there?")
    assert err.count("error: The endpoint cannot be reached") == 2
    assert stored(brain) == ["Hello", "Anybody there?"]


def test_a_retry_does_not_answer_a_line_in_front_of_a_newcomer(chat, endpoint):
    endpoint.answer = lambda chat: (500, {})
    _, err = chat(SECRET, "/join ben", "/retry")
    assert "No line that everybody here has heard" in err
    assert len(endpoint.requests) == 1


def test_tick_prints_an_initiative_and_confirms_it(chat, brain, clock):
    out, _ = chat(
        "I have an interview tomorrow at 10",
        "/tick",
        lambda: clock.advance(days=1, hours=5),
        "/tick",
        lambda: clock.advance(hours=1),  # an unconfirmed lease would have run out
        "/tick",
        model=False,
    )
    assert out.count("juno stays silent: nothing_new") == 2
    assert out.count("How did it go?") == 1
    assert stored(brain)[-1].endswith("How did it go?")


def test_without_a_model_it_shows_prompts_until_they_are_hidden(chat, brain):
    out, _ = chat("The key is in the shed", "Where is the key?", "/prompt", "Thanks", model=False)
    assert "--model NAME" in out
    assert out.count("<social_world") == 2
    assert "The key is in the shed</memory>" in out
    assert len(stored(brain)) == 3


def test_text_stays_text(chat, endpoint):
    endpoint.answer = lambda chat: completion("[bold]a\x1b[2J\rb\nana in home> c")
    out, err = chat('/as "b\x1b[31m n"', "\x9b2J", "/\x1b[2J")
    assert "juno: [bold]a\\u001b[2J\\u000db\n  ana in home> c" in out
    assert not {"\x1b", "\x9b", "\r"} & set(out + err)


def test_a_mistaken_command_gets_an_error_and_says_nothing(chat, brain):
    mistakes = {
        "/whisper hi": "There is no command /whisper",
        "/as": "Write /as PERSON",
        "/as juno": "not the agent",
        "/leave bem": "Not in home: bem",
        "x" * 32_001: "the limit is 32,000",
    }
    _, err = chat(*mistakes, "", "//etc is a folder", model=False)
    for line, expected in zip(err.splitlines(), mistakes.values(), strict=True):
        assert expected in line
    assert stored(brain) == ["/etc is a folder"]


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("ending", ["/quit", interrupt])
def test_it_ends_cleanly(chat, brain, ending):
    _, err = chat("Hello", ending, "Never read", model=False)
    assert (stored(brain), err) == (["Hello"], "")


def test_other_commands_do_not_pay_for_importing_openai():
    code = "import sys, graphbrain.cli; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
