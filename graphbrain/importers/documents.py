"""JSON documents of any size, read a piece at a time."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from graphbrain.importers.events import Event, Fault
from graphbrain.importers.source import Source
from graphbrain.importers.times import NoTimezoneError
from graphbrain.types.errors import InvalidInputError

Entry = dict[str, Any]
_Token = tuple[str, str, Any]
_Maker = Callable[[list[tuple[str, Any]]], Any]
_ARRAY = re.compile(r"\s*\[\s*(\{|\]\s*$)")


class _Utf8:
    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def read(self, size: int) -> bytes:
        return self._file.read(size).lstrip("\ufeff").encode()


def is_array(head: Sequence[str]) -> bool:
    return _ARRAY.match("".join(head)) is not None


def is_object(head: Sequence[str]) -> bool:
    """Whether the file is, or may be, a single object rather than one on each line."""
    first, *rest = (line.strip() for line in head if line.strip())
    return first.startswith("{") and (not rest or first == "{" or rest[0].startswith('"'))


def walk(
    source: Source, places: Collection[str], make: _Maker = dict, starts: Collection[str] = ()
) -> Iterator[tuple[str, Any]]:
    """Each value at one of `places`, such as messages.item. Numbers come as they are written.

    An object at one of `starts` is announced, with `None`, and then walked into.
    """
    stream = tokens(source)
    for place, kind, value in stream:
        if kind == "start_map" and place in starts:
            yield place, None
        elif place in places and kind not in ("map_key", "end_map", "end_array"):
            try:
                yield place, _build(stream, kind, value, make)
            except RecursionError:
                raise InvalidInputError(
                    f"{source.path} is nested too deeply: keep only the messages' fields"
                ) from None


def tokens(source: Source) -> Iterator[_Token]:
    with source.text() as file:
        try:
            yield from ijson.parse(_Utf8(file))
        except (ijson.JSONError, ArithmeticError) as error:
            said = error.args[0] if error.args else ""
            cause = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
            raise InvalidInputError(
                f"{source.path} is not valid JSON, or is cut short "
                f"({' '.join(cause.split()[:20])}): export it again"
            ) from None


def guarded(source: Source, number: int, events: Iterator[Event], unit: str = "") -> list[Event]:
    """What an entry gives, or a fault if it is not as its app writes them."""
    unit = f"{unit} entry".strip()
    try:
        return list(events)
    except NoTimezoneError as error:
        raise Fault(number, str(error), unit).error(source.path) from None
    except InvalidInputError as error:
        cause = str(error)
    except KeyError as error:
        cause = f"it has no {error}: export the chat again"
    except (AttributeError, TypeError, ValueError, ArithmeticError):
        cause = "it is not laid out as the app writes a message: export the chat again"
    return [Fault(number, cause, unit)]


def _build(stream: Iterator[_Token], kind: str, value: Any, make: _Maker) -> Any:
    if kind == "number":
        return str(value).removesuffix(".0")
    if kind not in ("start_map", "start_array"):
        return value
    members: list[Any] = []
    key = None
    for _, inner, value in stream:
        if inner == "map_key":
            key = value
        elif inner in ("end_map", "end_array"):
            break
        else:
            built = _build(stream, inner, value, make)
            members.append(built if key is None else (key, built))
    return make(members) if kind == "start_map" else members
