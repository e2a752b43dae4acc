"""The scripts in examples/ run, and print what they promise."""

import re
import runpy
from pathlib import Path

import pytest
from scripted_llm import completion

from graphbrain import AsyncBrain, Brain

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(server, new_tenant, monkeypatch, capsys):
    """Runs a script as `python` would, on the suite's server, and gives what it printed."""
    connect, tenants = Brain.connect, []

    def in_a_tenant_that_the_suite_deletes(uri, auth, tenant, **options):
        tenants.append(tenant)
        return connect(uri, auth, tenant=new_tenant(), **options)

    monkeypatch.setattr(Brain, "connect", in_a_tenant_that_the_suite_deletes)
    monkeypatch.setenv("NEO4J_URI", server.uri)
    monkeypatch.setenv("NEO4J_USERNAME", server.auth[0])
    monkeypatch.setenv("NEO4J_PASSWORD", server.auth[1])
    monkeypatch.syspath_prepend(EXAMPLES)

    def run(name):
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        assert tenants[0].startswith("example-")  # never the user's own
        return capsys.readouterr().out

    return run


def test_the_family_assistant_keeps_a_secret_names_who_missed_news_and_has_a_mood(run):
    out = run("family.py")
    planning, home, dinner, upset = re.findall(r"^<social_world.*?\n\n", out, re.M | re.S)
    assert "surprise party" in planning
    assert "party" not in home
    assert "at home? No." in out
    assert '<outdated who="Ben" still_believes="Dinner is at 7pm"' in dinner
    assert "<self>" not in dinner
    assert re.search(r"<self>\n<mood>.*tense</mood>", upset)
    assert out.endswith("Juno's mood is back to normal.\n")


def test_the_guard_plans_on_what_he_has_seen_and_been_told(run):
    assert re.findall("His plan: (.*)", run("game.py")) == [
        "stand watch",
        "stand watch",  # the ruby is gone, and he does not know
        "question the servants, search the town, return the ruby, stand watch",
        "climb down the well, return the ruby, stand watch",
    ]


def test_the_companion_asks_after_the_interview_once_and_not_at_night(run):
    assert run("companion.py").splitlines()[2:6] == [
        "Thu 12:00  (Juno stays silent: nothing_new)",
        "Thu 23:00  (Juno stays silent: quiet_hours)",
        'Fri 09:00  Juno: Mia, you said "I have an interview on Thursday at 4pm". How did it go?',
        "Fri 10:00  (Juno stays silent: nothing_new)",
    ]


@pytest.fixture
def model(endpoint, monkeypatch):
    for name, value in (("OPENAI_BASE_URL", endpoint.url), ("OPENAI_API_KEY", "k"), ("MODEL", "m")):
        monkeypatch.setenv(name, value)
    return endpoint


def test_the_openai_example_tells_the_secret_only_in_private(run, model):
    model.answer = lambda _: completion("There is a surprise party for Ben on Saturday.")
    assert run("with_openai.py").splitlines() == [
        "private: There is a surprise party for Ben on Saturday.",
        "home: Sorry, I can't help with that here.",
    ]
    assert ["party" in str(chat) for chat in model.chats] == [True, False]


def test_the_openai_example_runs_the_models_tool_calls(run, model):
    search = {"name": "search", "arguments": '{"query": "party"}'}
    calls = [{"id": "1", "type": "function", "function": search}]
    asking = completion(None, "tool_calls", tool_calls=calls)
    replies = iter([asking, completion("A party."), completion("Nothing.")])
    model.answer = lambda _: next(replies)
    assert run("with_openai.py").splitlines() == ["private: A party.", "home: Nothing."]
    assert model.chats[1][-1]["role"] == "tool"
    assert "surprise party" in model.chats[1][-1]["content"]


def test_the_pydantic_ai_example_recalls_within_the_room(model, driver, brain, monkeypatch, capsys):
    search = {"name": "memory_search", "arguments": '{"query": "party on Saturday"}'}
    calls = [{"id": "1", "type": "function", "function": search}]
    replies = iter([completion(None, "tool_calls", tool_calls=calls), completion("The plumber.")])
    model.answer = lambda _: next(replies)
    on_the_suites_server = AsyncBrain(driver, agent="juno", tenant=brain.tenant)
    monkeypatch.setattr(AsyncBrain, "local", lambda *_, **__: on_the_suites_server)
    runpy.run_path(str(EXAMPLES / "with_pydantic_ai.py"), run_name="__main__")
    assert capsys.readouterr().out.endswith("The plumber.\n")
    assert "<social_world" in str(model.chats[0])
    assert "a family's assistant" in str(model.chats[0])
    assert "Ana: The plumber comes on Saturday" in str(model.chats[0])
    assert "The plumber comes on Saturday" in model.chats[1][-1]["content"]
    assert "surprise" not in str(model.requests)
