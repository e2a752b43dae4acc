"""Cuts a stream of messages into transactions of bounded size."""

from collections.abc import Iterable, Iterator

from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import Message

_MOST_MESSAGES = 500
_MOST_CHARACTERS = 1_000_000
_MOST_NAMED = 10_000


def batches(messages: Iterable[Message], room: str) -> Iterator[list[Message]]:
    """Splits `messages` into batches small enough for one transaction each.

    If the iterable raises, the messages read so far are yielded first, so that they get stored.
    """
    if not isinstance(messages, Iterable) or isinstance(messages, Message):
        raise InvalidInputError("observe_many takes an iterable of Message(speaker=, text=, ...)")
    batch: list[Message] = []
    characters = named = 0
    try:
        for index, message in enumerate(messages):
            _check(message, index, room)
            batch.append(message)
            characters += len(message.text)
            named += len(message.to) + len(message.heard_by or ())
            if (
                len(batch) >= _MOST_MESSAGES
                or characters >= _MOST_CHARACTERS
                or named >= _MOST_NAMED
            ):
                yield batch
                batch, characters, named = [], 0, 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _check(message: object, index: int, room: str) -> None:
    if not isinstance(message, Message):
        raise InvalidInputError(
            f"Item {index} is a {type(message).__name__}: give Message(speaker=, text=, ...). "
            "The items before it are stored."
        )
    if message.room not in (None, room):
        raise InvalidInputError(
            f"Item {index} was said in {message.room!r}, whose listeners may not be those of "
            f"{room!r}: observe it in its own room. The items before it are stored."
        )
