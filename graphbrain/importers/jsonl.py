"""JSON Lines: one object for each message."""

import json
from collections.abc import Iterator, Sequence

from graphbrain.errors import InvalidInputError
from graphbrain.importers import fields
from graphbrain.importers.events import Fault, Record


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
    return not is_document(head) and (lines[0].startswith("{") or 2 * objects > len(lines))


def is_document(head: Sequence[str]) -> bool:
    """Whether the file is one JSON array, or one object spread over many lines."""
    first = next(filter(None, map(str.strip, head)), "")
    return first in ("{", "[", "[]") or first[:20].replace(" ", "").startswith("[{")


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
    if not isinstance(parsed, _Object):
        raise InvalidInputError('it is not a JSON object: write {"speaker": ..., "text": ...}')
    pairs = list(parsed.flat())
    layout = fields.layout(tuple(key for key, _ in pairs))
    return Record(number, layout.pick([value for _, value in pairs]), layout.ignored)
