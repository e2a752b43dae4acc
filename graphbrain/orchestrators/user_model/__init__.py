"""UserModel: what each person is like, and how well the agent knows them."""

from graphbrain.orchestrators.user_model.profiles import profile
from graphbrain.orchestrators.user_model.service import UserModel, UserTick
from graphbrain.orchestrators.user_model.signal import UserSignal
from graphbrain.orchestrators.user_model.synthesis import UserReflect

__all__ = [
    "UserModel",
    "UserReflect",
    "UserSignal",
    "UserTick",
    "profile",
]
