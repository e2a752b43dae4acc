"""Graphiti's bare storage: a message is one edge from its speaker to its room, which is a group."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NoReturn

from graphiti_core import Graphiti
from graphiti_core.cross_encoder.client import CrossEncoderClient
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder.client import EmbedderClient
from graphiti_core.llm_client.client import LLMClient
from graphiti_core.nodes import EntityNode

from benchmarks.peers.system import ROOM, Hit, K, Place, System, line
from benchmarks.peers.vectors import Vectors
from graphbrain import Message


class _Embedder(EmbedderClient):
    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    async def create(self, input_data: Any) -> list[float]:
        return self._vectors.of(input_data if isinstance(input_data, str) else input_data[0])


class _NoLLM(LLMClient):
    async def _generate_response(self, *arguments: Any, **options: Any) -> NoReturn:
        raise RuntimeError("The benchmark has no LLM")


class _NoReranker(CrossEncoderClient):
    async def rank(self, query: str, passages: list[str]) -> NoReturn:
        raise RuntimeError("The benchmark has no reranker")


class Edges(System):
    async def open(self) -> None:
        # Made inside the event loop, it would start on its indexes by itself, in a race with us.
        self._graphiti = await asyncio.to_thread(
            Graphiti,
            self.site.uri,
            *self.site.auth,
            llm_client=_NoLLM(None),
            embedder=_Embedder(self.vectors),
            cross_encoder=_NoReranker(),
        )
        await self._graphiti.build_indices_and_constraints()
        self._nodes: dict[tuple[Place, str | None], str] = {}
        self._groups: dict[str, list[str]] = defaultdict(list)

    async def close(self) -> None:
        await self._graphiti.close()

    async def create(self, place: Place) -> None:
        self._groups[place.world].append(place.id)
        for name in (ROOM, *place.members):
            node = EntityNode(name=name, group_id=place.id)
            self._nodes[place, name] = (await self._graphiti.nodes.entity.save(node)).uuid

    async def write(self, place: Place, message: Message) -> None:
        await self._graphiti.edges.entity.save(self._edge(place, message))

    async def write_batch(self, place: Place, messages: Sequence[Message]) -> None:
        edges = [self._edge(place, message) for message in messages]
        for edge in edges:  # unlike `save`, `save_bulk` does not embed
            edge.fact_embedding = self.vectors.of(edge.fact)
        await self._graphiti.edges.entity.save_bulk(edges, batch_size=len(edges))

    async def search(self, place: Place, question: str, *, by_room: bool = False) -> list[Hit]:
        groups = [place.id] if by_room else self._groups[place.world]
        edges = await self._graphiti.search(question, group_ids=groups, num_results=K)
        return [Hit(edge.episodes[0], edge.fact) for edge in edges]

    def _edge(self, place: Place, message: Message) -> EntityEdge:
        return EntityEdge(
            group_id=place.id,
            source_node_uuid=self._nodes[place, message.speaker],
            target_node_uuid=self._nodes[place, ROOM],
            name="SAID",
            fact=line(message),
            episodes=[message.id],
            created_at=message.at,
            valid_at=message.at,
        )
