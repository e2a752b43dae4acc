"""Whom a request is made for. It is read from `_meta`, which the host writes and a model cannot."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from graphbrain import Brain, InvalidInputError, NotFoundError, Room
from graphbrain.agents.turn import Answering
from graphbrain.social import identity
from graphbrain.types import inputs


@dataclass(frozen=True)
class Caller:
    brain: Brain
    meta: Mapping[str, Any]

    def given(self, name: str) -> str | None:
        key = f"graphbrain/{name}"
        return None if self.meta.get(key) is None else inputs.identifier(self.meta[key], key)

    def required(self, name: str) -> str:
        if (value := self.given(name)) is None:
            raise InvalidInputError(
                f'The host must set "graphbrain/{name}" in the request\'s _meta'
            )
        return value

    def member(self, *, is_speaking: bool = False) -> tuple[Room, str]:
        """The room and the speaker. In a partial room, an unlisted listener joins by speaking."""
        id, speaker = self.required("room"), self.required("speaker")
        if speaker == self.brain.agent:
            raise InvalidInputError(f"{speaker!r} is the agent: give the person whom it answers")
        room = self.brain.room(id)
        if not (is_speaking and room.partial):
            require_member(self.brain, room, speaker)
        return room, speaker

    def answering(self, room: Room, speaker: str) -> Answering:
        """The speaker's message. The error does not say whether somebody else's has that id."""
        id = self.required("message")
        with suppress(NotFoundError, InvalidInputError):
            turn = Answering(room, id)
            both = [speaker, turn.message.speaker or ""]
            same = room._runtime.store.read(lambda tx: identity.canonical(tx, both))
            if same[both[0]] == same[both[1]]:
                return turn
        raise InvalidInputError(f"{speaker!r} has no message {id!r} in room {room.id!r}")


def require_member(brain: Brain, room: Room, speaker: str) -> None:
    """Otherwise `observe` would let somebody who has been removed join again."""
    members = set(room.members)
    if room.public or speaker in members:
        return
    if not any(speaker in person.merged for person in brain.people() if person.id in members):
        raise InvalidInputError(f"{speaker!r} is not in room {room.id!r}, so cannot speak there")
