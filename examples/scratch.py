"""What the examples share: a brain to throw away, and a clock that the story moves."""

import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from graphbrain import Brain


@dataclass
class Clock:
    """Any function that returns an aware datetime can be a brain's clock."""

    now: datetime

    def __call__(self) -> datetime:
        return self.now

    def advance(self, **span: float) -> None:
        self.now += timedelta(**span)


@contextmanager
def scratch_brain(agent: str, clock: Clock) -> Iterator[Brain]:
    """In a fresh tenant of the server at NEO4J_URI, or else on a Neo4j in a temporary folder."""
    if uri := os.environ.get("NEO4J_URI"):
        password, tenant = os.environ.get("NEO4J_PASSWORD"), f"example-{uuid.uuid4().hex[:12]}"
        auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
        database = os.environ.get("NEO4J_DATABASE") or None
        with Brain.connect(
            uri, auth, database=database, agent=agent, tenant=tenant, clock=clock
        ) as brain:
            yield brain
        return
    print("Starting Neo4j. This takes up to a minute.\n", flush=True)
    with (  # the server stops when its folder goes
        tempfile.TemporaryDirectory(prefix="graphbrain-", ignore_cleanup_errors=True) as folder,
        Brain.local(folder, agent=agent, clock=clock) as brain,
    ):
        yield brain
