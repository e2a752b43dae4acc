"""graphbrain with its default settings, so with every service on. A world is a tenant."""

from collections.abc import Sequence

from benchmarks.peers.system import Hit, K, Place, System
from graphbrain import Brain, Budget, Config, Message, Room
from graphbrain.perception.rules import assertion, sentiment
from graphbrain.social import situations

_BUDGET = Budget.generous()


class TextOnly(System):
    has_context = True
    knows_listeners = True
    embeds = False

    async def open(self) -> None:
        embedder = self.vectors if self.embeds else None
        self._root = Brain.connect(self.site.uri, self.site.auth, embedder=embedder)
        self._brains: dict[str, Brain] = {}
        self._rooms: dict[Place, Room] = {}

    async def close(self) -> None:
        self._root.close()

    async def create(self, place: Place) -> None:
        brain = self._brains.setdefault(place.world, self._root.for_agent("agent", place.world))
        self._rooms[place] = brain.room(place.id, place.members)

    async def write(self, place: Place, message: Message) -> None:
        self._rooms[place].observe(message.speaker, message.text, id=message.id, at=message.at)

    async def write_batch(self, place: Place, messages: Sequence[Message]) -> None:
        self._rooms[place].observe_many(messages)

    async def search(self, place: Place, question: str, *, by_room: bool = False) -> list[Hit]:
        return [Hit(found.id, found.text) for found in self._rooms[place].recall(question, K)]

    async def context(self, place: Place, question: str) -> str:
        return self._rooms[place].context(place.members[0], question, budget=_BUDGET).prompt

    def begin_turn(self) -> None:
        """Both kinds run in this process, and neither may find a text that the other has read."""
        assertion.split.cache_clear()
        sentiment._score.cache_clear()
        situations.reader(Config().situation_types)._cached_cues.cache_clear()

    async def settle(self) -> None:
        with self.vectors.computing():  # a tick embeds the facts that were found
            for brain in self._brains.values():
                brain.tick()

    async def reset(self) -> None:
        self._brains.clear()
        self._rooms.clear()


class Embedding(TextOnly):
    embeds = True
