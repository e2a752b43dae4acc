"""Asks an LLM for one JSON object, and finds it in a reply that may hold more."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from graphbrain.endpoints.llm import LLM, UnusableReplyError

OUTAGE = 3  # calls in a row that got no reply, after which the rest waits

_LONGEST_REPLY = 200_000
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_OBJECT = re.compile(r'\{\s*"')
_TYPES: dict[str, Any] = {"string": str, "array": list, "number": int | float, "boolean": bool}


def record(**fields: Mapping[str, Any]) -> dict[str, Any]:
    """A flat schema with no references, since small models and strict endpoints both need that."""
    shape = {"type": "object", "properties": fields, "required": list(fields)}
    return shape | {"additionalProperties": False}


def fields_of(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """The JSON schema of each of a model's fields, cut down to its type and its choices.

    Strict endpoints refuse most other keywords. An optional text is asked for as a plain one, for
    which "" stands for none.
    """
    fields = {}
    for name, schema in model.model_json_schema()["properties"].items():
        schema = schema.get("anyOf", [schema])[0]
        fields[name] = {key: schema[key] for key in ("type", "enum", "items") if key in schema}
        if "enum" in schema and model.model_fields[name].default is None:
            fields[name]["enum"] = [*schema["enum"], ""]
    return fields


def ask(
    llm: LLM,
    instructions: str,
    lines: Iterable[object],
    synonyms: Mapping[str, str] = {},
    /,
    **fields: Mapping[str, Any],
) -> dict[str, Any]:
    """The first object in the reply that has any of `fields` with the right type.

    Each of `lines` is sent as a line of JSON. `synonyms` gives other names under which a field is
    accepted. It raises what `llm` raises, or `UnusableReplyError`.
    """
    text = "\n".join(json.dumps(line, ensure_ascii=False, separators=(",", ":")) for line in lines)
    reply: object = llm(instructions, text, record(**fields))
    if not isinstance(reply, str) or len(reply) > _LONGEST_REPLY:
        raise UnusableReplyError(f"The reply must be text of at most {_LONGEST_REPLY:,} characters")
    reply = _THOUGHTS.sub("", reply).strip()
    if reply == "{}" and all(field["type"] == "array" for field in fields.values()):
        return {name: [] for name in fields}  # a plain way to say that nothing was found
    for found in _objects(reply):
        found = {synonyms.get(name, name): value for name, value in found.items()}
        if any(isinstance(found.get(name), _TYPES[f["type"]]) for name, f in fields.items()):
            return found
    raise UnusableReplyError("The reply holds no complete JSON object of the shape asked for")


def prose(value: object, longest: int) -> str | None:
    """A field of a reply as one line of storable text, or `None` if it is blank or no text."""
    if not isinstance(value, str):
        return None
    return " ".join(value.encode(errors="replace").decode().split())[:longest] or None


def cause(error: Exception) -> str:
    """Why a call failed. A host's own callable may raise anything."""
    text = (
        str(error) if isinstance(error, UnusableReplyError) else f"{type(error).__name__}: {error}"
    )
    return prose(text, 300) or "?"


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder = json.JSONDecoder(strict=False)
    for start, _ in zip(_OBJECT.finditer(text), range(20), strict=False):
        with suppress(ValueError, RecursionError):
            yield decoder.raw_decode(text, start.start())[0]
