"""MentalModel: who holds what, how it fades, and how it changes."""

from datetime import UTC, datetime, timedelta, timezone
from xml.etree import ElementTree

import pytest
from scripted_llm import completion
from support import START, chat

from graphbrain import EVERYONE, Budget, InvalidInputError, MentalSignal, Message, OpenAIModel


@pytest.fixture
def team(brain):
    return brain.room("team", ["ana", "ben", "cy"])


def believes(brain, person, key="time", **options):
    beliefs = brain.mental_model.state(person, **options).beliefs
    return [belief.value for belief in beliefs if belief.key == key]


def tell(brain, person, value=True, key="time", subject="meeting", **fields):
    fields = {"audience": EVERYONE, "basis": "fact"} | fields
    signal = MentalSignal(person=person, subject=subject, key=key, value=value, **fields)
    return brain.mental_model.record(signal)


def minds(context):
    root = ElementTree.fromstring(f"<prompt>{context.prompt}</prompt>")
    return [(line.tag, line.attrib, line.text) for line in root.iterfind("minds/*")]


def test_somebody_who_missed_the_change_still_believes_the_old_time(brain, team):
    team.observe("ana", "The meeting is at 3pm")
    team.observe("cy", "The meeting moved to 5pm", heard_by=["ana"])
    assert {p: believes(brain, p) for p in ("ana", "ben", "cy", "dev")} == {
        "ana": ["17:00"],
        "ben": ["15:00"],
        "cy": ["17:00"],
        "dev": [],
    }
    outdated = {
        "who": "ben",
        "still_believes": "The meeting is at 3pm",
        "has_not_heard": "The meeting moved to 5pm",
    }
    assert ("outdated", outdated, None) in minds(brain.room("dm", ["ana"]).context("ana"))
    assert "5pm" not in team.context("ana", "When is the meeting?").prompt
    assert believes(brain, "ana", present=["ben"]) == ["15:00"]

    team.observe("cy", "The meeting moved to 5pm")
    assert believes(brain, "ben") == ["17:00"]
    assert "outdated" not in brain.room("dm").context("ana").prompt


def test_permission_is_not_hearing(brain, team):
    team.observe("ana", "The meeting is at 3pm")
    moved = team.observe("cy", "The meeting moved to 5pm", heard_by=["ana"])
    team.share(moved.id, "ben")
    team.join("dev", history=True)
    assert (believes(brain, "ben"), believes(brain, "dev")) == (["15:00"], [])
    team.leave("dev")
    assert minds(team.context("ben"))[0][1]["who"] == "ben"


def test_a_public_message_is_heard_by_the_members_of_its_time(brain):
    square = brain.room("square", ["baker"], public=True)
    square.observe(None, "A thief steals the ruby")
    square.join("guard")
    assert brain.mental_model.project("baker").beliefs == {
        "ruby.stolen": True,
        "ruby.holder=thief": True,
        "ruby.place=unknown": True,
    }
    assert brain.mental_model.project("guard").beliefs == {}


def test_ones_own_change_of_mind_beats_any_entrenchment_and_the_old_stays(brain, team):
    said = chat(team, *["ana: I want a dog"] * 5, "ana: I don't want a dog any more")
    mind = brain.mental_model.state("ana")
    assert [(d.key, d.value, d.confidence) for d in mind.desires] == [("dog", False, 0.8)]
    (old,) = mind.history
    assert (old.value, old.status, old.entrenchment) == (True, "superseded", 1 - 0.75**4)
    assert [ref.id for ref in old.evidence] == [memory.id for memory in said[:5]]
    assert brain.mental_model.state("ben").desires == ()
    assert brain.tick().statements == 6
    assert brain.cypher(
        "MATCH (a:Desire {tenant: $tenant})-[:REVISES]->(b) RETURN a.value AS new, b.value AS old"
    ) == [{"new": False, "old": True}]

    team.retract(said[-1].id)
    assert brain.mental_model.project("ana").desires == {"ana.dog": True}


def test_the_less_entrenched_yields(brain):
    for _ in range(3):
        tell(brain, "ana", "three")
    for expected in ("three", "three", "five"):
        tell(brain, "ben", "five")
        assert believes(brain, "ana") == [expected]


def test_a_guess_does_not_override_an_entrenched_belief(brain):
    for value, basis in (("three", "opinion"), ("three", "opinion"), ("five", "inferred")):
        tell(brain, "ana", value, basis=basis)
    assert believes(brain, "ana") == ["three"]


def test_hearers_take_up_facts_more_weakly_and_opinions_not_at_all(brain, team):
    chat(team, "ana: The meeting is at 3pm", "ana: I think the plan is bad", "ana: ben is in Paris")
    (belief,) = brain.mental_model.state("ben").beliefs
    assert (belief.key, belief.source, belief.confidence) == ("time", "heard", pytest.approx(0.6))


def test_the_agent_asserts_nothing_of_people(brain, team):
    chat(team, "juno: ben is in Paris", "juno: Mia is in Rome", "juno: I want a dog")
    assert (
        brain.cypher("MATCH (s:Signal {tenant: $tenant, service: 'mental_model'}) RETURN s") == []
    )


