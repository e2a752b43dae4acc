"""An export of any format, as one stream of events."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import tzinfo

from graphbrain.importers import formats, times
from graphbrain.importers.events import (
    REPEATED,
    Chat,
    Contact,
    Event,
    Fault,
    Note,
    Options,
    Presence,
)
from graphbrain.importers.identities import Identities
from graphbrain.importers.records import Records
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.models import Message

_NOT_UTF_8 = (
    "The file is not UTF-8, so it was read as Windows-1252. If it is in another code page, or is "
    "damaged UTF-8, its letters are garbled: save it as UTF-8."
)


class Export:
    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        timezone: str | tzinfo | None = None,
        date_order: str | None = None,
        room: str | None = None,
        agent: str = "agent",
        user: str | None = None,
    ) -> None:
        order = next((order for order in times.ORDERS if order == date_order), None)
        if order != date_order:
            raise InvalidInputError(
                f"date_order or --date-order must be dmy, mdy or ymd, not {date_order!r}"
            )
        self.path = inputs.path(path)
        self._room = None if room is None else inputs.identifier(room, "--room")
        options = Options(times.zone_of(timezone), order, agent, user)
        self._reader, self._source = formats.open_export(self.path, options)
        self.format = self._reader.format
        self.is_from_app = not isinstance(self._reader, Records)
        """An app's export cannot be corrected by hand, and says who came and went."""
        self.known_as: Mapping[str, str] = {}
        """The ids that a brain has for people whom the file calls something else."""
        if room is not None and isinstance(self._reader, Records) and self._reader.names_rooms:
            raise self._names_rooms()

    @property
    def file_room(self) -> str | None:
        """The id that a room gets from the file's name, which other files may have too."""
        names_rooms = isinstance(self._reader, Records) and self._reader.names_rooms
        if self._source is None or self._room is not None or names_rooms:
            return None
        return self._source.path.stem

    def messages(self) -> Iterator[Message]:
        """The messages, up to the first unreadable line, which raises."""
        if self._is_windows_1252():
            logging.getLogger("graphbrain").warning("%s: %s", self.path, _NOT_UTF_8)
        for event in self.events():
            if isinstance(event, Fault):
                raise event.error(self.path)
            if isinstance(event, Message):
                yield event

    def events(self) -> Iterator[Event]:
        """Everything in the file, carrying on past unreadable lines."""
        if self._is_windows_1252():
            yield Note(_NOT_UTF_8)
        events = self._reader.events()
        if self.is_from_app:
            events = _once_each(events)
        if self._room is not None:
            events = self._in_room(events, self._room)
        yield from map(self._renamed, events) if self.known_as else events

    def _in_room(self, events: Iterator[Event], room: str) -> Iterator[Event]:
        chats = 0
        for event in events:
            if isinstance(event, Message):
                yield event.model_copy(update={"room": room})
            elif isinstance(event, Presence):
                yield event._replace(room=room)
            elif isinstance(event, Chat):
                chats += event.kind != "mail"  # each mail names its own audience
                if chats > 1:
                    raise self._names_rooms()
                kind = "group" if event.kind == "unidentified" else event.kind
                yield Chat(room, None, event.members, kind)
            else:
                yield event

    def _is_windows_1252(self) -> bool:
        return self._source is not None and self._source.encoding == "cp1252"

    def _renamed(self, event: Event) -> Event:
        def known(id: str) -> str:
            return self.known_as.get(id, id)

        match event:
            case Message(speaker=str(speaker)):
                names = {"speaker": known(speaker), "to": tuple(map(known, event.to))}
                return event.model_copy(update=names)
            case Presence():
                return event._replace(person=known(event.person))
            case Chat(members=tuple(members)):
                return event._replace(members=tuple(map(known, members)))
            case Contact():
                return event._replace(id=known(event.id))
        return event

    def _names_rooms(self) -> InvalidInputError:
        return InvalidInputError(
            f"{self.path} names its own rooms, which may have different listeners: leave --room out"
        )


def _once_each(events: Iterator[Event]) -> Iterator[Event]:
    with closing(Identities()) as seen:
        for event in events:
            again = isinstance(event, Message) and seen.count(digest(event.room, event.id))
            yield REPEATED if again else event
