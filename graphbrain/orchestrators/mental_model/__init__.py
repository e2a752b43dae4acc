"""MentalModel: what each person believes, wants and intends."""

from graphbrain.orchestrators.mental_model.minds import Divergence, Outdated, mind, outdated
from graphbrain.orchestrators.mental_model.service import MentalModel, MentalTick
from graphbrain.social.facts.signal import MentalSignal

__all__ = [
    "Divergence",
    "MentalModel",
    "MentalSignal",
    "MentalTick",
    "Outdated",
    "mind",
    "outdated",
]
