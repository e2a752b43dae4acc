"""What the services learn from, and the view of a message from which a mapping makes it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import Enum
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import PlainValidator, PrivateAttr

from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import FactFinding
from graphbrain.types.inputs import Moment
from graphbrain.types.models import EVERYONE, Everyone, Place, Result


class AsHeard(Enum):
    """The type of `Observation.audience`: whoever may hear that message."""

    AS_HEARD = "as heard"


def checked_audience(given: object) -> tuple[str, ...] | Place | Everyone | AsHeard:
    if given is EVERYONE or isinstance(given, Place | AsHeard):
        return given
    if isinstance(given, str | None) or not (ids := inputs.identifiers(given, "audience")):
        raise InvalidInputError(
            "audience must say who knows this: a list of ids, a Room or graphbrain.EVERYONE"
        )
    return ids


Listeners = Annotated[
    list[str] | tuple[str, ...] | Place | Everyone | AsHeard, PlainValidator(checked_audience)
]


class Stored(NamedTuple):
    """A signal as its node holds it, and the people whom its edges lead to."""

    properties: dict[str, Any]
    about: str | None = None
    holder: str | None = None
    profile_of: str | None = None
    links: tuple[tuple[str, str], ...] = ()
    """Further people whom a fact is about, each with how: "concerned" or "owed"."""


class Signal(inputs.Input):
    """The base of what a service learns from, such as a `MoodSignal`. Use one of its subclasses."""

    _service: ClassVar[str]

    at: Moment | None = None
    """When it happened. By default now or, in a mapping, the time of the message."""

    def _stored(self, at: datetime) -> Stored:
        return Stored(self.model_dump(exclude={"at"}))


class HeardSignal(Signal):
    """A signal that only some may know of."""

    audience: Listeners
    """Who may know: a list of ids, a `Room`, `EVERYONE` or, in a mapping, `observation.audience`.
    """


class Receipt(Result):
    """A recorded signal. `Brain.retract` takes its id."""

    id: str


class Turn(Result):
    """The message before an `Observation`, without its text. `valence` is from -1 to 1."""

    id: str
    speaker: str | None
    at: datetime
    valence: float


class Observation(Result):
    """A message that has just been stored, as a mapping sees it."""

    room: str
    id: str
    speaker: str | None
    text: str
    at: datetime
    """In the speaker's own offset."""
    audience: AsHeard
    """To be given to every signal that takes an audience."""
    agent: str
    valence: float
    salience: float
    regard: float
    """Its warmth or sharpness toward those whom it addresses."""
    addressed: tuple[str, ...]
    """Where one person is alone with the agent, each addresses the other."""
    named: Mapping[str, str]
    """Whom each name in the text means, if that needs no context. Names are in lower case."""
    previous: Turn | None
    """The message that it replies to, or else the one before it, if the same people heard that."""
    _perceived: Mapping[str, Sequence[FactFinding]] = PrivateAttr(default_factory=dict)
    """The facts that were found in its text, under that text."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Observation) and vars(self) == vars(other)  # the fields alone
