"""Finds the memories that bear on a text. The ranking is in `cypher/memory/recall.cypher`."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from graphbrain.audiences.presence import Presence
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph import search
from graphbrain.graph.store import Later, Tx
from graphbrain.graph.times import from_micros, with_offset
from graphbrain.perception.terms import terms
from graphbrain.types.models import Recollection

MOST = 1_000
_SMALL_TALK = frozenset(
    terms(
        """hi hello hey bye goodbye good morning evening night thanks thank ok okay yes yeah sure
        please sorry great nice cool lol haha see later"""
    )
)
_DEPTH = 100  # matches, whose neighbours are candidates too
_MEANING = 0.7  # BM25 points for each standard deviation of likeness


@dataclass(frozen=True)
class Query:
    text: str
    vector: Vector | None
    as_of: datetime | None = None
    skip: Collection[str] = ()
    """Ids of nodes."""
    for_prompt: bool = False
    """Then the text may itself be stored, and a mere neighbour of a match would be padding."""
    mood: tuple[float, float, float] | None = None
    """The agent's pleasure, arousal and dominance, which favour memories that feel alike."""


class Found(NamedTuple):
    memory: Recollection
    name: str | None
    """Its speaker's."""


def recall(tx: Tx, scene: Presence, query: Query, count: int) -> Later[list[Found]]:
    wanted = dict.fromkeys(terms(query.text))
    # A speaker's name is in what others say to them. In a question it asks for their own words.
    named = set(scene.named)
    names = {term for person in named & scene.present for term in terms(scene.names[person])}
    words = [term for term in wanted if term not in names] or [*wanted]
    if query.for_prompt and _SMALL_TALK.issuperset(words):
        return Later.known([])
    searches = search.among(tx, scene.audiences, words, by_date=not query.for_prompt)
    vector, embedder = query.vector or (None, None)
    if not (count and (searches or vector)):
        return Later.known([])
    return tx.later(
        "memory/recall",
        searches=searches,
        audiences=scene.audiences,
        vector=vector,
        embedder=embedder,
        meaning=_MEANING,
        speaker=named.pop() if len(named) == 1 else None,
        as_of=query.as_of,
        skip=list(query.skip),
        question=query.text if query.for_prompt else None,
        strict=query.for_prompt,
        mood=query.mood,
        count=count,
        depth=max(_DEPTH, count + len(query.skip)),
    ).then(_found)


def _found(rows: list[list[Any]]) -> list[Found]:
    found = []
    for id, room, speaker, text, micros, offset, score in rows:
        at = with_offset(from_micros(micros), offset)
        person, name = speaker or (None, None)
        memory = Recollection(id=id, room=room, speaker=person, text=text, at=at, score=score)
        found.append(Found(memory, name))
    return found
