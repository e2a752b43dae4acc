"""InnerLife: when the agent speaks unasked, and about what."""

from graphbrain.orchestrators.inner_life.models import Initiated, InnerLifeSignal, Opening, Silent
from graphbrain.orchestrators.inner_life.service import InnerLife

__all__ = [
    "Initiated",
    "InnerLife",
    "InnerLifeSignal",
    "Opening",
    "Silent",
]
