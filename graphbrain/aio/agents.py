"""`PreparedTurn` and `Worker`, mirrored."""

from typing import Self

from graphbrain.agents.turn import PreparedTurn
from graphbrain.aio.mirror import Mirror, threaded
from graphbrain.orchestrators.worker import Worker


class AsyncPreparedTurn(Mirror[PreparedTurn]):
    """A `PreparedTurn` whose calls are awaited.

        turn = await room.prepare("ana", "When does the plumber come?")
        reply = await turn.finish(await turn.ask(llm))

    Get one from `AsyncRoom.prepare`.
    """

    def __init__(self, turn: PreparedTurn) -> None:
        super().__init__(lambda: turn)
        self.message, self.messages = turn.message, turn.messages
        self.tools, self.context = turn.tools, turn.context

    ask = threaded(PreparedTurn.ask)
    call = threaded(PreparedTurn.call)
    review = threaded(PreparedTurn.review)
    finish = threaded(PreparedTurn.finish)


class AsyncWorker(Mirror[Worker]):
    """Get one from `AsyncBrain.worker`. It runs within `async with`, or from `start` to `stop`."""

    async def start(self) -> Self:
        """Open the brain if need be, start the worker's thread, and return the worker.

        Raises:
            InvalidInputError: If the worker is already running.
        """
        await self._run(Worker.start)
        return self

    stop = threaded(Worker.stop)

    async def __aenter__(self) -> Self:
        return await self.start()

    async def __aexit__(self, *exception: object) -> None:
        await self.stop()
