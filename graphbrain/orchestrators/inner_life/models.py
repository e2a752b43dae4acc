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
    """What it is about, which comes back as `Initiated.topic`."""
    novelty: Unit = 1.0
    """How new it is, from 0 to 1. Below `Config.min_novelty` it is ignored."""
    motivation: Unit = 0.5
    """How much it is worth saying, from 0 to 1. The rules need `Config.min_motivation`."""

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
    """The decision not to speak. It is falsy, so `if` tells it from `Initiated`."""

    reason: str
    """Such as "too_soon", "quiet_hours" or "nothing_new", or what one of your gates returned."""

    def __bool__(self) -> bool:
        return False


class Initiated(Result):
    """The decision to speak, with a lease that keeps other workers from speaking too.

    Send `message`, or your model's wording of it, and observe that as the agent's in the same room.
    This confirms the lease, so that the matter is not raised again.
    """

    topic: str
    message: str
    evidence: tuple[MemoryRef, ...]
    """The messages that prompted this initiative, and the host's signals, whose `room` is `None`.
    """
    motivation: float
    until: datetime
    """When the lease runs out."""
