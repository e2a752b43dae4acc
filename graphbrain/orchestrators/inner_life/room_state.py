"""Reads a room as InnerLife sees it: only what everybody in it may hear."""

from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

from graphbrain.audiences.presence import Presence, survey
from graphbrain.graph.store import Tx
from graphbrain.graph.times import from_micros, micros
from graphbrain.orchestrators.inner_life.models import Opening
from graphbrain.types.config import Config

_MESSAGES = 30
_HOUR = 3_600_000_000  # microseconds


class Line(NamedTuple):
    id: str
    speaker: str | None
    name: str | None
    text: str
    at: int
    """In epoch microseconds."""
    seq: int
    valence: float
    salience: float


class View(NamedTuple):
    opening: Opening
    scene: Presence
    talk: list[Line]
    """Oldest first."""
    seq: int
    """The sequence number of the brain's latest write."""
    passed: int
    """The `seq` at which the agent last chose to say nothing."""


def read_room(tx: Tx, room: str, now: datetime, config: Config) -> View | None:
    """The room's members, recent messages and initiatives, or `None` if nobody is there."""
    scene = survey(tx, room, None, None, now, config, may_be_empty=True)
    if not (scene.public or scene.present):
        return None
    (row,) = tx.rows(
        "orchestrators/initiatives/room",
        room=room,
        audiences=scene.audiences,
        messages=_MESSAGES,
        initiatives=max(config.initiatives_per_hour, config.max_unanswered, 1),
    )
    talk, time = [Line(*line) for line in row["talk"]], micros(now)
    own = [line for line in talk if line.speaker == tx.agent]
    spoke = [line.at for line in own] + [at for at, _ in row["latest"]]
    offset = timedelta(seconds=row["utc_offset"])
    opening = Opening(
        room=room,
        at=now.astimezone(timezone(offset)) if offset else now,
        present=tuple(sorted(scene.present)),
        spoke_at=from_micros(max(spoke)).astimezone(UTC) if spoke else None,
        leased=any(until is not None and time < until for _, until in row["latest"]),
        last_hour=sum(time - at < _HOUR for at, _ in row["latest"]),
        unanswered=sum(seq > row["answered"] for seq in row["sent"]),
    )
    return View(opening, scene, talk, row["seq"], row["passed"] or 0)
