"""The handle that a brain gives out as `brain.user_model`."""

from collections.abc import Iterable
from datetime import datetime

from graphbrain.orchestrators.service import SignalService
from graphbrain.orchestrators.user_model import profiles, synthesis
from graphbrain.orchestrators.user_model.signal import UserSignal, signals
from graphbrain.orchestrators.user_model.synthesis import UserReflect
from graphbrain.types import inputs
from graphbrain.types.minds import UserProfile
from graphbrain.types.models import Result
from graphbrain.types.signal import Receipt


class UserTick(Result):
    due: int = 0
    """Profiles that `reflect` would have an LLM write now."""


class UserModel(SignalService):
    """What each person is like, and how well the agent knows them."""

    _signal = UserSignal
    _signals = staticmethod(signals)

    def record(self, signal: UserSignal) -> Receipt:
        return self._record(signal)

    def profile(
        self, person: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> UserProfile:
        """With `present`, from what they all have heard. `at` is the time to which it has faded."""
        person, now = inputs.identifier(person, "person"), self._runtime.time(at)
        return self._runtime.read_for(
            present,
            lambda tx, visible: profiles.profile(tx, person, visible, now, self._config).get(),
        )

    def tick(self) -> UserTick:
        """Say whether `reflect` has work. The counts are kept up as signals are recorded."""
        return UserTick(due=len(synthesis.due(self._runtime)) if self._is_on else 0)

    def reflect(self, limit: int | None = None) -> UserReflect:
        """Have the LLM, if there is one, write up to `limit` of the profiles that are due."""
        limit = None if limit is None else inputs.count(limit, "limit")
        if not (self._is_on and self._runtime.llm):
            return UserReflect()
        return synthesis.synthesise(self._runtime, self._runtime.llm, limit)

    def _reflection(self) -> UserReflect:
        return self.reflect()
