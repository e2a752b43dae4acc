"""From a record's values, as a file spells them, to a message's."""

import json
import re
import reprlib
from collections.abc import Mapping
from typing import Any

from graphbrain.importers.times import TimeReader
from graphbrain.types.errors import InvalidInputError

_PYTHON_LIST = re.compile(r"\[\s*'[^'\\]*'(\s*,\s*'[^'\\]*')*\s*\]")  # as pandas writes one


def convert(values: Mapping[str, object], times: TimeReader) -> dict[str, Any]:
    """The arguments of `Message`, which checks their types and limits."""
    speaker, time = values["speaker"], time_text(values)
    if speaker is not None and optional(speaker) is None:
        raise InvalidInputError("speaker is blank: name one, or write null for a witnessed event")
    if values["text"] is None:
        raise InvalidInputError('text is null: write "" for a message with no words')
    return {
        "speaker": optional(speaker),
        "text": values["text"],
        "id": optional(values.get("id")),
        "at": times.read(time) if time else None,
        "to": _people(values.get("to"), "to") or (),
        "reply_to": optional(values.get("reply_to")),
        "heard_by": _people(values.get("heard_by"), "heard_by"),
        "importance": _number(optional(values.get("importance"))),
        "room": optional(values.get("room")),
    }


def optional(value: object) -> object:
    """A value without its padding, or `None` if it is blank."""
    return (value.strip() or None) if isinstance(value, str) else value


def time_text(values: Mapping[str, object]) -> str:
    at, date, time = (optional(values.get(field)) for field in ("at", "date", "time"))
    return " ".join(str(part) for part in ((at,) if at else (date, time)) if part is not None)


def _people(value: object, field: str) -> object:
    value = optional(value)
    if isinstance(value, str):
        value = _split(value, field)
    if isinstance(value, list):
        return [item.strip() if isinstance(item, str) else item for item in value]
    return value


def _split(cell: str, field: str) -> object:
    if _PYTHON_LIST.fullmatch(cell):
        return re.findall("'([^']*)'", cell)
    try:
        if cell.startswith(("[", "{")):
            return json.loads(cell, parse_int=str)
        # Where there are semicolons, a comma is part of a name: "Silva, Ana; Okoro, Ben".
        if names := list(filter(str.strip, re.split("[;\n]" if ";" in cell else "[,\n]", cell))):
            return names
    except (ValueError, RecursionError):
        pass
    raise InvalidInputError(
        f'{field} is {reprlib.repr(cell)}, which is not a list: write ana;ben or ["ana", "ben"]'
    )


def _number(value: object) -> object:
    try:
        return float(value.replace(",", ".")) if isinstance(value, str) else value
    except ValueError:
        return value
