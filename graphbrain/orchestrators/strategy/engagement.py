"""Cuts signals into conversations, and scores them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from graphbrain.ingest.signals import time_of
from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS

DAY = 86_400_000_000  # in microseconds, like every time here
_PROMPT_REPLY = 120  # seconds
_FULL_REPLY = 12  # words


class Turn(NamedTuple):
    """A stored signal."""

    id: str
    person: str
    """The id that it came under, so that a merge changes no conversation."""
    values: Mapping[str, Any]

    @property
    def at(self) -> int:
        return time_of(self.id)


def conversations(turns: Iterable[Turn], pause: int) -> list[list[Turn]]:
    """The runs of one person before one audience, in the order in which they began."""
    runs: list[list[Turn]] = []
    latest: dict[tuple[str, str], list[Turn]] = defaultdict(list)
    for turn in sorted(turns):
        key = turn.person, turn.values["audience"]
        if not latest[key] or is_over(latest[key], turn.at, pause):
            latest[key] = []
            runs.append(latest[key])
        latest[key].append(turn)
    return runs


def is_over(run: Sequence[Turn], now: int, pause: int) -> bool:
    """Midnight in UTC ends one too, so that talk which never pauses is still learned from."""
    last = run[-1]
    stopped = last.values.get("continued") is False
    return stopped or now - last.at > pause or now // DAY > last.at // DAY


def engagement(values: Mapping[str, Any]) -> float | None:
    """The mean of the metrics that were measured, each from 0 to 1.

    They are `responded`, `continued`, `120 / (120 + latency)`, `length / (length + 12)` and
    `(1 + sentiment_shift) / 2`.
    """
    parts = [float(values[name]) for name in ("responded", "continued") if name in values]
    if "latency" in values:
        parts.append(_PROMPT_REPLY / (_PROMPT_REPLY + values["latency"]))
    if "length" in values:
        parts.append(values["length"] / (values["length"] + _FULL_REPLY))
    if "sentiment_shift" in values:
        parts.append((1 + values["sentiment_shift"]) / 2)
    return fmean(parts) if parts else None


def summary(run: Sequence[Turn]) -> dict[str, Any]:
    """A conversation's counters, its mean engagement, and the mean of each dimension."""
    kept: list[Mapping[str, Any]] = []
    unanswered: list[Mapping[str, Any]] = []
    for values in (turn.values for turn in run):
        if values.get("responded") is False:
            unanswered.append(values)
            continue
        if unanswered and values.get("responded") and values.keys().isdisjoint(DIMENSIONS):
            unanswered.pop()
        kept.append(values)
    scores = [score for values in kept + unanswered if (score := engagement(values)) is not None]
    snapshots = {name: [t.values[name] for t in run if name in t.values] for name in DIMENSIONS}
    return {
        "turns": len(kept) + len(unanswered),
        "answered": sum(values.get("responded", False) for values in kept),
        "unanswered": len(unanswered),
        "engagement": fmean(scores) if scores else None,
    } | {name: fmean(values) for name, values in snapshots.items() if values}
