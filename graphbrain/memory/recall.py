"""Finds the memories that bear on a question. The ranking is in `cypher/memory/recall.cypher`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from graphbrain.audiences.presence import Presence
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph import search
from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Row, Tx
from graphbrain.graph.times import from_micros, with_offset
from graphbrain.memory.alike import alike
from graphbrain.memory.question import Question
from graphbrain.perception.grounding import DOUBTED
from graphbrain.perception.languages import query_terms
from graphbrain.social.hub import memory_of
from graphbrain.types.models import Memory, Recollection

MOST = 1_000
_DEPTH = 100  # matches, whose neighbours are candidates too
_WIDE = 10  # matches that a prompt gets the exchange around, if it has room for so many
# BM25 points, of which a word that is rare in a chat earns about three.
_MEANING = 0.7  # for each standard deviation of likeness
_SAID_THEN = 1.5  # for being said on the days asked about
_ABOUT_THEN = 3.0  # for speaking of those days
_ASIDE_WEIGHT = 0.7
_NAME_WEIGHT = 0.3  # a present person's name is mostly in what others say to them


@dataclass(frozen=True)
class Query:
    vector: Vector | None = None
    since: datetime | None = None
    as_of: datetime | None = None
    speaker: str | None = None
    skip: Collection[str] = ()
    """Ids of nodes."""
    for_prompt: bool = False
    """Then the question may itself be stored, and a match brings its exchange."""
    mood: tuple[float, float, float] | None = None
    """The agent's pleasure, arousal and dominance, which favour memories that feel alike."""


class Found(NamedTuple):
    memory: Recollection
    name: str | None
    """Its speaker's."""
    node: str
    seq: int
    follows: str | None
    """The node of the message before it."""
    names_a_day: bool
    is_match: bool = False
    """False for a mere neighbour of a match."""


class Recalled(NamedTuple):
    best: Sequence[Found] = ()
    around: Sequence[tuple[Found, Sequence[tuple[str, int]]]] = ()
    """The lines near the best matches, each with [match, how many lines after it this one is]."""


def recall(
    tx: Tx, scene: Presence, question: Question, query: Query, count: int
) -> Later[Recalled]:
    among = {
        "audiences": scene.audiences,
        "since": query.since or datetime.min.replace(tzinfo=UTC),
        "as_of": query.as_of or datetime.max.replace(tzinfo=UTC),
        "speaker": query.speaker,
    }
    if not question.text.strip() and (query.since or query.speaker):
        rows = tx.later("memory/latest", count=count, **among)
        return rows.then(lambda found: Recalled([found_in(row) for row in found]))
    if not count or (query.for_prompt and question.is_small_talk):
        return Later.known(Recalled())
    depth = max(_DEPTH, count + len(query.skip))
    ways = _ways(tx, among, question, query, depth)
    if not any(ways.values()):
        return Later.known(Recalled())
    return tx.later(
        "memory/recall",
        **among,
        **ways,
        count=count,
        doubted=DOUBTED,
        favoured=question.people[0] if len(question.people) == 1 else None,
        now=int(min(question.now, query.as_of or question.now).timestamp()),
        skip=list(query.skip),
        question=question.text if query.for_prompt else None,
        mood=query.mood,
        wide=min(_WIDE, count // 3) if query.for_prompt else 0,
        depth=depth,
    ).then(recalled)


def recent(tx: Tx, scene: Presence, room: str, count: int) -> list[Memory]:
    rows = tx.value("memory/recent", room=room, audiences=scene.audiences, count=count)
    return list(map(memory_of, native(rows)))


def _ways(tx: Tx, among: Row, question: Question, query: Query, depth: int) -> Row:
    """The query's parameters for each way in which a memory can match."""
    audiences, words, days = among["audiences"], question.terms, question.days
    if not (words or days or question.people or query.for_prompt):
        words = tuple(query_terms(question.text))  # somebody may search for "hello" itself
    dates = search.date_terms(words)
    if words or not days:
        wanted = [word for word in words if word not in question.asides]
        wanted += () if query.for_prompt else dates
        named = dict.fromkeys(question.names, _NAME_WEIGHT if words else 1)
        named |= dict.fromkeys(question.asides, _ASIDE_WEIGHT)
        plain = search.among(
            tx, audiences, wanted, weighted=named, raising=dates if query.for_prompt else ()
        )
    else:
        plain = []
    said, about = search.said_on(days), search.about_days(days)
    # A match from the days asked about counts twice.
    then = (
        search.among(tx, audiences, [*words, *question.names], within=[*said, *about])
        if days
        else []
    )
    periods = [
        [lucene, points]
        for tokens, points in ((said, _SAID_THEN), (about, _ABOUT_THEN))
        for lucene in search.among(tx, audiences, tokens)
        # Beside other words, a calendar date raises a match but makes none.
        if not (question.is_dated and len(words) > len(dates))
    ]
    near = alike(tx, query.vector, depth, among) if query.vector and (words or not days) else []
    return {
        "searches": [[lucene, 1.0] for lucene in (*plain, *then)],
        "fact_searches": search.among(tx, audiences, words),
        "periods": periods,
        "about": [] if words or days else question.people,
        "alike": [[id, _MEANING * z] for id, z in near],
    }


def recalled(row: Row) -> Recalled:
    """A row of `fragments/with_exchanges.cypher`."""
    best = [found_in(*hit) for hit in row["found"]]
    return Recalled(best, [(found_in(line), steps) for line, steps in row["around"]])


def found_in(
    row: list[Any], score: float = 0.0, fact: str | None = None, is_match: bool = False
) -> Found:
    """A row of `fragments/message_row.cypher`."""
    node, id, room, speaker, text, micros, offset, seq, follows, names_a_day, metadata = row
    person, name = speaker or (None, None)
    at = with_offset(from_micros(micros), offset)
    memory = Recollection(
        id=id,
        room=room,
        speaker=person,
        text=text,
        at=at,
        score=score,
        fact=fact,
        metadata=metadata,
    )
    return Found(memory, name, node, seq, follows, bool(names_a_day), is_match)
