"""The agent's mood: pleasure, arousal and dominance, each from -1 to 1 (Mehrabian)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar, NamedTuple

from graphbrain.orchestrators import folds
from graphbrain.orchestrators.folds import State, Traits
from graphbrain.orchestrators.service import SignalService
from graphbrain.types.config import Config
from graphbrain.types.inputs import Signed, Words
from graphbrain.types.models import Result
from graphbrain.types.signal import Observation, Receipt, Signal

_FAINT, _SLIGHT, _STRONG = 0.15, 0.35, 0.9  # lengths of the vector
_DIRECTIONS = {
    "cheerful": (1.0, 0.3, 0.3),
    "excited": (0.7, 1.0, 0.3),
    "relaxed": (0.7, -0.7, 0.1),
    "confident": (0.3, 0.0, 1.0),
    "alert": (0.0, 1.0, 0.0),
    "tired": (-0.2, -1.0, -0.1),
    "unsure": (0.0, 0.0, -1.0),
    "sad": (-1.0, -0.2, -0.2),
    "tense": (-0.8, 0.7, -0.4),
    "irritated": (-0.8, 0.5, 0.6),
}

_STEP = 0.15  # of pleasure, for the strongest feeling shown to the agent
_STACKS = 4
_NEWS, _OVERHEARD = 0.6, 0.3
_LEAST_FELT = 0.3


class MoodSignal(Signal):
    """A push on the agent's mood, for `brain.mood.record`. Each part is from -1 to 1."""

    _service: ClassVar[str] = "mood"

    pleasure: Signed = 0.0
    """Toward happy if positive, and toward unhappy if negative."""
    arousal: Signed = 0.0
    """Toward alert if positive, and toward tired if negative."""
    dominance: Signed = 0.0
    """Toward feeling in control if positive, and toward unsure if negative."""
    cause: Words | None = None
    """For the host's own records. It never reaches a prompt."""


class _Felt(MoodSignal):
    """What a message does. Talk comes too thick for plain sums, which would pin the mood."""

    stacks: int = _STACKS


class MoodState(Result):
    """The agent's mood at one time: pleasure, arousal and dominance, each from -1 to 1."""

    pleasure: float
    arousal: float
    dominance: float
    baseline: tuple[float, ...]
    """The pleasure, arousal and dominance to which it returns."""
    label: str | None
    """Such as "slightly tense", or `None` for a mood near zero."""


class MoodTick(Result):
    """What one `Mood.tick` did."""

    folded: int = 0
    """The signals that this tick folded into a checkpoint."""


class Rule(NamedTuple):
    start: State
    """The baseline."""
    time_constant: float

    def relax(self, state: State, seconds: float) -> State:
        left = math.exp(-seconds / self.time_constant)
        return tuple(
            rest + (now - rest) * left for now, rest in zip(state, self.start, strict=True)
        )

    def apply(self, state: State, signal: Sequence[Any]) -> State:
        *pushes, stacks = signal
        return tuple(
            _pushed(now, push, rest, stacks)
            for now, push, rest in zip(state, pushes, self.start, strict=True)
        )


def _pushed(now: float, push: float, rest: float, stacks: int | None) -> float:
    """Add and clamp: at -1 or 1, or at the share `stacks * |push|` of the way there from rest."""
    limit = math.copysign(1.0, push)
    if stacks:
        limit = rest + (limit - rest) * min(1.0, stacks * abs(push))
    return min(now + push, max(now, limit)) if push > 0 else max(now + push, min(now, limit))


def baseline(traits: Traits) -> State:
    """Mehrabian's regression of pleasure, arousal and dominance on the Big Five."""
    o, c, e, a, n = _big_five(traits)
    pleasure = 0.21 * e + 0.59 * a - 0.19 * n
    arousal = 0.15 * o + 0.30 * a + 0.57 * n
    dominance = 0.25 * o + 0.17 * c + 0.60 * e - 0.32 * a
    return tuple(max(-1.0, min(1.0, part)) for part in (pleasure, arousal, dominance))


