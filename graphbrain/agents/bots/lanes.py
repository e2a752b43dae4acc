"""Runs the jobs of one chat in order, and those of different chats side by side."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from graphbrain.types.errors import GraphbrainError

T = TypeVar("T")
log = logging.getLogger("graphbrain.bot")


class Lanes:
    """A lane has a thread only while it has jobs."""

    def __init__(self) -> None:
        self._jobs: dict[str, deque[tuple[Callable[[], Any], Future[Any]]]] = {}
        self._changed = threading.Condition()
        self._is_closed = False

    def put(self, lane: str, job: Callable[[], T]) -> Future[T]:
        future = Future[T]()
        with self._changed:
            if self._is_closed:
                future.set_exception(GraphbrainError("This listener is closed: attach another"))
                return future
            if lane not in self._jobs:
                name = f"graphbrain {lane}"
                threading.Thread(target=self._run, args=[lane], name=name, daemon=True).start()
            self._jobs.setdefault(lane, deque()).append((job, future))
        return future

    def wait(self, seconds: float) -> bool:
        """Whether every job had ended within that time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._jobs, seconds)

    def close(self, seconds: float) -> None:
        """Take no more jobs, and drop those that have not begun after that time."""
        with self._changed:
            self._is_closed = True
            self.wait(seconds)
            for lane, jobs in self._jobs.items():
                log.warning("Stopped while busy in %s, with %d events waiting", lane, len(jobs))
                while jobs:
                    jobs.pop()[1].cancel()

    def _run(self, lane: str) -> None:
        while True:
            with self._changed:
                if not self._jobs[lane]:
                    del self._jobs[lane]
                    self._changed.notify_all()
                    return
                job, future = self._jobs[lane].popleft()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:  # the chat's later events must still be handled
                    log.error("An event in %s failed: %s", lane, describe(error))
                    log.debug("Its traceback", exc_info=True)
                    future.set_exception(error)


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error!s:.300}"
