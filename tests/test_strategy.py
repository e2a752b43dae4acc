"""The strategy service, on the graph."""

import json
import math
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from support import minute

from graphbrain import EVERYONE, Brain, Config, GraphbrainError, StrategySignal
from graphbrain.orchestrators.strategy import Advice, advice, cases, reflection

LONG = "Long answers work best with this person."


def record(brain, person="ana", **given):
    given.setdefault("audience", [person])
    return brain.strategy.record(StrategySignal(person=person, **given))


def teach(brain, person="ana", times=16, *, likes=0.9, **given):
    """Conversations of one turn, short and long by turns, of which only one kind is answered."""
    receipts = []
    for number in range(times):
        verbosity = (0.1, 0.9)[number % 2]
        given |= {"verbosity": verbosity, "responded": verbosity == likes, "continued": False}
        receipts.append(record(brain, person, **given))
    brain.strategy.tick()
    return receipts


def verbosity(brain, person=None):
    return brain.strategy.current(person).dimensions["verbosity"]


def guidelines(brain, person=None):
    return [guideline.text for guideline in brain.strategy.current(person).guidelines]


def advised(brain, person):
    return brain._runtime.store.read(lambda tx: advice(tx, person, brain._runtime.config).get())


def stored(brain, label):
    return [
        row["n"]
        for row in brain.cypher(
            f"MATCH (n:{label} {{tenant: $tenant, agent: $agent}}) RETURN n ORDER BY n.id"
        )
    ]


def summaries(brain):
    return [
        {k: v for k, v in c.items() if k not in ("tenant", "id")} for c in stored(brain, "Case")
    ]


def test_a_new_brain_is_neutral_and_has_no_advice(brain):
    strategy = brain.strategy.current("ana")
    assert set(strategy.dimensions.values()) == set(strategy.trial.values()) == {0.5}
    assert strategy.to_prompt_section() == ""
    assert advised(brain, "ana") == advised(brain, None) == Advice((), ())
    assert brain.strategy.subject_insights("ana").engagement is None
    assert brain.strategy.tick().cases == brain.strategy.reflect().cases == 0


def test_a_conversation_becomes_a_case_once_it_has_ended(brain, clock):
    record(brain, verbosity=0.2, responded=True)
    record(brain, verbosity=0.4, formality=0.9, responded=False)
    assert brain.strategy.tick().cases == 0
    before = brain.strategy.subject_insights("ana")
    assert (before.turns, before.response_rate, before.cases) == (2, 0.5, 0)
    clock.advance(hours=3)
    assert brain.strategy.tick().model_dump() == {"cases": 1, "turns": 2}
    assert brain.strategy.tick().cases == 0
    assert brain.strategy.subject_insights("ana") == before.model_copy(update={"cases": 1})
    (case,) = stored(brain, "Case")
    assert (case["verbosity"], case["formality"]) == pytest.approx((0.3, 0.9))
    assert "initiative" not in case


def test_a_missing_metric_is_not_zero(brain):
    record(brain, "ana", verbosity=0.5, latency=timedelta(minutes=2), length=36)
    record(brain, "ben", verbosity=0.5)
    assert brain.strategy.subject_insights("ana").engagement == (120 / 240 + 36 / 48) / 2
    assert brain.strategy.subject_insights("ana").response_rate is None
    assert brain.strategy.subject_insights("ben").engagement is None


def test_a_limit_leaves_the_later_conversations_waiting(brain):
    for _ in range(3):
        record(brain, verbosity=0.5, continued=False)
    assert [brain.strategy.tick(limit).cases for limit in (0, 2, None)] == [0, 2, 1]


def test_cases_do_not_depend_on_when_tick_ran_or_in_what_order_signals_came(
    new_brain, clock, monkeypatch
):
    monkeypatch.setattr(cases, "_PAGE", 7)
    monkeypatch.setattr(cases, "_BATCH", 3)
    lots = random.Random(0)
    turns = [
        {
            "person": lots.choice(["ana", "ben"]),
            "at": minute(at),
            "verbosity": lots.random(),
            "continued": lots.random() < 0.85,
        }
        for at in lots.sample(range(1500), 30)
    ]
    clock.advance(days=3)
    often, once = new_brain(), new_brain()
    for turn in turns:
        record(often, **turn)
        often.strategy.tick()
        record(once, **turn)
    assert 2 < once.strategy.tick().cases < 30
    assert summaries(often) == summaries(once)


