"""Mood: its arithmetic, its checkpoints, what messages do to it, and what it does to recall."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from support import START, minute

from graphbrain import Brain, Config, InvalidInputError
from graphbrain.orchestrators import folds, mood
from graphbrain.orchestrators.mood import MoodSignal
from graphbrain.orchestrators.personality import PersonalitySignal
from graphbrain.perception.rules.affect import perceive
from graphbrain.types.signal import AsHeard, Observation

CHECKPOINTS = "MATCH (n:Mood {tenant: $tenant, agent: $agent}) RETURN n.signals ORDER BY n.id"


def pad(state):
    return state.pleasure, state.arousal, state.dominance


def checkpoints(brain):
    return [row["n.signals"] for row in brain.cypher(CHECKPOINTS)]


def pushes(count, every=7):
    draw = random.Random(count).uniform
    return [
        MoodSignal(
            pleasure=draw(-1, 1), arousal=draw(-1, 1), dominance=draw(-1, 1), at=minute(n * every)
        )
        for n in range(count)
    ]


def by_formula(signals, at, hours=4):
    now, then = (0, 0, 0), signals[0].at
    for signal in [*sorted(signals, key=lambda signal: signal.at), MoodSignal(at=at)]:
        left = math.exp(-max(signal.at - then, timedelta(0)) / timedelta(hours=hours))
        now = [max(-1, min(1, x * left + d)) for x, d in zip(now, pad(signal), strict=True)]
        then = signal.at
    return pytest.approx(now, abs=1e-9)


def observation(text, speaker="ana", addressed=("juno",)):
    affect = perceive(text)
    return Observation(
        **{name: getattr(affect, name) for name in ("valence", "salience", "regard")},
        room="home",
        id="m1",
        speaker=speaker,
        text=text,
        at=START,
        audience=AsHeard.AS_HEARD,
        agent="juno",
        addressed=addressed,
        named={},
        previous=None,
    )


def test_a_new_agent_is_neutral_and_reading_or_ticking_stores_nothing(brain):
    state = brain.mood.current()
    assert (pad(state), state.baseline, state.label) == ((0, 0, 0), (0, 0, 0), None)
    assert brain.mood.tick().folded == 0
    assert brain.people() == []


def test_pushes_add_up_are_clamped_and_decay_with_the_time_constant(brain, clock):
    brain.mood.record(MoodSignal(pleasure=0.7, arousal=-0.8, dominance=0.1, cause="a win"))
    brain.mood.record(MoodSignal(pleasure=0.7, arousal=-0.8, dominance=0.2))
    assert pad(brain.mood.current()) == (1, -1, 0.3)
    clock.advance(hours=4)
    assert pad(brain.mood.current()) == pytest.approx((1 / math.e, -1 / math.e, 0.3 / math.e))


def test_signals_of_one_instant_keep_the_order_of_the_calls(brain):
    for push in (1, 1, -0.5):
        brain.mood.record(MoodSignal(pleasure=push))
    assert brain.mood.current().pleasure == 0.5


def test_a_fresh_event_is_never_decayed_for_the_idle_time_before_it(brain, clock):
    brain.mood.record(MoodSignal(pleasure=0.5))
    brain.mood.tick()
    clock.advance(hours=8)
    brain.mood.record(MoodSignal(pleasure=-0.6))
    brain.mood.tick()
    assert brain.mood.current().pleasure == pytest.approx(0.5 * math.exp(-2) - 0.6)


@pytest.mark.parametrize(
    ("traits", "rest"),
    [
        ({"openness": 1}, (0, 0.15, 0.25)),
        ({"conscientiousness": 1}, (0, 0, 0.17)),
        ({"extraversion": 1}, (0.21, 0, 0.60)),
        ({"agreeableness": 1}, (0.59, 0.30, -0.32)),
        ({"neuroticism": 1}, (-0.19, 0.57, 0)),
        ({"openness": 1, "extraversion": 1, "agreeableness": -1}, (-0.38, -0.15, 1)),
        ({"Fe": 1}, (0.21 + 0.59, 0.30, 0.17 + 0.60 - 0.32)),
    ],
)
def test_the_mood_rests_at_mehrabians_baseline(brain, clock, traits, rest):
    brain.mood.record(MoodSignal(pleasure=-0.5))
    brain.mood.tick()
    brain.personality.define(traits)
    assert brain.mood.current().pleasure == pytest.approx(rest[0] - 0.5)
    clock.advance(days=7)
    state = brain.mood.current()
    assert pad(state) == state.baseline == pytest.approx(rest)


def test_drifted_traits_do_not_move_the_baseline(brain):
    brain.personality.record(PersonalitySignal(outcome="warmth"))
    assert brain.mood.current().baseline == (0, 0, 0)


@pytest.mark.parametrize(
    ("push", "label"),
    [
        ((0.1, 0.05, 0), None),
        ((0.25, 0.05, 0), "slightly cheerful"),
        ((-0.5, 0, 0), "sad"),
        ((-0.8, 0.8, -0.4), "very tense"),
        ((0.4, -0.4, 0), "relaxed"),
    ],
)
def test_a_mood_has_a_plain_label(brain, push, label):
    brain.mood.record(MoodSignal(pleasure=push[0], arousal=push[1], dominance=push[2]))
    assert brain.mood.current().label == label


def test_the_mood_is_the_same_however_and_by_whom_it_was_ticked(new_brain, driver, clock):
    signals = pushes(24, every=480)  # for longer than 40 time constants
    never, always, daily, crowded = (new_brain() for _ in range(4))
    folded = 0
    with ThreadPoolExecutor(4) as pool:
        for n, signal in enumerate(signals, 1):
            clock.now = signal.at
            for brain in (never, always, daily, crowded):
                brain.mood.record(signal)
            always.mood.tick()
            if n % 3 == 0:
                daily = Brain(driver, agent="juno", tenant=daily.tenant, clock=clock)
                daily.mood.tick()
            if n % 8 == 0:
                folded += sum(pool.map(lambda _: crowded.mood.tick().folded, range(4)))
    assert folded == 24
    for at in (minute(1000), minute(23 * 480 + 30)):
        states = [brain.mood.current(at) for brain in (never, always, daily, crowded)]
        assert states == [states[0]] * 4
        assert pad(states[0]) == by_formula([s for s in signals if s.at <= at], at)


def test_checkpoints_come_without_ticks_and_give_way_to_late_and_retracted_signals(brain):
    signals = pushes(270, every=1)
    receipts = [brain.mood.record(signal) for signal in signals]
    assert checkpoints(brain) == [128, 126]
    assert (brain.mood.tick().folded, brain.mood.tick().folded) == (16, 0)
    assert checkpoints(brain) == [128, 128, 14]
    for n in (100, 127, 200, 269):
        assert pad(brain.mood.current(minute(n))) == by_formula(signals[: n + 1], minute(n))

    brain.retract(receipts[-2].id)
    del signals[-2]
    assert pad(brain.mood.current(minute(300))) == by_formula(signals, minute(300))
    brain.mood.tick()
    signals.append(MoodSignal(pleasure=0.3, at=minute(254.5)))
    brain.mood.record(signals[-1])
    assert checkpoints(brain) == [128]
    for _ in range(2):
        assert pad(brain.mood.current(minute(300))) == by_formula(signals, minute(300))
        brain.mood.tick()


def test_a_read_survives_checkpoints_and_signals_being_deleted_under_it(brain):
    brain.mood.record(MoodSignal(pleasure=0.5))

    def churn():
        for _ in range(10):
            receipt = brain.mood.record(MoodSignal(pleasure=0.25))
            brain.mood.tick()
            brain.retract(receipt.id)

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(churn)
        while not writer.done():
            assert brain.mood.current().pleasure >= 0.5
        writer.result()


def test_a_tick_works_through_a_backlog_in_pages(brain, monkeypatch):
    monkeypatch.setattr(folds, "_PAGE", 5)
    signals = pushes(10)
    for signal in signals:
        brain.mood.record(signal)
    assert brain.mood.tick().folded == 10
    assert pad(brain.mood.current(minute(70))) == by_formula(signals, minute(70))


def test_a_checkpoint_made_under_another_time_constant_is_not_used(brain, driver):
    signals = pushes(5, every=60)
    for signal in signals:
        brain.mood.record(signal)
    config = Config(mood_time_constant=timedelta(hours=1))
    quick = Brain(driver, agent="juno", tenant=brain.tenant, config=config)
    for ticking in (brain, quick):
        assert ticking.mood.tick().folded == 5
        assert pad(quick.mood.current(minute(240))) == by_formula(signals, minute(240), hours=1)
        assert pad(brain.mood.current(minute(240))) == by_formula(signals, minute(240))


def test_the_ends_of_the_calendar_work(brain):
    for at in (datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)):
        brain.mood.record(MoodSignal(pleasure=0.5, at=at))
        assert brain.mood.tick().folded == 1
        assert brain.mood.current(at).pleasure == 0.5
    assert brain.mood.current().pleasure == 0


def test_a_mood_that_is_switched_off_stays_at_rest(brain, driver, clock):
    brain.mood.record(MoodSignal(pleasure=0.5))
    off = Brain(driver, agent="juno", tenant=brain.tenant, config=Config(mood=False), clock=clock)
    assert (off.mood.tick().folded, off.mood.current().pleasure) == (0, 0)
    with pytest.raises(InvalidInputError, match="switched off"):
        off.mood.record(MoodSignal(pleasure=0.5))


@pytest.mark.parametrize("part", ["pleasure", "arousal", "dominance"])
@pytest.mark.parametrize("bad", [math.nan, math.inf, 1.01, -2, "0.5", True, None])
def test_a_push_out_of_range_is_refused(part, bad):
    with pytest.raises(InvalidInputError, match=f"{part} must be a number from -1 to 1"):
        MoodSignal(**{part: bad})


def test_a_naive_time_and_another_services_signal_are_refused(brain):
    with pytest.raises(InvalidInputError, match="naive"):
        brain.mood.current(START.replace(tzinfo=None))
    with pytest.raises(InvalidInputError, match="takes a MoodSignal"):
        brain.mood.record(PersonalitySignal(outcome="warmth"))


@pytest.mark.parametrize("text", ["The bus leaves at nine", "ok", "Yes, sure", "Well, fine"])
def test_a_neutral_message_moves_nothing(text):
    assert not mood.signals(observation(text))


def test_the_agents_own_words_move_nothing():
    assert not mood.signals(observation("I love you", speaker="juno"))


@pytest.mark.parametrize(
    ("text", "sign"), [("You are wonderful", 1), ("You idiot", -1), ("My dog died", -1)]
)
def test_what_is_said_to_the_agent_counts_more_than_what_it_overhears(text, sign):
    (told,) = mood.signals(observation(text))
    (overheard,) = mood.signals(observation(text, addressed=("ben",)))
    assert sign * told.pleasure > sign * overheard.pleasure > 0
    assert told.cause is None


@pytest.mark.parametrize("rest", [0, 0.8])
def test_a_long_friendly_chat_does_not_pin_the_mood(rest):
    lines = "Thanks, that helps", "You're great", "I love that idea", "Haha, good one"
    rule = mood.Rule((rest, 0, 0), 4 * 3600)
    state = rule.start
    for line in lines * 250:
        for signal in mood.signals(observation(line)):
            state = rule.apply(rule.relax(state, 10), [*pad(signal), signal.stacks])
    assert rest + 0.15 * (1 - rest) < state[0] < rest + 0.6 * (1 - rest)


def test_retracting_a_message_takes_back_what_it_did_to_the_mood(brain):
    dm = brain.room("dm", members=["ana"])
    insult = dm.observe("ana", "You useless idiot")
    brain.mood.tick()
    assert brain.mood.current().pleasure < 0
    dm.retract(insult.id)
    assert pad(brain.mood.current()) == (0, 0, 0)


@pytest.mark.parametrize("pleasure", [0.9, -0.9])
def test_recall_is_weighted_by_how_near_a_memory_feels_to_the_mood(brain, home, pleasure):
    glad, grim = "The garden was wonderful", "The garden was horrible"
    for text in (glad, grim):
        brain.remember(text, audience=home, importance=0.5)  # which is also its salience
    brain.mood.record(MoodSignal(pleasure=pleasure))

    def weight(text):
        distance = math.dist((pleasure, 0, 0), (perceive(text).valence, 0.5, 0))
        return 1 + 0.3 * (0.5 - distance / math.sqrt(12))

    scores = {memory.text: memory.score for memory in home.recall("garden")}
    assert list(scores) == ([glad, grim] if pleasure > 0 else [grim, glad])
    assert scores[glad] / scores[grim] == pytest.approx(weight(glad) / weight(grim))


def test_the_mood_lifts_a_memory_past_many_however_few_are_asked_for(brain, home):
    brain.remember("The garden was horrible", audience=home, importance=0.5)
    for n in range(25):  # newer, and so ahead of it but for the mood
        brain.remember(f"The garden was wonderful{'!' * n}", audience=home, importance=0.5)
    brain.mood.record(MoodSignal(pleasure=-0.9))
    assert home.recall("garden", 1)[0].text == "The garden was horrible"
