"""Finds what people have asked the agent to pass on, and it has yet to tell."""

from datetime import datetime, timedelta
from typing import NamedTuple

from graphbrain.audiences.presence import Presence
from graphbrain.graph import search
from graphbrain.graph.store import Later, Tx
from graphbrain.memory.recall import Found, found_in

_OFFERED_FOR = timedelta(days=14)  # after which only a search finds it
_MOST = 3


class Errand(NamedTuple):
    found: Found
    to: list[str]
    """The recipients as the speaker named them, or none if the host passed it on."""


def untold(tx: Tx, scene: Presence, room: str | None, now: datetime) -> Later[list[Errand]]:
    return tx.later(
        "memory/passed_on",
        room=room,
        viewer=scene.viewer,
        audiences=scene.audiences,
        now=now,
        seconds=_OFFERED_FOR.total_seconds(),
        count=_MOST,
        date_mark=search.DATE,
    ).then(lambda rows: [Errand(found_in(row), to) for row, to in rows])
