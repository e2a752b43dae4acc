"""Chooses the manner for one prompt: what has been learned, varied once for each conversation."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from graphbrain.audiences.presence import Presence
from graphbrain.graph.store import Tx
from graphbrain.graph.times import MICROSECOND, micros
from graphbrain.orchestrators.strategy import policy
from graphbrain.orchestrators.strategy.dimensions import Dimension, Direction, direction
from graphbrain.orchestrators.strategy.reading import Advice
from graphbrain.perception.terms import words
from graphbrain.social.situations.classifier import WINDOW
from graphbrain.types.config import Config
from graphbrain.types.ids import digest
from graphbrain.types.situation import Situation

_DELICATE = ("crisis", "support", "conflict")  # their guidance leaves no room for a learned manner
_LONGEST_TALK = 500  # messages; in a longer conversation nothing is tried
_FORBIDDEN: dict[str, tuple[tuple[Dimension, Direction], ...]] = {
    "professional": (("formality", "low"),),
    "curious": (("question_rate", "low"), ("initiative", "low")),
    "practical": (("verbosity", "high"), ("directness", "low")),
    "warm": (("formality", "high"),),
    "relaxed": (("formality", "high"), ("verbosity", "high"), ("initiative", "high")),
    "upbeat": (("formality", "high"),),
    "light": (("formality", "high"), ("verbosity", "high")),
    "tactful": (("directness", "high"), ("question_rate", "high")),
}


def manner(
    tx: Tx,
    advice: Advice,
    scene: Presence,
    situation: Situation,
    room: str | None,
    now: datetime,
    config: Config,
) -> Advice:
    """`advice`, with the labels of this conversation's trial if there is one.

    The trial is drawn from the time at which the room's previous conversation ended, which no
    message or tick changes. Nothing is tried in a group, where each viewer would get another voice.
    """
    if situation.type in _DELICATE:
        return Advice()
    learned = advice.to_vary
    if learned is None or room is None or len(scene.listeners or ()) != 1:
        return advice
    ended = _previous_end([line.at for line in scene.talk], now, config)
    if ended is None and len(scene.talk) == WINDOW:
        given = {"room": room, "audiences": scene.audiences, "most": _LONGEST_TALK}
        times = tx.later("orchestrators/strategy/talk_times", **given).get()
        ended = _previous_end(times, now, config)
    if ended is None:
        return advice
    seed, size = digest(scene.viewer, ended), config.strategy_exploration
    tried = policy.trial(learned.dimensions, learned.bounds, seed, size)
    allowed = {name: x for name, x in tried.items() if _allows(situation.tone, name, direction(x))}
    varied = learned.model_copy(update={"trial": {**learned.dimensions, **allowed}})
    return advice._replace(labels=varied._labels())


def _previous_end(times: Sequence[int], now: datetime, config: Config) -> int | None:
    """The last of `times`, which are oldest first, that a long pause followed."""
    pause = config.situation_pause // MICROSECOND
    ends = (at for at, later in pairwise([*times, micros(now)]) if later - at > pause)
    return max(ends, default=None)


def _allows(tone: str | None, dimension: Dimension, way: Direction) -> bool:
    """A tone in a host's own words might forbid anything, so it allows no trial."""
    return all(
        word in _FORBIDDEN and (dimension, way) not in _FORBIDDEN[word]
        for word in words(tone or "")
    )
