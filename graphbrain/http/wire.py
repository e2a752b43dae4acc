"""JSON forms of the API's arguments, derived from its own signatures, so the two cannot part."""

import inspect
import operator
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import cache, reduce
from types import UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, JsonValue, create_model

from graphbrain import EVERYONE, Brain, InvalidInputError, Room

_LEFT_OUT = ("self", "gates")  # a function cannot be sent


def _parsed(sent: object) -> datetime:
    """pydantic alone would take "2024" for a number of seconds."""
    if not isinstance(sent, str):
        raise ValueError("a time must be ISO 8601 text, as in 2026-03-02T09:00:00+01:00")
    return datetime.fromisoformat(sent.upper())


_Time = Annotated[AwareDatetime, BeforeValidator(_parsed)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")
    builds: ClassVar[type[BaseModel] | None] = None


class RoomRef(Body):
    """A room, as an audience or as the member list to follow."""

    room: str


def body_of(method: Callable[..., object], name: str, **more: Any) -> type[Body]:
    """A model with a field for each parameter. `*people` becomes a list."""
    hints, fields = get_type_hints(method), dict(more)
    for key, parameter in inspect.signature(method).parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            fields[key] = list[str], ...
        elif key not in _LEFT_OUT:
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[key] = (str if key == "room" and default is ... else _form(hints[key]), default)
    return create_model(name, __base__=Body, **fields)


def arguments(body: Body, brain: Brain) -> dict[str, Any]:
    """What was sent, as the API takes it. What was not keeps the API's default."""
    given = {key: _value(getattr(body, key), brain) for key in body.model_fields_set}
    return given | {key: EVERYONE for key in ("audience", "to") if given.get(key) == "everyone"}


def _value(sent: object, brain: Brain) -> object:
    if isinstance(sent, RoomRef):
        return brain.room(sent.room)
    if isinstance(sent, Body) and sent.builds:
        return sent.builds(**arguments(sent, brain))
    if not isinstance(sent, list):
        return sent
    items: list[object] = []
    try:
        for item in sent:
            items.append(_value(item, brain))
    except InvalidInputError as error:
        raise InvalidInputError(f"At index {len(items)}: {error}") from None
    return items


def _form(annotation: Any) -> Any:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return reduce(operator.or_, filter(None, map(_form, parts)))
    if origin in (Mapping, dict):
        return dict[str, JsonValue]
    if origin in (Iterable, list, tuple):
        return list[_form(parts[0])]  # type: ignore[misc]
    if not isinstance(annotation, type):
        return annotation
    if issubclass(Room, annotation):
        return RoomRef
    if issubclass(annotation, BaseModel):
        return _model(annotation)
    if annotation.__name__ == "AsHeard":  # it means something only inside a mapping
        return None
    return {type(EVERYONE): Literal["everyone"], datetime: _Time}.get(annotation, annotation)


@cache
def _model(original: type[BaseModel]) -> type[Body]:
    hints = get_type_hints(original)
    fields: dict[str, Any] = {
        key: (_form(hints[key]), ... if field.is_required() else field.default)
        for key, field in original.model_fields.items()
    }
    model = create_model(original.__name__, __base__=Body, __doc__=original.__doc__, **fields)
    model.builds = original
    return model
