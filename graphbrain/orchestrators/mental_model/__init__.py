"""MentalModel: what each person believes, wants and intends."""

from graphbrain.orchestrators.mental_model.minds import Divergence, Survey, mind, survey
from graphbrain.orchestrators.mental_model.revision import Held
from graphbrain.orchestrators.mental_model.service import MentalModel, MentalTick
from graphbrain.orchestrators.mental_model.statements import Statement
from graphbrain.social.facts.signal import MentalSignal

__all__ = [
    "Divergence",
    "Held",
    "MentalModel",
    "MentalSignal",
    "MentalTick",
    "Statement",
    "Survey",
    "mind",
    "survey",
]
