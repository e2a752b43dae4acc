"""What goes into the API and what comes out of it."""

import json
from datetime import datetime
from enum import Enum
from typing import Any, Final, Literal

from pydantic import BaseModel, ConfigDict, StrictBool, field_validator

from graphbrain.types import inputs
from graphbrain.types.inputs import Identifier, Identifiers, Metadata, Moment, Unit, Words


class Everyone(Enum):
    """The type of `EVERYONE`, the audience of what is public."""

    EVERYONE = "everyone"

    def __repr__(self) -> str:
        return "EVERYONE"


EVERYONE: Final = Everyone.EVERYONE


class Place:
    """What the layers beneath a `Room` know of it."""

    def __init__(self, tenant: str, agent: str, id: str) -> None:
        self._id = id
        self._key = tenant, agent, id

    def __repr__(self) -> str:
        return f"Room({self._id!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def id(self) -> str:
        """The id that the room was created with."""
        return self._id


History = Literal["closed", "open"]
RequestKind = Literal["confide", "pass_on", "catch_up", "forget"]
RequestStatus = Literal["done", "unclear", "refused", "ignored", "undone"]
Gender = Literal["female", "male", "nonbinary"]


class Message(inputs.Input):
    """One message for `Room.observe_many`. The fields are the arguments of `Room.observe`."""

    speaker: Identifier | None
    """The id of who said it, or `None` for a witnessed event."""
    text: Words
    """What was said, in up to 32,000 characters."""
    id: Identifier | None = None
    """Your own id, unique in the room. With one, sending the message again changes nothing."""
    at: Moment | None = None
    """When it was said. By default, when it is stored."""
    to: Identifiers = ()
    """The ids of those addressed. It hides the message from nobody."""
    reply_to: Identifier | None = None
    """The id of the message that it answers."""
    heard_by: Identifiers | None = None
    """Makes it private: only these people, the speaker and the agent heard it."""
    importance: Unit | None = None
    """From 0 to 1. By default, estimated from the text."""
    confidential: StrictBool = False
    """Whether to keep it from everybody who joins later, as `Room.confide` does."""
    metadata: Metadata | None = None
    """Your own JSON, which comes back with the message and reaches no model."""
    room: Identifier | None = None
    """Where it was said, if known. Any other room refuses it."""


