"""Works out who heard a message."""

from collections.abc import Iterable
from dataclasses import dataclass

from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.rooms import Epoch, RoomState
from graphbrain.social.mentions import Candidate
from graphbrain.social.people import without_seats
from graphbrain.types.models import Message


@dataclass(frozen=True)
class Hearing:
    audience: Audience
    epoch: int | None
    """The epoch whose members were listening, or `None` for a private message."""
    few: frozenset[str] | None
    """All the listeners, if they are known to be few."""

    def includes(self, candidate: Candidate) -> bool:
        if not self.audience.people.isdisjoint((candidate.person, *candidate.merged)):
            return True
        return self.epoch is not None and any(stay.covers(self.epoch) for stay in candidate.stays)

    def only_listener(self, speaker: str) -> str | None:
        others = (self.few or frozenset()) - {speaker}
        return min(others) if len(others) == 1 and without_seats(others) else None


def hearing(
    message: Message, room: RoomState, epoch: Epoch, agent: str, *, in_confidence: bool
) -> Hearing:
    """Who heard `message`, which was said during `epoch`."""
    speaker = [] if message.speaker is None or message.speaker == agent else [message.speaker]
    if message.heard_by is not None:
        audience = Audience.of([*message.heard_by, *speaker], agent)
        return Hearing(audience, None, audience.people)
    audience = room.sealed(epoch.number) if in_confidence else room.audience(epoch.number)
    if speaker and not room.has(speaker[0], epoch.number):
        audience = audience.plus(speaker)
    few = None if epoch.few is None or room.public else frozenset(epoch.few)
    return Hearing(audience, epoch.number, few)


def involved(messages: Iterable[Message]) -> set[str]:
    """The ids of the speakers, addressees and `heard_by` listeners of some messages."""
    return {p for m in messages for p in (m.speaker, *m.to, *(m.heard_by or ())) if p}
