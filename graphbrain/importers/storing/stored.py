"""What a brain already holds of an export."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from graphbrain.brain import Brain
from graphbrain.graph import queries
from graphbrain.ingest.records import node_id

_IDS_PER_CALL = 5_000


class StoredRoom(NamedTuple):
    id: str
    messages: int
    first_at: datetime | None
    settled_at: datetime | None


class Stay(NamedTuple):
    person: str
    joined_at: datetime | None
    left_at: datetime | None
    lasts: bool


class Holder(NamedTuple):
    room: str
    ids: list[str]
    speakers: int


class Numbered(NamedTuple):
    id: str
    at: datetime
    speaker: str
    text: str


def numbered(brain: Brain, room: str) -> list[Numbered]:
    return [Numbered(**row) for row in _ask(brain, "numbered", room=room)]


def retracted(brain: Brain, room: str, ids: Collection[str]) -> set[str]:
    nodes = {node_id(room, id): id for id in ids}
    rows = brain.cypher(queries.load("ingest/tombstones/find"), ids=list(nodes))
    return {nodes[node] for row in rows for node, _ in row["found"]}


def rooms(brain: Brain, ids: Collection[str]) -> dict[str, StoredRoom]:
    return {row["id"]: StoredRoom(**row) for row in _ask(brain, "rooms", rooms=list(ids))}


def stays(brain: Brain, room: str) -> list[Stay]:
    return [Stay(**row) for row in _ask(brain, "stays", room=room)]


def holders(brain: Brain, ids: Collection[str]) -> list[Holder]:
    return [Holder(**row) for row in _ask(brain, "holders", ids=list(ids))]


def lines(brain: Brain, room: str, ids: Collection[str]) -> dict[str, tuple[str | None, str]]:
    """The speaker and text of each of these messages that a room holds."""
    rows = _ask(brain, "lines", room=room, ids=list(ids))
    return {row["id"]: (row["speaker"], row["text"] or "") for row in rows}


def erased(brain: Brain, people: Collection[str]) -> set[str]:
    ids = list(people)
    starts = range(0, len(ids), _IDS_PER_CALL)
    return {id for start in starts for id in brain.erased(ids[start : start + _IDS_PER_CALL])}


def _ask(brain: Brain, name: str, **parameters: Any) -> list[dict[str, Any]]:
    return brain.cypher(queries.load(f"importers/{name}"), **parameters)
