"""The part of a `Brain` that gives out the seven services and keeps them up."""

from datetime import timedelta

from graphbrain.connection import Connection
from graphbrain.ingest import llm_reading
from graphbrain.memory.hygiene import Hygiene
from graphbrain.orchestrators import annotation, backlog
from graphbrain.orchestrators.inner_life import InnerLife
from graphbrain.orchestrators.mental_model import MentalModel
from graphbrain.orchestrators.mood import Mood
from graphbrain.orchestrators.personality import PersonalityEvolution
from graphbrain.orchestrators.reflect import Reflected, reflect
from graphbrain.orchestrators.strategy import StrategyLearning
from graphbrain.orchestrators.tick import tick
from graphbrain.orchestrators.user_model import UserModel
from graphbrain.orchestrators.worker import Worker
from graphbrain.types import inputs
from graphbrain.types.models import Pending, Status, Tick


class Services(Connection):
    @property
    def user_model(self) -> UserModel:
        """What each person is like, and how well the agent knows them."""
        return UserModel(self._runtime)

    @property
    def mental_model(self) -> MentalModel:
        """What each person believes, wants and intends."""
        return MentalModel(self._runtime)

    @property
    def mood(self) -> Mood:
        """How the agent feels."""
        return Mood(self._runtime)

    @property
    def personality(self) -> PersonalityEvolution:
        """The agent's traits, and how experience has moved them."""
        return PersonalityEvolution(self._runtime)

    @property
    def inner_life(self) -> InnerLife:
        """When the agent speaks unasked, and about what."""
        return InnerLife(self._runtime)

    @property
    def strategy(self) -> StrategyLearning:
        """Which ways of talking work, and with whom."""
        return StrategyLearning(self._runtime)

    @property
    def hygiene(self) -> Hygiene:
        """The service that ages, forgets and consolidates memories, and reflects on them."""
        return Hygiene(self._runtime)

    def tick(self, limit: int | None = None) -> Tick:
        """Do the background work that `observe` leaves waiting. Call it often, or use `worker`.

        A tick refreshes taglines (one-line descriptions of people), has any LLM read the new
        messages, embeds memories that lack a vector, forgets as `Config` asks, and finishes an
        interrupted erasure. It never has the agent speak: see `inner_life` for that.

        A failed LLM call raises nothing. Its messages wait for a later tick, and `status` gives the
        cause. Several processes may tick one brain at once.

        Args:
            limit: The most items of each kind of work, to pace the time and the LLM's cost. By
                default, all that wait.
        """
        return tick(self._runtime, None if limit is None else inputs.count(limit, "limit"))

    def worker(
        self, *, every: float = 5, reflect_after: float = 86_400, all_brains: bool = False
    ) -> Worker:
        """A thread that calls `tick` and `reflect` whenever they have work.

            with brain.worker():
                serve_the_chat()

        It goes on after a failure, which it logs to `graphbrain.worker`. Several may run at once.

        Args:
            every: The seconds between two looks for work.
            reflect_after: How many seconds of the brain's clock new messages wait for `reflect`.
            all_brains: Tend every brain of the database, with this one's models and settings.
        """
        every = inputs.number(every, "every", 0.01, 86_400)
        wait = timedelta(seconds=inputs.number(reflect_after, "reflect_after", 0, 10**9))
        tenants = None if inputs.flag(all_brains, "all_brains") else ()
        return Worker(self._runtime, every, wait, tenants=tenants)

    def reread(self) -> int:
        """Queue the messages that the LLM read under an earlier release to be read again.

        Call it once after an upgrade, so that old messages yield the facts that this release finds.
        The next ticks do the reading, at one LLM call for each batch.

        Returns:
            How many messages were queued.
        """
        return llm_reading.requeue(self._runtime)

    def reflect(self) -> Reflected:
        """Do the expensive work of `hygiene`, `user_model` and `strategy`.

        It draws insights from memories, has any LLM write people's profiles, and learns which ways
        of talking work. That passes over the whole brain, so call it seldom, such as once a day, or
        use `worker`. A failed LLM call is reported in the result and raises nothing.
        """
        return reflect(self._runtime)

    def annotate(self) -> None:
        """Store today's closeness, layer, valence and the like in the graph, for Neo4j Bloom.

        These values are otherwise computed on each read, so a graph browser could not show them.
        They draw on every audience and stay until the next call. graphbrain never reads them.
        """
        annotation.annotate(self._runtime)

    def status(self) -> Status:
        """Report what `tick` has left to do, why any batch has failed, and the LLM's usage.

            for failure in brain.status().errors:
                print(failure.room, failure.error)

        Messages that wait for an LLM count only if this brain was opened with one.
        """
        return backlog.status(self._runtime)

    def pending(self, limit: int = 100) -> list[Pending]:
        """List the brains in this database, of any tenant, that have work for `tick`.

            for due in brain.pending():
                brain.for_agent(due.agent, due.tenant).tick()

        Messages that wait for an LLM count only if this brain was opened with one.

        Args:
            limit: The most brains to return. Those ticked longest ago come first.
        """
        return backlog.pending(self._runtime, inputs.count(limit, "limit"))
