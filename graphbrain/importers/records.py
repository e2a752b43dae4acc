"""Files that anybody may write, with a record for each message: CSV, JSON Lines, a JSON array."""

from collections.abc import Callable, Iterator
from contextlib import closing

from graphbrain.importers import times, values
from graphbrain.importers.events import Event, Fault, Note, Options, Record, Tally
from graphbrain.importers.identities import Identities
from graphbrain.importers.source import Source
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import Message


class Records:
    def __init__(
        self,
        format: str,
        source: Source,
        records: Callable[[], Iterator[Record | Fault | Note | Tally]],
        options: Options,
    ) -> None:
        self.format = format
        self._path, self._records, self._zone = source.path, records, options.zone
        self._unit = "entry" if format == "JSON" else "line"
        self.names_rooms, dates = self._survey()
        try:
            self._order = options.order or times.decide_order(dates)
        except InvalidInputError as error:
            cause = str(error).replace("line ", f"{self._unit} ")
            raise InvalidInputError(f"{self._path}, {cause}") from None

    def events(self) -> Iterator[Event]:
        clock = times.TimeReader(self._zone, self._order)
        ignored: dict[str, None] = {}
        with closing(Identities()) as identities:
            for event in self._records():
                if not isinstance(event, Record):
                    yield event._replace(unit=self._unit) if isinstance(event, Fault) else event
                    continue
                if len(ignored) < 50:
                    ignored |= dict.fromkeys(event.ignored)
                try:
                    yield identities.identify(self._message(event, clock), event.line)
                except times.NoTimezoneError as error:
                    raise Fault(event.line, str(error), self._unit).error(self._path) from None
                except InvalidInputError as error:
                    yield Fault(event.line, str(error), self._unit)
        if ignored:
            yield Note(f"Fields that were not used: {', '.join(ignored)}.")

    def _message(self, record: Record, clock: times.TimeReader) -> Message:
        fields = values.convert(record.values, clock)
        if fields["room"] is None:
            if self.names_rooms:
                raise InvalidInputError("it has no room, though other lines do: name its room")
            fields["room"] = self._path.stem
        return Message(**fields)

    def _survey(self) -> tuple[bool, dict[str, int]]:
        """Whether any line names a room, and the dates whose order has to be decided."""
        names_rooms = False
        dates: dict[str, int] = {}
        for event in self._records():
            if isinstance(event, Record):
                names_rooms |= values.optional(event.values.get("room")) is not None
                if date := times.loose_date(values.time_text(event.values)):
                    dates.setdefault(date, event.line)
        return names_rooms, dates
