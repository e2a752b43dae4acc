"""JSON Lines, or a JSON array: one object for each message."""

import json
from collections.abc import Iterator, Sequence

from graphbrain.importers import documents, fields, turns
from graphbrain.importers.events import WORDLESS, Fault, Options, Record, Tally
from graphbrain.importers.source import Source
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import MAX_TEXT_LENGTH


class _Object(list[tuple[str, object]]):
    """An object's pairs. A dict would lose the first of two keys with one name."""

    def flat(self, prefix: str = "") -> Iterator[tuple[str, object]]:
        for key, value in self:
            if isinstance(value, _Object) and value:
                yield from value.flat(f"{prefix}{key}.")
            else:
                yield prefix + key, {} if isinstance(value, _Object) else value


_SESSIONS = ("session_id", "sessionId", "thread_id", "threadId")
# Numbers stay as they are written, so that no id loses a digit. 7.0 is how pandas writes 7.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_int=str, parse_float=lambda n: n.removesuffix(".0")
)


def recognises(head: Sequence[str]) -> bool:
    lines = [line for line in map(str.strip, head) if line]
    objects = sum(line.startswith("{") for line in lines)
    return lines[0].startswith("{") or 2 * objects > len(lines)


def items(source: Source, place: str, options: Options) -> Iterator[Record | Fault | Tally]:
    """The entries of an array in a document, read just as they would be on lines of their own."""
    for number, (_, item) in enumerate(documents.walk(source, {place}, _Object), 1):
        try:
            yield from _picked(number, item, options)
        except InvalidInputError as error:
            yield Fault(number, str(error))


def records(lines: Iterator[str], options: Options) -> Iterator[Record | Fault | Tally]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield from _record(number, line.rstrip(), options)
            except InvalidInputError as error:
                yield Fault(number, str(error))
            except RecursionError:
                yield Fault(number, "its JSON is nested too deeply: keep only the message's fields")


def _record(number: int, line: str, options: Options) -> list[Record | Tally]:
    try:
        parsed = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InvalidInputError(
            f"it is not valid JSON ({error.msg}, column {error.colno}): "
            "write one whole object on each line"
        ) from None
    return _picked(number, parsed, options)


def _picked(number: int, parsed: object, options: Options) -> list[Record | Tally]:
    if not isinstance(parsed, _Object):
        raise InvalidInputError('it is not a JSON object: write {"speaker": ..., "text": ...}')
    pairs = list(parsed.flat())
    if role := _role(pairs):
        return _turn(number, role, parsed, options)
    names = [name for name, _ in pairs]
    if "role" in names and "speaker" not in map(fields.field_of, names):
        raise InvalidInputError(
            f"its role is {dict(pairs)['role']!r:.40}, and it has no speaker: write user, "
            "assistant, system or tool, or add a field named 'speaker'"
        )
    return [_laid_out(number, pairs)]


def _role(pairs: list[tuple[str, object]]) -> str | None:
    """The role of an assistant's turn. In a plain message with a speaker, `role` is unused."""
    values = dict(pairs)
    role = turns.keyword(values.get("role"))
    if role not in (*turns.OF_USER, *turns.OF_AGENT, *turns.OF_NOBODY):
        return None
    named = {fields.field_of(key): key for key, value in pairs if isinstance(value, str)}
    is_plain = "speaker" in named and "text" in named
    is_result = role in ("tool", "function") and named.get("speaker") == "name"
    is_event = "speaker" in values and "text" in named
    return None if (is_plain or is_event) and not is_result else role


def _turn(number: int, role: str, parsed: _Object, options: Options) -> list[Record | Tally]:
    if role in turns.OF_NOBODY:
        return [turns.UNSPOKEN]
    values = dict(parsed)
    key = next((key for key in values if key == "parts" or fields.field_of(key) == "text"), None)
    calls = [turns.UNSPOKEN] if values.get("tool_calls") or values.get("function_call") else []
    if key is None and not calls:
        raise InvalidInputError("it has a role but no content: add a field named 'content'")
    content = values.get(key or "content")
    if isinstance(content, _Object):
        content = dict(content).get("parts", [content])
    if isinstance(content, list):
        content = [dict(part) if isinstance(part, _Object) else part for part in content]
    text, passed_over = turns.split(content)
    if not text:
        return [*(calls or [WORDLESS])]
    if len(text) > MAX_TEXT_LENGTH:
        passed_over.append(Tally(f"Messages cut to their first {MAX_TEXT_LENGTH:,} characters"))
    rest = _Object(pair for pair in parsed if pair[0] not in ("role", key))
    pairs = [(name, v) for name, v in rest.flat() if v is not None]
    given = {fields.field_of(name) for name, _ in pairs}
    if "room" not in given:  # one file may hold the sessions of many users
        pairs = [("room" if name in _SESSIONS else name, v) for name, v in pairs]
    if role in turns.OF_AGENT:
        pairs.append(("speaker", options.agent))
    elif "speaker" not in given:
        pairs.append(("speaker", options.user or turns.USER))
        passed_over += [] if options.user else [turns.UNNAMED]
    return [_laid_out(number, [*pairs, ("text", text[:MAX_TEXT_LENGTH])]), *calls, *passed_over]


def _laid_out(number: int, pairs: list[tuple[str, object]]) -> Record:
    layout = fields.layout(tuple(key for key, _ in pairs))
    return Record(number, layout.pick([value for _, value in pairs]), layout.ignored)
