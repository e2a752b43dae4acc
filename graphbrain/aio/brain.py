"""`Brain`, mirrored."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Generator
from functools import cache, partial, wraps
from typing import Any, Concatenate, Self

import neo4j

from graphbrain.aio import services
from graphbrain.aio.agents import AsyncWorker
from graphbrain.aio.mirror import Mirror, P, threaded
from graphbrain.aio.room import AsyncRoom
from graphbrain.brain import Brain
from graphbrain.endpoints.embedders import Embedder
from graphbrain.endpoints.llm import LLM
from graphbrain.room import Room
from graphbrain.runtime import Clock
from graphbrain.types.config import Config
from graphbrain.types.errors import DatabaseError


def _opener(constructor: Callable[P, Brain]) -> Callable[P, "AsyncBrain"]:
    def opener(*args: P.args, **kwargs: P.kwargs) -> "AsyncBrain":
        return AsyncBrain.__new__(AsyncBrain)._opening(partial(constructor, *args, **kwargs))

    return wraps(constructor)(opener)


def _giving_a_room(
    method: Callable[Concatenate[Brain, P], Room],
) -> Callable[Concatenate["AsyncBrain", P], Coroutine[Any, Any, AsyncRoom]]:
    @wraps(method)
    async def mirrored(self: "AsyncBrain", /, *args: P.args, **kwargs: P.kwargs) -> AsyncRoom:
        return AsyncRoom(await threaded(method)(self, *args, **kwargs))

    return mirrored


class AsyncBrain(Mirror[Brain]):
    """A `Brain` for asyncio. Each call takes the same arguments, and runs in a worker thread.

        async with AsyncBrain.local("./family", agent="juno") as brain:
            home = await brain.room("home", members=["ana", "ben"])
            await home.observe("ana", "Ben is my brother")

    Making one does not block. It opens on `async with`, on `await`, or at its first call, and any
    error of opening is raised there. A call that is cancelled still runs to its end in its thread,
    so a cancelled write may be stored.

    The methods share their docstrings with the blocking ones, so add `await` to those examples.
    """

    local = staticmethod(_opener(Brain.local))
    connect = staticmethod(_opener(Brain.connect))

    def __init__(
        self,
        driver: neo4j.Driver,
        *,
        database: str | None = None,
        agent: str = "agent",
        tenant: str = "default",
        llm: LLM | None = None,
        embedder: Embedder | None = None,
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> None:
        """Make a brain on your own Neo4j driver, which graphbrain never closes.

        Args:
            driver: A blocking `neo4j.Driver`, not an `AsyncDriver`, since calls run in threads.
            database: The Neo4j database to use. By default, the server's default one.
            agent: The agent's id, which is also the speaker of its own messages.
            tenant: Keeps one customer's or user's brains apart from the others in the database.
            llm: As for `Brain`. A function of your own must be blocking, not a coroutine.
            embedder: As for `Brain`, and blocking too.
            config: The settings. The default is `Config()`.
            clock: A function that returns the current time as an aware datetime.
        """
        self._opening(
            partial(
                Brain,
                driver,
                database=database,
                agent=agent,
                tenant=tenant,
                llm=llm,
                embedder=embedder,
                config=config,
                clock=clock,
            )
        )

    def for_agent(self, agent: str, tenant: str | None = None) -> "AsyncBrain":
        """Get another agent's or tenant's brain on the same connection. It needs no `await`.

        The new brain shares this one's settings, models and clock, and works until the brain that
        opened the connection is closed.

        Args:
            agent: The other agent's id. It is checked when the new brain is first used.
            tenant: The tenant that it belongs to. By default, this brain's.
        """

        def other(agent: str, tenant: str) -> Brain:
            return self._original().for_agent(agent, tenant)

        return _opener(other)(agent=agent, tenant=self.tenant if tenant is None else tenant)

    def worker(
        self, *, every: float = 5, reflect_after: float = 86_400, all_brains: bool = False
    ) -> AsyncWorker:
        """Make a thread that calls `tick` and `reflect` whenever they have work.

            async with brain.worker():
                await serve_the_chat()

        It is `Brain.worker` for `async with`. The arguments are checked when it starts.

        Args:
            every: The seconds between two checks for work.
            reflect_after: How many seconds of the brain's clock new messages wait for `reflect`.
            all_brains: Tend every brain of the database, with this one's models and settings.
        """
        options = partial(
            Brain.worker, every=every, reflect_after=reflect_after, all_brains=all_brains
        )
        return AsyncWorker(cache(lambda: options(self._original())))

    async def close(self) -> None:
        """Release the connection, as leaving `async with` does.

        A driver that you supplied stays open, and so does the connection of a brain from
        `for_agent`.
        """
        await asyncio.to_thread(self._close)

    def __await__(self) -> Generator[Any, None, Self]:
        return self._run(lambda _: self).__await__()

    async def __aenter__(self) -> Self:
        return await self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"AsyncBrain(agent={self.agent!r}, tenant={self.tenant!r})"

    async def rooms(self) -> list[AsyncRoom]:
        """List every room of this brain, whoever its members are."""
        return [AsyncRoom(room) for room in await self._run(Brain.rooms)]

    room = _giving_a_room(Brain.room)
    person = threaded(Brain.person)
    people = threaded(Brain.people)
    merge = threaded(Brain.merge)
    unmerge = threaded(Brain.unmerge)
    duplicates = threaded(Brain.duplicates)
    relate = threaded(Brain.relate)
    rate = threaded(Brain.rate)
    avoid = threaded(Brain.avoid)
    remember = threaded(Brain.remember)
    retract = threaded(Brain.retract)
    erase = threaded(Brain.erase)
    erased = threaded(Brain.erased)
    delete_room = threaded(Brain.delete_room)
    delete = threaded(Brain.delete)
    export = threaded(Brain.export)
    restore = threaded(Brain.restore)
    correct_role = threaded(Brain.correct_role)
    about = threaded(Brain.about)
    facts = threaded(Brain.facts)
    evidence = threaded(Brain.evidence)
    circle = threaded(Brain.circle)
    kinship = threaded(Brain.kinship)
    stance = threaded(Brain.stance)
    cypher = threaded(Brain.cypher)
    to_networkx = threaded(Brain.to_networkx)
    context = threaded(Brain.context)
    annotate = threaded(Brain.annotate)
    tick = threaded(Brain.tick)
    reread = threaded(Brain.reread)
    reflect = threaded(Brain.reflect)
    status = threaded(Brain.status)
    pending = threaded(Brain.pending)

    def _opening(self, constructor: "partial[Brain]") -> Self:
        super().__init__(self._opened)
        self._constructor, self._lock = constructor, threading.Lock()
        self._brain: Brain | None = None
        self._is_closed = False
        self.agent: str = constructor.keywords.get("agent", "agent")
        self.tenant: str = constructor.keywords.get("tenant", "default")
        self.user_model = services.AsyncUserModel(lambda: self._opened().user_model)
        self.mental_model = services.AsyncMentalModel(lambda: self._opened().mental_model)
        self.mood = services.AsyncMood(lambda: self._opened().mood)
        self.personality = services.AsyncPersonalityEvolution(lambda: self._opened().personality)
        self.inner_life = services.AsyncInnerLife(lambda: self._opened().inner_life)
        self.strategy = services.AsyncStrategyLearning(lambda: self._opened().strategy)
        self.hygiene = services.AsyncHygiene(lambda: self._opened().hygiene)
        return self

    def _opened(self) -> Brain:
        with self._lock:
            if self._brain is None:
                if self._is_closed:
                    raise DatabaseError("This brain is closed: open another")
                self._brain = self._constructor()
            return self._brain

    def _close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._brain is not None:
                self._brain.close()
