"""Times as files spell them. What could be read in two ways is refused."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from graphbrain.types.errors import InvalidInputError

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNIX = re.compile(r"(\d+)(?:\.(\d+))?")
_SECONDS_DIGITS = {9: 9, 10: 10, 13: 10, 16: 10, 19: 10}  # by length: seconds, ms, µs, ns
_DAY_COUNT = re.compile(r"\d{5}\b")
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d:?\d\d)?")
_NUMERIC_DATE = re.compile(r"(?<![\d:.])(\d{4}|\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![\d:])\.?")
_NAMED_OR_COMPACT_DATE = re.compile(r"jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|^\d{8}", re.I)
_REWRITES = (
    (re.compile(r"(?<=[ T])(\d\d?)\.(\d\d)\.(\d\d)\b"), r"\1:\2:\3"),
    (re.compile(r"(?<=[ T])(\d\d?)\.(\d\d)\b"), r"\1:\2"),
    (re.compile(r"(GMT|UTC) ?(?=[+-]\d)"), ""),  # dateutil reads GMT+1 as an hour behind
    (re.compile(r"([+-]\d\d:?\d\d) ?[(\[][\w /]+[)\]]$"), r"\1"),  # a zone's name after an offset
)
# dateutil takes what a text leaves out from a default, so two defaults show what was left out.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001


class NoTimezoneError(InvalidInputError):
    """It would be the same for every line, so it ends the reading."""


class TimeReader:
    """Reads the times of one file, in the file's order."""

    def __init__(self, zone: tzinfo | None, order: DateOrder | None) -> None:
        self._zone = zone
        self._order = order
        self._previous = _EPOCH

    def read(self, text: str) -> datetime:
        try:
            self._previous = self._read(_tidy(text))
        except InvalidInputError:
            raise
        except (ValueError, ArithmeticError):
            order = f" in the order {self._order}" if self._order and loose_date(text) else ""
            raise InvalidInputError(
                f"{text[:60]!r} is not a whole, valid date and time{order}: "
                "write it like 2026-03-02T09:30:00+01:00, or as Unix seconds"
            ) from None
        return self._previous

    def local(self, time: datetime, text: str) -> datetime:
        """The moment of a wall-clock time, which the file spells as `text`."""
        self._previous = self._place(time, None, text)
        return self._previous

    def _read(self, text: str) -> datetime:
        if (unix := _UNIX.fullmatch(text)) and (whole := _SECONDS_DIGITS.get(len(unix[1]))):
            digits = unix[1] + (unix[2] or "") + "000000"
            return _EPOCH + timedelta(microseconds=int(digits[: whole + 6]))
        if _DAY_COUNT.match(text):
            raise InvalidInputError(
                f"{text[:60]!r} may be a spreadsheet's count of days: "
                "format the column as dates and save the file again"
            )
        if _ISO.fullmatch(text):
            time, abbreviation = datetime.fromisoformat(text), None
        else:
            time, abbreviation = _parse(text, self._order)
        return time if time.tzinfo else self._place(time, abbreviation, text)

    def _place(self, time: datetime, abbreviation: str | None, text: str) -> datetime:
        """Give a wall-clock time the offset that the zone had then."""
        if self._zone is None:
            raise NoTimezoneError(
                f"{text!r} has no UTC offset: say where the file's times were written, "
                "as in timezone='Europe/Berlin' or --timezone Europe/Berlin"
            )
        readings = [time.replace(tzinfo=self._zone, fold=fold) for fold in (0, 1)]
        if abbreviation:
            readings = [r for r in readings if r.tzname() == abbreviation]
        fixed = [r.replace(tzinfo=timezone(r.utcoffset() or timedelta()), fold=0) for r in readings]
        if not fixed or fixed[0] > fixed[-1]:
            raise InvalidInputError(
                f"clocks in {self._zone} never showed {text!r}: "
                "check timezone or --timezone, or give this time an offset"
            )
        # When clocks go back an hour repeats, and a step back within it marks its second pass.
        return fixed[-1] if fixed[0] < self._previous <= fixed[-1] else fixed[0]


