"""Turns a blocking method into a coroutine with the same signature."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")


class Mirror(Generic[S]):
    def __init__(self, original: Callable[[], S]) -> None:
        """`original` may block, so it is called only in a worker thread."""
        self._original = original

    async def _run(self, work: Callable[[S], R]) -> R:
        return await asyncio.to_thread(lambda: work(self._original()))


def threaded(
    method: Callable[Concatenate[S, P], R],
) -> Callable[Concatenate[Mirror[S], P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def mirrored(self: Mirror[S], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await self._run(lambda original: method(original, *args, **kwargs))

    return mirrored
