"""The one thread that graphbrain starts, and only when asked: it ticks and reflects when due."""

import logging
import threading
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from typing import Self

from graphbrain.orchestrators import backlog
from graphbrain.orchestrators.reflect import reflect
from graphbrain.orchestrators.tick import tick
from graphbrain.runtime import Runtime
from graphbrain.types.errors import GraphbrainError, InvalidInputError

_LIMIT = 500  # of each kind of work in one tick, so that no brain holds up the others or the exit
_log = logging.getLogger("graphbrain.worker")


class Worker:
    """A background thread that calls `Brain.tick` and `Brain.reflect` whenever they have work.

    Get one from `Brain.worker`. It runs within `with`, or from `start` to `stop`. Stop it before
    you close the brain. It logs failures to `graphbrain.worker` and goes on.
    """

    def __init__(
        self,
        runtime: Runtime,
        every: float,
        reflect_after: timedelta,
        *,
        tenants: Collection[str] | None = (),
    ) -> None:
        """It tends every brain of `tenants`, with `None` of all, and with none only its own."""
        self._runtime, self._every, self._reflect_after = runtime, every, reflect_after
        self._tenants = tenants
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> Self:
        """Start the thread and return the worker. A worker that was stopped may start again.

        The thread is a daemon, so it does not keep the process alive.

        Raises:
            InvalidInputError: If the worker is already running.
        """
        if self._thread:
            raise InvalidInputError("This worker is running: stop it before starting it again")
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, name="graphbrain worker", daemon=True)
        self._thread.start()
        return self

    def stop(self) -> None:
        """Stop the thread, waiting for its current tick or reflection to end.

        Work that is left stays in the database for the next tick. Stopping twice does nothing.
        """
        self._stopping.set()
        if thread := self._thread:
            thread.join()
            self._thread = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _run(self) -> None:
        # Its own brain may have work that only this process's models or settings make due.
        if self._tenants == ():
            self._tend(self._runtime, ticks=True, reflects=False)
        while not self._stopping.is_set():
            try:
                is_busy = self._round()
            except Exception as error:
                is_busy = False
                _report("Could not look for work", error)
            self._stopping.wait(0 if is_busy else self._every)

    def _round(self) -> bool:
        """Returns whether a brain has more work than one tick takes."""
        is_busy, store = False, self._runtime.store
        for due in backlog.due(self._runtime, self._reflect_after, own_only=self._tenants == ()):
            if not (self._stopping.is_set() or (self._tenants and due.tenant not in self._tenants)):
                runtime = replace(
                    self._runtime, store=replace(store, tenant=due.tenant, agent=due.agent)
                )
                is_busy |= self._tend(runtime, ticks=due.ticks, reflects=due.reflects)
        return is_busy

    def _tend(self, runtime: Runtime, *, ticks: bool, reflects: bool) -> bool:
        try:
            done = tick(runtime, _LIMIT) if ticks else None
            if done and done.failed and (errors := backlog.status(runtime).errors):
                _log.warning(
                    "The LLM could not read some messages, which wait: %s", errors[0].error
                )
            if done and max(done.messages, done.embedded) >= _LIMIT:
                return True
            if reflects:
                reflect(runtime)
        except Exception as error:  # one brain's fault must not stop the others' upkeep
            _report(
                f"The upkeep of {runtime.store.agent!r} in {runtime.store.tenant!r} failed", error
            )
        return False


def _report(what: str, error: Exception) -> None:
    _log.error("%s: %s", what, error, exc_info=not isinstance(error, GraphbrainError))
