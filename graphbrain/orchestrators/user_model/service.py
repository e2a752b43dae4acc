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
    """What `UserModel.tick` found."""

    due: int = 0
    """Profiles that `reflect` would have an LLM write now."""


class UserModel(SignalService):
    """What each person is like, and how well the agent knows them: `brain.user_model`.

    Each observed message of a person's counts as one signal, so you need record nothing yourself.
    """

    _signal = UserSignal
    _signals = staticmethod(signals)

    def record(self, signal: UserSignal) -> Receipt:
        """Record a dealing with a person that was not an observed message, such as a purchase.

            brain.user_model.record(UserSignal(person="ana", audience=["ana"], quality=0.8))

        Args:
            signal: Whom it was with, how well it went, and who may know.

        Returns:
            A receipt, whose `id` undoes the signal when given to `Brain.retract`.

        Raises:
            InvalidInputError: If the person is the agent, or `Config.user_model` is off.
        """
        return self._record(signal)

    def profile(
        self, person: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> UserProfile:
        """Describe a person: how familiar they are, how they write, and what they talk about.

            is_new = brain.user_model.profile("ana").stage == "stranger"

        Args:
            person: Their id. An unknown id gives a stranger's empty profile.
            present: Use only what all of these people have heard. By default, use everything.
            at: The time to which familiarity has faded. By default, now. It hides no signal.
        """
        person, now = inputs.identifier(person, "person"), self._runtime.time(at)
        return self._runtime.read_for(
            present,
            lambda tx, visible: profiles.profile(tx, person, visible, now, self._config).get(),
        )

    def tick(self) -> UserTick:
        """Count the profiles that are due for `reflect`, and change nothing.

        `profile` does not depend on it, since the numbers are kept up as signals are recorded.
        """
        return UserTick(due=len(synthesis.due(self._runtime)) if self._is_on else 0)

    def reflect(self, limit: int | None = None) -> UserReflect:
        """Have the LLM describe the people whose profiles are due. Without one, do nothing.

        A profile is due after `Config.synthesis_signals` new signals and
        `Config.synthesis_cooldown`. A failed call raises nothing: the result counts it, and the
        profile stays due. `Brain.reflect` calls this.

        Args:
            limit: The most profiles to write, at one LLM call each. By default, all that are due.
        """
        limit = None if limit is None else inputs.count(limit, "limit")
        if not (self._is_on and self._runtime.llm):
            return UserReflect()
        return synthesis.synthesise(self._runtime, self._runtime.llm, limit)

    def _reflection(self) -> UserReflect:
        return self.reflect()
