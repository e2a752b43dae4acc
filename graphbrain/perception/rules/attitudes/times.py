"""Finds the day and the time of day in a phrase."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTHS = """january february march april may june july august september october november
    december""".split()
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_HOUR_OF = {"morning": 9, "afternoon": 17, "evening": 22, "night": 22}
_END_OF_DAY = 17

_NUMBER = rf"(?:\d{{1,2}}|{'|'.join(_NUMBERS)})"
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|sept"
_PART = "|".join(_HOUR_OF)
_MERIDIEM = r"[ap]\.?m\b\.?"
_TIME = re.compile(
    rf"""(?<![\w$£€:.])
    (?:(?:on|by|for|until|till|before|at|around|about|later|early|sometime)\ ){{0,3}}
    (?: (?P<near>(?:the\ )?day\ after\ tomorrow|today|tonight|tomorrow|this(?=\ (?:{_PART})))
      | (?:(?P<which>this\ coming|this|next)\ )?(?P<weekday>{"|".join(WEEKDAYS)})
      | (?P<span>(?:this|next|(?:over\ )?the(?=\ weekend))\ (?:weekend|week|month|year))
      | in\ (?P<count>\d{{1,3}}|{_NUMBER}|half\ an|a\ few|a\ couple(?:\ of)?|an?)
        \ (?P<unit>min|minute|hour|day|week|month)s?
      | (?P<month>{_MONTH})\ (?:the\ )?(?P<day>\d\d?)(?:st|nd|rd|th)?(?:,?\ (?P<year>\d{{4}}))?
      | (?:the\ )?(?P<day2>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?(?P<month2>{_MONTH})
        (?:,?\ (?P<year2>\d{{4}}))?
      | (?P<iso>\d{{4}}-\d\d-\d\d)
      | (?P<named>noon|midday|midnight)
      | (?: (?<=\bat\ )|(?<=\bby\ )|(?<=\baround\ )
          | (?=\d\d?:\d\d|{_NUMBER}(?:\.\d\d)?\ ?(?:{_MERIDIEM}|o'clock)) )
        (?P<half>half\ past\ )?(?P<hour>{_NUMBER})(?:[:.](?P<minute>\d\d))?
        (?: \ ?(?P<meridiem>{_MERIDIEM}) | \ o'clock
          | (?=$|,|\ (?:on|in|at|to|with|for|and|this|next|tomorrow|tonight|sharp|\w+day)\b) )
        (?:\ sharp)?
      | (?:in\ the\ |(?<=day\ )|(?<=tomorrow\ )|(?<=this\ )|(?<=at\ ))(?P<part>{_PART})
      | (?P<vague>soon|later|some\ ?day|one\ day|eventually|asap|right\ away|sometime
        |(?:this|next)\ (?:summer|winter|spring|autumn|fall)|in\ (?:{"|".join(MONTHS)}))
    )(?![\w'%])""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_NOT_AHEAD = re.compile(rf"\b(?:last|every|each|since) (?:{'|'.join(WEEKDAYS)})", re.IGNORECASE)
_LATE = re.compile(
    r"\b(?:dinner|supper|party|drinks|concert|movie|film|show|gig|game|date|bed)\b", re.IGNORECASE
)
_EARLY = re.compile(r"\b(?:breakfast|wake|get up|alarm|sunrise)\b", re.IGNORECASE)


class When(NamedTuple):
    rest: str
    """The phrase without its time words."""
    day: date | None = None
    clock: time | None = None
    due: datetime | None = None


def when(phrase: str, at: datetime, about: str = "") -> When:
    """Finds the time in a phrase. `about` names the event, which decides between a.m. and p.m.

    Dinner at 8 is at 20:00, and a meeting at 8 is at 08:00.
    """
    found = {
        name: words.lower()
        for match in reversed(list(_TIME.finditer(phrase)))
        for name, words in match.groupdict().items()
        if words
    }
    if not found or _NOT_AHEAD.search(phrase):
        return When(phrase)
    rest = " ".join(_TIME.sub(" ", phrase).replace(",", " ").split())
    try:
        return When(rest, *_resolve(found, at, f"{about} {phrase}"))
    except (ValueError, OverflowError):  # February 31, 25:00, or past the year 9999
        return When(rest)


def _resolve(
    found: dict[str, str], at: datetime, about: str
) -> tuple[date | None, time | None, datetime | None]:
    if found.get("unit") in ("min", "minute", "hour"):
        minutes = _count(found["count"]) * (60 if found["unit"] == "hour" else 1)
        due = at + timedelta(minutes=minutes)
        return None, time(due.hour, due.minute), due
    part = "night" if found.get("near") == "tonight" else found.get("part")
    day, clock = _day(found, at.date()), _clock(found, part, about)
    if day is None and clock is None:
        return None, None, None
    hour = clock or time(_HOUR_OF.get(part or "", _END_OF_DAY))
    due = datetime.combine(day or at.date(), hour, at.tzinfo)
    if day and found.get("named") == "midnight":
        due += timedelta(days=1)
    if due < at and due.date() == at.date():
        guessed = "hour" in found and not (part or "meridiem" in found) and due.hour < 12
        if guessed and due + timedelta(hours=12) > at and not _EARLY.search(about):
            due += timedelta(hours=12)  # "I'll call at 9", said at noon
        elif day is None:
            due += timedelta(days=1)
            if "meridiem" not in found and due - at > timedelta(hours=16):
                return None, clock, None  # the day was probably given in another message
        elif clock is None:
            due = max(at, due.replace(hour=23, minute=59))
    due.utctimetuple()  # overflows here rather than in the caller
    return day, clock, due


def _day(found: dict[str, str], today: date) -> date | None:
    if "iso" in found:
        return date.fromisoformat(found["iso"])
    if name := found.get("month") or found.get("month2"):
        month = [month[:3] for month in MONTHS].index(name[:3]) + 1
        number = int(found.get("day") or found["day2"])
        year = found.get("year") or found.get("year2")
        passed = (month, number) < (today.month, today.day)
        return date(int(year or today.year + passed), month, number)
    if near := found.get("near"):
        return today + timedelta(days=("tomorrow" in near) + ("after" in near))
    span = found.get("span", "")
    following = found.get("which") == "next" or span.startswith("next")
    if "weekday" in found:
        ahead = WEEKDAYS.index(found["weekday"]) - today.weekday()
        return today + timedelta(days=ahead + 7 if following else ahead % 7)
    if "unit" in found:
        days = {"day": 1, "week": 7, "month": 30}[found["unit"]]
        return today + timedelta(days=_count(found["count"]) * days)
    # A period such as a week is due at its end, so that a plan does not expire too early.
    if span.endswith(("week", "weekend")):
        ahead = (6 if span.endswith("weekend") else 4) - today.weekday()
        return today + timedelta(days=max(0, ahead + 7 * following))
    if span.endswith("month"):
        years, month = divmod(today.month + following, 12)
        return date(today.year + years, month + 1, 1) - timedelta(days=1)
    return date(today.year + following, 12, 31) if span else None


def _clock(found: dict[str, str], part: str | None, about: str) -> time | None:
    if "named" in found:
        return time(0 if found["named"] == "midnight" else 12)
    if "hour" not in found:
        return None
    hour = int(_count(found["hour"]))
    minute = 30 if "half" in found else int(found.get("minute", 0))
    if hour > 12 or (found["hour"].startswith("0") and "meridiem" not in found):
        return time(hour, minute)
    if "meridiem" in found:
        late = found["meridiem"].startswith("p")
    elif part:
        late = part != "morning"
    else:
        late = not _EARLY.search(about) and (hour % 12 <= 7 or _LATE.search(about) is not None)
    return time(hour % 12 + 12 * late, minute)


def _count(words: str) -> float:
    if words.isdigit():
        return int(words)
    if words in _NUMBERS:
        return _NUMBERS.index(words) + 1
    return {"a": 1, "an": 1, "half an": 0.5, "a few": 3}.get(words, 2)
