"""Chooses whom to describe when the budget does not cover everybody."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from graphbrain.types.models import RelationalProfile

_LAST_RANKS = (15, 50, 150)
_SHARES = (0.60, 0.20, 0.15, 0.05)


class Priority(IntEnum):
    """Why somebody might be described, strongest first."""

    FOCUS = 0
    PRESENT = 1
    CLOSE = 2


class Bearing(Enum):
    """What somebody has to do with the message that is being answered."""

    NAMED = auto()
    """It refers to them, by name or by role."""
    ASIDE = auto()
    """It does not."""
    UNKNOWN = auto()
    """There is no message, so anything notable about them may matter."""


@dataclass(frozen=True)
class Candidate:
    person: str
    priority: Priority
    reason: str
    profile: RelationalProfile | None
    bearing: Bearing = Bearing.UNKNOWN

    @property
    def band(self) -> int:
        """Which share pays for them. A role floor of layer 1 or 2 counts as the top 15."""
        if self.profile is None:
            return len(_LAST_RANKS)
        return 0 if self.profile.dunbar_layer <= 2 else bisect_left(_LAST_RANKS, self.profile.rank)


def choose(
    candidates: Sequence[Candidate], cost: Callable[[Candidate], int], tokens: int, cap: int
) -> list[Candidate]:
    """Those of `candidates`, which are in order of priority, who fit in `tokens` and `cap`.

    People in focus go first, whatever their rank. The tokens that are left split 60/20/15/5 over
    ranks 1-15, 16-50, 51-150 and the rest, and what a band does not use flows inward. What is
    unspent after that goes to the others in order.
    """
    chosen: dict[str, Candidate] = {}

    def fill(group: Sequence[Candidate], allowance: float, seats: int) -> int:
        spent = 0
        for candidate in [c for c in group if c.person not in chosen][: 2 * cap]:
            if seats > 0 and spent + cost(candidate) <= allowance:
                chosen[candidate.person] = candidate
                spent, seats = spent + cost(candidate), seats - 1
        return spent

    tokens -= fill([c for c in candidates if c.priority is Priority.FOCUS], tokens, cap)
    present = [c for c in candidates if c.priority is Priority.PRESENT]
    # Where the cap binds before the budget does, it is the seats that are split.
    free_seats, unused_tokens, unused_seats, spent = cap - len(chosen), 0.0, 0.0, 0
    for band, share in reversed(list(enumerate(_SHARES))):
        unused_tokens += share * tokens
        unused_seats += share * free_seats
        before = len(chosen)
        used = fill([c for c in present if c.band == band], unused_tokens, int(unused_seats + 1e-9))
        unused_tokens, spent = unused_tokens - used, spent + used
        unused_seats -= len(chosen) - before
    fill(candidates, tokens - spent, cap - len(chosen))
    return [candidate for candidate in candidates if candidate.person in chosen]