def test_too_few_cases_wait_for_more(brain):
    teach(brain, times=4)
    assert brain.strategy.reflect().cases == 0
    teach(brain, times=1)
    outcome = brain.strategy.reflect()
    assert (outcome.cases, outcome.moves, outcome.guidelines) == (5, (), ())
    assert [(c.dimension, round(c.value, 6)) for c in outcome.correlations] == [("verbosity", 1)]


def test_it_moves_by_a_step_and_never_twice_on_the_same_evidence(brain):
    teach(brain)
    moves = brain.strategy.reflect().moves
    assert [(m.person, m.before, m.after) for m in moves] == [(None, 0.5, 0.7), ("ana", 0.5, 0.7)]
    assert brain.strategy.reflect().moves == ()
    teach(brain, times=4)
    assert brain.strategy.reflect().moves == ()
    teach(brain, times=2)
    brain.strategy.reflect()
    assert verbosity(brain, "ana") == 0.9


def test_new_cases_that_say_nothing_of_a_dimension_do_not_move_it(brain):
    teach(brain)
    brain.strategy.reflect()
    for _ in range(5):
        record(brain, formality=0.5, continued=False)
    brain.strategy.tick()
    outcome = brain.strategy.reflect()
    assert (outcome.cases, outcome.moves) == (5, ())


def test_two_workers_at_once_apply_the_evidence_once(brain):
    for number in range(16):
        record(brain, verbosity=number % 2, responded=number % 2 == 1, continued=False)
    with ThreadPoolExecutor(2) as pool:
        assert sum(t.cases for t in pool.map(lambda _: brain.strategy.tick(), range(2))) == 16
        assert sum(len(r.moves) for r in pool.map(lambda _: brain.strategy.reflect(), "ab")) == 2
    assert verbosity(brain) == verbosity(brain, "ana") == 0.7


def test_one_persons_guideline_is_never_in_anothers_prompt(brain):
    teach(brain, "ana")
    teach(brain, "ben", 6, likes=None)
    brain.strategy.reflect()
    assert advised(brain, "ana").guidelines == (LONG,)
    assert LONG in brain.strategy.current("ana").to_prompt_section()
    assert guidelines(brain, "ben") == guidelines(brain) == []
    assert advised(brain, "ben").guidelines == ()


def test_a_prompt_has_a_persons_guideline_only_when_they_are_alone(brain, home):
    teach(brain, "ana")
    brain.strategy.reflect()
    assert LONG in brain.room("dm", members=["ana"]).context("ana").prompt
    assert LONG not in home.context("ana").prompt + home.context("ben").prompt


def test_what_several_share_is_a_general_guideline_which_ones_own_overrules(brain):
    teach(brain, "ana")
    teach(brain, "ben")
    brain.strategy.reflect()
    assert guidelines(brain, "cy") == ["Long answers work best."]
    assert guidelines(brain, "ana") == [LONG]
    assert advised(brain, "cy").guidelines == ()


def test_opposite_tastes_are_learned_apart(brain):
    teach(brain, "ana")
    teach(brain, "ben", likes=0.1)
    brain.strategy.reflect()
    assert [verbosity(brain, person) for person in ("ana", "ben", None)] == [0.7, 0.3, 0.5]


def test_a_guideline_rests_only_on_what_its_person_heard(brain):
    teach(brain, "ana", audience=["ben"])
    teach(brain, "cy", audience=EVERYONE)
    brain.strategy.reflect()
    assert (advised(brain, "ana").guidelines, advised(brain, "cy").guidelines) == ((), (LONG,))
    assert brain.strategy.reflect().cases == 0