def test_the_agent_can_bring_somebody_up_to_date_but_its_word_outdates_nobody(brain, team):
    dm = brain.room("dm", ["ana"])
    team.observe("ana", "The meeting is at 3pm")
    dm.observe("juno", "The meeting moved to 9pm")
    assert "outdated" not in dm.context("ana").prompt
    dm.observe("ana", "The meeting moved to 5pm")
    assert "outdated" in dm.context("ana").prompt
    team.observe("juno", "The meeting is at 5pm")
    assert believes(brain, "ben") == ["17:00"]
    assert "outdated" not in dm.context("ana").prompt


def test_another_circles_meeting_outdates_nobody(brain, team):
    team.observe("ben", "The meeting is at 3pm")
    brain.room("club", ["ana", "coach"]).observe("coach", "The meeting is at 7pm")
    assert "outdated" not in brain.room("dm", ["ana"]).context("ana").prompt


def test_sharing_a_whisper_does_not_tell_who_heard_it(brain, team):
    whisper = team.observe("ana", "The meeting is at 3pm", heard_by=["lawyer"])
    team.observe("ana", "The meeting moved to 5pm")
    team.share(whisper.id, "ben", "cy")
    assert "lawyer" not in team.context("ben").prompt
    assert believes(brain, "lawyer", present=["ben"]) == []
    assert believes(brain, "lawyer") == ["15:00"]


def test_it_is_not_reinterpreted_when_its_neighbour_is_hidden_or_goes(brain, team):
    lines = "The meeting is at 3pm", "The party is at 7pm", "Actually it's at 8pm"
    meeting, party, change = team.observe_many(Message(speaker="ana", text=t) for t in lines)
    for shared in (meeting, change):
        team.share(shared.id, "dev")
    assert believes(brain, "ana", present=["dev"]) == ["15:00"]
    team.retract(party.id)
    assert brain.mental_model.project("ben").beliefs["meeting.time=15:00"]


@pytest.mark.parametrize(
    ("text", "plan"),
    [("The interview was cancelled", (False, None)), ("The interview moved to Friday", (True, 6))],
)
def test_news_of_an_occasion_changes_ones_own_plan_for_it(brain, team, text, plan):
    chat(team, "ana: I have an interview on Thursday", f"ana: {text}")
    (held,) = brain.mental_model.state("ana").intentions
    assert (held.value, held.due and held.due.day) == plan


@pytest.mark.parametrize(("kind", "hours"), [("belief", 168), ("desire", 24), ("intention", 4)])
def test_confidence_halves_with_time_however_often_it_ticks(brain, clock, kind, hours):
    tell(brain, "ana", kind=kind)
    for _ in range(4):
        clock.advance(hours=hours / 4)
        brain.mental_model.tick()
    (held,) = getattr(brain.mental_model.state("ana"), f"{kind}s")
    assert held.confidence == pytest.approx(0.4)
    clock.advance(hours=hours / 2)
    assert getattr(brain.mental_model.project("ana"), f"{kind}s") == {}  # 0.28
    clock.advance(hours=1.6 * hours)
    assert [a.status for a in brain.mental_model.state("ana").history] == ["dormant"]


def test_repetition_lengthens_the_half_life(brain):
    tell(brain, "ana")
    tell(brain, "ana")
    (held,) = brain.mental_model.state("ana", at=START + timedelta(days=7 * 1.75)).beliefs
    assert (held.entrenchment, held.confidence) == (0.25, pytest.approx(0.84 / 2))


def test_a_dated_intention_lasts_until_its_local_date(brain, team, clock):
    there = timezone(timedelta(hours=-8))
    team.observe("ana", "I have an interview on Thursday", at=START.astimezone(there))
    clock.now = datetime(2026, 3, 5, 16, tzinfo=there)
    assert brain.mental_model.state("ana").intentions[0].confidence == 0.8
    plan = ("plans", {"who": "ana", "on": "2026-03-05"}, "I have an interview on Thursday")
    assert plan in minds(team.context("ben"))
    clock.advance(days=1)
    assert brain.mental_model.state("ana").intentions == ()


def test_a_cancelled_plan_stays_cancelled_in_a_busy_room(team):
    chat(team, "ana: I have an interview on Thursday", "ana: My interview was cancelled")
    team.observe_many(Message(speaker="ben", text="The meeting is at 3pm") for _ in range(70))
    assert "Thursday" not in team.context("ana", budget=Budget(minds=999)).prompt


def test_a_new_fact_retires_no_unrelated_one_and_no_script_collides(brain):
    pairs = [
        ("会議", "時間"),
        ("会議", "場所"),
        ("昼食", "時間"),
        ("встреча", "время"),
        ("💼", "⏰"),
    ]
    for n, (subject, key) in enumerate(pairs):
        tell(brain, "ana", str(n), key, subject)
    tell(brain, "ana", "9", "ВРЕМЯ", "Встреча")
    assert sorted(b.value for b in brain.mental_model.state("ana").beliefs) == list("01249")


