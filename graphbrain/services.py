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
        """Do every service's cheap work, and have any LLM read new messages. Call it now and then.

        `limit` bounds each kind of work. It never has the agent speak: see `inner_life`.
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
        """Have the next ticks give the LLM the messages that an earlier release had it read.

        They then yield today's facts, at one call a batch. Returns how many were queued.
        """
        return llm_reading.requeue(self._runtime)

    def reflect(self) -> Reflected:
        """Do the services' expensive work. Call it seldom, such as once a day."""
        return reflect(self._runtime)

    def annotate(self) -> None:
        """Store today's closeness, layer, valence and the like on people and dyads, for Bloom.

        They draw on every audience and stay until the next call. No read uses them.
        """
        annotation.annotate(self._runtime)

    def status(self) -> Status:
        """What `tick` has left to do, and why any batch has failed."""
        return backlog.status(self._runtime)

    def pending(self, limit: int = 100) -> list[Pending]:
        """The brains in this database, of any tenant, that have work for `tick`."""
        return backlog.pending(self._runtime, inputs.count(limit, "limit"))
