"""JSON Lines, or a JSON array: one object for each message."""

import json
from collections.abc import Iterator, Sequence

from graphbrain.importers import documents, fields
from graphbrain.importers.events import Fault, Record
from graphbrain.importers.source import Source
from graphbrain.types.errors import InvalidInputError


class _Object(list[tuple[str, object]]):
    """An object's pairs. A dict would lose the first of two keys with one name."""

    def flat(self, prefix: str = "") -> Iterator[tuple[str, object]]:
        for key, value in self:
            if isinstance(value, _Object) and value:
                yield from value.flat(f"{prefix}{key}.")
            else:
                yield prefix + key, {} if isinstance(value, _Object) else value


# Numbers stay as they are written, so that no id loses a digit. 7.0 is how pandas writes 7.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_int=str, parse_float=lambda n: n.removesuffix(".0")
)


def recognises(head: Sequence[str]) -> bool:
    lines = [line for line in map(str.strip, head) if line]
    objects = sum(line.startswith("{") for line in lines)
    return lines[0].startswith("{") or 2 * objects > len(lines)


def items(source: Source, place: str) -> Iterator[Record | Fault]:
    """The entries of an array in a document, read just as they would be on lines of their own."""
    for number, (_, item) in enumerate(documents.walk(source, {place}, _Object), 1):
        try:
            yield _picked(number, item)
        except InvalidInputError as error:
            yield Fault(number, str(error))


def records(lines: Iterator[str]) -> Iterator[Record | Fault]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _record(number, line.rstrip())
            except InvalidInputError as error:
                yield Fault(number, str(error))
            except RecursionError:
                yield Fault(number, "its JSON is nested too deeply: keep only the message's fields")


def _record(number: int, line: str) -> Record:
    try:
        parsed = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InvalidInputError(
            f"it is not valid JSON ({error.msg}, column {error.colno}): "
            "write one whole object on each line"
        ) from None
    return _picked(number, parsed)


def _picked(number: int, parsed: object) -> Record:
    if not isinstance(parsed, _Object):
        raise InvalidInputError('it is not a JSON object: write {"speaker": ..., "text": ...}')
    pairs = list(parsed.flat())
    layout = fields.layout(tuple(key for key, _ in pairs))
    return Record(number, layout.pick([value for _, value in pairs]), layout.ignored)
