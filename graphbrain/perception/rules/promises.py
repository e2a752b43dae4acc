"""Finds what the speaker takes on, and what they report as done."""

import re
from collections.abc import Iterator
from datetime import datetime

from graphbrain.perception.rules.assertion import QUOTED, SUPPOSED, split
from graphbrain.perception.rules.attitudes import attitudes
from graphbrain.perception.rules.attitudes.times import when
from graphbrain.types.findings import FactFinding

_LONGEST = 200  # characters of a sentence
_KEY_WORDS = 5
_CHORES = dict(
    pair.split(":")
    for pair in """booked:book called:call rang:ring phoned:phone sent:send paid:pay bought:buy
    ordered:order fixed:fix sorted:sort emailed:email cleaned:clean finished:finish wrote:write
    written:write brought:bring collected:collect cancelled:cancel renewed:renew returned:return
    submitted:submit signed:sign picked:pick dropped:drop filled:fill chased:chase printed:print
    posted:post organised:organise organized:organize arranged:arrange handled:handle
    covered:cover baked:bake cooked:cook did:do done:do""".split()
)
# After "I'll" these foretell or are pleasantries, and commit the speaker to no task.
_NO_TASK = (
    "be have need see think try never not always feel miss love admit say bet probably maybe keep"
    " let remember forget end die live stick pass wait continue go come leave know hope enjoy"
    " start skip talk speak kill die catch"
)
_PROMISE = re.compile(
    rf"""(?:\bi'll|\bi\ will|(?:^|[,.]\ |\b(?:ok|okay|so|and|yes|yeah|fine|then)\ )ill
        |\bi\ (?:promised?|offered|agreed|volunteered)(?:\ (?P<to>(?!to\b)\w+))?
            \ (?:to|(?:that\ )?i(?:'d|'ll|\ would|\ will))
        |\bi\ (?:told\ (?P<told>\w+)(?:\ \w+){{0,2}}|said)\ (?:that\ )?i(?:'d|\ would)
        |(?:^|[,.]\ )i\ can(?=\ (?:{"|".join(sorted({*_CHORES.values(), "take", "drive"}))})\b))
    \ (?:(?:just|also|definitely|happily|quickly)\ )?
    (?!(?:{"|".join(_NO_TASK.split())}|give\ it|check\ (?:it|them)\ out|make\ sure|do\ my\ best)\b)
    (?P<task>\w[^,;.!]*)""",
    re.IGNORECASE | re.VERBOSE,
)
_DONE = re.compile(
    rf"(?:^|\bi(?:'ve| have)? )(?:(?:just|already|finally) )?(?P<verb>{'|'.join(_CHORES)})"
    r" (?P<rest>(?!(?:you|u)\W*$|(?:not|i|we|it|that)\b)\w[^,;.!]*)",
    re.IGNORECASE,
)
_DROPPED = re.compile(
    r"\bi (?:can'?t|cannot|won'?t) (?P<task>\w[^,;.!]*?) after all\b", re.IGNORECASE
)
_CUE = re.compile(
    rf"'ll|ill |promise|offered|agreed|volunteered|i can|after all|'d |would|{'|'.join(_CHORES)}"
)
# Alone, such words do not say what was promised.
_VAGUE = re.compile(
    r"\w+(?: (?:it|that|this|them|both|one|him|her|so)(?: \w+)?)?\W*", re.IGNORECASE
)
_YOU = re.compile(r"\b(?:you|your|u|ur)\b", re.IGNORECASE)


def promises(text: str, at: datetime) -> Iterator[FactFinding]:
    """A promise and the report of it are given the same key, so that the report closes it."""
    for sentence in split(text) if _CUE.search(text.lower()) else ():
        start, end, own = sentence.told
        if len(own) > _LONGEST or QUOTED in own or SUPPOSED.search(own):
            continue
        quote = text[start:end].rstrip(".!")
        if found := _PROMISE.search(own):
            if _VAGUE.fullmatch(found["task"]):
                continue
            key, due = _task(found["task"], at)
            owed_to = found["to"] or found["told"] or ("you" if _YOU.search(own) else None)
            yield FactFinding(
                quote=quote,
                kind="intention",
                basis="fact",
                key=key,
                due=due,
                status="open",
                owed_to=owed_to,
            )
        elif found := _DROPPED.search(own):
            key, _ = _task(found["task"], at)
            yield FactFinding(
                quote=quote, kind="intention", basis="fact", key=key, value=False, status="dropped"
            )
        elif found := _DONE.search(own):
            key, _ = _task(f"{_CHORES[found['verb'].lower()]} {found['rest']}", at)
            yield FactFinding(
                quote=quote, kind="intention", basis="fact", key=key, value=False, status="done"
            )


def _task(phrase: str, at: datetime) -> tuple[str, datetime | None]:
    """The grammar's key and date where it can read the phrase, or else its first words."""
    for plan in attitudes(f"I will {phrase}", at):
        if plan.kind == "intention":
            return plan.key, plan.due
    time = when(phrase, at)
    return " ".join((time.rest or phrase).lower().split()[:_KEY_WORDS]), time.due
