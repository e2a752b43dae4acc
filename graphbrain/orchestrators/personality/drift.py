"""The two trait models, and the arithmetic of drift."""

import math
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from graphbrain.orchestrators.folds import BIG_FIVE, State, Traits
from graphbrain.types import inputs
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError

FUNCTIONS = "Ti", "Te", "Fi", "Fe", "Ni", "Ne", "Si", "Se"

_NUDGE = 0.01
_OUTCOMES = {
    "warmth": ("warmth", 1.0),
    "conflict": ("warmth", -0.5),
    "success": ("success", 1.0),
    "failure": ("success", -0.5),
    "discovery": ("discovery", 1.0),
}
# Of length 1, or nearly. Those among the functions sum to zero.
_BIG_FIVE_AXES = {
    "warmth": {"agreeableness": 0.8, "extraversion": 0.4, "openness": 0.2, "neuroticism": -0.4},
    "success": {"conscientiousness": 0.8, "neuroticism": -0.6},
    "discovery": {"openness": 1.0},
}
_FUNCTION_AXES = {
    "warmth": {"Fe": 0.8, "Ti": -0.4, "Fi": -0.4},
    "success": {"Te": 0.5, "Se": 0.5, "Ni": -0.5, "Si": -0.5},
    "discovery": {"Ne": 0.8, "Si": -0.4, "Se": -0.4},
}
_LEAD = 0.01  # by which a function must pass another to be proposed in its place
_HAIR = 1e-9  # of the ceiling, so that rounding cannot pass it


def checked(given: object) -> dict[str, float]:
    """A whole temperament from what a host gave. A trait that is left out is zero."""
    if not isinstance(given, Mapping):
        raise InvalidInputError(
            f"traits must be a dict such as {{'openness': 0.5}}, not {type(given).__name__}"
        )
    if all(name in BIG_FIVE for name in given):
        return {name: inputs.number(given.get(name, 0), name, -1, 1) for name in BIG_FIVE}
    if not all(name in FUNCTIONS for name in given):
        raise InvalidInputError(
            f"traits must all be of the Big Five ({', '.join(BIG_FIVE)}) or all be functions "
            f"({', '.join(FUNCTIONS)}), not {reprlib.repr(list(given))}"
        )
    weights = {name: inputs.number(given.get(name, 0), name, 0, 1) for name in FUNCTIONS}
    total = math.fsum(weights.values())
    if abs(total - 1) > 1e-6:
        raise InvalidInputError(
            f"The weights of the functions sum to {total:.7g}: scale them so that they sum to 1"
        )
    return {name: weight / total for name, weight in weights.items()}


class Rule:
    """A state is the traits. For the functions, the places of the two that lead come after."""

    def __init__(self, temperament: Traits, config: Config) -> None:
        self.names, self.origin = tuple(temperament), tuple(temperament.values())
        self.is_jungian = self.names == FUNCTIONS
        self.axes = {
            axis: [parts.get(name, 0.0) for name in self.names]
            for axis, parts in (_FUNCTION_AXES if self.is_jungian else _BIG_FIVE_AXES).items()
        }
        self.start = self.origin + (_heaviest(self.origin) if self.is_jungian else ())
        self.ceiling = config.drift_ceiling
        self._half_life = config.drift_half_life.total_seconds()

    def split(self, state: State) -> tuple[State, State]:
        return state[: len(self.origin)], state[len(self.origin) :]

    def relax(self, state: State, seconds: float) -> State:
        traits, leading = self.split(state)
        return self._drawn_in(traits, 0.5 ** (seconds / self._half_life)) + leading

    def apply(self, state: State, signal: Sequence[Any]) -> State:
        outcome, intensity, accepted, origin = signal
        traits, leading = self.split(state)
        if outcome == "reset":
            return self.start
        if outcome == "accept":  # which holds only for the temperament that it was given to
            if tuple(origin or ()) == self.origin:
                return traits + tuple(float(FUNCTIONS.index(name)) for name in accepted)
            return state
        axis, sign = _OUTCOMES[outcome]
        step = _NUDGE * sign * intensity
        return (
            self._bounded([t + step * d for t, d in zip(traits, self.axes[axis], strict=True)])
            + leading
        )

    def proposed(self, state: State) -> State:
        """The places of the two functions that would lead. The present two have a head start."""
        traits, (dominant, auxiliary) = self.split(state)
        head_start = {dominant: 2 * _LEAD, auxiliary: _LEAD}
        return _heaviest([weight + head_start.get(at, 0) for at, weight in enumerate(traits)])

    def _bounded(self, traits: Sequence[float]) -> State:
        """In range, and then within the ceiling. Moving toward the origin keeps it in range."""
        if self.is_jungian:
            traits = [max(weight, 0.0) for weight in traits]
            total = math.fsum(traits)
            traits = [weight / total for weight in traits]
        else:
            traits = [max(-1.0, min(1.0, trait)) for trait in traits]
        drift, most = math.dist(traits, self.origin), self.ceiling * (1 - _HAIR)
        return self._drawn_in(traits, most / drift) if drift > most else tuple(traits)

    def _drawn_in(self, traits: Sequence[float], share: float) -> State:
        return tuple(o + (t - o) * share for t, o in zip(traits, self.origin, strict=True))


def _heaviest(weights: Sequence[float]) -> State:
    first, second, *_ = sorted(range(len(weights)), key=lambda at: -weights[at])
    return float(first), float(second)
