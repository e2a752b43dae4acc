"""The agent's traits, which outcomes nudge within a ceiling."""

from graphbrain.orchestrators.personality.models import (
    PersonalitySignal,
    PersonalityState,
    PersonalityTick,
    Proposal,
)
from graphbrain.orchestrators.personality.service import (
    FOLD,
    PersonalityEvolution,
    signals,
    state,
)

__all__ = [
    "FOLD",
    "PersonalityEvolution",
    "PersonalitySignal",
    "PersonalityState",
    "PersonalityTick",
    "Proposal",
    "signals",
    "state",
]
