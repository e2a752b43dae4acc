"""Finding out why the brain holds something, and putting it right, from Python and the terminal."""

import json
import re

import pytest
from support import chat, roles

from graphbrain import EVERYONE, Budget, InvalidInputError, MemoryRef, NotFoundError


@pytest.fixture
def wrong(brain, home):
    """A role that two rooms heard."""
    brain.person("ben", "Ben Silva")
    home.observe("ana", "Well. Ben is my uncle", id="first")
    brain.room("dm", ["ana", "kate"]).observe("ana", "Ben Silva is my uncle", id="second")
    (role,) = brain.about("ben").roles
    return role


def test_a_roles_evidence_is_every_message_that_it_was_read_from(brain, wrong):
    found = brain.evidence(wrong.id)
    assert (found.kind, found.text, found.by) == ("role", "Ben Silva is ana's uncle", "rules")
    assert [(message.room, message.id) for message in found.messages] == [
        ("dm", "second"),
        ("home", "first"),
    ]
    assert (found.people, found.known_to) == (("ben", "ana"), ("ana", "ben", "kate", "mum"))
    assert "Ben is my uncle" in " ".join(found.quotes)
    brain.retract(wrong.id)
    with pytest.raises(NotFoundError, match="not retracted"):
        brain.evidence(wrong.id)


def test_all_that_can_be_retracted_has_evidence(brain, home):
    said = home.observe("ana", "I'll mow the lawn tomorrow")
    made = {
        "role": brain.relate("ana", "sister", of="ben", audience=EVERYONE),
        "rating": brain.rate("ana", "ben", 0.5, audience=["ana"]),
        "hint": brain.avoid("money", around="ben", audience=["ana"]),
        "note": brain.remember("The key is under the mat", audience=["ana"]),
        "request": home.confide(said.id),
        "fact": brain.facts("ana")[0],
    }
    found = {kind: brain.evidence(item.id) for kind, item in made.items()}
    assert {kind: (e.kind, e.by, e.known_to, len(e.messages)) for kind, e in found.items()} == {
        "role": ("role", "host", None, 0),
        "rating": ("rating", "host", ("ana",), 0),
        "hint": ("hint", "host", ("ana",), 0),
        "note": ("note", "host", ("ana",), 0),
        "fact": ("fact", "rules", ("ana", "ben", "mum"), 1),
        "request": ("request", "host", ("ana", "ben", "mum"), 1),
    }
    assert found["fact"].text == made["fact"].text


def test_a_brain_reads_facts_and_people_for_anybody_or_for_the_operator(brain, home):
    chat(brain.room("dm", ["ana"]), "ana: I'll book the hall tomorrow", "ana: Ben is my brother")
    for present, count in ((None, 1), (["ana"], 1), (["ana", "mum"], 0), (["stranger"], 0)):
        assert len(brain.facts("ana", kind="promise", present=present)) == count
        assert len(brain.about("ben", present=present).roles) == count
    assert brain.about("ana", present=home.members) == home.about("ana")
    with pytest.raises(InvalidInputError, match="present is empty"):
        brain.facts(present=[])


def test_a_corrected_role_is_known_to_exactly_those_who_knew_the_wrong_one(brain, home, wrong):
    right = brain.correct_role(wrong.id, "boss", person="ana")
    assert (right.person, right.role, right.of) == ("ana", "boss", "ben")
    brain.tick()
    for present in (["mum"], ["kate"], None):
        assert roles(brain, "ana", "ben", present=present) == ["boss"]
    for present in (["mum", "kate"], ["zed"]):
        assert roles(brain, "ana", "ben", present=present) == []


def test_correcting_keeps_a_person_who_was_known_only_by_the_role(brain, home):
    home.observe("ana", "My aunt Zelda is coming")
    (role,) = brain.about("ana").roles
    assert brain.evidence(brain.correct_role(role.id, "cousin").id).text == "Zelda is ana's cousin"


def test_a_correction_that_changes_nothing_or_is_refused_loses_nothing(brain):
    role = brain.relate("ben", "friend", of="ana", audience=EVERYONE)
    assert brain.correct_role(role.id, "friend") == role
    with pytest.raises(InvalidInputError, match="one of them"):
        brain.correct_role(role.id, "boss", person="kate")
    with pytest.raises(NotFoundError, match="no role"):
        brain.correct_role("other", "boss")
    assert roles(brain, "ben", "ana") == ["friend"]


def test_an_explanation_gives_each_line_of_the_prompt_with_its_sources(brain, home):
    hint = brain.avoid('<a> "money"', around="ben", audience=home)
    chat(home, "ana: Ben is my brother", "ben: I'll bring the cake on Friday")
    recipe = home.observe("mum", "The cake needs <b>six</b> eggs & flour")
    context = home.context("ana", "Ben, who brings the cake?", budget=Budget.generous())
    lines, rest = context.explain().lines, context.prompt
    for line in lines:
        rest = rest.replace(line.text, "", 1)
    assert set(re.findall(r"<(\w+)", rest)) <= {
        *("social_world", "participants", "dynamics", "minds", "memories", "self")
    }
    by_tag = {line.tag: line for line in reversed(lines)}
    assert by_tag["guidance"].ids == (hint.id,)
    assert by_tag["entity"].people == ("ana", "ben")
    assert by_tag["plans"].ids == (home.facts("ben")[0].id,)
    assert MemoryRef(room="home", id=recipe.id) in [ref for line in lines for ref in line.messages]


