"""neo4j-agent-memory's short-term memory, with no extraction. A room is a session.

Its search takes in the whole database, and a filter on metadata is its only way to narrow that.
"""

from collections.abc import Sequence

from neo4j_agent_memory import MemoryClient, MemorySettings

from benchmarks.peers.system import Hit, K, Place, System, line
from benchmarks.peers.vectors import DIMENSIONS, Vectors
from graphbrain import Message


class _Embedder:
    dimensions = DIMENSIONS

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    async def embed(self, text: str) -> list[float]:
        return self._vectors.of(text)

    async def embed_batch(self, texts: list[str]) -> list[list[float]]:
        return self._vectors(texts)


class ShortTerm(System):
    has_context = True

    async def open(self) -> None:
        username, password = self.site.auth
        settings = MemorySettings(
            backend="bolt",
            neo4j={"uri": self.site.uri, "username": username, "password": password},
            llm=None,
            extraction={"extractor_type": "none", "enable_llm_fallback": False},
            resolution={"strategy": "none"},
        )
        self._client = MemoryClient(settings, embedder=_Embedder(self.vectors))
        await self._client.connect()

    async def close(self) -> None:
        await self._client.close()

    async def write(self, place: Place, message: Message) -> None:
        await self._client.short_term.add_message(
            place.id, "user", line(message), extract_entities=False, metadata=_tags(place, message)
        )

    async def write_batch(self, place: Place, messages: Sequence[Message]) -> None:
        rows = [{"role": "user", "content": line(m), "metadata": _tags(place, m)} for m in messages]
        await self._client.short_term.add_messages_batch(place.id, rows, batch_size=len(rows))

    async def search(self, place: Place, question: str, *, by_room: bool = False) -> list[Hit]:
        found = await self._client.short_term.search_messages(
            question, limit=K, threshold=0, metadata_filters={"room": place.id} if by_room else None
        )
        return [Hit(message.metadata["id"], message.content) for message in found]

    async def context(self, place: Place, question: str) -> str:
        return str(await self._client.get_context(question, session_id=place.id))


def _tags(place: Place, message: Message) -> dict[str, str | None]:
    return {"id": message.id, "room": place.id}
