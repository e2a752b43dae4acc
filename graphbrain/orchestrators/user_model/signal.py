"""What UserModel learns from."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator

from graphbrain.perception.rules.manner import manner
from graphbrain.types import inputs
from graphbrain.types.inputs import Identifier, Signed, Words
from graphbrain.types.signal import HeardSignal, Observation, Stored

_MOST_TOPICS = 20
_TO_ALL = 0.5  # how much of a message that is said to nobody is meant for the agent


class UserSignal(HeardSignal):
    """One dealing with a person, for `brain.user_model.record`."""

    _service = "user_model"

    person: Identifier
    """The id of the person whom the agent dealt with."""
    text: Words = ""
    """What they wrote, if anything, from which their style is learned."""
    quality: Signed = 0.0
    """How well it went, from -1 to 1."""
    topics: Annotated[
        tuple[str, ...], BeforeValidator(lambda v: inputs.identifiers(v, "topics", _MOST_TOPICS))
    ] = ()
    """Up to 20 topics to add to their profile."""

    def _stored(self, at: datetime) -> Stored:
        given = {"text": self.text or None, "quality": self.quality, "topics": self.topics or None}
        return Stored(given | manner(self.text)._asdict(), profile_of=self.person)


def signals(observation: Observation) -> Iterator[UserSignal]:
    """Every message of a person's. Its quality is its warmth or sharpness toward the agent."""
    if observation.speaker is not None and observation.speaker != observation.agent:
        weight = observation.agent in observation.addressed if observation.addressed else _TO_ALL
        yield UserSignal(
            person=observation.speaker,
            audience=observation.audience,
            text=observation.text,
            quality=weight * observation.regard,
        )
