"""What the agent makes of each person: what they are like, and what is on their mind."""

from datetime import datetime
from math import log2
from typing import Literal

from graphbrain.types.findings import Kind
from graphbrain.types.models import Hint, Memory, MemoryRef, RelationalProfile, Result, Role

Stage = Literal["stranger", "acquaintance", "familiar", "friend", "confidant"]

DORMANT = 0.1
STRETCH = 4  # how many times as long the half-life of a fully entrenched attitude is
LONGEST_LIFE = STRETCH * log2(1 / DORMANT)  # in half-lives


class UserProfile(Result):
    """What somebody is like, and how well the agent knows them."""

    person: str
    familiarity: float = 0.0
    stage: Stage = "stranger"
    quality: float = 0.0
    """The mean of their signals' quality, from -1 to 1."""
    signals: int = 0
    last_at: datetime | None = None
    style: tuple[str, ...] = ()
    """Plain words for how they write, such as "terse"."""
    topics: tuple[str, ...] = ()
    summary: str | None = None
    """Written by an LLM."""


class Attitude(Result):
    """One belief, desire or intention: that `key` of `subject` is, or is to be, `value`."""

    id: str
    """The id of the latest signal that bears it out."""
    kind: Kind
    holder: str
    subject: str
    about: str | None
    """The subject's id, if it is a person."""
    key: str
    value: str | bool
    confidence: float
    entrenchment: float
    source: Literal["own", "heard", "witnessed"]
    at: datetime
    """When it was last borne out."""
    due: datetime | None
    status: Literal["live", "dormant", "superseded"]
    evidence: tuple[MemoryRef, ...]


class Mind(Result):
    """A person's live attitudes, the most confident first, and the rest, the latest first."""

    person: str
    beliefs: tuple[Attitude, ...] = ()
    desires: tuple[Attitude, ...] = ()
    intentions: tuple[Attitude, ...] = ()
    history: tuple[Attitude, ...] = ()


class Projection(Result):
    """A mind as a planner's conditions, named "subject.key" or "subject.key=value".

    A condition that is missing is one that the person knows nothing of.
    """

    beliefs: dict[str, bool]
    desires: dict[str, bool]
    intentions: dict[str, bool]


class Hub(Result):
    """What everybody present may know of one person."""

    person: str
    name: str
    stable_tagline: str | None = None
    current_status: str | None = None
    roles: tuple[Role, ...] = ()
    """Those that hold between them and anybody else, the closest first."""
    circle: tuple[RelationalProfile, ...] = ()
    """Their closest ties, with their feelings toward each."""
    memories: tuple[Memory, ...] = ()
    """The most salient messages by, to or about them."""
    hints: tuple[Hint, ...] = ()
    profile: UserProfile | None = None
    mind: Mind | None = None