class Result(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class WithMetadata(Result):
    metadata: dict[str, Any] = {}
    """What the host stored with the message. No prompt or tool result holds it."""

    @field_validator("metadata", mode="before")
    @classmethod
    def _parsed(cls, stored: object) -> object:
        return json.loads(stored) if isinstance(stored, str) else stored or {}

    def __hash__(self) -> int:
        return hash(tuple(value for name, value in self if name != "metadata"))


class Person(Result):
    """Somebody whom the brain knows of: a speaker, a member, the agent, or one only spoken of."""

    id: str
    name: str
    aliases: tuple[str, ...]
    gender: Gender | None
    is_agent: bool
    merged: tuple[str, ...]
    """The other ids that stand for them."""


class Duplicate(Result):
    """Two ids that may be one person."""

    a: str
    b: str
    score: float
    reason: str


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


class Hint(Result):
    """A topic to keep off where the person `around` takes part."""

    id: str
    topic: str
    around: str


class Kinship(Result):
    """Something that one person is, or may be, to another."""

    role: str
    confidence: float
    inferred: bool
    path: tuple[str, ...]
    """The people on the way from the one to the other, both included."""
    steps: tuple[Role, ...]
    """The stated roles that join them."""


class Stance(Result):
    """How `person` stands toward another, from -1 to 1."""

    person: str
    toward: str
    value: float
    confidence: float
    observed: bool
    """Whether it is their own rating or conduct, rather than an inference."""
    paths: tuple[tuple[str, ...], ...]
    """Up to ten chains of people whose ties speak for it, the strongest first."""


class Memory(WithMetadata):
    """A stored message or, with no room, a note from `Brain.remember`."""

    id: str
    room: str | None
    speaker: str | None
    text: str
    at: datetime
    valence: float
    """Its sentiment, from -1 to 1."""
    salience: float
    """How memorable it is, from 0 to 1."""
    importance: float
    """How much it is worth keeping, from 0 to 1."""
    addressed: tuple[str, ...]
    mentioned: tuple[str, ...]


class MemoryRef(Result):
    room: str | None
    id: str


class Request(Result):
    """Somebody's wish to have something kept, passed on or forgotten, and what came of it."""

    id: str
    """For `Brain.retract`, which undoes any request but a forgetting."""
    kind: RequestKind
    speaker: str | None
    """Who asked, or `None` if the host did."""
    message: str
    """The id of the message that asks or, for the host's request, of the one that it is about."""
    text: str
    """That message's text."""
    at: datetime
    to: tuple[str, ...]
    """The recipients, as they were named."""
    after: datetime | None
    status: RequestStatus
    outcome: str
    """A sentence that says what was done, or why nothing was."""
    covers: tuple[MemoryRef, ...]
    """The messages that it keeps in confidence, passed on from, or took a value out of."""


class Recollection(WithMetadata):
    """A memory that a search found. Notes and summaries have no room."""

    id: str
    room: str | None
    speaker: str | None
    text: str
    at: datetime
    score: float
    """Comparable only within one search."""
    fact: str | None = None
    """What an LLM read in it, if that is what matched."""


class RelationalProfile(Result):
    """One person's place in somebody's circle."""

    person: str
    name: str
    rank: int
    """Their place by closeness, where 1 is the closest."""
    closeness_score: float
    """How much they matter to the person at the centre, from 0 to 1."""
    dunbar_layer: int
    """1 for ranks 1 to 5, then 2 up to rank 15, 3 up to 50, 4 up to 150, and 5 for the rest."""
    valence: float
    """How warm the tie has been lately, in both directions, from -1 to 1."""
    trust_score: float
    """The latest rating of them by the person at the centre, or else an estimate, from -1 to 1."""
    role_floor_applied: bool
    """Whether a role, such as parent, put them in a closer layer than their rank would."""
    roles: tuple[str, ...]
    """What they are to the ego, closest first."""
    interactions: int


class Verdict(Result):
    """Whether a draft keeps what is withheld. It is for the host, never for the model."""

    ok: bool
    concerns: tuple[str, ...]
    """The ids of the messages, roles and hints that it may give away."""

    def __bool__(self) -> bool:
        return self.ok


class Tick(Result):
    """What one `Brain.tick` did."""

    messages: int = 0
    """Messages taken in by the rules."""
    taglines: int = 0
    """People whose tagline or status changed."""
    batches: int = 0
    """Batches that the LLM read."""
    failed: int = 0
    """Batches that it could not read, which still wait."""
    extracted: int = 0
    dropped: int = 0
    """Extractions that did not quote their message, or made no sense."""
    embedded: int = 0
    forgotten: int = 0
    statements: int = 0
    """New beliefs, desires and intentions."""
    folded: int = 0
    """Signals of mood and personality that were folded into checkpoints."""
    cases: int = 0
    """Ended conversations that StrategyLearning stored."""


class Failure(Result):
    """A batch of messages that the LLM has not been able to read."""

    room: str
    messages: int
    attempts: int
    error: str
    at: datetime
    """When it last failed, by the wall clock."""


class Status(Result):
    """What `Brain.status` reports: the work that waits for `tick`, and how the LLM has fared."""

    backlog: int
    """Messages that `tick` has still to finish with."""
    taglines_due: int
    unembedded: int = 0
    """Memories that have no vector from this brain's embedder."""
    embedder_error: str | None = None
    errors: tuple[Failure, ...]
    """The latest 20."""
    llm_calls: int = 0
    """How often the LLM has answered for this brain, for any purpose."""
    llm_input_tokens: int = 0
    """Counted in o200k, the schema included. An endpoint's own count may differ."""
    llm_output_tokens: int = 0


class Pending(Result):
    """A brain that has work waiting."""

    tenant: str
    agent: str
