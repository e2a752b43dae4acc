"""What goes into `brain.personality` and what comes out of it."""

from typing import ClassVar, Literal

from graphbrain.types.inputs import Unit, Words
from graphbrain.types.models import Result
from graphbrain.types.signal import Signal


class PersonalitySignal(Signal):
    """How something turned out for the agent."""

    _service: ClassVar[str] = "personality"

    outcome: Literal["warmth", "conflict", "success", "failure", "discovery"]
    intensity: Unit = 1.0
    cause: Words | None = None
    """For the host's own records. It never reaches a prompt."""


class Proposal(Result):
    """The two functions that would lead, if the host accepted."""

    dominant: str
    auxiliary: str


class PersonalityState(Result):
    traits: dict[str, float]
    drift: float
    """The L2 distance of `traits` from the original ones."""
    labels: tuple[str, ...]
    """The marked traits in plain words, and then the ways in which they have drifted."""
    dominant: str | None = None
    """This and the next two are `None` for the Big Five."""
    auxiliary: str | None = None
    proposal: Proposal | None = None


class PersonalityTick(Result):
    folded: int = 0
    """The signals that this tick folded into a checkpoint."""