def zone_of(value: object) -> tzinfo | None:
    if isinstance(value, tzinfo):
        value = getattr(value, "zone", value)  # a pytz zone is right only through its own methods
    if value is None or isinstance(value, tzinfo):
        return value
    try:
        return UTC if str(value).upper() == "UTC" else ZoneInfo(str(value))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInputError(
            f"{value!r} is not a time zone: give timezone or --timezone an IANA name, "
            "such as Europe/Berlin or UTC"
        ) from None


def loose_date(text: str) -> str | None:
    """The date in `text`, if its meaning depends on the order of day, month and year."""
    found = _NUMERIC_DATE.search(_tidy(text))
    return found[0] if found and len(found[1]) < 4 else None


def decide_order(dates: Mapping[str, int], *, year_last: bool = False) -> DateOrder | None:
    """The order that fits all of a file's loose dates, each given with a line that it is on.

    With `year_last`, a year of two digits is taken to come first only if the dates suggest it.
    """
    readings = {text: found for text in dates if (found := readings_of(text))}
    if not readings:
        return None
    orders = set(ORDERS)
    narrowed_by = ""
    for text, reading in readings.items():
        if not orders & reading.keys():
            raise InvalidInputError(
                f"line {dates[text]}: {text} and {narrowed_by} on line {dates[narrowed_by]} have "
                "day and month in different orders: write all dates in one way, or choose the "
                "right order with date_order or --date-order"
            )
        if orders - reading.keys():
            orders, narrowed_by = orders & reading.keys(), text
    years = {order: len({r[order].year for r in readings.values()}) for order in orders}
    if years.get("ymd", 0) > min(years.values()):  # 13/03/26, 14/03/26: a day apart, not a year
        orders.remove("ymd")
    elif year_last and len(years) > 1 and len(set(years.values())) == 1:
        orders.discard("ymd")
    for text, reading in readings.items():
        if len({reading[order] for order in orders}) > 1:
            choices = " or ".join(f"{reading[order]} ({order})" for order in sorted(orders))
            raise InvalidInputError(
                f"line {dates[text]}: {text} could be {choices}, and no other date settles it: "
                f"say which, as in date_order='{min(orders)}' or --date-order {min(orders)}"
            )
    return min(orders)


@lru_cache(maxsize=1024)
def readings_of(text: str) -> dict[DateOrder, date]:
    """What a loose date means in each order that makes a real date of it."""
    numbers = re.findall(r"\d+", text)
    readings = {}
    for order in ORDERS:
        year, month, day = (numbers[order.index(part)] for part in "ymd")
        pattern = "%y %m %d" if len(year) == 2 else "%Y %m %d"
        try:
            readings[order] = datetime.strptime(f"{year} {month} {day}", pattern).date()  # noqa: DTZ007
        except ValueError:
            continue
    return readings


def _parse(text: str, order: DateOrder | None) -> tuple[datetime, str | None]:
    """The time, and its zone's abbreviation if it has that instead of an offset."""
    if found := _NUMERIC_DATE.search(text):
        if len(found[1]) == 4:
            day = date(int(found[1]), int(found[3]), int(found[4]))
        elif order in (readings := readings_of(found[0])):
            day = readings[order]
        else:
            raise ValueError(text)
        clock = text[: found.start()] + text[found.end() :].lstrip("T_,- ")
        text = f"{day} {clock}".strip()
    elif not _NAMED_OR_COMPACT_DATE.search(text):
        raise ValueError(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if _ISO.fullmatch(text):
        return datetime.fromisoformat(text), None
    abbreviation = None

    def zone(name: str | None, offset: int | None) -> tzinfo | None:
        nonlocal abbreviation
        abbreviation = name
        return None if offset is None else timezone(timedelta(seconds=offset))

    first, second = (
        parser.parse(text, default=default, tzinfos=zone, yearfirst=order == "ymd")
        for default in _DEFAULTS
    )
    if first != second:
        raise ValueError(text)
    return first, abbreviation


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())
