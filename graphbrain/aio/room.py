"""`Room`, mirrored."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate

from graphbrain.agents.turn import PreparedTurn
from graphbrain.aio.agents import AsyncPreparedTurn
from graphbrain.aio.mirror import Mirror, P, threaded
from graphbrain.room import Room
from graphbrain.types.models import Place


def _giving_a_turn(
    method: Callable[Concatenate[Room, P], PreparedTurn],
) -> Callable[Concatenate["AsyncRoom", P], Coroutine[Any, Any, AsyncPreparedTurn]]:
    @wraps(method)
    async def mirrored(
        self: "AsyncRoom", /, *args: P.args, **kwargs: P.kwargs
    ) -> AsyncPreparedTurn:
        return AsyncPreparedTurn(await threaded(method)(self, *args, **kwargs))

    return mirrored


class AsyncRoom(Mirror[Room], Place):
    """A `Room` whose calls are awaited. Get one from `AsyncBrain.room`.

    It serves as an audience wherever a `Room` does. Unlike a `Room`'s, its `members` is a method,
    because reading them is a query.
    """

    def __init__(self, room: Room) -> None:
        Mirror.__init__(self, lambda: room)
        Place.__init__(self, *room._key)
        self.history, self.public, self.partial = room.history, room.public, room.partial

    async def members(self) -> tuple[str, ...]:
        """Read the ids of those in the room now, less the agent."""
        return await self._run(lambda room: room.members)

    prepare = _giving_a_turn(Room.prepare)
    join = threaded(Room.join)
    leave = threaded(Room.leave)
    observe = threaded(Room.observe)
    observe_many = threaded(Room.observe_many)
    context = threaded(Room.context)
    recall = threaded(Room.recall)
    recent = threaded(Room.recent)
    facts = threaded(Room.facts)
    about = threaded(Room.about)
    check = threaded(Room.check)
    edit = threaded(Room.edit)
    retract = threaded(Room.retract)
    who_knows = threaded(Room.who_knows)
    pass_on = threaded(Room.pass_on)
    confide = threaded(Room.confide)
    requests = threaded(Room.requests)
    share = threaded(Room.share)
