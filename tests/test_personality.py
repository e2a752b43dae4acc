"""PersonalityEvolution: drift within its ceiling, for the Big Five and for Jung's functions."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from support import minute

from graphbrain import Brain, Config, InvalidInputError
from graphbrain.orchestrators.personality import PersonalitySignal, Proposal, drift

OUTCOMES = "warmth", "conflict", "success", "failure", "discovery"
FIVE = {"openness": 0.95, "agreeableness": 1, "neuroticism": -1, "extraversion": -0.4}
JUNG = {"Ti": 0.4, "Ne": 0.3, "Fe": 0.25, "Si": 0.05}
both_models = pytest.mark.parametrize("traits", [FIVE, JUNG], ids=["big five", "functions"])


def befall(brain, outcome, times=1):
    return [brain.personality.record(PersonalitySignal(outcome=outcome)) for _ in range(times)]


def reopened(brain, driver, clock, **settings):
    return Brain(driver, agent="juno", tenant=brain.tenant, config=Config(**settings), clock=clock)


def test_by_default_the_big_five_are_zero(brain):
    state = brain.personality.current()
    assert list(state.traits.values()) == [0] * 5
    assert (state.drift, state.labels, state.dominant, state.proposal) == (0, (), None, None)
    assert brain.personality.accept() is None


@pytest.mark.parametrize(
    ("outcome", "trait", "sign", "size"),
    [
        ("warmth", "agreeableness", 1, 0.01),
        ("conflict", "agreeableness", -1, 0.005),
        ("success", "neuroticism", -1, 0.01),
        ("failure", "neuroticism", 1, 0.005),
        ("discovery", "openness", 1, 0.01),
    ],
)
def test_an_outcome_nudges_the_traits_and_a_bad_one_counts_half(brain, outcome, trait, sign, size):
    brain.personality.record(PersonalitySignal(outcome=outcome, intensity=0.6, cause="a test"))
    state = brain.personality.current()
    assert state.drift == pytest.approx(0.6 * size)
    assert sign * state.traits[trait] > 0


def test_drift_halves_in_a_half_life_and_a_fresh_nudge_is_whole(brain, clock):
    befall(brain, "discovery", 4)
    brain.personality.tick()
    clock.advance(days=30)
    befall(brain, "discovery")
    assert brain.personality.current().traits["openness"] == pytest.approx(0.02 + 0.01)
    assert brain.personality.current(minute(0)).drift == pytest.approx(0.04)
    assert brain.personality.current(minute(-1)).drift == 0


@both_models
@pytest.mark.parametrize("ceiling", [0, 0.15, 1])
def test_10000_random_outcomes_never_pass_the_ceiling_and_fade_afterwards(traits, ceiling):
    rule = drift.Rule(drift.checked(traits), Config(drift_ceiling=ceiling))
    draw, state, farthest = random.Random(6), rule.start, 0
    for _ in range(100):
        weights = [draw.random() ** 3 for _ in OUTCOMES]
        for outcome in draw.choices(OUTCOMES, weights, k=100):
            state = rule.relax(state, draw.choice([0, 60, 3600]))
            state = rule.apply(state, [outcome, draw.random(), None, None])
            now = rule.split(state)[0]
            farthest = max(farthest, math.dist(now, rule.origin))
            assert max(map(abs, now)) <= 1
            assert traits is FIVE or (min(now) >= 0 and abs(sum(now) - 1) < 1e-12)
    assert min(ceiling, 0.15) * 0.999 <= farthest <= ceiling
    later = rule.split(rule.relax(state, timedelta(days=300).total_seconds()))[0]
    assert math.dist(later, rule.origin) == pytest.approx(math.dist(now, rule.origin) / 2**10)


@both_models
def test_the_traits_are_the_same_however_and_by_whom_they_were_ticked(
    new_brain, driver, clock, traits
):
    never, always, daily, crowded = (new_brain(drift_ceiling=0.03) for _ in range(4))
    for brain in (never, always, daily, crowded):
        brain.personality.define(traits)
    draw, folded = random.Random(1), 0
    with ThreadPoolExecutor(4) as pool:
        for n in range(1, 17):
            clock.advance(hours=3)
            late = timedelta(hours=draw.choice([0, 0, 0, 4]))
            signal = PersonalitySignal(outcome=draw.choice(OUTCOMES), at=clock.now - late)
            for brain in (never, always, daily, crowded):
                brain.personality.record(signal)
            always.personality.tick()
            assert always.personality.current().drift <= 0.03
            if n % 8 == 0:
                daily = reopened(daily, driver, clock, drift_ceiling=0.03)
                daily.personality.tick()
            if n == 14:
                folded = sum(pool.map(lambda _: crowded.personality.tick().folded, range(4)))
    assert folded == 14
    for at in (minute(2000), clock.now):
        states = [brain.personality.current(at) for brain in (never, always, daily, crowded)]
        assert states == [states[0]] * 4
        assert states[0].drift > 0


def test_a_host_that_never_ticks_gets_checkpoints_and_the_ceiling_holds(brain, clock):
    befall(brain, "warmth", 130)
    assert 0.1499 < brain.personality.current().drift <= 0.15
    assert brain.personality.tick().folded == 3
    clock.advance(days=60)
    assert brain.personality.current().drift == pytest.approx(0.15 / 4)


def test_late_and_retracted_signals_count_at_their_own_time(brain):
    (first,) = befall(brain, "discovery")
    brain.personality.tick()
    brain.personality.record(PersonalitySignal(outcome="discovery", at=minute(-60 * 24 * 30)))
    assert brain.personality.current().drift == pytest.approx(0.015)
    brain.personality.tick()
    brain.retract(first.id)
    assert brain.personality.current().drift == pytest.approx(0.005)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({"drift_ceiling": 0.01}, 0.01 / 2**0.5), ({"drift_half_life": timedelta(days=15)}, 0.0075)],
)
def test_a_checkpoint_made_under_other_settings_is_not_used(
    brain, driver, clock, settings, expected
):
    for _ in range(2):
        befall(brain, "discovery")
        clock.advance(days=15)
    brain.personality.tick()
    other = reopened(brain, driver, clock, **settings)
    assert other.personality.current().drift == pytest.approx(expected)


@pytest.mark.parametrize("traits", [{}, JUNG], ids=["big five", "functions"])
def test_sustained_conflict_makes_the_agent_guarded_and_warmth_open(brain, traits):
    brain.personality.define(traits)
    own = brain.personality.current().labels
    befall(brain, "conflict")
    assert brain.personality.current().labels == own
    befall(brain, "conflict", 12)
    assert brain.personality.current().labels == (*own, "more guarded")
    befall(brain, "warmth", 14)
    assert brain.personality.current().labels == (*own, "more open")


def test_marked_traits_have_plain_labels(brain):
    brain.personality.define(FIVE)
    assert brain.personality.current().labels == ("imaginative", "reserved", "kind", "calm")
    brain.personality.define(JUNG)
    assert brain.personality.current().labels == ("analytical", "inventive")


def test_reset_undoes_the_drift_so_far_and_can_itself_be_retracted(brain, clock):
    befall(brain, "discovery", 3)
    clock.advance(seconds=1)
    reset = brain.personality.reset()
    assert brain.personality.current().drift == 0
    assert brain.personality.current(minute(0)).drift == pytest.approx(0.03)
    befall(brain, "discovery")
    brain.personality.tick()
    assert brain.personality.current().drift == pytest.approx(0.01)
    brain.retract(reset.id)
    assert brain.personality.current().drift == pytest.approx(0.04)


def test_defining_the_same_traits_again_changes_nothing_and_new_ones_apply_throughout(brain):
    brain.personality.define({"openness": 0.5})
    befall(brain, "discovery")
    brain.personality.tick()
    brain.personality.define({"openness": 0.5, "neuroticism": 0})
    assert brain.personality.tick().folded == 0
    brain.personality.define({"openness": -0.5})
    assert brain.personality.current().traits["openness"] == pytest.approx(-0.49)
    assert brain.personality.tick().folded == 1


def test_a_change_of_the_leading_functions_is_only_proposed_until_it_is_accepted(brain, clock):
    def leading():
        state = brain.personality.current()
        return state.dominant, state.auxiliary, state.proposal

    brain.personality.define(JUNG)
    befall(brain, "warmth", 5)
    assert leading() == ("Ti", "Ne", None)
    assert brain.personality.accept() is None
    befall(brain, "warmth", 4)
    assert leading() == ("Ti", "Ne", Proposal(dominant="Ti", auxiliary="Fe"))
    before = brain.personality.current().traits
    assert brain.personality.accept()
    brain.personality.tick()
    assert leading() == ("Ti", "Fe", None)
    assert brain.personality.current().traits == before

    brain.personality.define({"Se": 0.6, "Te": 0.4})
    assert leading() == ("Se", "Te", None)
    brain.personality.define(JUNG)
    clock.advance(days=365)
    assert leading() == ("Ti", "Fe", Proposal(dominant="Ti", auxiliary="Ne"))
    brain.personality.reset()
    assert leading() == ("Ti", "Ne", None)


def test_switched_off_it_keeps_the_original_traits(brain, driver, clock):
    befall(brain, "warmth")
    off = reopened(brain, driver, clock, personality=False).personality
    off.define({"openness": 0.5})
    assert (off.tick().folded, off.current().drift, off.accept()) == (0, 0, None)
    with pytest.raises(InvalidInputError, match="switched off"):
        off.reset()


@pytest.mark.parametrize(
    ("traits", "error"),
    [
        ({"openness": math.nan}, "openness must be a number from -1 to 1"),
        ({"openness": 1.5}, "openness must be a number from -1 to 1"),
        ({"Ti": 1.2, "Fe": -0.2}, "Ti must be a number from 0 to 1"),
        ({"Ti": 0.5, "Fe": 0.4}, "sum to 0.9"),
        ({"Ti": 1, "openness": 0}, "all be of the Big Five"),
        ({"charm": 1}, "agreeableness"),
        ([0, 0, 0, 0, 0], "must be a dict"),
    ],
)
def test_impossible_traits_are_refused(brain, traits, error):
    with pytest.raises(InvalidInputError, match=error):
        brain.personality.define(traits)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"outcome": "reset"}, "'warmth', 'conflict'"),
        ({"outcome": "warmth", "intensity": math.nan}, "intensity must be a number from 0 to 1"),
        ({"outcome": "warmth", "intensity": -0.1}, "intensity must be a number from 0 to 1"),
    ],
)
def test_an_impossible_signal_is_refused(fields, error):
    with pytest.raises(InvalidInputError, match=error):
        PersonalitySignal(**fields)


def test_only_heartfelt_or_sharp_words_of_others_move_the_traits(brain, home):
    def agreeableness():
        return brain.personality.current().traits["agreeableness"]

    home.observe("ana", "The bus leaves at nine", to=["juno"])
    home.observe("ana", "Thanks", to=["juno"])
    home.observe("juno", "I love you", to=["ana"])
    home.observe("ana", "I love you", to=["ben"])
    assert agreeableness() == 0
    home.observe("ana", "You idiot", to=["ben"])
    overheard = agreeableness()
    home.observe("ana", "You idiot", to=["juno"])
    assert agreeableness() - overheard < overheard < 0
    home.observe("ana", "I love you", to=["juno"])
    assert agreeableness() > 0
