"""What follows from the effects: guidelines, moves, and what to try next."""

import random
from collections.abc import Mapping, Sequence
from math import log

from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, Dimension, direction
from graphbrain.orchestrators.strategy.effects import Effect, Sample, effects

Values = Mapping[Dimension, float]
Bounds = Mapping[Dimension, tuple[float, float]]

_FALSE_GUIDELINE = 0.05  # the chance that noise ever gives one, to anybody
_MOVES = log(20)  # a move is small and is taken back, so it needs less than a guideline
_VARIED = 2  # dimensions in one conversation


def proven(found: Mapping[Dimension, Effect], people: int = 1) -> dict[Dimension, Effect]:
    """The effects whose Bayes factor reaches `2 * 5 * people / 0.05`.

    Half of the risk goes to the five general tests, and half is shared by everybody's own.
    """
    needed = log(2 * len(DIMENSIONS) * people / _FALSE_GUIDELINE)
    return {name: effect for name, effect in found.items() if effect.evidence >= needed}


def proven_in_general(
    found: Mapping[Dimension, Effect], samples: Sequence[Sample]
) -> dict[Dimension, Effect]:
    """Those that hold without their main contributor too, whose own guideline it else would be."""

    def is_shared(name: Dimension, effect: Effect) -> bool:
        rest = effects([s for s in samples if s.person != effect.mostly_from]).get(name)
        if rest is None or rest.evidence < _MOVES:
            return False
        return direction(rest.best) == direction(effect.best)

    return {name: effect for name, effect in proven(found).items() if is_shared(name, effect)}


def target(effect: Effect | None) -> float | None:
    """Where a dimension should go, if the evidence says."""
    return effect.best if effect and effect.evidence >= _MOVES else None


def toward(value: float, goal: float, step: float) -> float:
    return round(clamp(goal, (value - step, value + step)), 6)


def clamp(value: float, bounds: tuple[float, float]) -> float:
    return max(bounds[0], min(value, bounds[1]))


def trial(values: Values, bounds: Bounds, seed: str, size: float) -> dict[Dimension, float]:
    """`values` with two of the unlocked ones moved up or down by `size`, by lot."""
    lots = random.Random(seed)
    free = [name for name in DIMENSIONS if bounds[name][0] < bounds[name][1]]
    varied = dict(values)
    for name in sorted(free, key=lambda _: lots.random())[:_VARIED]:
        shifted = values[name] + (size if lots.random() < 0.5 else -size)
        varied[name] = clamp(round(shifted, 6), bounds[name])
    return varied
