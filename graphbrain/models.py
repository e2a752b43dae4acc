"""What goes into the API and what comes out of it."""

from datetime import datetime
from enum import Enum
from typing import Annotated, Final, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from graphbrain import inputs


class Everyone(Enum):
    """The type of `EVERYONE`, the audience of what is public."""

    EVERYONE = "everyone"

    def __repr__(self) -> str:
        return "EVERYONE"


EVERYONE: Final = Everyone.EVERYONE

History = Literal["closed", "open"]
Gender = Literal["female", "male", "nonbinary"]

_Id = Annotated[str, BeforeValidator(lambda v, info: inputs.identifier(v, info.field_name))]
_Ids = Annotated[
    tuple[str, ...], BeforeValidator(lambda v, info: inputs.identifiers(v, info.field_name))
]
_Importance = Annotated[float, BeforeValidator(lambda v: inputs.number(v, "importance", 0, 1))]


class Message(inputs.Input):
    """One message for `Room.observe_many`. The fields are the arguments of `Room.observe`."""

    speaker: _Id | None
    text: Annotated[str, BeforeValidator(lambda v: inputs.text(v))]
    id: _Id | None = None
    at: Annotated[datetime, BeforeValidator(lambda v: inputs.moment(v))] | None = None
    to: _Ids = ()
    reply_to: _Id | None = None
    heard_by: _Ids | None = None
    importance: _Importance | None = None
    room: _Id | None = None
    """Where it was said, if known. Any other room refuses it."""


class Result(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Person(Result):
    id: str
    name: str
    aliases: tuple[str, ...]
    gender: Gender | None
    is_agent: bool


class Role(Result):
    """`person` is `role` of `of`."""

    id: str
    person: str
    role: str
    of: str
    since: datetime | None
    until: datetime | None


class Rating(Result):
    """The stance of `person` toward another, from -1 to 1."""

    id: str
    person: str
    toward: str
    value: float
    at: datetime


class Memory(Result):
    """A stored message."""

    id: str
    room: str
    speaker: str | None
    text: str
    at: datetime
    valence: float
    """Its sentiment, from -1 to 1."""
    salience: float
    """How memorable it is, from 0 to 1."""
    addressed: tuple[str, ...]
    mentioned: tuple[str, ...]


class RelationalProfile(Result):
    """One person's place in somebody's circle."""

    person: str
    name: str
    rank: int
    closeness_score: float
    dunbar_layer: int
    valence: float
    trust_score: float
    role_floor_applied: bool
    roles: tuple[str, ...]
    """What they are to the ego, closest first."""
    interactions: int
