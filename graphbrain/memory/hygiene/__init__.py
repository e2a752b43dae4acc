"""MemoryHygiene: what is forgotten, what is merged, and what is made of the rest."""

from graphbrain.memory.hygiene.models import (
    Consolidation,
    HygieneReflect,
    HygieneTick,
    MemorySignal,
    Reflection,
)
from graphbrain.memory.hygiene.service import Hygiene

__all__ = [
    "Consolidation",
    "Hygiene",
    "HygieneReflect",
    "HygieneTick",
    "MemorySignal",
    "Reflection",
]