def _big_five(traits: Traits) -> State:
    """Jung's functions give four of the five, each as the weight of one pole less the other's."""
    if "openness" in traits:
        return tuple(traits[name] for name in folds.BIG_FIVE)

    def weight(functions: str) -> float:
        return sum(traits[name] for name in functions.split())

    return (
        weight("Ne Ni") - weight("Se Si"),
        weight("Te Fe Ni Si") - weight("Ti Fi Ne Se"),
        weight("Te Fe Ne Se") - weight("Ti Fi Ni Si"),
        weight("Fe Fi") - weight("Te Ti"),
        0.0,
    )


def _label(mood: State) -> str | None:
    length = math.hypot(*mood)
    if length < _FAINT:
        return None

    def along(word: str) -> float:
        way = _DIRECTIONS[word]
        return sum(a * b for a, b in zip(mood, way, strict=True)) / math.hypot(*way)

    degree = "slightly " if length < _SLIGHT else "very " if length >= _STRONG else ""
    return degree + max(_DIRECTIONS, key=along)


def _rule(traits: Traits, config: Config) -> Rule:
    return Rule(baseline(traits), config.mood_time_constant.total_seconds())


FOLD = folds.Fold("mood", _rule)


def state(loaded: folds.Loaded) -> MoodState:
    rule = _rule(loaded.temperament, loaded.config)
    # A read with no recent checkpoint leaves out the oldest signals. Rounding hides their 1e-17.
    now, rest = (
        tuple(round(part, 9) + 0.0 for part in parts)
        for parts in (folds.value(rule, loaded.mood, loaded.at), rule.start)
    )
    return MoodState(
        pleasure=now[0],
        arousal=now[1],
        dominance=now[2],
        baseline=rest,
        label=_label(now),
    )


def signals(observation: Observation) -> Iterable[Signal]:
    """Warmth cheers the agent, sharpness makes it tense, and good or bad news rubs off on it."""
    if observation.speaker == observation.agent:
        return ()
    feeling = observation.regard
    if not feeling and min(abs(observation.valence), observation.salience) >= _LEAST_FELT:
        feeling = _NEWS * observation.valence
    if not feeling:
        return ()
    push = _STEP * feeling * (1 if observation.agent in observation.addressed else _OVERHEARD)
    if observation.regard < 0:
        return (_Felt(pleasure=push, arousal=-0.7 * push, dominance=0.4 * push),)
    arousal = 0.5 * max(push, 0) * observation.salience
    return (_Felt(pleasure=push, arousal=arousal, dominance=0.2 * push),)


class Mood(SignalService):
    """How the agent feels: `brain.mood`.

    Observed messages move the mood, and it returns within hours to a baseline that the personality
    sets. There is one mood for all rooms, so prompts show its label and never its cause.
    """

    _signal = MoodSignal
    _signals = staticmethod(signals)
    _fold = FOLD

    def record(self, signal: MoodSignal) -> Receipt:
        """Push the mood, for something that happened outside the conversation.

            brain.mood.record(MoodSignal(pleasure=-0.5, arousal=0.5, cause="a brawl"))

        Args:
            signal: The amounts to add. Each sum is clamped to the range from -1 to 1.

        Returns:
            A receipt, whose `id` undoes the signal when given to `Brain.retract`.

        Raises:
            InvalidInputError: If `Config.mood` is off.
        """
        return self._record(signal)

    def tick(self) -> MoodTick:
        """Save a checkpoint, which speeds up later reads and changes none of their results.

        `Brain.tick` calls this.
        """
        return MoodTick(folded=folds.tick(FOLD, self._runtime) if self._is_on else 0)

    def current(self, at: datetime | None = None) -> MoodState:
        """Work out the mood from its signals. No tick is needed first.

        Args:
            at: The time to ask about, past or future. Later signals are ignored. By default, now.
        """
        time = self._runtime.time(at)
        return state(
            self._runtime.store.read(lambda tx: folds.load(tx, time, self._config, "mood").get())
        )

    def _upkeep(self, limit: int) -> Mapping[str, int]:
        return {"folded": self.tick().folded}
