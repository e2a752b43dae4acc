"""What goes into `brain.personality` and what comes out of it."""

from typing import ClassVar, Literal

from graphbrain.types.inputs import Unit, Words
from graphbrain.types.models import Result
from graphbrain.types.signal import Signal


class PersonalitySignal(Signal):
    """How something turned out for the agent, for `brain.personality.record`."""

    _service: ClassVar[str] = "personality"

    outcome: Literal["warmth", "conflict", "success", "failure", "discovery"]
    """Decides which traits move. Warmth and conflict are opposites, as are success and failure."""
    intensity: Unit = 1.0
    """From 0 to 1. At 1, the traits move by at most 0.01."""
    cause: Words | None = None
    """For the host's own records. It never reaches a prompt."""


class Proposal(Result):
    """The two Jungian functions that would lead after `brain.personality.accept()`."""

    dominant: str
    auxiliary: str


class PersonalityState(Result):
    """The agent's personality at one time."""

    traits: dict[str, float]
    """The Big Five from -1 to 1, or the weights of Jung's eight functions, with their drift."""
    drift: float
    """The L2 distance of `traits` from the original ones."""
    labels: tuple[str, ...]
    """The marked traits in plain words, and then the ways in which they have drifted."""
    dominant: str | None = None
    """This and the next two are `None` for the Big Five."""
    auxiliary: str | None = None
    proposal: Proposal | None = None


class PersonalityTick(Result):
    """What one `PersonalityEvolution.tick` did."""

    folded: int = 0
    """The signals that this tick folded into a checkpoint."""
