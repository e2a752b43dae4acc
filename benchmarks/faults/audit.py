"""Holds a brain against what was sent to it, and against a serial replay."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from benchmarks.faults import traffic
from graphbrain import Brain, Message

_MOMENTS = 10
_OURS = "{tenant: $tenant, agent: $agent}"
_STORED = f"""
MATCH (m:Memory {_OURS}) RETURN m.message_id AS id, m.text AS text, m.seq AS seq ORDER BY seq
"""
_INDEXED = """
CALL db.index.fulltext.queryNodes('graphbrain_memory_terms', '*:*') YIELD node
WHERE node.tenant = $tenant AND node.agent = $agent
RETURN node.text AS text
"""
_TALLIES = {
    "tie": f"""MATCH (:Person {_OURS})-[tie:TALKS_TO|TALKS_ABOUT]->()
        RETURN [type(tie), tie.id] AS key, tie {{.*, tenant: null}} AS value""",
    "profile": f"""MATCH (p:Profile {_OURS}) RETURN [p.id] AS key, p {{.signals, .first_at,
        .last_at, .quality, .texts, .words, .questions, .emoji, .formality}} AS value""",
    "room": f"""MATCH (r:Room {_OURS})
        RETURN [r.id] AS key, r {{.epoch, .size, .settled_at}} AS value""",
    "member": f"""MATCH (p:Person {_OURS})-[stay:MEMBER_OF]->(r:Room)
        RETURN [r.id, p.id, stay.first_epoch] AS key, stay {{.joined_at, .history}} AS value""",
    "audience": f"""MATCH (m:Memory {_OURS}) RETURN [m.room, m.audience] AS key,
        {{messages: count(m), addressed: sum(COUNT {{ (m)-[:ADDRESSED]->() }})}} AS value""",
    "situation": f"""MATCH (s:Situation {_OURS}) RETURN [s.room, s.audience] AS key,
        {{situations: count(s), messages: sum(s.messages)}} AS value""",
    "signal": f"""MATCH (s:Signal {_OURS})
        RETURN [s.service, s.audience] AS key, {{signals: count(s)}} AS value""",
}


@dataclass(frozen=True)
class Audit:
    stored: int
    tallies: int
    faults: list[str]


def stored(brain: Brain) -> list[str]:
    """The marks of a brain's messages, in commit order."""
    return [traffic.mark(row["text"]) for row in brain.cypher(_STORED)]


def audit(
    brain: Brain,
    sent: Mapping[str, Message],
    acknowledged: Collection[str],
    rooms: Mapping[str, Sequence[str]] = traffic.ROOMS,
) -> Audit:
    """`sent` holds by its mark every message that may have been stored."""
    rows = brain.cypher(_STORED)
    marks = Counter(traffic.mark(row["text"]) for row in rows)
    indexed = Counter(traffic.mark(row["text"]) for row in brain.cypher(_INDEXED))
    faults = [f"{mark} was acknowledged and is lost" for mark in acknowledged if not marks[mark]]
    faults += (f"{mark} is stored {n} times" for mark, n in marks.items() if n > 1)
    if len({row["seq"] for row in rows}) < len(rows):
        faults.append("Some messages share a place in the commit order")
    faults += (
        f"{mark} is in the text index {indexed[mark]} times"
        for mark in marks | indexed
        if indexed[mark] != marks[mark]
    )

    replay = brain.for_agent(brain.agent, f"{brain.tenant}-replay")
    traffic.furnish(replay, rooms)
    in_order = (sent[traffic.mark(r["text"])].model_copy(update={"id": r["id"]}) for r in rows)
    for _, run in groupby(in_order, lambda message: message.room):
        traffic.send(replay, list(run))
    times = sorted(sent[mark].at for mark in marks)
    moments = times[::-1][:: len(times) // _MOMENTS + 1]
    found, expected = _tallies(brain, moments), _tallies(replay, moments)
    faults += (
        f"{key} is {found.get(key)}, and in the replay {expected.get(key)}"
        for key in found | expected
        if not _equal(found.get(key), expected.get(key))
    )
    return Audit(len(rows), len(expected), faults)


def _tallies(brain: Brain, moments: Sequence[datetime]) -> dict[tuple[str, ...], Any]:
    tallies = {
        (kind, *row["key"]): row["value"]
        for kind, query in _TALLIES.items()
        for row in brain.cypher(query)
    }
    for at in moments:  # a mood is soon gone, so it is compared while the messages are fresh
        tallies["mood", str(at)] = brain.mood.current(at).model_dump()
        tallies["personality", str(at)] = brain.personality.current(at).model_dump()
    return tallies


def _equal(a: Any, b: Any) -> bool:
    """Sums of floats may differ by their rounding, which depends on where the batches were cut."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_equal(a[key], b[key]) for key in a)
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)
    return bool(a == b)
