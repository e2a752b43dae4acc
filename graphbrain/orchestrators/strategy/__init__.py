"""Learns which ways of talking work, from how people answer."""

from graphbrain.orchestrators.strategy.manner import manner
from graphbrain.orchestrators.strategy.models import (
    Correlation,
    Guideline,
    Strategy,
    StrategyMove,
    StrategyReflect,
    StrategySignal,
    StrategyTick,
    SubjectInsights,
)
from graphbrain.orchestrators.strategy.reading import Advice, advice
from graphbrain.orchestrators.strategy.service import StrategyLearning

__all__ = [
    "Advice",
    "Correlation",
    "Guideline",
    "Strategy",
    "StrategyLearning",
    "StrategyMove",
    "StrategyReflect",
    "StrategySignal",
    "StrategyTick",
    "SubjectInsights",
    "advice",
    "manner",
]
