"""The run of talk that new messages join: who spoke before, and in which situation.

Each audience has a conversation of its own, so nothing here rests on a message that some of a new
message's listeners did not hear.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

from graphbrain.graph.store import Row
from graphbrain.graph.times import MICROSECOND, from_micros, micros
from graphbrain.ingest.records import Record, node_id
from graphbrain.social import situations
from graphbrain.social.situations.classifier import WINDOW
from graphbrain.social.situations.reading import READ_LENGTH, Line
from graphbrain.types.config import Config
from graphbrain.types.ids import digest
from graphbrain.types.signal import Turn
from graphbrain.types.situation import NEUTRAL, Situation

_SETTLED = 3  # messages, before which a new type corrects a situation rather than ends it
_REFERRED_MESSAGES, _REFERRED_TIME = 10, timedelta(minutes=30)  # how far back "it" can point
_SHIFT = 0.5  # the confidence that a new type needs to end one


@dataclass
class _Stretch:
    """A `Situation` node, and what is being added to it."""

    id: str
    type: str
    messages: int
    last_at: int
    reading: Situation | None = None
    added: list[tuple[Record, str | None]] = field(default_factory=list)
    """Each with the node that it follows."""

    def gives_way_to(self, reading: Situation) -> bool:
        differs = NEUTRAL != self.type != reading.type != NEUTRAL
        return differs and self.messages >= _SETTLED and reading.confidence >= _SHIFT

    def take(self, reading: Situation) -> None:
        if self.type in (NEUTRAL, reading.type) or self.messages < _SETTLED:
            self.type, self.reading = reading.type, reading


class _Subject(NamedTuple):
    """A thing of which a message states a belief."""

    signal: str
    subject: str
    key: str


class _Turn(NamedTuple):
    line: Line
    speaker: str | None = None
    stretch: _Stretch | None = None
    id: str | None = None


class Conversation:
    def __init__(self, room: str | None, rows: Sequence[Row], config: Config) -> None:
        """`rows` are those of `ingest/messages/previous`, for the times of the new messages."""
        self._room, self._config = room, config
        self._subjects: dict[int, set[_Subject]] = defaultdict(set)
        self.speakers: set[str | None] = {row["speaker"] for row in rows}
        """Those whom a new message may follow."""
        self._stretches: dict[str, _Stretch] = {}
        turns: dict[str, dict[int, _Turn]] = defaultdict(dict)
        for row in rows:
            for seq, *subject in row["subjects"]:
                self._subjects[seq].add(_Subject(*subject))
            newest, *older = (Line(*turn) for turn in row["turns"])
            heard = turns[row["audience"]]
            for line in older:
                heard.setdefault(line.seq, _Turn(line))
            stretch = None  # for a message that was moved here from another audience
            if situation := row["situation"]:
                stretch = self._stretches.setdefault(situation[0], _Stretch(*situation))
            heard[newest.seq] = _Turn(newest, row["speaker"], stretch, row["newest"])
        self.stored_audiences = set(turns)
        self._turns = defaultdict(list, {id: sorted(heard.values()) for id, heard in turns.items()})

    def before(self, record: Record) -> Turn | None:
        """The message before one that is about to be added."""
        turns = self._turns[record.heard_in]
        if not (index := bisect_right(turns, micros(record.at), key=lambda turn: turn.line.at)):
            return None
        line, speaker, _, id = turns[index - 1]
        return Turn(id=id or "", speaker=speaker, at=from_micros(line.at), valence=line.valence)

    def followed(self, record: Record, previous: Turn | None) -> str | None:
        """The speaker of the `previous` message, if that was said just before."""
        if previous and record.at - previous.at <= self._config.follow_window:
            return previous.speaker
        return None

    def note_subject(self, record: Record, signal: str, subject: str, key: str) -> None:
        self._subjects[record.seq].add(_Subject(signal, subject, key))

    def antecedent(self, record: Record, key: str) -> str | None:
        """What "it" stands for: the thing whose `key` was last stated in the talk up to here."""
        at, keys = micros(record.at), ("time", "day") if key in ("time", "day") else (key,)
        lines = [t.line for t in self._turns[record.heard_in] if t.line.seq <= record.seq]
        stated = [
            found
            for line in [line for line in lines if line.at <= at][-_REFERRED_MESSAGES:]
            if at - line.at <= _REFERRED_TIME // MICROSECOND
            for found in self._subjects[line.seq]
            if found.key in keys
        ]
        return max(stated).subject if stated else None

    def add(self, record: Record) -> list[str]:
        """Place a message, and return the texts just before it.

        A long pause or a shift of type begins a new situation.
        """
        at, turns, affect = micros(record.at), self._turns[record.heard_in], record.affect
        line = Line(at, record.seq, record.text[:READ_LENGTH], affect.valence, affect.regard)
        index = bisect_right(turns, at, key=lambda turn: turn.line.at)
        before = turns[max(0, index - WINDOW + 1) : index]
        reading = situations.assess([*(t.line for t in before), line], self._config, frozenset())
        stretch = previous = None
        if before and at - before[-1].line.at <= self._config.situation_pause // MICROSECOND:
            stretch, previous = before[-1].stretch, node_id(self._room, before[-1].id or "")
        if stretch is None or (at >= stretch.last_at and stretch.gives_way_to(reading)):
            id = digest("situation", self._room, record.id)
            stretch = self._stretches[id] = _Stretch(id, NEUTRAL, 0, at)
        if at >= stretch.last_at:
            stretch.take(reading)
            stretch.last_at = at
        stretch.messages += 1
        stretch.added.append((record, previous))
        turns.insert(index, _Turn(line, record.speaker, stretch, record.id))
        return [turn.line.text for turn in before]

    def rows(self) -> list[Row]:
        """The situations that have gained messages, as `social/situations/record` takes them."""
        return [self._row(stretch) for stretch in self._stretches.values() if stretch.added]

    def _row(self, stretch: _Stretch) -> Row:
        reading, first = {}, stretch.added[0][0]
        if found := stretch.reading:
            reading = {"type": found.type, "confidence": found.confidence, "role": found.role}
        return {
            "id": stretch.id,
            "audience": first.heard_in,
            "first_at": first.at,
            "last_at": from_micros(stretch.last_at),
            "reading": reading | (found.scores if found else {}),
            "memories": [(node_id(self._room, r.id), previous) for r, previous in stretch.added],
            "people": sorted({record.speaker for record, _ in stretch.added if record.speaker}),
        }
