"""The date and time at the start of a line, in the digits, calendar and clock of any phone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from graphbrain.importers.times import DateOrder, readings_of
from graphbrain.types.errors import InvalidInputError

INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_STYLES = {
    "ios": re.compile(r"[\u200e\u200f\ufeff]*\[([^\]]{8,60})\] ?"),
    "android": re.compile(r"(.{8,60}?)\s[-–][\u200e\u200f]?(?:\s|$)"),
    "old ios": re.compile(r"(.{6,30}?\d[:.]\d\d[:.]\d\d[^:\d]{0,8}): "),
}
_ERAS = {"r": 2018, "令和": 2018, "h": 1988, "平成": 1988, "民國": 1911, "民国": 1911}
_ERA = r"(?:(r|h|令和|平成|民國|民国) ?)?"
_DATE = re.compile(
    rf"(?<![\d:]){_ERA}(\d{{1,4}}) ?[./\-年년] ?(\d\d?) ?[./\-月월] ?"
    rf"{_ERA}(\d{{1,4}})(?![\d:])[.日일]?"
)
_ERA_LAST = re.compile(r"(?<=[./-])(\d\d?) ([RH])(?:eiwa|eisei)?\b(?!\.)")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"(?P<m>{'|'.join(_MONTHS)})t?\.?"
_WITH_MONTH_NAME = (
    re.compile(rf"\b(?P<d>\d\d?)[ -]{_MONTH}[ -](?P<y>\d{{4}})"),
    re.compile(rf"\b{_MONTH} (?P<d>\d\d?), (?P<y>\d{{4}})"),
)
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[:.]| ?h ?)(\d\d)(?:(?:[:.]| min )(\d\d)(?: s\b)?)?(?!\d)")
# Words that say nothing about the hour: eras, and "at", "year" or "o'clock".
_FILLERS = frozenset(
    "be ap ah ad ce พศ هش هـش هـ ه г р ж ч u kl klo uhr à às alle um om at o น h hs hrs tl".split()
)
_HALVES = {"am": (0, 12), "pm": (12, 24)}


class Stamp(NamedTuple):
    day: str
    """Its three numbers in the file's order, with any era's year made Gregorian."""
    hour: int
    minute: int
    second: int
    period: str
    """The word beside the time, as in pm or 下午."""


class Header(NamedTuple):
    style: str
    written: str
    stamp: Stamp
    rest: str


def header(line: str, style: str | None = None) -> Header | None:
    for name in [style] if style else _STYLES:
        if found := _STYLES[name].match(line):
            written = INVISIBLE.sub("", found[1])
            if stamp := _stamp(written):
                return Header(name, written, stamp, line[found.end() :])
    return None


def day_of(stamp: Stamp, order: DateOrder | None) -> date:
    """Raises `ValueError` if there is no such day."""
    first, second, third = stamp.day.split("/")
    if len(first) == 4:
        year, month, day = map(int, (first, second, third))
        return _solar_hijri(year, month, day) if year < 1500 else date(year, month, day)
    if 1300 < int(third) < 1500:
        is_month_first = order == "mdy" if order else int(second) > 12
        month, day = map(int, (first, second) if is_month_first else (second, first))
        return _solar_hijri(int(third), month, day)
    if order not in (readings := readings_of(stamp.day)):
        raise ValueError(stamp.day)
    return readings[order]


def is_of_another_calendar(stamp: Stamp) -> bool:
    """Such as the Hebrew, the Coptic or the Indian one."""
    year = max(map(int, stamp.day.split("/")))
    return 1500 <= year < 1970 or year > 2100


def hours(words: Collection[str]) -> dict[str, list[int]]:
    """For each word for a part of the day, the hour that a clock's 0 to 11 means with it.

    Languages spell different periods alike, so those that know the most of the words decide.
    """
    known = [_HALVES] if set(words) <= _HALVES.keys() else [_HALVES, *_periods_by_language()]
    most = max(len(periods.keys() & words) for periods in known)
    best = [periods for periods in known if len(periods.keys() & words) == most]
    found = {}
    for word in words:
        spans = [p[word] for p in best if word in p] or [p[word] for p in known if word in p]
        if spans:
            found[word] = _hours_in(*Counter(spans).most_common(1)[0][0])
    return found


def _hours_in(start: int, end: int) -> list[int]:
    if start < end <= 12 or 12 <= start < end:  # older phones use such a word for the whole half
        return [hour + 12 * (start >= 12) for hour in range(12)]
    middle = start + ((end - start) % 24 - 1) / 2
    return [
        min((hour, hour + 12), key=lambda h: min((h - middle) % 24, (middle - h) % 24))
        for hour in range(12)
    ]


@lru_cache(maxsize=1)
def _periods_by_language() -> list[dict[str, tuple[int, int]]]:
    """The hours from and before which each word is used, by the Unicode CLDR."""
    from babel import Locale, localedata

    languages = [id for id in localedata.locale_identifiers() if "_" not in id]
    found = []
    for locale in map(Locale.parse, [*sorted(languages), "zh_Hant", "sr_Latn", "fr_CA", "pt_PT"]):
        spans = {
            name: (rule["from"] // 3600, rule["before"] // 3600)
            for name, (rule, *_) in locale.day_period_rules.get(None, {}).items()
            if "from" in rule
        }
        spans |= {"noon": (11, 14), "midnight": (23, 2)} | _HALVES  # the last of a spelling counts
        widths = [names for context in locale.day_periods.values() for names in context.values()]
        found.append(
            {_word(names[n]): span for n, span in spans.items() for names in widths if n in names}
        )
    return found


@lru_cache(maxsize=64)
def _stamp(written: str) -> Stamp | None:
    text = _ERA_LAST.sub(r"\2\1", unicodedata.normalize("NFKC", written)).casefold().strip()
    for pattern in _WITH_MONTH_NAME:
        text = pattern.sub(lambda m: f"{m['y']}/{_MONTHS.index(m['m']) + 1}/{m['d']}", text)
    if not (day := _DATE.search(text)):
        return None
    before, after = text[: day.start()], text[day.end() :]
    clock = _CLOCK.search(rest := f"{before} {after}")
    if not clock or (_word(before) and not _CLOCK.search(before)):
        return None
    period = _word(f"{rest[: clock.start()]} {rest[clock.end() :]}")
    if len(period) > 20 or any(map(str.isdigit, period)):
        return None
    first, third = _number(day[2], day[1]), _number(day[5], day[4])
    hour, minute, second = map(int, clock.groups("0"))
    return Stamp(f"{first}/{int(day[3])}/{third}", hour, minute, second, period)


def _number(digits: str, era: str | None) -> str:
    """A day or a month as it is, and a year as a Gregorian one. WhatsApp began in 2009."""
    number = int(digits)
    if era or len(digits) == 3:
        return str(number + _ERAS[era or "民國"])
    if 2552 <= number < 2600 or 52 <= number < 99:  # the Buddhist era
        return str(number % 100 + 2500 - 543)
    return f"{number:0{len(digits)}}"


def _word(text: str) -> str:
    words = re.sub(r"[.,،、]", lambda mark: "" if mark[0] == "." else " ", text).split()
    whole = unicodedata.normalize("NFKC", "".join(w for w in words if w.casefold() not in _FILLERS))
    return INVISIBLE.sub("", whole).casefold()


def _solar_hijri(year: int, month: int, day: int) -> date:
    """The Iranian calendar, with eight leap years in 33. Its year 1400 began on 2021-03-21."""
    if year >= 1425:
        raise InvalidInputError(
            f"its year, {year}, is of the lunar Hijri calendar: "
            "set the phone's calendar to Gregorian and export the chat again"
        )
    if not (1 <= month <= 12 and 1 <= day <= 30 + (month <= 6)):
        raise ValueError(day)
    years = 365 * (year - 1400) + (8 * year + 21) // 33 - (8 * 1400 + 21) // 33
    return date(2021, 3, 21) + timedelta(years + 30 * (month - 1) + min(month - 1, 6) + day - 1)
