"""MentalModel: what each person believes, wants and intends."""

from graphbrain.orchestrators.mental_model.minds import Divergence, Survey, mind, survey
from graphbrain.orchestrators.mental_model.revision import Held
from graphbrain.orchestrators.mental_model.service import MentalModel, MentalTick
from graphbrain.orchestrators.mental_model.signal import MentalSignal, signals, with_antecedent
from graphbrain.orchestrators.mental_model.statements import Statement

__all__ = [
    "Divergence",
    "Held",
    "MentalModel",
    "MentalSignal",
    "MentalTick",
    "Statement",
    "Survey",
    "mind",
    "signals",
    "survey",
    "with_antecedent",
]
