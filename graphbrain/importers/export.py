"""A file of messages: its format, what holds for the whole of it, and then each message."""

import os
from collections.abc import Iterator
from contextlib import closing
from datetime import tzinfo
from pathlib import Path

from graphbrain import inputs
from graphbrain.errors import InvalidInputError
from graphbrain.importers import jsonl, table, times, values
from graphbrain.importers.events import Fault, Format, Note, Record
from graphbrain.importers.identities import Identities
from graphbrain.importers.source import Source
from graphbrain.models import Message

FORMATS: tuple[Format, ...] = (jsonl, table)


class Export:
    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        timezone: str | tzinfo | None = None,
        date_order: str | None = None,
        room: str | None = None,
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InvalidInputError(f"path must be a file's path, not {type(path).__name__}")
        order = next((order for order in times.ORDERS if order == date_order), None)
        if order != date_order:
            raise InvalidInputError(
                f"date_order or --date-order must be dmy, mdy or ymd, not {date_order!r}"
            )
        self.path = Path(path)
        self._zone = times.zone_of(timezone)
        self._room = self.path.stem if room is None else inputs.identifier(room, "--room")
        self._source = Source(self.path)
        self._format = _detect_format(self._source)
        self._names_rooms, dates = self._survey()
        if self._names_rooms and room is not None:
            raise InvalidInputError(
                f"{self.path} names its own rooms, which may have different listeners: "
                "leave --room out"
            )
        try:
            self._order = order or times.decide_order(dates)
        except InvalidInputError as error:
            raise InvalidInputError(f"{self.path}, {error}") from None

    def messages(self) -> Iterator[Message]:
        """The messages, up to the first unreadable line, which raises."""
        for event in self.events():
            if isinstance(event, Fault):
                raise event.error(self.path)
            if isinstance(event, Message):
                yield event

    def events(self) -> Iterator[Message | Fault | Note]:
        """Everything in the file, carrying on past unreadable lines."""
        if self._source.encoding == "cp1252":
            yield Note("The file is not UTF-8, so it was read as Windows-1252.")
        clock = times.TimeReader(self._zone, self._order)
        ignored: dict[str, None] = {}
        with closing(Identities()) as identities:
            for event in self._format.records(self._source.lines()):
                if not isinstance(event, Record):
                    yield event
                    continue
                if len(ignored) < 50:
                    ignored |= dict.fromkeys(event.ignored)
                try:
                    yield identities.identify(self._message(event, clock), event.line)
                except times.NoTimezoneError as error:
                    raise Fault(event.line, str(error)).error(self.path) from None
                except InvalidInputError as error:
                    yield Fault(event.line, str(error))
        if ignored:
            yield Note(f"Fields that were not used: {', '.join(ignored)}.")

    def _message(self, record: Record, clock: times.TimeReader) -> Message:
        fields = values.convert(record.values, clock)
        if fields["room"] is None:
            if self._names_rooms:
                raise InvalidInputError("it has no room, though other lines do: name its room")
            fields["room"] = self._room
        return Message(**fields)

    def _survey(self) -> tuple[bool, dict[str, int]]:
        """Whether any line names a room, and the dates whose order has to be decided."""
        names_rooms = False
        dates: dict[str, int] = {}
        for event in self._format.records(self._source.lines()):
            if isinstance(event, Record):
                names_rooms |= values.optional(event.values.get("room")) is not None
                if date := times.loose_date(values.time_text(event.values)):
                    dates.setdefault(date, event.line)
        return names_rooms, dates


def _detect_format(source: Source) -> Format:
    head = source.head()
    first = next(filter(None, map(str.strip, head)), None)
    if first is None:
        raise InvalidInputError(f"{source.path} begins with no text: give a file of messages")
    for format in FORMATS:
        if format.recognises(head):
            return format
    if jsonl.is_document(head):
        raise InvalidInputError(
            f"{source.path} is one JSON document, not JSON Lines: write one message on each line, "
            "as `jq -c '.[]'` does for an array"
        )
    raise InvalidInputError(
        f"{source.path} is neither JSON Lines nor CSV with a header that names a speaker and a "
        f"text. It begins {first[:80]!r}: add a header, or rename its columns, as in speaker,text"
    )
