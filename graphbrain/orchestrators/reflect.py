"""The expensive work of every service."""

from graphbrain.memory.hygiene import HygieneReflect
from graphbrain.orchestrators.registry import SERVICES
from graphbrain.orchestrators.strategy import StrategyReflect
from graphbrain.orchestrators.user_model import UserReflect
from graphbrain.runtime import Runtime
from graphbrain.types.models import Result


class Reflected(Result):
    """What one `Brain.reflect` did, by service."""

    hygiene: HygieneReflect
    user_model: UserReflect
    strategy: StrategyReflect


def reflect(runtime: Runtime) -> Reflected:
    runtime.write(lambda tx: tx.rows("orchestrators/upkeep/reflected"))
    return Reflected.model_validate(
        {name: s(runtime)._reflection() for name, s in SERVICES.items()}
    )
