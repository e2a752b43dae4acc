"""Waits out a Neo4j outage or a platform's rate limit."""

import threading
from collections.abc import Callable
from typing import TypeVar

from graphbrain.agents.bots.lanes import log
from graphbrain.agents.bots.platform import RateLimitedError
from graphbrain.audiences import rooms
from graphbrain.graph.store import Store
from graphbrain.types.errors import DatabaseError

T = TypeVar("T")
_ATTEMPTS = 4
_LONGEST_PAUSE = 60  # seconds


class Retrying:
    def __init__(self, store: Store, stopped: threading.Event) -> None:
        self._store, self._stopped = store, stopped

    def outage(self, step: Callable[[], T]) -> T:
        """Repeat a step for as long as Neo4j is away, but only a few times if it is refused."""
        pause, refusals = 0.25, 0
        while True:
            try:
                return step()
            except DatabaseError as error:
                refusals += self._is_reachable()
                log.warning("Neo4j failed, so this chat's events wait: %s", error)
                if refusals == _ATTEMPTS or self._stopped.wait(pause):
                    raise
                pause = min(2 * pause, 15)

    def rate_limit(self, call: Callable[[], T]) -> T:
        for _ in range(_ATTEMPTS - 1):
            try:
                return call()
            except RateLimitedError as error:
                if error.seconds > _LONGEST_PAUSE or self._stopped.wait(error.seconds):
                    raise
        return call()

    def _is_reachable(self) -> bool:
        try:
            self._store.read(lambda tx: rooms.find(tx, ""))
        except DatabaseError:
            return False
        return True
