"""Forgetting, merging and reflecting."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from support import roles

from graphbrain import InvalidInputError, NotFoundError
from graphbrain.memory.hygiene import HygieneTick, MemorySignal
from graphbrain.memory.hygiene.similarity import Gist

MONTH = timedelta(days=30)
HIKES = ["I love hiking in the hills", "I love hiking in the misty hills"]


@pytest.fixture
def new_brain(new_brain):
    """Loving to hike is an attitude, whose evidence would stay."""
    return partial(new_brain, mental_model=False)


def texts(brain):
    query = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) RETURN m ORDER BY m.seq"
    return [row["m"]["text"] for row in brain.cypher(query) if row["m"]["text"]]


def say(brain, *lines, room="home", speaker="ana", **options):
    """Observe each line, with its text as its id."""
    place = brain.room(room, members=["ana", "ben"] if room == "home" else ["ana", "cy"])
    for line in lines:
        place.observe(speaker, line, **{"id": line} | options)
    return place


def ids(memories):
    return [memory.id for memory in memories]


def insight(quote="line 1", message=1):
    return json.dumps(
        {"insights": [{"message": message, "quote": quote, "insight": "Ana counts."}]}
    )


def lines(count=5, start=1):
    return [f"line {n}" for n in range(start, start + count)]


def test_by_default_nothing_is_lost_and_nothing_is_asked(brain, clock, monkeypatch):
    say(brain, *HIKES)
    clock.advance(days=9_000)
    monkeypatch.setattr(type(brain._runtime.store.database), "transact", None)
    assert brain.hygiene.tick() == HygieneTick()


@pytest.mark.parametrize(
    ("importance", "uses", "half_life"), [(0.5, 0, 90), (0, 0, 22.5), (1, 0, 360), (0.5, 2, 270)]
)
def test_retention_halves_later_with_importance_and_use(
    new_brain, clock, importance, uses, half_life
):
    brain = new_brain(forget_below=0.5)
    say(brain, "tea")
    brain.hygiene.record(MemorySignal(id="tea", room="home", importance=importance))
    for _ in range(uses):
        brain.hygiene.record(MemorySignal(id="tea", room="home", cited=True))
    clock.advance(days=half_life, hours=-1)
    assert brain.hygiene.tick().forgotten == ()
    clock.advance(hours=2)
    assert ids(brain.hygiene.tick().forgotten) == ["tea"]


def test_a_cap_takes_the_least_retained_and_nothing_young(new_brain, clock):
    brain = new_brain(max_memories=2)
    for text, importance in [("b", 0.2), ("a", 0.1), ("d", 0.9), ("c", 0.3)]:
        say(brain, text, importance=importance)
    clock.advance(days=7)
    say(brain, "young", importance=0)
    assert ids(brain.hygiene.tick(limit=1).forgotten) == ["a"]
    assert ids(brain.hygiene.tick().forgotten) == ["b", "c"]
    assert texts(brain) == ["d", "young"]


def test_pins_and_the_evidence_of_a_role_stay(new_brain, clock):
    brain = new_brain(max_memories=0, consolidate_after=MONTH)
    say(brain, "Ben is my brother", "Ben is my dear brother", "tea")
    brain.hygiene.pin("tea", room="home")
    clock.advance(days=900)
    assert brain.hygiene.tick() == HygieneTick()
    brain.hygiene.unpin("tea", room="home")
    assert ids(brain.hygiene.tick().forgotten) == ["tea"]
    assert roles(brain, "ben", "ana") == ["brother"]


def test_forgetting_keeps_the_ties_and_a_resend_brings_nothing_back(new_brain, clock):
    brain = new_brain(max_memories=0)
    say(brain, "I got the job", to=["ben"])
    brain.tick()
    clock.advance(days=8)
    circle = brain.circle("ana")
    brain.hygiene.tick()
    say(brain, "I got the job", to=["ben"])
    assert (texts(brain), brain.circle("ana")) == ([], circle)
    with pytest.raises(NotFoundError, match="already forgotten"):
        brain.hygiene.pin("I got the job", room="home")


def test_bad_signals_are_refused(brain, home):
    with pytest.raises(InvalidInputError, match="from 0 to 1"):
        MemorySignal(id="m", importance=float("nan"))
    with pytest.raises(NotFoundError, match="give room="):
        brain.hygiene.record(MemorySignal(id="m", cited=True))


def test_a_dry_run_foretells_the_tick_and_changes_nothing(new_brain, clock):
    brain = new_brain(max_memories=2, consolidate_after=MONTH)
    say(brain, *HIKES, "tea", "I broke my wrist on Monday")
    clock.advance(days=31)
    before, plan = texts(brain), brain.hygiene.tick(dry_run=True)
    assert texts(brain) == before
    assert (ids(plan.forgotten), ids(plan.consolidated[0].sources)) == (["tea"], HIKES)
    assert brain.hygiene.tick() == plan.model_copy(update={"dry_run": False})


def test_a_summary_takes_in_later_repeats_and_loses_no_wording(new_brain, clock):
    brain = new_brain(consolidate_after=MONTH)
    say(brain, *HIKES)
    clock.advance(days=31)
    (first,) = brain.hygiene.tick().consolidated
    assert texts(brain) == [f"ana said 2 times since 2026-03-02: {HIKES[1]}"]
    say(brain, "I love hiking in the steep hills")
    clock.advance(days=31)
    assert brain.hygiene.tick().consolidated[0].summary == first.summary
    assert texts(brain) == [
        f"ana said 3 times since 2026-03-02: {HIKES[1]} | I love hiking in the steep hills"
    ]


def test_a_summary_is_recalled_by_its_audience_until_a_source_is_retracted(new_brain, clock):
    brain = new_brain(consolidate_after=MONTH)
    home, work = say(brain, *HIKES), say(brain, room="work")
    clock.advance(days=31)
    (merged,) = brain.hygiene.tick().consolidated
    assert (ids(home.recall("hiking")), work.recall("hiking")) == ([merged.summary.id], [])
    home.retract(HIKES[0])
    assert texts(brain) == []


def test_nothing_is_merged_across_audiences_rooms_or_speakers(new_brain, clock):
    brain = new_brain(consolidate_after=MONTH)
    say(brain, HIKES[0])
    say(brain, HIKES[0], id="2", speaker="ben")
    say(brain, HIKES[0], id="3", heard_by=["ana"])
    say(brain, HIKES[0], room="work")
    clock.advance(days=31)
    assert brain.hygiene.tick().consolidated == ()


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("the team lunch starts at 12 sharp", "the team lunch starts at 1 sharp"),
        ("the big team lunch is on Monday", "the big team lunch is on friday"),
        ("we keep two old brown hens", "we keep three old brown hens"),
        ("I like hiking in the hills", "I don't like hiking in the hills"),
        ("the big team lunch is held in Paris", "the big team lunch is held in Rome"),
        ("the boiler is fixed", "the boiler is fixed?"),
        ("週末は家族と山登りに行きます", "週末は家族と山登りに行きません"),
    ],
)
def test_a_different_number_name_or_denial_is_not_similar(a, b):
    assert Gist.of(a).resembles(Gist.of(a))
    assert not Gist.of(a).resembles(Gist.of(b))


@pytest.mark.parametrize(
    ("reply", "is_used"),
    [
        ('{"summary": "I love hiking in steep, misty hills"}', True),
        ('{"summary": "I never love hiking in misty hills"}', False),
        ("no JSON", False),
    ],
)
def test_an_llm_words_a_summary_if_it_is_faithful(new_brain, clock, reply, is_used):
    replies = iter([None, reply])
    brain = new_brain(lambda *_: next(replies).strip(), consolidate_after=MONTH, max_memories=1)
    said = [HIKES[1], "I love hiking in the steep hills"]
    say(brain, *said)
    clock.advance(days=31)
    assert (brain.hygiene.tick(), texts(brain)) == (HygieneTick(failed=1), said)
    brain.hygiene.tick()
    (text,) = texts(brain)
    assert text.endswith(json.loads(reply)["summary"] if is_used else " | ".join(said))


def test_a_pin_during_the_call_stops_the_merge(new_brain, clock):
    def llm(*_):
        brain.hygiene.pin(HIKES[1], room="home")
        return ""

    brain = new_brain(llm, consolidate_after=MONTH)
    say(brain, HIKES[1], "I love hiking in the steep hills")
    clock.advance(days=31)
    assert brain.hygiene.tick() == HygieneTick()


def test_workers_at_once_apply_each_change_once(new_brain, clock):
    brain = new_brain(consolidate_after=MONTH, max_memories=3)
    say(brain, *HIKES, *lines(6), importance=0.5)
    clock.advance(days=31)
    with ThreadPoolExecutor() as pool:
        ticks = list(pool.map(lambda _: brain.hygiene.tick(), range(3)))
    assert sum(len(tick.consolidated) for tick in ticks) == 1
    assert sum(len(tick.forgotten) for tick in ticks) == 4


def test_the_rules_see_a_theme_across_reflections_and_keep_it_to_its_audience(brain, clock):
    made = []
    for line in ["I weeded the garden", "Snails got into the garden", "The garden needs rain"]:
        say(brain, line)
        made += brain.hygiene.reflect().reflections
        clock.advance(days=1)
    assert [r.text for r in made] == [
        "ana brought up the garden on 3 days from 2026-03-02 to 2026-03-04."
    ]
    assert brain.hygiene.reflect().reflections == ()
    assert brain.hygiene.reflections(present=["ben"]) == brain.hygiene.reflections() == made
    assert brain.hygiene.reflections(present=["ben", "cy"]) == []


def test_an_insight_must_quote_a_message_and_goes_when_that_is_forgotten(new_brain, clock):
    replies = iter([insight("made up"), insight("LINE 6")])
    brain = new_brain(lambda *_: next(replies), forget_below=0.5)
    say(brain, *lines(4), importance=0)
    assert brain.hygiene.reflect().dropped == 0  # too few for a call
    say(brain, "line 5", importance=0)
    assert brain.hygiene.reflect().dropped == 1
    say(brain, "line 6", importance=1)
    say(brain, *lines(4, start=7), importance=0)
    (made,) = brain.hygiene.reflect().reflections
    assert (made.quote, ids(made.evidence)) == ("line 6", ["line 6"])
    for days, left in [(30, [made]), (400, [])]:
        clock.advance(days=days)
        assert brain.hygiene.tick().forgotten
        assert brain.hygiene.reflections() == left


def test_a_failed_call_loses_nothing_and_blocks_no_other_audience(new_brain):
    chats = []

    def llm(instructions, text, schema):
        chats.append([json.loads(line)["text"] for line in text.split("\n")])
        if len(chats) == 1:
            raise ConnectionError("down")
        return insight(chats[-1][0])

    brain = new_brain(llm)
    say(brain, *lines())
    say(brain, *lines(start=6), room="work")
    first = brain.hygiene.reflect()
    assert (first.errors, len(first.reflections)) == (("ConnectionError: down",), 1)
    assert len(brain.hygiene.reflect().reflections) == 1
    assert chats == [lines(), lines(start=6), lines()]


def test_a_message_that_the_llm_always_refuses_is_passed_over_alone(new_brain):
    read = []

    def llm(instructions, text, schema):
        if "line 1" in text:
            return "I cannot help with that"
        read.extend(json.loads(line)["text"] for line in text.split("\n"))
        return '{"insights": []}'

    brain = new_brain(llm)
    say(brain, *lines())
    for _ in range(11):
        brain.hygiene.reflect()
    assert read == lines(4, start=2)


@pytest.mark.parametrize("rival", ["reflect", "tick"])
def test_an_insight_is_not_stored_if_another_worker_got_there_first(new_brain, clock, rival):
    rivals = [rival]

    def llm(*_):
        if rivals:
            getattr(brain.hygiene, rivals.pop())()
        return insight()

    brain = new_brain(llm, max_memories=4)
    say(brain, *lines())
    clock.advance(days=8)
    assert brain.hygiene.reflect().reflections == ()
    assert len(brain.hygiene.reflections()) == (rival == "reflect")
