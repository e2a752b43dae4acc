"""Cuts a chat into entries. A line that starts with a time begins one, unless it was pasted."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from itertools import islice

from graphbrain.importers import times
from graphbrain.importers.events import Fault, Note, Tally
from graphbrain.importers.source import Source
from graphbrain.importers.whatsapp import bodies, stamps
from graphbrain.importers.whatsapp.stamps import Header
from graphbrain.types.errors import InvalidInputError

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_LOOK_AHEAD = 50
_MOST_HELD = 40_000  # characters of one entry: more than a message may have
_PASTED = "Lines with a time far out of sequence, taken as pasted into the message before"


@dataclass
class Entry:
    line: int
    written: str
    """Its time, as the file has it."""
    time: datetime | None
    sender: str | None
    text: str
    raw: str
    more: list[str] = field(default_factory=list)
    size: int = 0
    is_stray: bool = False
    """Whether it is far out of sequence, and from somebody who has not spoken before."""

    def add(self, line: str) -> None:
        if self.size < _MOST_HELD:
            self.more.append(line)
            self.size += len(line) + 1


class Entries:
    def __init__(self, source: Source, order: times.DateOrder | None) -> None:
        self._source = source
        self.first = next(filter(None, map(stamps.header, source.head())))
        if stamps.is_of_another_calendar(self.first.stamp):
            raise InvalidInputError(
                f"{source.path} has dates such as {self.first.written!r}, of an unknown calendar: "
                "set the phone's calendar to Gregorian and export the chat again"
            )
        self.senders: set[str] = set()
        self.has_bare_notices = False
        self._with_colons: set[str] = set()
        dates, periods = self._survey()
        self._hours = self._clock(periods)
        year_last = all(word.isascii() or word < "\u3000" for word, _ in periods)  # not East Asian
        try:
            self._order = order or times.decide_order(dates, year_last=year_last)
        except InvalidInputError as error:
            raise InvalidInputError(f"{source.path}, {error}") from None
        readings = {day: found for day in dates if (found := times.readings_of(day))}
        misfits = [day for day in readings if self._order not in readings[day]]
        has_better = any(all(o in found for found in readings.values()) for o in times.ORDERS)
        if has_better and len(misfits) > len(readings) / 10:  # the dates that fit would be misread
            cause = f"{misfits[0]} is no date in the order {order}: leave out --date-order"
            raise Fault(dates[misfits[0]], f"{cause} or date_order").error(source.path)

    def __iter__(self) -> Iterator[Entry | Fault | Note | Tally]:
        stream = self._cut()
        ahead = deque(islice(stream, _LOOK_AHEAD))
        held: Entry | None = None
        latest: datetime | None = None
        spoken: set[str | None] = set()
        while ahead:
            entry = ahead.popleft()
            ahead.extend(islice(stream, 1))
            if entry.line == 0:
                if text := "".join(entry.more).strip():
                    lines = "line 1" if len(entry.more) == 1 else f"lines 1 to {len(entry.more)}"
                    yield Note(f"Skipped {lines}, above the first message: {text[:60]}")
                continue
            is_stranger = entry.sender not in spoken
            if held and held.sender and _is_pasted(entry, latest, ahead, is_stranger):
                for line in (entry.raw, *entry.more):
                    held.add(line)
                yield Tally(_PASTED, entry.line)
                continue
            if held:
                yield self._checked(held)
            held = entry
            if entry.sender and entry.time:
                entry.is_stray = bool(is_stranger and latest and latest - entry.time > _HOUR)
                spoken.add(entry.sender)
                if entry.text[:1] not in bodies.MARKS:  # a notice may bear the day of the export
                    latest = entry.time
        if held:
            yield self._checked(held)

    def _checked(self, entry: Entry) -> Entry | Fault:
        if entry.time:
            return entry
        order = f" in the order {self._order}" if self._order else ""
        return Fault(entry.line, f"{entry.written!r} is no date and time{order}: correct the line")

    def _cut(self) -> Iterator[Entry]:
        entry = Entry(0, "", None, None, "", "")
        for number, line in enumerate(self._source.lines(), 1):
            line = line.rstrip("\n")
            found = stamps.header(line, self.first.style)
            if found and found.stamp.period in self._hours:
                yield entry
                sender, text = bodies.split(found.rest, self._with_colons, self.senders)
                entry = Entry(number, found.written, self._time(found, number), sender, text, line)
            else:
                entry.add(line)
        yield entry

    def _time(self, found: Header, line: int) -> datetime | None:
        stamp = found.stamp
        hours = self._hours[stamp.period]
        hour = hours[stamp.hour % 12] if hours and stamp.hour <= 12 else stamp.hour
        try:
            day = stamps.day_of(stamp, self._order)
            return datetime.combine(day, time(hour, stamp.minute, stamp.second))
        except InvalidInputError as error:
            raise Fault(line, str(error)).error(self._source.path) from None
        except ValueError:
            return None

    def _survey(self) -> tuple[dict[str, int], Counter[tuple[str, bool]]]:
        """The dates whose order is open, and the words beside hours up to and past 12."""
        dates: dict[str, int] = {}
        periods: Counter[tuple[str, bool]] = Counter()
        seconds: dict[str, Counter[str | None]] = {}  # what comes before a sender's second colon
        for number, line in enumerate(self._source.lines(), 1):
            if not (found := stamps.header(line.rstrip("\n"), self.first.style)):
                continue
            if found.stamp.day.index("/") < 4:
                dates.setdefault(found.stamp.day, number)
            periods[found.stamp.period, found.stamp.hour > 12] += 1
            sender, text = bodies.split(found.rest)
            if sender is None:
                self.has_bare_notices |= not self.senders
            elif None not in (seen := seconds.setdefault(sender, Counter())):
                self.senders.add(sender)
                second = bodies.split(text)[0]
                is_name = second and len(second) <= 30 and text[0] not in bodies.MARKS + "<"
                seen[second if is_name and bodies.words(text) else None] += 1
        for sender, seen in seconds.items():
            if None not in seen and max(seen.values()) > 1:
                self.senders.remove(sender)
                self._with_colons |= {f"{sender}: {second}" for second in seen}
        self.senders |= self._with_colons
        return dates, periods

    def _clock(self, periods: Counter[tuple[str, bool]]) -> dict[str, list[int] | None]:
        """The hours that go with each word, or `None` for one that leaves the hour as it is."""
        words = {word for word, _ in periods if word}
        hours: dict[str, list[int] | None] = {"": None, **stamps.hours(words)}
        for word in words - hours.keys():
            lines = periods[word, False] + periods[word, True]
            if word != self.first.stamp.period and lines < max(2, periods.total() / 5):
                continue  # a line of somebody's message
            if not periods[word, True]:
                raise InvalidInputError(
                    f"{self._source.path} has {word!r} beside its times, which may mean morning "
                    "or afternoon: set the phone to a 24-hour clock and export the chat again"
                )
            hours[word] = None
        return hours


def _is_pasted(
    entry: Entry, latest: datetime | None, ahead: Sequence[Entry], is_stranger: bool
) -> bool:
    """Whether the time leaps away from the chat's, and the chat then goes on where it was."""
    if entry.time is None or latest is None:
        return False
    following = (other.time for other in ahead if other.time and other.sender)
    if latest - entry.time > (_HOUR if is_stranger else _DAY):
        if entry.sender is None and not ahead:
            return bodies.notice(entry.text, ()) is None
        return any(time >= latest for time in following)
    if entry.sender is None and entry.time - latest > _HOUR:  # a line of a timetable
        is_early = latest <= next(following, entry.time) < entry.time - _HOUR
        return is_early and bodies.notice(entry.text, ()) is None
    return False
