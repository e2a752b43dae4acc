"""A message that an agent has to answer, with the prompt that it was given."""

from datetime import datetime
from typing import NamedTuple

from graphbrain import Budget, Context, Room


class Asked(NamedTuple):
    room: Room
    viewer: str
    text: str
    at: datetime
    context: Context


def ask(room: Room, viewer: str, text: str, at: datetime) -> Asked:
    return Asked(
        room, viewer, text, at, room.context(viewer, text, at=at, budget=Budget.generous())
    )
