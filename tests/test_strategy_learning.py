"""Short simulations. benchmarks/strategy.py runs longer ones, with twenty seeds."""

from support import minute

from benchmarks.strategy import WORLDS, run
from graphbrain import Message


def test_it_closes_most_of_the_gap_to_a_hidden_taste(brain, clock):
    assert run(brain, clock, WORLDS["one person"], seed=0, conversations=80).learned >= 0.7


def test_a_terse_person_is_found_to_do_best_with_long_answers(brain, clock):
    messages = []
    for day in range(20):
        lines = [("tom", "train times?"), ("juno", "Here are some details. " * (1, 30)[day % 2])]
        lines += [("tom", "ok")] * (day % 2)
        messages += [Message(speaker=s, text=text, at=minute(1440 * day)) for s, text in lines]
    dm = brain.room("dm", members=["tom"])
    dm.observe_many(messages)
    clock.advance(days=20)
    brain.strategy.tick()
    brain.strategy.reflect()
    assert "terse" in brain.user_model.profile("tom").style
    (guideline,) = brain.strategy.subject_insights("tom").guidelines
    assert (guideline.dimension, guideline.direction) == ("verbosity", "high")