def test_old_cases_give_way_to_a_change_of_taste(brain, monkeypatch):
    monkeypatch.setattr(reflection, "WINDOW", 16)
    (first, *_) = teach(brain)
    brain.strategy.reflect()
    teach(brain, likes=0.1)
    brain.strategy.reflect()
    brain.retract(first.id)
    assert guidelines(brain, "ana") == ["Short answers work best with this person."]
    assert verbosity(brain, "ana") == 0.5


def test_it_explores_alike_in_every_worker_and_anew_after_each_case(brain, clock):
    trials = set()
    for _ in range(8):
        clock.advance(hours=1)
        teach(brain, times=1)
        trial = brain.strategy.current("ana").trial
        assert trial == brain.for_agent(brain.agent).strategy.current("ana").trial
        assert sorted(round(abs(v - 0.5), 6) for v in trial.values()) == [0, 0, 0, 0.2, 0.2]
        trials.add(tuple(trial.values()))
    assert len(trials) > 4


def test_bounds_hold_back_moves_trials_and_guidelines(brain):
    brain.strategy.bound("verbosity", 0.2, 0.55)
    teach(brain)
    brain.strategy.reflect()
    strategy = brain.strategy.current("ana")
    assert (strategy.dimensions["verbosity"], strategy.guidelines) == (0.55, ())
    assert 0.2 <= strategy.trial["verbosity"] <= 0.55


def test_a_lock_holds_at_once_and_leaves_nothing_when_lifted(new_brain):
    brain = new_brain(strategy_exploration=0)
    brain.strategy.bound("verbosity", 0.3, 0.3)
    assert advised(brain, None).labels == ("keep answers short",)
    teach(brain)
    assert brain.strategy.reflect().moves == ()
    assert advised(brain, "ana") == Advice(("keep answers short",), ())
    brain.strategy.bound("verbosity", 0, 1)
    assert verbosity(brain) == verbosity(brain, "ana") == 0.5


def test_retracting_a_signal_takes_its_lessons_and_leaves_the_bounds(brain):
    brain.strategy.bound("formality", 0.8, 1)
    receipts = teach(brain, times=18)
    brain.strategy.reflect()
    brain.retract(receipts[3].id)
    strategy = brain.strategy.current("ana")
    assert (strategy.dimensions["verbosity"], strategy.dimensions["formality"]) == (0.5, 0.8)
    assert stored(brain, "Guideline") == []
    assert brain.strategy.reflect().cases == 17
    assert guidelines(brain, "ana") == [LONG]


def test_erasing_a_person_takes_what_was_learned_from_them(brain):
    brain.strategy.bound("formality", 0.8, 1)
    teach(brain)
    brain.strategy.reflect()
    assert "ana" not in json.dumps(
        [stored(brain, label) for label in ("Signal", "Case", "Guideline", "Strategy")], default=str
    )
    brain.erase("ana")
    assert stored(brain, "Case") == stored(brain, "Guideline") == []
    assert [node["id"] for node in stored(brain, "Strategy")] == ["bounds"]


def test_a_merge_pools_the_cases_and_an_unmerge_parts_them(brain):
    teach(brain, "ana", 2, likes=None)
    teach(brain, "ana@chat", 10)
    brain.strategy.reflect()
    brain.merge("ana", "ana@chat")
    teach(brain, "ana@chat", 20)
    brain.strategy.reflect()
    assert brain.strategy.subject_insights("ana@chat").cases == 32
    assert guidelines(brain, "ana") == guidelines(brain, "ana@chat") == [LONG]
    assert brain.strategy.reflect().cases == 0
    brain.unmerge("ana@chat")
    assert guidelines(brain, "ana") == []
    brain.strategy.reflect()
    assert (guidelines(brain, "ana"), guidelines(brain, "ana@chat")) == ([], [LONG])
    assert brain.strategy.subject_insights("ana").cases == 2


def test_an_archive_keeps_the_strategy(brain, new_brain, tmp_path):
    brain.strategy.bound("formality", 0.8, 1)
    teach(brain)
    brain.strategy.reflect()
    brain.export(tmp_path / "brain.jsonl")
    copy = new_brain()
    copy.restore(tmp_path / "brain.jsonl")
    assert copy.strategy.current("ana") == brain.strategy.current("ana")
    assert copy.strategy.reflect().cases == 0