def test_the_command_lists_shows_and_then_corrects(cli, brain, wrong):
    assert re.search(rf"{wrong.id} +role +Ben Silva is ana's uncle", cli("retract", "Ben Silva")[1])
    assert cli("retract", wrong.id, "--dry-run")[1].startswith("Would retract the role: Ben Silva")
    assert roles(brain, "ben", "ana") == ["uncle"]
    _, out, _ = cli("retract", "ben", "--of", "Ana", "--instead", "cousin")
    assert "home, ana: Well. Ben is my uncle\nStated: Ben Silva is ana's cousin" in out


def test_the_command_retracts_a_fact_and_undoes_a_request(cli, brain, home):
    request = home.confide(home.observe("ana", "I'll mow the lawn tomorrow").id)
    listed = json.loads(cli("retract", "ana", "--json")[1])
    assert [cli("retract", id)[0] for id in (listed[0]["id"], request.id)] == [0, 0]
    assert (brain.facts(), home.requests()[0].status) == ([], "undone")


def test_the_commands_merge_and_part_people(cli, brain):
    brain.person("ana", "Ana Silva")
    brain.person("ana2", "Ana Silva")
    assert "could be any of 'ana' (Ana Silva), 'ana2'" in cli("merge", "Ana Silva", "ana2")[2]
    assert cli("merge", "ana", "ana2")[0] == 0
    assert [person.merged for person in brain.people() if not person.is_agent] == [("ana2",)]
    assert cli("unmerge", "ana2")[0] == 0
    assert len(brain.people()) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["zed"], "is no person"), (["ana", "--of", "mum"], "No role is stated")],
)
def test_a_mistake_in_the_command_is_named(cli, home, arguments, cause):
    code, _, err = cli("retract", *arguments)
    assert (code, cause in err) == (1, True)


def test_a_retracted_fact_stays_away_until_its_message_is_edited(brain, home):
    said = home.observe("ana", "The match is at 3pm. I'll bring the ball")
    brain.retract(brain.facts(kind="belief")[0].id)
    home.confide(said.id)
    assert [fact.kind for fact in brain.facts()] == ["intention"]
    home.edit(said.id, "The match is at 4pm")
    assert [fact.kind for fact in brain.facts()] == ["belief"]


def test_a_correction_does_not_reach_those_who_heard_another_word_of_its_kind(brain, home):
    home.observe("ana", "Ben is my boyfriend")
    brain.room("dm", ["ana"]).observe("ana", "Ben is my fiancee")
    (secret,) = brain.about("ben").roles
    assert brain.evidence(secret.id).known_to == ("ana",)
    brain.correct_role(secret.id, "fiance")
    assert [role.role for role in brain.about("ben", present=["mum"]).roles] == ["boyfriend"]
    assert [role.role for role in brain.about("ben", present=["ana"]).roles] == ["fiance"]


@pytest.mark.parametrize("act", ["retract", "confide", "take back"])
def test_a_corrected_role_goes_where_its_message_goes(brain, home, act):
    said = home.observe("ana", "Ben is my boyfriend")
    request = home.pass_on(said.id, to=["kate"])
    right = brain.correct_role(brain.about("ben").roles[0].id, "lover")
    assert said.id in [message.id for message in brain.evidence(right.id).messages]
    assert roles(brain, "ben", "ana", present=["kate"]) == ["lover"]
    if act == "take back":
        brain.retract(request.id)
    else:
        getattr(home, act)(said.id)
        home.join("kate", history=True)
    assert roles(brain, "ben", "ana", present=["kate"]) == []
    assert roles(brain, "ben", "ana") == (["lover"] if act == "take back" else [])


def test_a_corrected_role_is_retracted_or_corrected_again_for_all_its_audiences(brain, wrong):
    again = brain.correct_role(brain.correct_role(wrong.id, "cousin").id, "friend")
    assert roles(brain, "ben", "ana", present=["mum"]) == ["friend"]
    brain.retract(again.id)
    assert roles(brain, "ben", "ana") == []


def test_a_request_to_pass_on_gives_its_message_and_who_may_now_hear_it(brain, home):
    dm = brain.room("dm", ["ana"])
    request = dm.pass_on(dm.observe("ana", "I'm allergic to peanuts").id, to=home)
    found = brain.evidence(request.id)
    assert (found.known_to, found.retractable) == (("ana", "ben", "mum"), True)
    assert [(m.room, m.text) for m in found.messages] == [("dm", "I'm allergic to peanuts")]
    brain.retract(request.id)
    assert not brain.evidence(request.id).retractable


def test_a_corrected_role_survives_an_archive_and_a_join_and_goes_with_its_person(
    brain, home, wrong, new_brain, tmp_path
):
    brain.correct_role(wrong.id, "godfather")
    home.join("zoe", history=True)
    home.share("first", "yan")
    assert roles(brain, "ben", "ana", present=["zoe"]) == ["godfather"]
    brain.export(tmp_path / "brain")
    copy = new_brain()
    copy.restore(tmp_path / "brain")
    assert roles(copy, "ben", "ana") == ["godfather"]
    copy.erase("ben")
    copy.export(tmp_path / "brain")
    assert "godfather" not in (tmp_path / "brain").read_text(encoding="utf-8")
