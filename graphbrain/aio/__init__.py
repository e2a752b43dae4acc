"""The API for asyncio. Each call runs the blocking one in a worker thread."""

from graphbrain.aio.brain import AsyncBrain
from graphbrain.aio.room import AsyncRoom

__all__ = ["AsyncBrain", "AsyncRoom"]
