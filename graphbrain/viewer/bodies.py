"""What the page may send to each route."""

from typing import Annotated

from pydantic import BaseModel, Field

from graphbrain import MemoryRef, PromptLine
from graphbrain.types import inputs

Id = Annotated[str, Field(min_length=1, max_length=inputs.MAX_ID_LENGTH)]
Ids = Annotated[list[Id], Field(max_length=inputs.MAX_PEOPLE)]


class InRoom(BaseModel):
    room: Id


class OfPerson(BaseModel):
    person: Id


class Company(BaseModel):
    room: Id | None = None
    present: Ids = []


class Centred(Company):
    centre: Id


class Selected(Centred, OfPerson):
    kinship: bool = True
    stance: bool = True


class Asked(Company):
    speaker: Id
    text: str = ""


class Span(BaseModel):
    hours: Annotated[int, Field(ge=1, le=24 * 31)]


class Sought(BaseModel):
    text: Annotated[str, Field(max_length=200)]


class Doubted(Company):
    ids: Annotated[list[Id], Field(max_length=50)] = []
    messages: Annotated[list[MemoryRef], Field(max_length=50)] = []
    line: PromptLine | None = None


class Item(BaseModel):
    id: Id


class Correction(Item, OfPerson):
    role: Id


class NewRole(OfPerson):
    role: Id
    of: Id
    known_to: Ids | None
    """`None` for everybody."""


class Pair(BaseModel):
    keep: Id
    other: Id