@pytest.mark.parametrize("failure", [OSError("down"), "no", "Write 300 words."])
def test_an_llm_words_guidelines_from_findings_alone_and_may_fail(new_brain, failure):
    asked, replies = [], [failure, "Go into detail."]

    def llm(instructions, text, schema):
        asked.append(text)
        if isinstance(reply := replies.pop(0), Exception):
            raise reply
        worded = {"guidelines": [{"dimension": "verbosity", "text": reply}]}
        return reply if reply == "no" else json.dumps(worded)

    brain = new_brain(llm=llm)
    teach(brain)
    assert len(brain.strategy.reflect().errors) == 1
    assert (guidelines(brain, "ana"), verbosity(brain, "ana")) == ([LONG], 0.7)
    assert [(g.text, g.by) for g in brain.strategy.reflect().guidelines] == [
        ("Go into detail.", "llm")
    ]
    teach(brain, times=6)
    assert brain.strategy.reflect().errors == ()
    assert guidelines(brain, "ana") == ["Go into detail."]
    assert len(asked) == 2
    assert "ana" not in "".join(asked)


def test_observed_turns_count_as_unanswered_until_a_reply(brain, clock):
    dm = brain.room("dm", members=["ana"])
    dm.observe("ana", "hello")
    dm.observe("juno", "word " * 40)
    clock.advance(minutes=2)
    reply = dm.observe("ana", "the table is in the hall")
    dm.observe("juno", "word " * 10)
    clock.advance(hours=3)
    dm.observe("ana", "a new subject")
    assert brain.strategy.tick().turns == 2
    (case,) = stored(brain, "Case")
    assert case["verbosity"] == pytest.approx((40 / 80 + 10 / 50) / 2)
    assert case["engagement"] == pytest.approx((1 + 120 / 240 + 6 / 18 + 0.5) / 4 / 2)
    dm.retract(reply.id)
    assert brain.strategy.tick().cases == 1
    assert brain.strategy.subject_insights("ana").response_rate == 0


def test_a_message_to_somebody_else_is_no_reply(brain, home):
    home.observe("juno", "Dinner is at six", to=["ana"])
    home.observe("ana", "Did you hear that?", to=["ben"])
    assert brain.strategy.subject_insights("ana").response_rate == 0
    assert brain.strategy.subject_insights("ben").turns == 0


def test_switched_off_it_does_nothing(brain, driver):
    for _ in range(5):
        record(brain, verbosity=0.5, continued=False)
    off = Brain(driver, agent="juno", tenant=brain.tenant, config=Config(strategy=False))
    assert off.strategy.tick().cases == 0
    assert brain.strategy.tick().cases == 5
    assert off.strategy.reflect().cases == 0
    assert advised(off, "ana") == Advice()


@pytest.mark.parametrize(
    ("given", "fix"),
    [
        ({"verbosity": math.nan}, "from 0 to 1"),
        ({"formality": 1.1}, "from 0 to 1"),
        ({"sentiment_shift": -2}, "from -1 to 1"),
        ({"latency": math.inf}, "seconds"),
        ({"latency": timedelta(seconds=-1)}, "seconds"),
        ({"length": 1.5}, "whole number"),
        ({"responded": 1}, "boolean"),
        ({}, "measures nothing"),
        ({"person": "juno", "responded": True}, "is the agent"),
    ],
)
def test_a_bad_signal_is_refused(brain, given, fix):
    with pytest.raises(GraphbrainError, match=fix):
        record(brain, **given)


@pytest.mark.parametrize(
    ("given", "fix"),
    [
        (("wit", 0, 1), "one of verbosity"),
        (("verbosity", 0.8, 0.2), "lower first"),
        (("verbosity", math.nan, 1), "from 0 to 1"),
    ],
)
def test_a_bad_bound_is_refused(brain, given, fix):
    with pytest.raises(GraphbrainError, match=fix):
        brain.strategy.bound(*given)
