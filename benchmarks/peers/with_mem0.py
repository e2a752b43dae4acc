"""mem0's bare storage, on its local Qdrant and on vectors alone. A world is a user, a room a run.

Its keyword search and its entity boost each need a further model, and are left off.
"""

import os
from collections.abc import Sequence
from types import SimpleNamespace

from benchmarks.peers.system import Hit, K, Place, System, line
from benchmarks.peers.vectors import DIMENSIONS
from graphbrain import Message

_NEVER_CALLED = {
    "provider": "openai",
    "config": {"api_key": "none", "openai_base_url": "http://127.0.0.1:9"},
}


class Bare(System):
    on_neo4j = False

    async def open(self) -> None:
        os.environ["MEM0_DIR"] = str(self.site.folder)
        self._opened = 0
        self._start()

    async def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()

    async def reset(self) -> None:
        await self.close()
        self._start()

    async def write(self, place: Place, message: Message) -> None:
        await self.write_batch(place, [message])

    async def write_batch(self, place: Place, messages: Sequence[Message]) -> None:
        # A name is the only field that each message of a batch may have to itself.
        rows = [{"role": "user", "content": line(m), "name": m.id} for m in messages]
        self._memory.add(rows, user_id=place.world, run_id=place.id, infer=False)

    async def search(self, place: Place, question: str, *, by_room: bool = False) -> list[Hit]:
        filters = {"run_id": place.id} if by_room else {"user_id": place.world}
        found = self._memory.search(question, filters=filters, top_k=K, threshold=0)
        return [Hit(row["actor_id"], row["memory"]) for row in found["results"]]

    def _start(self) -> None:
        from mem0 import Memory  # importing it writes to MEM0_DIR

        self._opened += 1
        folder = self.site.folder / str(self._opened)
        folder.mkdir()
        store = {"path": str(folder / "qdrant"), "embedding_model_dims": DIMENSIONS}
        self._memory = Memory.from_config(
            {
                "llm": _NEVER_CALLED,
                "embedder": _NEVER_CALLED,
                "vector_store": {"provider": "qdrant", "config": store | {"on_disk": True}},
                "history_db_path": str(folder / "history.db"),
            }
        )
        self._memory.embedding_model = SimpleNamespace(
            embed=lambda text, *_, **__: self.vectors.of(text)
        )
        self._memory.vector_store._bm25_encoder = False  # what it sets when the model is not found
