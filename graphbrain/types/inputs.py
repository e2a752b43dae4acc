"""The limits on what callers pass in, and the checks that hold them."""

import json
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from graphbrain.types.errors import InvalidInputError

MAX_TEXT_LENGTH = 32_000
MAX_ID_LENGTH = 256  # names and roles too; it keeps an index key under Neo4j's 8 kB
MAX_PEOPLE = 10_000  # in a room, an audience or any other list of people
MAX_ALIASES = 100
MAX_METADATA = 8_000  # characters of JSON


def text(value: object, what: str = "text", limit: int = MAX_TEXT_LENGTH) -> str:
    if not isinstance(value, str):
        raise InvalidInputError(f"{what} must be a string, not {_describe(value)}")
    if len(value) > limit:
        raise InvalidInputError(
            f"{what} has {len(value):,} characters and the limit is {limit:,}: shorten it"
        )
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InvalidInputError(
            f"{what} has a lone surrogate at position {error.start}, which is not valid Unicode: "
            "decode its source with the right encoding"
        ) from None
    return value


def identifier(value: object, what: str) -> str:
    checked = text(value, what, MAX_ID_LENGTH)
    if not checked.strip():
        raise InvalidInputError(f"{what} is blank: give it at least one visible character")
    return checked


def identifiers(values: object, what: str, limit: int = MAX_PEOPLE) -> tuple[str, ...]:
    """The distinct ids of an iterable, in order."""
    if isinstance(values, str):
        raise InvalidInputError(f"{what} must be a list: write [{reprlib.repr(values)}]")
    if not isinstance(values, Iterable) or isinstance(values, bytes | Mapping):
        raise InvalidInputError(f"{what} must be a list of strings, not {_describe(values)}")
    items = list(islice(values, limit + 1))
    if len(items) > limit:
        raise InvalidInputError(f"{what} is over the limit of {limit:,} entries: give fewer")
    return tuple(dict.fromkeys(identifier(item, f"an entry of {what}") for item in items))


def moment(value: object, what: str = "at") -> datetime:
    if not isinstance(value, datetime):
        raise InvalidInputError(f"{what} must be a datetime, not {_describe(value)}")
    if value.utcoffset() is None:
        raise InvalidInputError(
            f"{what} is a naive datetime: give it a timezone, "
            "as in datetime.now(UTC) or value.replace(tzinfo=UTC)"
        )
    try:
        value.astimezone(UTC)
    except OverflowError:
        raise InvalidInputError(f"{what} must fall in the years 1 to 9999 in UTC") from None
    return value


def utc(value: object, what: str = "at") -> datetime | None:
    """An optional time, in UTC: Neo4j holds one instant with two offsets to be two values."""
    return None if value is None else moment(value, what).astimezone(UTC)


def number(value: object, what: str, low: float, high: float) -> float:
    with suppress(OverflowError):
        if isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high:
            return float(value)
    raise InvalidInputError(
        f"{what} must be a number from {low:g} to {high:g}, not {_describe(value)}"
    )


def path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise InvalidInputError(f"path must be a file's path, not {_describe(value)}")
    return Path(value).expanduser()


def count(value: object, what: str, most: int = 10**9) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not 0 <= value <= most:
        raise InvalidInputError(
            f"{what} must be a whole number from 0 to {most:,}, not {_describe(value)}"
        )
    return value


def flag(value: object, what: str) -> bool | None:
    if value is not None and not isinstance(value, bool):
        raise InvalidInputError(f"{what} must be True, False or None, not {reprlib.repr(value)}")
    return value


def metadata(value: object, what: str = "metadata") -> dict[str, Any]:
    """A copy of a mapping that JSON gives back unchanged."""
    try:
        stored = (
            json.dumps(dict(value), ensure_ascii=False, allow_nan=False)
            if isinstance(value, Mapping)
            else "null"
        )
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidInputError(f"{what} must hold only JSON's kinds of value: {error}") from None
    copy: dict[str, Any] = json.loads(text(stored, f"{what}, as JSON,", MAX_METADATA))
    if copy is None or copy != value:
        raise InvalidInputError(
            f"{what} must be a dict of text keys and JSON values, not {_describe(value)}"
        )
    return copy


def _describe(value: object) -> str:
    return f"{type(value).__name__} {reprlib.repr(value)}"


def _field(check: Callable[..., object], *limits: float) -> BeforeValidator:
    return BeforeValidator(lambda value, info: check(value, info.field_name, *limits))


# The same checks, for the fields of an `Input`.
Words = Annotated[str, _field(text)]
Identifier = Annotated[str, _field(identifier)]
Identifiers = Annotated[tuple[str, ...], _field(identifiers)]
Metadata = Annotated[dict[str, Any], _field(metadata)]
Moment = Annotated[datetime, _field(moment)]
Unit = Annotated[float, _field(number, 0, 1)]
Signed = Annotated[float, _field(number, -1, 1)]


class Input(BaseModel):
    """A frozen model that callers build, so its errors are graphbrain's rather than pydantic's."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    if not TYPE_CHECKING:  # type checkers keep the signature that they derive from the fields

        def __init__(self, /, **fields: Any) -> None:
            try:
                super().__init__(**fields)
            except ValidationError as error:
                causes = (
                    str(e.get("ctx", {}).get("error", ""))
                    or f"{type(self).__name__}.{'.'.join(map(str, e['loc']))}: {e['msg']}"
                    for e in error.errors()
                )
                raise InvalidInputError("; ".join(causes)) from None
