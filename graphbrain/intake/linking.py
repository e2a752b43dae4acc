"""Works out whom a message addresses and whom it mentions."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from graphbrain.field import audiences, mentions
from graphbrain.field.audiences import Audience
from graphbrain.field.rooms import RoomState
from graphbrain.graph.raw import native
from graphbrain.graph.store import Tx
from graphbrain.intake.blame import blamed
from graphbrain.intake.hearing import Hearing
from graphbrain.intake.records import How, Link, Record
from graphbrain.models import Message
from graphbrain.perception.names import Text

_CROWD = 150  # more listeners count as the public, so that a message costs the same in any room


@dataclass
class Arrival:
    """A message on its way into the graph."""

    message: Message
    record: Record
    hearing: Hearing
    seq: int
    newest: bool
    """Whether it comes after everything that its audience has heard in the room."""

    @cached_property
    def words(self) -> Text:
        return Text(self.message.text)


class _Turn(NamedTuple):
    at: datetime
    seq: int
    speaker: str | None


class Linker:
    """Links a run of arrivals in order, as if each had been stored before the next came."""

    def __init__(self, tx: Tx, room: RoomState, run: list[Arrival], window: timedelta) -> None:
        self._tx = tx
        self._window = window
        self._directory = mentions.Directory(tx, room.roster, (arrival.words for arrival in run))
        self._known: dict[tuple[Audience, str], bool] = {}
        self._turns: dict[str, list[_Turn]] = defaultdict(list)
        # For the newest, one look per audience serves them all.
        points = {(a.record.heard_in, room.settled_at if a.newest else a.record.at) for a in run}
        previous = tx.value(
            "messages/previous",
            room=room.id,
            points=[{"audience": audience, "at": at} for audience, at in points],
        )
        for audience, at, seq, speaker in native(previous):
            insort(self._turns[audience], _Turn(at, seq, speaker), key=lambda turn: turn[:2])
        self.stored_audiences = set(self._turns)

    def link(self, arrival: Arrival, earlier: Mapping[str, Record]) -> list[Link]:
        record, hearing = arrival.record, arrival.hearing
        candidates = self._directory.candidates(arrival.words)
        listening = {c.person for c in candidates if hearing.includes(c.person, c.stays)}
        listening.add(self._tx.agent)
        sealed = hearing.audience.sealed()
        plain, acquainted = mentions.resolve(
            arrival.words, candidates, listening, lambda people: self._known_to(sealed, people)
        )
        addressed: dict[str, How] = dict.fromkeys(arrival.message.to, "to")
        for reference in plain:
            if reference.calls and reference.person in listening:
                addressed.setdefault(reference.person, "name")
        addressed.pop(record.speaker or "", None)

        implied = self._implied(arrival, addressed, earlier)

        regard, culprits = record.affect.regard, None
        if regard < 0:
            listeners = [c for c in candidates if c.person in listening - {record.speaker}]
            culprits = blamed(
                record.affect.barbs, listeners, addressed, implied[0] if implied else None
            )
        links = {
            Link(
                person,
                how,
                record.heard_in,
                regard if culprits is None or person in culprits else 0.0,
            )
            for person, how in [*addressed.items(), *([implied] if implied else [])]
        }
        links |= {Link(r.person, "mention", record.heard_in) for r in plain}
        links |= {Link(r.person, "acquaintance", sealed.id) for r in acquainted}
        links -= {link for link in links if link.is_mention and link.person in addressed}
        turn = _Turn(record.at, arrival.seq, record.speaker)
        insort(self._turns[record.heard_in], turn, key=lambda turn: turn[:2])
        return sorted(link for link in links if link.person != record.speaker)

    def _implied(
        self, arrival: Arrival, addressed: Mapping[str, How], earlier: Mapping[str, Record]
    ) -> tuple[str, How] | None:
        """The addressee that the conversation implies. It never looks outside the audience."""
        record, reply_to = arrival.record, arrival.message.reply_to
        if record.speaker is None:
            return None
        if reply_to is not None:
            parent = earlier.get(reply_to)
            if parent and parent.heard_in == record.heard_in and parent.speaker is not None:
                return None if parent.speaker in addressed else (parent.speaker, "reply")
        if addressed:
            return None
        turns = self._turns[record.heard_in]
        if reply_to is None and (index := bisect_right(turns, record.at, key=lambda t: t.at)):
            at, _, speaker = turns[index - 1]
            if speaker is not None and speaker != record.speaker and record.at - at <= self._window:
                return speaker, "follow"
        listener = arrival.hearing.only_listener(record.speaker)
        return (listener, "only_listener") if listener else None

    def _known_to(self, audience: Audience, people: set[str]) -> set[str]:
        if unasked := {person for person in people if (audience, person) not in self._known}:
            listeners: set[str] | None = audiences.listeners(self._tx, audience, _CROWD + 1)
            if not listeners or len(listeners) > _CROWD:
                listeners = None
            visible = audiences.visible(self._tx, listeners)
            known = mentions.known_to(self._tx, listeners, visible, unasked)
            self._known |= {(audience, person): person in known for person in unasked}
        return {person for person in people if self._known[audience, person]}
