"""Finds the messages of Telegram's basic groups that are stored under one account's numbers.

Earlier releases used those numbers as ids, and a message must not be stored again under its new id.
"""

from collections import defaultdict
from datetime import datetime

from graphbrain.brain import Brain
from graphbrain.importers.identities import plain
from graphbrain.importers.storing import stored
from graphbrain.importers.telegram import NUMBER
from graphbrain.types.models import Message


class Renumbering:
    """For one stored room. Each stored message stands for at most one of the file."""

    def __init__(self, brain: Brain, room: str) -> None:
        self._brain, self._room = brain, room
        self._unclaimed: dict[datetime | None, list[stored.Numbered]] | None = None
        self._numbers: dict[str | None, str] = {}
        self._is_same_account = True
        """Whether the file's numbers are the stored ones, as far as it has been read."""

    def as_stored(self, messages: list[Message]) -> list[Message]:
        numbers = list(filter(None, map(_number, messages)))
        retracted = stored.retracted(self._brain, self._room, numbers) if numbers else set()
        return [self._renumbered(message, retracted) for message in messages]

    def _renumbered(self, message: Message, retracted: set[str]) -> Message:
        if (number := _number(message)) is None:
            return message
        candidates = self._at(message.at)
        same = [old for old in candidates if plain(old.text) == plain(message.text)]
        own = [old for old in same or candidates if old.speaker == message.speaker]
        if found := own or same:  # the text may have been edited, or the speaker merged
            candidates.remove(found[0])
            self._numbers[message.id] = found[0].id
            self._is_same_account = found[0].id == number
        elif self._is_same_account and number in retracted:
            self._numbers[message.id] = number  # under which the brain refuses it
        ids = {"id": message.id, "reply_to": message.reply_to}
        known = {field: self._numbers[id] for field, id in ids.items() if id in self._numbers}
        return message.model_copy(update=known) if known else message

    def _at(self, at: datetime | None) -> list[stored.Numbered]:
        if self._unclaimed is None:
            self._unclaimed = defaultdict(list)
            for old in stored.numbered(self._brain, self._room):
                self._unclaimed[old.at].append(old)
        return self._unclaimed.get(at, [])


def _number(message: Message) -> str | None:
    number = (message.metadata or {}).get(NUMBER)
    return None if number is None else str(number)
