"""The arithmetic of the strategy service."""

import math
import random

import pytest

from graphbrain.orchestrators.strategy import policy
from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, labels
from graphbrain.orchestrators.strategy.effects import Sample, effects, interval, trend
from graphbrain.orchestrators.strategy.regression import log_bayes_factor
from graphbrain.orchestrators.strategy.turns import measure


def sampled(engagement, count=120, seed=0):
    lots = random.Random(seed)
    styles = [{name: lots.random() for name in DIMENSIONS} for _ in range(count)]
    return [Sample("ana", engagement(style) + lots.gauss(0, 0.1), style) for style in styles]


def test_the_bayes_factor_and_the_interval_follow_their_formulas():
    expected = (2**4.5 / 1.5**5 + 11**4.5 / 6**5) / 2
    assert log_bayes_factor(0.5, 1, 10) == pytest.approx(math.log(expected))
    assert interval(0.5, 27) == pytest.approx((0.156, 0.736), abs=0.001)


def test_too_few_samples_give_no_effect_and_no_trend():
    for count in range(4):
        samples = sampled(lambda style: style["verbosity"], count)
        assert (effects(samples), trend(samples)) == ({}, "steady")


def test_it_finds_a_best_value_in_the_middle():
    found = policy.proven(effects(sampled(lambda s: -2 * (s["formality"] - 0.45) ** 2)))
    assert list(found) == ["formality"]
    assert found["formality"].best == pytest.approx(0.45, abs=0.05)


def test_an_agent_whose_longest_answers_are_short_is_told_to_lengthen_them():
    samples = [Sample("ana", x, {"verbosity": x}) for x in [0.1, 0.2, 0.3] * 10]
    assert labels({"verbosity": effects(samples)["verbosity"].best}) == ("give longer answers",)


def test_a_dimension_that_only_goes_with_the_real_one_gets_no_guideline():
    lots = random.Random(1)
    samples = sampled(lambda style: style["verbosity"])
    for sample in samples:
        sample.values["question_rate"] = sample.values["verbosity"] + lots.gauss(0, 0.15)
    assert list(policy.proven(effects(samples))) == ["verbosity"]


def test_a_keen_person_who_happens_to_get_long_answers_proves_nothing():
    lots = random.Random(0)
    samples = [
        Sample(person, lots.gauss(level, 0.05), {"verbosity": lots.gauss(level, 0.05)})
        for person, level in [("ana", 0.8), ("ben", 0.2)] * 50
    ]
    assert policy.target(effects(samples)["verbosity"]) is None


def test_a_drift_of_both_over_time_is_a_trend_and_no_effect():
    lots = random.Random(0)
    samples = [
        Sample("ana", lots.gauss(i / 100, 0.1), {"verbosity": lots.gauss(i / 100, 0.1)})
        for i in range(100)
    ]
    assert (trend(samples), trend(samples[::-1])) == ("rising", "falling")
    assert trend(sampled(lambda _: 0.5)) == "steady"
    assert policy.target(effects(samples)["verbosity"]) is None


def test_one_coincidence_proves_nothing():
    usual = [Sample("ana", 1, {"formality": 0.5})] * 50
    assert (
        policy.target(effects([*usual, Sample("ana", 0, {"formality": 0.9})])["formality"]) is None
    )


def test_people_seen_once_are_compared_with_each_other():
    samples = sampled(lambda style: style["verbosity"], 40)
    strangers = [sample._replace(person=str(i)) for i, sample in enumerate(samples)]
    assert list(policy.proven_in_general(effects(strangers), strangers)) == ["verbosity"]


def test_noise_gives_no_guideline_however_often_it_is_looked_at():
    def is_fooled(seed):
        lots = random.Random(f"replies {seed}")
        samples = sampled(lambda _: lots.random() < 0.8, 200, seed)
        return any(policy.proven(effects(samples[:n])) for n in range(5, 200, 5))

    assert sum(map(is_fooled, range(1, 21))) <= 1


@pytest.mark.parametrize(
    ("dimension", "low", "high"),
    [
        ("verbosity", "Yes.", "It is a long story. " * 20),
        ("verbosity", "はい", "長い話になります。" * 20),
        ("formality", "hey, yeah that's cool lol", "Certainly. Please let me assist you."),
        ("initiative", "It opens at six.", "Let’s go early. How about a picnic? We could walk."),
        ("directness", "Maybe it might be a bit late, I think.", "No. You must leave now."),
        ("question_rate", "See https://example.com/?q=1", "When? And with whom?"),
    ],
)
def test_a_text_is_measured_on_the_right_side_of_neutral(dimension, low, high):
    assert measure(low)[dimension] < 0.4
    assert measure(high)[dimension] > 0.6


def test_labels_leave_out_what_is_neutral_and_put_the_furthest_first():
    values = {"verbosity": 0.3, "formality": 0.6, "directness": 0.9}
    assert labels(values) == ("be very direct", "keep answers short")
