"""Dates as a prompt gives them."""

import re
from datetime import datetime

from graphbrain.perception.dates import periods

_LONGEST_READ = 2_000
_HABIT = re.compile(r" (?:night|morning|afternoon|evening)s\b", re.IGNORECASE)


def with_dates(text: str, said_at: datetime, now: datetime) -> str:
    """A text of an earlier day, with the date after each word such as "tomorrow" or "Friday"."""
    if said_at.date() == now.astimezone(said_at.tzinfo).date():
        return text
    for period in reversed(periods(text[:_LONGEST_READ], said_at, default="future")):
        if _HABIT.match(text, period.end):
            continue
        if period.is_relative and period.first == period.last != said_at.date():
            text = f"{text[: period.end]} [{period.first.isoformat()}]{text[period.end :]}"
    return text
