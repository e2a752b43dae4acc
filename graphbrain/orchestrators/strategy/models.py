"""What goes into `brain.strategy` and what comes out of it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, StrictBool, model_validator

from graphbrain.orchestrators.strategy.dimensions import Dimension, Direction, labels
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import Identifier, Signed, Unit
from graphbrain.types.models import Result
from graphbrain.types.signal import HeardSignal, Stored

Trend = Literal["rising", "falling", "steady"]
_NOT_MEASURES = {"at", "audience", "person"}


def _seconds(given: object) -> float:
    seconds = given.total_seconds() if isinstance(given, timedelta) else given
    return inputs.number(seconds, "latency, in seconds,", 0, 1e9)


class StrategySignal(HeardSignal):
    """A turn of the agent's toward one person, how they took it, or both.

    Leave out what was not measured. A reply that is recorded apart from its turn has
    `responded=True` and no dimensions, and cancels one `responded=False` of its conversation.

    Raises:
        InvalidInputError: If it has neither a dimension nor a measure of the reply.
    """

    _service = "strategy"

    person: Identifier
    """The id of the person whom the agent spoke to."""
    verbosity: Unit | None = None
    """How long the agent's message was. This and the next four dimensions run from 0 to 1."""
    formality: Unit | None = None
    """From casual to formal."""
    initiative: Unit | None = None
    """How much the agent proposed of its own accord."""
    directness: Unit | None = None
    """From hedging to blunt."""
    question_rate: Unit | None = None
    """How much the agent asked."""

    responded: StrictBool | None = None
    """Whether the person replied."""
    latency: Annotated[float | timedelta, BeforeValidator(_seconds)] | None = None
    """The wait for the reply. It is kept in seconds."""
    length: Annotated[int, BeforeValidator(lambda n: inputs.count(n, "length"))] | None = None
    """The words of the reply."""
    sentiment_shift: Signed | None = None
    """How much better or worse they felt afterwards, from -1 to 1."""
    continued: StrictBool | None = None
    """Whether the talk went on. `False` ends the conversation without waiting for a pause."""

    @model_validator(mode="after")
    def _measures_something(self) -> Self:
        if all(value is None for name, value in self if name not in _NOT_MEASURES):
            raise InvalidInputError(
                "A StrategySignal measures nothing: give a dimension such as verbosity=, "
                "or a metric such as responded="
            )
        return self

    def _stored(self, at: datetime) -> Stored:
        measures = {name: value for name, value in self if name not in _NOT_MEASURES}
        return Stored(measures | {"waiting": self._service}, about=self.person)


class Correlation(Result):
    """How engagement goes with a dimension, net of the person and of whatever else matters."""

    dimension: Dimension
    value: float
    low: float
    high: float
    """The ends of a 95% interval. It holds for one look; a guideline needs far more."""


class Guideline(Result):
    """A way of talking that has been shown to work."""

    person: str | None
    """`None` if it holds in general."""
    dimension: Dimension
    direction: Direction
    text: str
    by: Literal["rules", "llm"]
    cases: int
    log_odds: float
    """The odds against chance, as a power of ten. Guidelines are ranked by it."""


class Strategy(Result):
    """How to talk, in general or to one person."""

    dimensions: Mapping[Dimension, float]
    """What has been learned, within the host's bounds."""
    trial: Mapping[Dimension, float]
    """What to use now: `dimensions` with the variation that is being tried."""
    bounds: Mapping[Dimension, tuple[float, float]]
    guidelines: tuple[Guideline, ...]
    """The person's own and then the general ones, each with the best supported first."""

    def to_prompt_section(self) -> str:
        """Word the strategy as lines for a prompt, or give "" if there is nothing to say.

        `Room.context` already includes the strategy, so this is for prompts of your own. Use a
        person's section only when they are alone with the agent, since it reveals their tastes.
        """
        lines = [*self._labels(), *(guideline.text for guideline in self.guidelines)]
        return "\n".join(["How to talk:", *(f"- {line}" for line in lines)]) if lines else ""

    def _labels(self) -> tuple[str, ...]:
        """None contradicts a guideline."""
        trial = dict(self.trial)
        for found in self.guidelines:
            if found.direction == ("high" if trial[found.dimension] < 0.5 else "low"):
                del trial[found.dimension]
        return labels(trial)


class SubjectInsights(Result):
    """What is known of talking to one person."""

    person: str
    turns: int
    """All that were recorded, whether or not a tick has run."""
    response_rate: float | None
    engagement: float | None
    """The mean of their conversations, from 0 to 1."""
    cases: int
    trend: Trend
    correlations: tuple[Correlation, ...]
    guidelines: tuple[Guideline, ...]
    """Only their own."""


class StrategyTick(Result):
    """What one `StrategyLearning.tick` did."""

    cases: int = 0
    """The conversations that it stored as cases."""
    turns: int = 0
    """The turns in them."""


class StrategyMove(Result):
    """A change that `reflect` made to one dimension, for a person or, with `None`, in general."""

    person: str | None
    dimension: Dimension
    before: float
    after: float


class StrategyReflect(Result):
    """What one `StrategyLearning.reflect` did."""

    cases: int = 0
    """The cases that it drew on for the first time."""
    moves: tuple[StrategyMove, ...] = ()
    guidelines: tuple[Guideline, ...] = ()
    """Those made, confirmed or worded anew, the best supported first."""
    trend: Trend | None = None
    correlations: tuple[Correlation, ...] = ()
    """Like `trend`, over everybody, if enough new cases had come in."""
    errors: tuple[str, ...] = ()
    """One for each LLM call that failed. Its guidelines keep the rules' wording for now."""
