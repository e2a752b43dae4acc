"""The agent's traits, which outcomes nudge within a ceiling."""

from graphbrain.orchestrators.personality.models import (
    PersonalitySignal,
    PersonalityState,
    PersonalityTick,
    Proposal,
)
from graphbrain.orchestrators.personality.service import PersonalityEvolution, state

__all__ = [
    "PersonalityEvolution",
    "PersonalitySignal",
    "PersonalityState",
    "PersonalityTick",
    "Proposal",
    "state",
]
