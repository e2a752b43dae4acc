"""Where each matter stands now, decided over the statements that the reader may see."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from math import log2
from typing import NamedTuple

from graphbrain.social.facts.statements import Statement, Statements
from graphbrain.types.config import Config
from graphbrain.types.minds import DORMANT, FactStatus

_PREPOSITIONS = {"time": "at", "day": "on"}


class Current(NamedTuple):
    """The last word on a matter."""

    said: Statement
    status: FactStatus
    due: datetime | None
    is_promise: bool
    is_faded: bool
    """Whether it is too old to be told unasked. A lasting fact and an open promise never are."""
    terms: frozenset[str]
    """Its search terms and those of what it replaced: "moved to York" answers "live"."""


def current(found: Statements, now: datetime, config: Config) -> Iterator[Current]:
    days = {m[-1].matter[:3]: m[-1] for m in found.matters if m[-1].key == "day"}
    for matter in found.matters:
        for said, first in _last_words(matter):
            if said.status in ("done", "dropped") and said is first and said.by is None:
                continue  # "I booked the table" matters only if it was promised
            due = (
                said.due or (first.due if said.value is not False else None) or _day_of(said, days)
            )
            status = _status(said, first, due, now)
            idle = (now - max(said.at, due or said.at)).total_seconds()
            is_faded = idle > said.half_life(config) * log2(max(said.confidence / DORMANT, 1))
            is_kept = status == "open" or (said.lasts == "always" and status == "current")
            if not (is_faded and said.lasts == "hours"):
                terms = frozenset(f"{said.terms or ''} {first.terms or ''}".split())
                is_promise = bool(said.status or first.status)
                yield Current(said, status, due, is_promise, is_faded and not is_kept, terms)


def wording(said: Statement, labels: Mapping[str, str]) -> str:
    """A statement in words that do not depend on who said them."""
    if said.text:
        return said.text
    if said.quote and not said.about:
        return said.quote
    subject = labels[said.about] if said.about else said.subject
    if isinstance(said.value, bool):
        return f"{subject}: {'' if said.value else 'not '}{said.key}"
    if preposition := _PREPOSITIONS.get(said.key):
        value = said.value.removeprefix("not ")
        return f"{subject} is {'' if value == said.value else 'not '}{preposition} {value}"
    return f"{subject}'s {said.key} is {said.value}"


def _last_words(matter: Sequence[Statement]) -> list[tuple[Statement, Statement]]:
    """The statements that nothing later replaces, each with the first one that it replaces."""
    standing: list[tuple[Statement, Statement]] = []
    for new in matter:
        if new.basis == "relayed":  # the agent's own word settles nothing
            continue
        replaced = [pair for pair in standing if _replaces(new, pair[0])]
        if new.due and not new.revises and new.basis == "news":
            replaced = replaced[-1:]  # of two appointments, the one last spoken of has moved
        if replaced or not any(new.denies_other_than(old) for old, _ in standing):
            standing = [pair for pair in standing if pair not in replaced]
            standing.append((new, replaced[0][1] if replaced else new))
    return standing


def _replaces(new: Statement, old: Statement) -> bool:
    if new.revises == old.id:
        return True
    if new.denies_other_than(old) or (
        new.speaker != old.speaker and not (new.spreads and old.spreads)
    ):
        return False  # one person's opinion or wish does not replace another's
    if new.due and old.due and new.due.date() != old.due.date() and new.basis != "news":
        return False  # two dentist appointments are two
    if new.meaning == old.meaning or new.by != "llm":
        return True
    # The LLM's keys are loose ("allergy"), so a different value may be a second fact. It replaces
    # the old one only as news of a change, and not if the model chose to revise another fact here.
    is_passed_over = new.revises and new.heard_in == old.heard_in
    return new.basis == "news" and not (is_passed_over or old.constraint)


def _status(said: Statement, first: Statement, due: datetime | None, now: datetime) -> FactStatus:
    if said.status:
        return said.status
    if first.status:
        return "dropped" if said.value is False else "open"
    if said.kind == "intention" and said.value is False:
        return "dropped"
    return "past" if due and due.date() < now.astimezone(due.tzinfo).date() else "current"


def _day_of(said: Statement, days: Mapping[tuple[str, ...], Statement]) -> datetime | None:
    """The date of an occasion, which the rules keep apart from its time and its place."""
    if said.key in ("day", "time", "place") and (stated := days.get(said.matter[:3])):
        with suppress(ValueError):
            day = date.fromisoformat(str(stated.value))
            if day >= said.at.date():  # or else this is the next occasion of that name
                return datetime.combine(day, time(), stated.at.tzinfo)
    return None
