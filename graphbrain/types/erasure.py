"""What erasing a person, or deleting a room or a brain, reports."""

from datetime import datetime

from graphbrain.types.models import Result


class ErasedMessage(Result):
    """A message, note or summary that an erasure would delete, or is in doubt about."""

    agent: str
    """Whose brain holds it."""
    room: str | None
    id: str
    """What `Room.retract` takes or, if there is no room, `Brain.retract`."""
    speaker: str | None
    text: str
    at: datetime


class Erasure(Result):
    """What `Brain.erase`, `delete_room` or `delete` deleted, or a dry run would."""

    brains: int = 0
    """How many of the brains that were asked held anything to delete."""
    messages: int = 0
    rooms: int = 0
    roles: int = 0
    """The person's roles and ratings, or those that the host stated for a deleted room."""
    would_delete: tuple[ErasedMessage, ...] = ()
    """In a dry run, the messages that would go, oldest first."""
    doubtful: tuple[ErasedMessage, ...] = ()
    """Messages that may be about the person. They are kept, for the operator to retract."""
