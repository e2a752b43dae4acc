"""Sorts interleaved messages into a chunk for each room, holding a bounded number."""

from collections.abc import Iterable, Iterator

from graphbrain.importers.events import Presence
from graphbrain.types.models import Message

_CHUNK = 500
_MOST_HELD = 20_000_000  # roughly, in bytes
_OVERHEAD = 1_500  # of a message, besides its text


def by_room(
    events: Iterable[Message | Presence],
) -> Iterator[tuple[str, list[Message] | Presence]]:
    """Each room's messages, joins and leaves come out in the order in which they went in."""
    waiting: dict[str, list[Message]] = {}
    held = 0
    for event in events:
        assert event.room is not None
        if isinstance(event, Message):
            waiting.setdefault(event.room, []).append(event)
            held += _size(event)
        chunk = waiting.get(event.room, [])
        if len(chunk) == _CHUNK or (chunk and isinstance(event, Presence)):
            held -= sum(map(_size, chunk))
            yield event.room, waiting.pop(event.room)
        if isinstance(event, Presence):
            yield event.room, event
        elif held > _MOST_HELD:
            yield from waiting.items()
            waiting, held = {}, 0
    yield from waiting.items()


def _size(message: Message) -> int:
    return _OVERHEAD + len(message.text) + 60 * len(message.heard_by or ()) + 60 * len(message.to)
