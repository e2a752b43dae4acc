"""Calendar arithmetic. Weeks start on Monday. A date outside years 1 to 9999 raises."""

from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

Range = tuple[date, date]


def shifted(day: date, unit: str, count: int) -> date:
    if unit in ("month", "year"):
        return day + relativedelta(months=count * (12 if unit == "year" else 1))
    return day + timedelta(count * {"day": 1, "week": 7, "weekend": 7, "fortnight": 14}[unit])


def around(day: date, unit: str) -> Range:
    """The week, month or year that holds `day`, or the weekend of its week."""
    if unit == "year":
        return date(day.year, 1, 1), date(day.year, 12, 31)
    if unit == "month":
        return day.replace(day=1), day + relativedelta(day=31)
    if unit in ("week", "weekend"):
        return in_week(day, 5 if unit == "weekend" else 0), in_week(day, 6)
    return day, day


def in_week(day: date, weekday: int) -> date:
    return day + timedelta(weekday - day.weekday())


def nearest_weekday(today: date, weekday: int, direction: int) -> date:
    """Today if it is that weekday, or else the first one in the direction, which is 1 or -1."""
    return today + timedelta(direction * ((weekday - today.weekday()) * direction % 7))


def nearest_day(today: date, day: int, month: int | None, direction: int) -> date:
    """The first such day from today on in the direction. With no month, any month will do."""
    for step in range(9):  # leap days can be eight years apart
        with suppress(ValueError):
            if month is None:
                found = shifted(today, "month", step * direction).replace(day=day)
            else:
                found = date(today.year + step * direction, month, day)
            if (found - today).days * direction >= 0:
                return found
    raise ValueError("no such day")
