"""What the benchmark asks of each system."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.peers.vectors import Vectors
from graphbrain import Message

K = 10
ROOM = "room"
"""The name of a room's node, for a system that embeds such names."""


@dataclass(frozen=True)
class Place:
    """A room. Rooms of one `world` belong to one agent, and other worlds are other customers."""

    world: str
    id: str
    members: tuple[str, ...]


class Hit(NamedTuple):
    id: str
    text: str


@dataclass(frozen=True)
class Site:
    """A folder for one system alone, and the Neo4j in it if the system needs one."""

    folder: Path
    uri: str = ""
    auth: tuple[str, str] = ("", "")


def line(message: Message) -> str:
    """A message as the peers get it. They search text alone, so it names its speaker."""
    return f"{message.speaker}: {message.text}"


class System(ABC):
    """Every call is a coroutine, so that no peer's time includes entering an event loop."""

    on_neo4j = True
    has_context = False
    knows_listeners = False

    def __init__(self, site: Site, vectors: Vectors) -> None:
        self.site, self.vectors = site, vectors

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def write(self, place: Place, message: Message) -> None: ...

    @abstractmethod
    async def write_batch(self, place: Place, messages: Sequence[Message]) -> None: ...

    @abstractmethod
    async def search(self, place: Place, question: str, *, by_room: bool = False) -> list[Hit]:
        """The best `K` of the place's world, or with `by_room` of the place alone."""

    async def context(self, place: Place, question: str) -> str:
        raise NotImplementedError

    async def create(self, place: Place) -> None:
        """Whatever must exist before a place's first message. It is not timed."""
        return

    def begin_turn(self) -> None:
        """Called before each run of timed calls."""
        return

    async def settle(self) -> None:
        """Work that the system puts off when it writes."""
        return

    async def reset(self) -> None:
        """Drop what is kept outside Neo4j."""
        return
