"""The days that a text speaks of. A false date costs more than a missed one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from graphbrain.perception import date_grammar as grammar
from graphbrain.perception.date_ranges import (
    Range,
    around,
    in_week,
    nearest_day,
    nearest_weekday,
    shifted,
)
from graphbrain.perception.date_words import MONTHS, WEEKDAYS, Word, translations

MOST = 10
_CONTEXT = 120  # characters read on each side of a phrase
_STEPS = {"last": -1, "this past": -1, "this": 0, "this coming": 0, "next": 1}
_MONTH = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_WEEKDAY = {name[:3]: number for number, name in enumerate(WEEKDAYS)}
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_SURNAME = re.compile(r"(?<=[a-z] )Hoy\b")  # and not the Spanish for "today"
_SENTENCE_END = re.compile(r"[.!?;]\s|\n")


class Period(NamedTuple):
    start: int
    end: int
    """With `start`, the span in the text, including a leading "since" or "last"."""
    first: date
    last: date
    """Inclusive, in the offset of the `now` given."""
    is_relative: bool
    """False when the text gives a day and a month, or a month and a year."""


def periods(text: str, now: datetime, *, default: Literal["past", "future"]) -> list[Period]:
    """The first ten days or ranges of days that `text` names, in order.

    On a Friday, "what did I miss since Tuesday?" gives Tuesday to Friday. Weeks start on Monday,
    and "next Tuesday" is the first Tuesday after today. Recurring days give nothing.

    Args:
        text: A message or question.
        now: When it was written, in the writer's offset.
        default: Which way "Tuesday" or "8 May" points when no English verb shows the tense.
    """
    # These replacements keep every character's position.
    text = _SURNAME.sub("___", text)
    text = text.replace("İ", "i").replace("’", "'").replace("\xa0", " ").lower()
    text = _LINK.sub(lambda link: "_" * len(link[0]), text)
    today, direction = now.date(), -1 if default == "past" else 1
    found = [p for words in translations(text) for p in _foreign(words, today, direction)]
    found += islice(_english(text, today, direction), MOST)
    kept: list[Period] = []
    for period in sorted(found, key=lambda period: (period.start, -period.end)):
        if not kept or period.start >= kept[-1].end:
            kept.append(period)
    return kept[:MOST]


def _foreign(words: list[Word], today: date, direction: int) -> Iterator[Period]:
    text = " ".join(word.english for word in words)
    starts = [*accumulate((len(word.english) + 1 for word in words), initial=0)]
    for period in islice(_english(text, today, direction), MOST):
        used = [w for w, at in zip(words, starts, strict=False) if period.start <= at < period.end]
        if used:
            yield period._replace(start=min(w.start for w in used), end=max(w.end for w in used))


def _english(text: str, today: date, default: int) -> Iterator[Period]:
    for match in grammar.PHRASE.finditer(text):
        start, end = match.span()
        before = _SENTENCE_END.split(text[max(start - _CONTEXT, 0) : start])[-1]
        after = _SENTENCE_END.split(text[end : end + _CONTEXT])[0]
        if not _is_date(match, before, after):
            continue
        tense = -1 if match["since"] else _tense(before, after)
        if match["ahead"] and tense < 0:  # "we built it in two weeks" is a duration
            continue
        with suppress(ValueError, OverflowError):  # 31 February, or beyond the calendar
            first, last = _range(match, today, tense, default)
            if match["since"] and first <= today:
                last = today
            is_fixed = any(match.group("iso", "month", "month_first", "whole_year"))
            yield Period(start, end, first, last, not is_fixed)


def _is_date(match: re.Match[str], before: str, after: str) -> bool:
    if grammar.RECURRING.search(before):
        return False
    is_led = bool(match["since"] or grammar.LEAD.search(before))
    is_owned = not match["since"] and bool(grammar.OWNED.search(before))
    ends_clause = bool(grammar.CLAUSE_END.match(after))
    if month := match["month"] or match["month_first"]:
        if match["year"] or match["dated"]:
            return True
        if match["month_first"] and grammar.QUANTITY.match(after):
            return False
        # "those 2 may come", "we march 10 abreast"
        is_ordinal = re.search(r"[0-9](?:st|nd|rd|th)", match[0]) and match["month_first"]
        is_clear = is_led or ends_clause or is_ordinal or " of " in match[0]
        return month not in ("may", "march", "mar") or bool(is_clear)
    if match["nth"]:
        if grammar.RANK.search(before):
            return False
        return bool(match["nth_weekday"]) or (ends_clause and not re.match(" (?:to|in) ", after))
    if month := match["whole"]:
        if match["whole_year"]:
            return True
        is_modal = month in ("may", "march") and match["month_lead"] == "this"
        is_named = match["month_lead"] or (match["since"] and ends_clause)
        return bool(is_named) and month in MONTHS and not (is_modal or after.startswith("'"))
    if name := match["weekday"]:
        if is_owned or grammar.HOLIDAY.search(before) or grammar.RELATIVE_TO_OTHER.match(after):
            return False
        if name not in ("sat", "sun", "wed", "mon", "thu"):
            return True
        if match["week_before"] or grammar.TIME_OF_DAY.match(after):
            return True
        if match["which"]:
            return ends_clause and (name, match["which"]) != ("sun", "this")
        return ends_clause and bool(match["since"] or grammar.SHORT_DAY_LEAD.search(before))
    if match["step"] or match["recent_unit"] or match["named"] == "last night":
        return not (is_owned or grammar.RELATIVE_TO_OTHER.match(after))
    return not (match["named"] and before.endswith(" no "))  # "like there's no tomorrow"


def _tense(before: str, after: str) -> int:
    """-1 for the past, 1 for the future and 0 for no sign, by the verb nearest before or after."""
    verbs = [*grammar.TENSE.finditer(before)]
    verb = verbs[-1] if verbs else grammar.TENSE.search(after)
    if verb is None:
        return 0
    if not verb["past"]:
        return 1
    # In "we moved it to Friday", the past is the time of the moving.
    return 0 if grammar.AIMED.search(before) or grammar.UNDECIDED.search(before) else -1


def _range(match: re.Match[str], today: date, tense: int, default: int) -> Range:
    direction = tense or default
    if name := match["whole"]:
        month, lead = _MONTH[name[:3]], match["month_lead"]
        if match["whole_year"] or lead == "this":
            return around(date(int(match["whole_year"] or today.year), month, 1), "month")
        step = _STEPS.get(lead, 0)
        origin = shifted(today.replace(day=1), "month", step)
        return around(nearest_day(origin, 1, month, step or direction), "month")
    if unit := match["unit"]:
        step = _STEPS.get(match["step"], 0)
        if unit == "weekend" and not step and today.weekday() < 5:
            step = min(tense if match["step"] else direction, 0)  # "what did you do this weekend?"
        return around(shifted(today, unit, step), unit)
    if unit := match["recent_unit"]:
        return shifted(today, unit, -_count(match["recent"] or "1")), today
    if unit := match["ago_unit"]:
        return around(shifted(today, unit, -_count(match["ago"])), unit)
    if unit := match["ahead_unit"]:
        day = shifted(today, unit, _count(match["ahead"]))
        return around(day, unit if unit in ("month", "year") else "day")
    return around(_day(match, today, tense, direction), "day")


def _day(match: re.Match[str], today: date, tense: int, direction: int) -> date:
    if match["named"]:
        return shifted(today, "day", grammar.DAYS_AWAY[match["named"]])
    if match["iso"]:
        return date.fromisoformat(match["iso"])
    if name := match["weekday"]:
        weekday = _WEEKDAY[name[:3]]
        if week := match["week_before"] or match["week_after"]:
            return in_week(shifted(today, "week", _STEPS[week]), weekday)
        step = _STEPS.get(match["which"], -1 if match["since"] else 0)
        if match["which"] in ("this", "this coming"):
            direction = -1 if tense < 0 and match["which"] == "this" else 1
        return nearest_weekday(shifted(today, "day", step), weekday, step or direction)
    name = match["month"] or match["month_first"]
    month = _MONTH[name[:3]] if name else None
    day = int(match["day"] or match["day_last"] or match["nth"])
    if month and match["year"]:
        return date(int(match["year"]), month, day)
    found = nearest_day(today, day, month, direction)
    if name := match["dated"] or match["nth_weekday"]:  # the weekday tells which one is meant
        other = nearest_day(today, day, month, -direction)
        if found.weekday() != _WEEKDAY[name[:3]] == other.weekday():
            return other
    return found


def _count(written: str) -> int:
    return grammar.COUNTS.get(written) or int(written)


def weekday(day: date) -> str:
    """In English, where strftime would follow the host's locale."""
    return ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")[day.weekday()]


def clock(now: datetime) -> str:
    """A time as a model is told it, as in "Mon 2026-03-02 09:00"."""
    return f"{weekday(now)} {now.date().isoformat()} {now:%H:%M}"
