"""The commands that read, and the demo."""

import json
import re
from datetime import UTC, datetime

import pytest
from support import dyads, entities

from graphbrain import EVERYONE, Budget
from graphbrain.cli.demo import DRAFT, QUESTION, honour_request, tell_story


def undated(prompt):
    """The command runs on the wall clock, and a test's brain does not."""
    return re.sub(r' now="[^"]*"', "", prompt)


def test_context_prints_the_prompt_and_on_request_its_explanation(cli, brain, home):
    brain.relate("ana", "sister", of="ben", audience=home)
    prompt = undated(home.context("ben", "hi").prompt)
    code, out, err = cli("context", "home", "ben", "hi")
    assert (code, undated(out), err) == (0, prompt + "\n", "")
    result = json.loads(cli("context", "home", "ben", "hi", "--json", "--explain")[1])
    assert undated(result["prompt"]) == prompt
    assert result["explanation"]["present"] == ["ana", "ben", "mum"]


def test_circle_is_filtered_by_who_is_present(cli, brain):
    brain.relate("sam", "partner", of="ana", audience=["ana"])
    assert json.loads(cli("circle", "ana", "--json")[1])[0]["roles"] == ["partner"]
    assert json.loads(cli("circle", "ana", "--present", "ana,sam", "--json")[1]) == []


def test_cypher_takes_parameters_and_prints_times_as_iso(cli):
    query = "RETURN $n + 1 AS n, $who AS who, datetime('2026-03-02T09:00Z') AS at"
    _, out, _ = cli("cypher", query, "--param", "n=1", "--param", "who=ana", "--json")
    assert json.loads(out) == [{"n": 2, "who": "ana", "at": "2026-03-02T09:00:00+00:00"}]


def test_stored_text_is_neither_markup_nor_an_escape_sequence(cli, brain):
    brain.relate("[/bold] :smile: \x1b[2J\x9b", "friend", of="ana", audience=EVERYONE)
    assert r"[/bold] :smile: \u001b[2J\u009b" in cli("circle", "ana")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("context", "hom", "ana"), "has no room 'hom'. It has home."),
        (("circle", "anna"), "has no person 'anna'. It has ana, ben"),
        (("cypher", "CREATE (:Person {tenant: $tenant})"), "read-only"),
        (("circle", "ana", "--path", "no/such/folder"), "There is no brain in"),
    ],
)
def test_a_mistake_gets_one_clear_line_and_a_failing_exit(cli, home, arguments, message):
    code, out, err = cli(*arguments)
    assert (code, out) == (1, "")
    assert err.startswith("error: ")
    assert message in err


def test_the_demos_two_rooms_differ_by_a_romance_and_a_quarrel(brain, clock):
    clock.now = datetime.now(UTC)
    for _ in range(2):
        rooms = tell_story(brain, clock.now)
        assert [room.check(DRAFT).ok for room in rooms] == [False, True]
        family, siblings = (
            room.context("ana", QUESTION, budget=Budget.generous()) for room in rooms
        )
        assert "Leo is probably Ana's nephew" in family.prompt
        assert siblings.situation.type == "conflict"
        assert entities(family)["Sam"]["role"] == "colleague"
        assert entities(siblings)["Sam"]["role"] == "partner, colleague"
        assert "sharp" not in family.prompt
        assert '<outdated who="Rosa" still_believes="The match is at ten"' in siblings.prompt
        assert "moved" not in family.prompt
        assert "tense</mood>" in family.prompt
        assert "useless" not in family.prompt
        assert dyads(siblings)["Ana", "Ben"]["reason"] == "3 sharp remarks in the past week"


def test_the_demo_honours_a_request_and_gives_nothing_else_away(new_brain, clock):
    clock.now = datetime.now(UTC)
    prompt = honour_request(*tell_story(new_brain(honour_requests=True), clock.now))
    assert "allergic to peanuts" in prompt
    assert "dating" not in prompt
