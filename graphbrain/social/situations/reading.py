"""What is going on in a room, from the latest messages that everybody present has heard."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from graphbrain.graph.times import MICROSECOND, micros
from graphbrain.perception import roles
from graphbrain.perception.rules.affect import perceive
from graphbrain.perception.rules.assertion import split
from graphbrain.social.situations.classifier import WINDOW, Reader
from graphbrain.types.config import Config
from graphbrain.types.situation import NEUTRAL, Situation, SituationType

READ_LENGTH = 1_000  # of a message, in characters
_LLM_LASTS = 4  # messages, or twice as many while the rules see nothing
_BLAMED = {  # guidance for a one-to-one conflict, where there is nobody to mediate between
    "role": "calm listener",
    "approach": "hear them out, own any mistake, ask what they need",
    "avoid": "defensiveness, jokes",
}
_PASSING = ("celebration", "romance")  # moods that a plain question leaves behind
_COMPANY = {
    "partners": "partners",
    "ai_partners": "partners",
    "friends": "friends",
    "manager_report": "work",
    "employer_employee": "work",
    "colleagues": "work",
}


class Line(NamedTuple):
    """The fields of a message that are needed to classify the situation."""

    at: int
    """In epoch microseconds."""
    seq: int
    text: str
    valence: float
    regard: float
    read_as: str | None = None
    """The type of situation that an LLM assigned to this message, if any."""
    certainty: float = 0.0


@lru_cache(maxsize=64)
def reader(own_types: tuple[SituationType, ...]) -> Reader:
    return Reader(own_types)


def current(
    lines: Sequence[Line], text: str | None, relatives: Iterable[str], now: datetime, config: Config
) -> Situation:
    """The situation now, after `lines` and `text`.

    `text` is the message being answered, which may not be stored yet. `relatives` are the roles
    that hold between the people present.
    """
    at = micros(now)
    if lines and at - lines[-1].at > config.situation_pause // MICROSECOND:
        lines = []
    if text and not (lines and lines[-1].text == text[:READ_LENGTH]):
        affect = perceive(text[:READ_LENGTH])
        lines = [*lines, Line(at, 0, text[:READ_LENGTH], affect.valence, affect.regard)]
    found = assess(lines, config, frozenset(filter(None, map(_company, relatives))))
    if text and found.type in _PASSING and _changes_subject(lines[-1], found.type, config):
        return Situation(type=NEUTRAL, confidence=0, scores=found.scores)
    return found


def _changes_subject(line: Line, type: str, config: Config) -> bool:
    """Whether a message asks something, and shows no sign of the built-in `type` itself."""
    if any(kind.name == type for kind in config.situation_types):
        return False
    keywords = reader(config.situation_types).cues(line.text, line.valence, line.regard).keywords
    asks = any(sentence.told != sentence for sentence in split(line.text))
    return asks and all(keyword.type != type for keyword in keywords)


def one_to_one(found: Situation, config: Config) -> Situation:
    """A situation's guidance for when the agent is alone with the viewer."""
    is_built_in = all(kind.name != found.type for kind in config.situation_types)
    return found.model_copy(update=_BLAMED) if found.type == "conflict" and is_built_in else found


def assess(lines: Sequence[Line], config: Config, company: frozenset[str]) -> Situation:
    """The situation after `lines`, oldest first. Messages before a long pause are ignored."""
    lines, pause = lines[-WINDOW:], config.situation_pause // MICROSECOND
    gaps = (i for i in range(1, len(lines)) if lines[i].at - lines[i - 1].at > pause)
    lines, rules = lines[max(gaps, default=0) :], reader(config.situation_types)
    found = rules.assess([rules.cues(m.text, m.valence, m.regard) for m in lines], company)
    for line in reversed(lines[-1 - _LLM_LASTS * (2 if found.type == NEUTRAL else 1) :]):
        if line.read_as:
            return rules.named(line.read_as, line.certainty, found.scores) or found
    return found


def _company(role: str) -> str | None:
    kind = roles.kind_of(role)
    if kind.name == "ex-partner":
        return None
    return _COMPANY.get(kind.bond, "family" if kind.floor else None)
