"""The kinds of situation that a room can be in, and a reading of one."""

import reprlib
from collections.abc import Mapping
from typing import Annotated, Final, Self

from pydantic import BeforeValidator, Field, model_validator

from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import Identifier
from graphbrain.types.models import Result

DIMENSIONS: Final = tuple(
    "duty intellect adversity mating positivity negativity deception sociality".split()
)
"""The DIAMONDS of Rauthmann et al. (2014)."""
COMPANY: Final = ("family", "partners", "work", "friends")
NEUTRAL: Final = "neutral"
MAX_KEYWORDS = 1_000


def _scores(value: object) -> dict[str, float]:
    if not isinstance(value, Mapping):
        raise InvalidInputError("scores must map dimensions to weights, as in {'duty': 0.5}")
    for name in value:
        if name not in DIMENSIONS:
            raise InvalidInputError(
                f"scores has no dimension {reprlib.repr(name)}: use {', '.join(DIMENSIONS)}"
            )
    return {name: inputs.number(value[name], f"the weight of {name}", -1, 1) for name in value}


def _keywords(value: object) -> tuple[str, ...]:
    return inputs.identifiers(value, "keywords", MAX_KEYWORDS)


def _company(value: object) -> tuple[str, ...]:
    names = inputs.identifiers(value, "company")
    for name in names:
        if name not in COMPANY:
            raise InvalidInputError(
                f"company cannot be {reprlib.repr(name)}: use {', '.join(COMPANY)}"
            )
    return names


class SituationType(inputs.Input):
    """A kind of situation: how to recognise it, and how the agent should act in it.

        raid = SituationType(name="raid", keywords=["boss fight", "wipe"], tone="terse")
        config = Config(situation_types=(raid,))

    Raises:
        InvalidInputError: If it has neither a keyword nor a positive score, so that nothing would
            select it, if it is named "neutral", or if a dimension or company is unknown.
    """

    name: Identifier
    """The name of a built-in type replaces that type."""
    role: Identifier | None = None
    """The part that the agent plays, such as "mediator"."""
    approach: Identifier | None = None
    """What the prompt tells the agent to do, such as "find common ground"."""
    avoid: Identifier | None = None
    """What the prompt tells it not to do, such as "taking sides"."""
    tone: Identifier | None = None
    """How it should sound, such as "calm"."""
    scores: Annotated[Mapping[str, float], BeforeValidator(_scores)] = Field(default_factory=dict)
    """How much each DIAMONDS dimension speaks for this type or against it, from -1 to 1."""
    keywords: Annotated[tuple[str, ...], BeforeValidator(_keywords)] = ()
    """Words, phrases or emoji in any language. English ones also match with -s, -ed and -ing."""
    company: Annotated[tuple[str, ...], BeforeValidator(_company)] = ()
    """Whose presence favours it: "family", "partners", "work" or "friends"."""

    @model_validator(mode="after")
    def _can_be_chosen(self) -> Self:
        if self.name == NEUTRAL:
            raise InvalidInputError(f"{NEUTRAL!r} means that no type fits: choose another name")
        if not self.keywords and not any(weight > 0 for weight in self.scores.values()):
            raise InvalidInputError(
                f"nothing would select the situation type {self.name!r}: "
                "give it keywords, or scores with a positive weight"
            )
        return self

    def __hash__(self) -> int:
        return hash((self.name, self.keywords, frozenset(self.scores.items())))


class Situation(Result):
    """What is going on in a room. The neutral type has no role and no guidance."""

    type: str
    confidence: float
    scores: dict[str, float]
    """Each of the eight DIAMONDS dimensions, from 0 to 1."""
    role: str | None = None
    approach: str | None = None
    avoid: str | None = None
    tone: str | None = None
