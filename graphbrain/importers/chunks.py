"""Sorts interleaved messages into a chunk for each room, holding a bounded number."""

from collections.abc import Iterable, Iterator

from graphbrain.models import Message

_CHUNK = 500
_MOST_HELD = 20_000_000  # roughly, in bytes
_OVERHEAD = 1_500  # of a message, besides its text


def by_room(messages: Iterable[Message]) -> Iterator[tuple[str, list[Message]]]:
    """Each room's messages come out in the order in which they went in."""
    waiting: dict[str, list[Message]] = {}
    held = 0
    for message in messages:
        assert message.room is not None
        chunk = waiting.setdefault(message.room, [])
        chunk.append(message)
        held += _size(message)
        if len(chunk) == _CHUNK:
            held -= sum(map(_size, chunk))
            yield message.room, waiting.pop(message.room)
        elif held > _MOST_HELD:
            yield from waiting.items()
            waiting, held = {}, 0
    yield from waiting.items()


def _size(message: Message) -> int:
    return _OVERHEAD + len(message.text) + 60 * len(message.heard_by or ()) + 60 * len(message.to)
