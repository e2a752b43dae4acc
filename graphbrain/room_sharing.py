"""The part of a `Room` that tells and changes who may hear a stored message."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from graphbrain.ingest import sharing
from graphbrain.ingest.requests import by_host, log
from graphbrain.ingest.rewriting import Writer
from graphbrain.orchestrators import mapping
from graphbrain.room_reads import RoomReads
from graphbrain.runtime import Runtime
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import (
    Everyone,
    Place,
    Request,
)

T = TypeVar("T")


class RoomSharing(RoomReads):
    def __init__(self, runtime: Runtime, id: str) -> None:
        super().__init__(runtime, id)
        self._services = mapping.services(runtime)

    def who_knows(self, id: str) -> set[str]:
        """Find out who may hear a message, including those who were let in on it later.

        Args:
            id: The message's id in this room.

        Returns:
            Their ids, less the agent's. For a public message, everybody in the brain.

        Raises:
            NotFoundError: If the room has no such message.
        """
        id, now = inputs.identifier(id, "id"), self._runtime.time()
        return self._runtime.store.read(lambda tx: sharing.who_knows(tx, self._id, id, now))

    def share(self, id: str, *people: str) -> None:
        """Let more people hear a message, so that it may be used in their presence.

            plan = room.observe("ana", "The party is on Monday")
            room.share(plan.id, "dan")

        Sharing cannot be undone, and does not have the agent bring the message up. `pass_on` does,
        and can be taken back.

        Args:
            id: The message's id in this room.
            *people: The ids of the further listeners, each as an argument of its own.

        Raises:
            NotFoundError: If the room has no such message.
        """
        id, ids = inputs.identifier(id, "id"), checked_people(people)
        self._runtime.write(lambda tx: sharing.share(tx, self._id, id, ids, self._runtime.config))

    def pass_on(
        self,
        id: str,
        *,
        to: Iterable[str] | Place | Everyone,
        quote: str | None = None,
        after: datetime | None = None,
    ) -> Request:
        """Let others hear a message of this room, and have their next prompts bring it up.

            said = private.observe("ana", "I'm allergic to peanuts. And I'm leaving my job.")
            private.pass_on(said.id, to=family, quote="I'm allergic to peanuts")

        Args:
            id: The message's id in this room.
            to: The recipients: a list of ids, a `Room` or `EVERYONE`.
            quote: Pass on only these exact words of the message, with the facts and roles that
                follow from them. By default, all of it.
            after: Keep it from the recipients until this time.

        Returns:
            The request. `Brain.retract(request.id)` takes it back.

        Raises:
            NotFoundError: If the room has no such message.
            InvalidInputError: If the message does not hold `quote`, or `to` names only the agent.
        """
        id, after = inputs.identifier(id, "id"), inputs.utc(after, "after")
        quote, heard_by = (
            None if quote is None else inputs.text(quote, "quote"),
            self._runtime.audience(to),
        )
        return self._write(lambda w: by_host.pass_on(w, self._id, id, heard_by(w.tx), quote, after))

    def confide(self, id: str) -> Request:
        """Keep a message, and the replies about it, to those who heard it when it was said.

            secret = room.observe("ana", "I'm seeing a therapist")
            room.confide(secret.id)

        No open room or grant of history reaches it, and what was passed on from it is taken back.

        Args:
            id: The message's id in this room.

        Returns:
            The request. `Brain.retract(request.id)` makes the message an ordinary one again.

        Raises:
            NotFoundError: If the room has no such message.
        """
        id = inputs.identifier(id, "id")
        return self._write(lambda writer: by_host.confide(writer, self._id, id))

    def requests(self) -> list[Request]:
        """List the room's latest 1,000 requests and what came of each, oldest first.

        A request asks to keep something in confidence, pass it on, catch a newcomer up, or forget.
        The list ignores who heard them, so it is for the host and not for the model.
        """
        return self._runtime.store.read(lambda tx: log.listed(tx, self._id))

    def _write(self, work: Callable[[Writer], T]) -> T:
        return self._runtime.write(lambda tx: work(Writer(tx, self._runtime, self._services)))


def checked_people(arguments: tuple[str, ...]) -> tuple[str, ...]:
    if any(isinstance(argument, list | tuple | set) for argument in arguments):
        raise InvalidInputError("Give each person as an argument of their own, or write *people")
    return inputs.identifiers(arguments, "people")
