"""What the agent makes of each person: what they are like, and what is on their mind."""

from datetime import datetime
from math import log2
from typing import Literal

from graphbrain.types.findings import Kind
from graphbrain.types.models import Hint, Memory, MemoryRef, RelationalProfile, Result, Role

Stage = Literal["stranger", "acquaintance", "familiar", "friend", "confidant"]

FactKind = Literal["belief", "desire", "intention", "promise"]
FactStatus = Literal["current", "past", "open", "done", "dropped"]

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


class Fact(Result):
    """Where one matter stands now: something that is so, a wish, a plan or a promise."""

    id: str
    """`Brain.retract` takes it. What was stated before it then stands again."""
    text: str
    """An LLM's sentence, or else the words that were said."""
    kind: Kind
    status: FactStatus
    """A promise is "open", "done" or "dropped". Anything else is "current", or "past" after its
    date, or "dropped" if it is a plan that was called off."""
    holder: str | None
    """Who said, wants or promised it. `None` for a witnessed event."""
    people: tuple[str, ...]
    """The ids of those whom it concerns."""
    topics: tuple[str, ...]
    owed_to: str | None
    at: datetime
    due: datetime | None
    evidence: tuple[MemoryRef, ...]
    """The message that it quotes, and then any others that it draws on."""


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
