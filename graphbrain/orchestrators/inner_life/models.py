"""What goes into `brain.inner_life` and what comes out of it."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from graphbrain.types.inputs import Identifier, Unit, Words
from graphbrain.types.models import MemoryRef, Result
from graphbrain.types.signal import HeardSignal, Stored


class InnerLifeSignal(HeardSignal):
    """Something that the agent has noticed outside the talk, and might bring up within a day."""

    _service = "inner_life"

    text: Annotated[Words, Field(pattern=r"\S")]
    """The observation, worded as the agent would say it."""
    topic: Identifier | None = None
    novelty: Unit = 1.0
    motivation: Unit = 0.5

    def _stored(self, at: datetime) -> Stored:
        return Stored(self.model_dump(exclude={"at", "audience"}))


class Opening(Result):
    """The state of a room, from which a gate decides whether the agent may speak."""

    room: str
    at: datetime
    """Now, in the room's local time."""
    present: tuple[str, ...]
    spoke_at: datetime | None
    """When the agent last spoke there, or took a lease to."""
    leased: bool
    last_hour: int
    """How many initiatives the agent took in this room in the past hour."""
    unanswered: int
    """How many initiatives the agent has sent since anybody else spoke."""


class Silent(Result):
    reason: str

    def __bool__(self) -> bool:
        return False


class Initiated(Result):
    """A lease to speak. Observing the agent's message in that room confirms it."""

    topic: str
    message: str
    evidence: tuple[MemoryRef, ...]
    """The messages that prompted this initiative, and the host's signals, whose `room` is `None`.
    """
    motivation: float
    until: datetime
    """When the lease runs out."""
