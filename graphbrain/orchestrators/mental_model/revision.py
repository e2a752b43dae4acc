"""What one person comes to hold on one topic, as a fold over the statements that reached them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from graphbrain.social.facts.statements import Statement
from graphbrain.types.config import Config
from graphbrain.types.minds import DORMANT, STRETCH

_HEARSAY = 0.75  # of the speaker's confidence
_REPEAT = 0.25  # of the way to certainty, and to full entrenchment

Source = Literal["own", "heard", "witnessed"]


@dataclass
class Held:
    holder: str
    half_life: float
    """In seconds, before entrenchment."""
    support: list[Statement] = field(default_factory=list)
    peak: float = 0.0
    """The confidence at the time of the latest support."""
    superseded: bool = False

    @property
    def latest(self) -> Statement:
        return self.support[-1]

    @property
    def own(self) -> Statement | None:
        """The holder's own latest word for it."""
        return next((s for s in reversed(self.support) if s.speaker == self.holder), None)

    @property
    def source(self) -> Source:
        seen = any(statement.is_event for statement in self.support)
        return "own" if self.own else "witnessed" if seen else "heard"

    @property
    def due(self) -> datetime | None:
        return next((s.due for s in reversed(self.support) if s.due), None)

    @property
    def entrenchment(self) -> float:
        """`1 - 0.75^repeats`"""
        return 1 - (1 - _REPEAT) ** (len(self.support) - 1)

    def confidence(self, at: datetime) -> float:
        """It halves every `half_life * (1 + 3 * entrenchment)`, from its date if it has one.

        A lasting fact and an open promise do not fade.
        """
        if self.latest.is_standing:
            return self.peak
        idle = (at - max(self.latest.at, self.due or self.latest.at)).total_seconds()
        half_life = self.half_life * (1 + (STRETCH - 1) * self.entrenchment)
        return float(self.peak * 0.5 ** (max(idle, 0) / half_life))

    def is_live(self, at: datetime) -> bool:
        return not self.superseded and self.confidence(at) >= DORMANT

    def bear_out(self, statement: Statement) -> None:
        firsthand = statement.is_event or statement.speaker == self.holder
        given = statement.confidence * (1 if firsthand else _HEARSAY)
        left = self.confidence(statement.at) if self.support else None
        self.peak = given if left is None else max(given, left + _REPEAT * given * (1 - left))
        self.support.append(statement)


def revise(holder: str, statements: Iterable[Statement], config: Config) -> list[Held]:
    """All that they have held, in order. Only the last is not superseded.

    A value that is turned down waits as a rival, and gains entrenchment as it is repeated.
    """
    history: list[Held] = []
    rivals: dict[str | bool, Held] = {}
    for statement in statements:
        held = history[-1] if history else None
        if held and held.latest.meaning == statement.meaning and not _is_over(held, statement):
            held.bear_out(statement)
            continue
        if held and statement.denies_other_than(held.latest):
            continue
        half_life = statement.half_life(config)
        rival = rivals.setdefault(statement.meaning, Held(holder, half_life))
        rival.bear_out(statement)
        if held is None or _prevails(rival, held):
            if held:
                held.superseded = True
            history.append(rival)
            rivals.clear()
    return history


def _prevails(rival: Held, held: Held) -> bool:
    """The less entrenched yields. So does anything to one's own word or eyes, or to news."""
    new = rival.latest
    is_decisive = new.basis != "inferred" and (
        new.speaker in (None, held.holder, new.about) or new.basis == "news"
    )
    return is_decisive or not held.is_live(new.at) or rival.entrenchment >= held.entrenchment


def _is_over(held: Held, statement: Statement) -> bool:
    """The same plan after its date is a new plan."""
    return held.due is not None and held.due < statement.at
