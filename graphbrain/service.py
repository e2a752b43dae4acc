"""What the registry needs of a service. Every hook does nothing unless the service overrides it."""

from collections.abc import Iterable, Mapping, Sequence

from graphbrain.graph.store import WriteTx
from graphbrain.ingest.records import Record
from graphbrain.runtime import Runtime
from graphbrain.types.models import Result
from graphbrain.types.signal import Observation, Signal


class Service:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._config = runtime.config

    @staticmethod
    def _signals(observation: Observation) -> Iterable[Signal]:
        """Its share of the default mapping."""
        return ()

    def _after_messages(self, tx: WriteTx, room: str, messages: Sequence[Record]) -> None:
        """Queue its own writes for new or edited messages."""

    def _upkeep(self, limit: int) -> Mapping[str, int]:
        """Its part of `Brain.tick`. Returns counts under the names of `Tick`'s fields."""
        return {}

    def _reflection(self) -> Result | None:
        """Its part of `Brain.reflect`."""
        return None