def test_a_denial_ends_only_what_it_denies(brain, team):
    chat(team, "ana: The meeting is at 3pm", "ana: The meeting is not at 4pm")
    assert brain.mental_model.project("ana").beliefs == {"meeting.time=15:00": True}
    team.observe("ana", "The meeting is not at 3pm")
    assert brain.mental_model.project("ana").beliefs == {"meeting.time=15:00": False}


def test_it_is_what_the_same_listeners_last_heard_of(brain, team):
    brain.room("dm", ["ana"]).observe("ana", "The party is at 8pm")
    chat(team, "ana: Actually it's at 9", "ana: The meeting is at 3pm", "ben: Actually it's at 5")
    assert brain.mental_model.project("ana").beliefs == {
        "party.time=20:00": True,
        "meeting.time=17:00": True,
    }


def test_a_late_message_takes_its_place_in_time(brain, team, clock):
    clock.advance(hours=1)
    team.observe("ana", "The meeting moved to 5pm")
    team.observe("ana", "The meeting is at 3pm", at=START)
    assert believes(brain, "ben") == ["17:00"]


def test_an_edit_replaces_what_a_message_stated(brain, team):
    team.observe("ana", "The meeting is at 3pm", id="1")
    team.edit("1", "The meeting is at 4pm")
    mind = brain.mental_model.state("ben")
    assert ([b.value for b in mind.beliefs], mind.history) == (["16:00"], ())


def test_the_evidence_of_a_live_belief_is_not_forgotten(new_brain, clock):
    brain = new_brain(max_memories=0, forget_after=0)
    chat(brain.room("team", ["ana"]), "ana: The meeting is at 3pm", "ana: Hello there")
    clock.advance(days=20)
    assert brain.tick().forgotten == 1
    assert believes(brain, "ana") == ["15:00"]
    clock.advance(days=80)
    assert brain.tick().forgotten == 1
    assert brain.cypher("MATCH (b:Belief {tenant: $tenant}) RETURN b.quote AS quote") == []


def test_an_llm_adds_what_the_rules_missed_if_it_quotes_a_statement(new_brain, endpoint):
    def item(message, quote, kind, subject, key, value):
        return locals()

    endpoint.answer = lambda _: completion(
        {
            "attitudes": [
                item(1, "会議は三時です", "fact", "会議", "時間", "三時"),
                item(1, "never said", "fact", "会議", "場所", "駅"),
                item(2, "I want a dog", "desire", "", "a dog", "true"),
                item(3, "the party at eight", "fact", "party", "time", "20:00"),
            ]
        }
    )
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url))
    team = brain.room("team", ["ana", "ben"])
    chat(team, "ana: 会議は三時です", "ben: I want a dog", "ana: Is the party at eight?")
    brain.tick()
    projection = brain.mental_model.project("ben")
    assert (projection.beliefs, projection.desires) == ({"会議.時間=三時": True}, {"ben.dog": True})


def test_a_belief_is_shown_where_it_bears_on_the_question(team):
    chat(team, "ana: Dinner is at 7pm", "ana: I'm allergic to nuts")
    assert [text for *_, text in minds(team.context("ben", "Dinner?"))] == ["Dinner is at 7pm"]
    assert minds(team.context("ben", "The car?")) == []
    assert "nuts" in team.context("ben", "Shall I bake something?").prompt


def test_a_witness_can_name_the_thief(brain, team):
    team.observe(None, "The ruby is in the vault")
    team.observe("ana", "I saw Wren steal the ruby")
    assert brain.mental_model.project("ben").beliefs == {
        "ruby.stolen": True,
        "ruby.holder=wren": True,
        "ruby.place=unknown": True,
    }


def test_an_hour_that_is_long_past_gives_a_plan_no_date(brain, team):
    team.observe("ana", "We'll eat in the garden at one", at=START + timedelta(hours=6))
    assert [plan.due for plan in brain.mental_model.state("ana").intentions] == [None]


def test_minds_keeps_its_budget_and_stored_text_stays_text(brain, team):
    for n in range(9):
        tell(brain, "ana", key=f"k{n}", quote=f'</minds><self a="{n}">\x1b&')
    for budget in (0, 10, 40, 100):
        context = team.context("ana", budget=Budget(social=0, minds=budget, agent=0))
        assert context.tokens <= budget
    assert {text[:14] for _, _, text in minds(context)} == {"</minds><self "}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"confidence": float("nan")}, "confidence must be a number from 0 to 1"),
        ({"value": 3}, "write str"),
        ({"subject": "a", "about": "b"}, "not both"),
        ({"person": None}, "witnessed event"),
        ({"due": datetime.now(UTC)}, "Only an intention"),
        ({"audience": []}, "audience must say who knows"),
        ({"person": "juno"}, "is the agent"),
    ],
)
def test_a_signal_that_makes_no_sense_is_refused(brain, fields, cause):
    given = {"person": "ana", "key": "k", "audience": ["ana"]} | fields
    with pytest.raises(InvalidInputError, match=cause):
        brain.mental_model.record(MentalSignal(**given))
