"""The seven services. Observing, `tick` and `reflect` go through this list."""

from graphbrain.memory.hygiene import Hygiene
from graphbrain.orchestrators.inner_life import InnerLife
from graphbrain.orchestrators.mental_model import MentalModel
from graphbrain.orchestrators.mood import Mood
from graphbrain.orchestrators.personality import PersonalityEvolution
from graphbrain.orchestrators.strategy import StrategyLearning
from graphbrain.orchestrators.user_model import UserModel
from graphbrain.service import Service

SERVICES: dict[str, type[Service]] = {
    # A message's signals are numbered in this order, and the numbers are stored.
    "user_model": UserModel,
    "mental_model": MentalModel,
    "mood": Mood,
    "personality": PersonalityEvolution,
    "strategy": StrategyLearning,
    "inner_life": InnerLife,
    "hygiene": Hygiene,
}
