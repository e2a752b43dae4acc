"""The expensive work of every service."""

from graphbrain.memory.hygiene import Hygiene, HygieneReflect
from graphbrain.orchestrators.strategy import StrategyLearning, StrategyReflect
from graphbrain.orchestrators.user_model import UserModel, UserReflect
from graphbrain.runtime import Runtime
from graphbrain.types.models import Result


class Reflected(Result):
    """What one `Brain.reflect` did, by service."""

    hygiene: HygieneReflect
    user_model: UserReflect
    strategy: StrategyReflect


def reflect(runtime: Runtime) -> Reflected:
    return Reflected(
        hygiene=Hygiene(runtime).reflect(),
        user_model=UserModel(runtime).reflect(),
        strategy=StrategyLearning(runtime).reflect(),
    )
