"""The expensive work of every service."""

from graphbrain.memory.hygiene import Hygiene, HygieneReflect
from graphbrain.models import Result
from graphbrain.runtime import Runtime


class Reflected(Result):
    """What one `Brain.reflect` did, by service."""

    hygiene: HygieneReflect


def reflect(runtime: Runtime) -> Reflected:
    return Reflected(hygiene=Hygiene(runtime).reflect())
