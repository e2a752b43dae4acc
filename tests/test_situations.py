from support import chat, found

from graphbrain import Budget, SituationType

WORK = (
    "ana: The client wants the report by the deadline",
    "ben: I will send the budget after the meeting",
    "ana: Good, then the project is on schedule",
)
QUARREL = (
    "ana: You are so selfish",
    "ben: How dare you! You lied to me",
    "ana: Shut up. I hate you",
)
STORED = """
    MATCH (s:Situation {tenant: $tenant})
    RETURN s.type AS type, COUNT { ()-[:PART_OF]->(s) } AS messages,
      COLLECT { MATCH (p)-[:TOOK_PART]->(s) RETURN p.id ORDER BY p.id } AS people
    ORDER BY s.started_at"""


def test_the_prompt_gives_the_situation_with_a_role_and_guidance(home):
    chat(home, *QUARREL)
    context = home.context("ana")
    assert context.situation.type == found(context, "situation")[0]["type"] == "conflict"
    assert max(context.situation.scores, key=context.situation.scores.get) == "adversity"
    assert f"<your_role>{context.situation.role}</your_role>" in context.prompt
    assert found(context, "guidance")[0].keys() == {"approach", "avoid", "tone"}


def test_everyday_talk_is_read_and_gets_no_line(home):
    chat(home, *WORK)
    context = home.context("ana")
    assert (context.situation.type, context.situation.role) == ("work", "colleague")
    assert max(context.situation.scores, key=context.situation.scores.get) == "duty"
    assert "<situation" not in context.social_world


def test_a_plain_question_is_no_part_of_the_celebration_before_it(home):
    chat(home, "ana: I got the job!", "ben: Congratulations! 🎉")
    assert home.context("mum", "So proud of you!").situation.type == "celebration"
    assert home.context("mum", "where did we leave the ladder").situation.type == "neutral"


def test_thin_evidence_is_neutral_and_gives_no_guidance(home):
    home.observe("ana", "hi")
    context = home.context("ana")
    assert (context.situation.type, found(context, "guidance")) == ("neutral", [])
    assert context.situation.confidence < 0.3


def test_the_question_counts_once_whether_or_not_it_is_stored(home):
    before = home.context("ana", "The deadline for the report is close").situation
    home.observe("ana", "The deadline for the report is close")
    assert home.context("ana", "The deadline for the report is close").situation == before
    assert before.scores["duty"] > 0


def test_a_whispered_quarrel_does_not_colour_the_room(home):
    for line in QUARREL:
        home.observe(*line.split(": "), heard_by=["ana", "ben"])
    assert not any(home.context("ana").situation.scores.values())


def test_a_shift_or_a_long_pause_starts_a_new_situation(brain, home, clock):
    chat(home, *WORK)
    clock.advance(minutes=1)
    chat(home, *QUARREL)
    clock.advance(hours=3)
    assert home.context("ana").situation.type == "neutral"
    home.observe("mum", "hi")
    stored = brain.cypher(STORED)
    assert [(s["type"], s["people"]) for s in stored] == [
        ("work", ["ana", "ben"]),
        ("conflict", ["ana", "ben"]),
        ("neutral", ["mum"]),
    ]
    assert sum(s["messages"] for s in stored) == 7


def test_a_host_adds_its_own_type(new_brain):
    raid = SituationType(
        name="raid", role="<healer>", tone="terse", keywords=["boss fight", "レイド"]
    )
    room = new_brain(situation_types=[raid]).room("guild", ["ana", "ben"])
    chat(room, "ana: Boss fight in five", "ben: レイドに行こう")
    context = room.context("ana")
    assert "<your_role>&lt;healer&gt;</your_role>" in context.prompt
    assert found(context, "guidance") == [{"tone": "terse"}]


def test_the_situation_is_read_even_with_no_budget(home):
    chat(home, *WORK)
    context = home.context("ana", budget=Budget(social=0, minds=0))
    assert (context.prompt, context.situation.type) == ("", "work")


def test_bad_news_ends_a_celebration(home):
    home.observe("ana", "Mia got the job! I'm so proud of her")
    assert home.context("ana").situation.type == "celebration"
    assert home.context("ana", "Tom and I broke up.").situation.type != "celebration"
    assert home.context("ana", "We broke up.").situation.type == "support"


def test_who_is_present_settles_an_uneventful_talk(brain, home):
    chat(home, *(f"ana: {line}" for line in ("Hm", "Soup", "And bread", "Yes", "I did the dishes")))
    assert home.context("ana").situation.type == "neutral"
    brain.relate("mum", "mother", of="ana", audience=home)
    assert home.context("ana").situation.type == "family"


def test_a_hosts_type_goes_before_a_built_in_one(new_brain):
    brain = new_brain(situation_types=[SituationType(name="incident", keywords=["outage"])])
    assert (
        brain.room("ops", ["ana"]).context("ana", "We have an outage").situation.type == "incident"
    )


def test_an_agent_that_is_blamed_is_not_told_to_mediate(brain):
    dm = brain.room("dm", ["ana"])
    chat(dm, "ana: You're useless, you never listen", "ana: You are so stupid")
    assert (dm.context("ana").situation.type, dm.context("ana").situation.role) == (
        "conflict",
        "calm listener",
    )


def test_guidance_for_a_crisis_goes_before_people(home):
    context = home.context("ana", "Call an ambulance, he can't breathe", budget=Budget(social=90))
    assert found(context, "guidance")[0]["approach"].startswith("safety first")
