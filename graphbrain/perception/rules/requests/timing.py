"""Reads from when something may be passed on."""

from datetime import datetime, time, timedelta

from graphbrain.perception.dates import periods
from graphbrain.perception.rules.requests.message import Message
from graphbrain.perception.rules.requests.opening import Opening, sincere_opening
from graphbrain.perception.rules.requests.wording import FILLER, VOCATIVE, YOU, pattern

_DAY = r"""(?:(?:next|this) (?:week(?:end)?|month|year)|the weekend|(?:the day after )?tomorrow
    |(?:(?:next|this) )?(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?
    |\d{4}-\d\d-\d\d|(?:the )?\d\d?(?:st|nd|rd|th)?(?: of)? MONTH
    |MONTH (?:the )?\d\d?(?:st|nd|rd|th)?
    |the \d\d?(?:st|nd|rd|th)|in \w+ (?:days?|weeks?|months?))\b""".replace(
    "MONTH", "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
)
WHEN = rf"""(?:(?:(?:once|after|when) (?:[\w']+ ){{1,7}}?|(?:after|from|on|starting|as of|come) )?
    {_DAY}(?:,? {_DAY})?(?: \d{{4}})?(?: (?:morning|onwards?|on))?(?: is over)?)"""
"""A phrase such as "tomorrow", "from 5 May" or "once the party is over on Saturday"."""

_PAST_THE_DAY = pattern(r"(?<!day\s)\b(?:after|once|when)\b")
_CLAUSE = rf"(?:^\W*|[,;:] |\b(?:but|and) )(?:{FILLER},? ){{0,3}}(?:{VOCATIVE},? )??(?:only )?"
_DATED = pattern(rf"{_CLAUSE}(?P<when>{WHEN}),? (?:{VOCATIVE}, )?(?:{FILLER} )?$")
_UNDATED = pattern(
    rf"""{_CLAUSE}(?:once|when(?:ever)?|after|as soon as|until|before|in case|next time|later
        |eventually|(?:one|some) ?day|at some point|tonight|this (?:evening|afternoon)|at \d+\w*
        |in (?:an?|\d+) \w+|provided|as long as|should(?! {YOU}))\b
    (?! {YOU} (?:can|(?:get|have) a (?:chance|moment|minute
      |sec))\W*$)[^,;:]*(?:, ?(?:{VOCATIVE},? )?)?$"""
)


def timed_opening(
    message: Message, verb: int, at: datetime
) -> tuple[Opening, datetime | None] | None:
    """A sincere request's opening and its date, or `None` if it waits on something undated."""
    if not (found := sincere_opening(message, verb)):
        return None
    # A date of one or two words may have been read as the opening's vocative.
    for end in (found.start, found.asking):
        before = message.before(verb)
        before = before[: len(before) - (verb - end)]
        if dated := _DATED.search(before.rstrip() + " "):
            after = start_of(dated["when"], at)
            start = min(found.start, message.sentence(verb)[0] + dated.start())
            return (found._replace(start=start), after) if after else None
    return None if _UNDATED.search(before) else (found, None)


def start_of(phrase: str, at: datetime) -> datetime | None:
    """The start of the first day that a `WHEN` phrase allows, or `None` if it names none."""
    if not (found := periods(phrase, at, default="future")):
        return None
    try:
        day = (
            found[-1].last + timedelta(days=1) if _PAST_THE_DAY.search(phrase) else found[-1].first
        )
    except OverflowError:
        return None
    return datetime.combine(day, time(), at.tzinfo)
