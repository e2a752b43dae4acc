"""A room: the handle through which an agent listens and speaks to the people in it."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from graphbrain.agents.turn import PreparedTurn, prepare
from graphbrain.audiences import membership, rooms
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import corrections, records, screening, sharing
from graphbrain.ingest.batches import batches
from graphbrain.ingest.messages import observe
from graphbrain.ingest.requests import by_host, log
from graphbrain.ingest.rereading import reconsider
from graphbrain.ingest.rewriting import Writer
from graphbrain.memory.recall import MOST
from graphbrain.orchestrators import mapping
from graphbrain.room_reads import RoomReads
from graphbrain.runtime import Runtime
from graphbrain.social.people import without_seats
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import (
    Everyone,
    History,
    Memory,
    Message,
    Place,
    Request,
)

T = TypeVar("T")


class Room(RoomReads):
    """Get one from `Brain.room`. Its prompts use only what everybody present has heard."""

    def __init__(
        self, runtime: Runtime, id: str, history: History, public: bool, partial: bool = False
    ) -> None:
        super().__init__(runtime, id)
        self._history = history
        self._public = public
        self._partial = partial
        self._services = mapping.services(runtime)

    @property
    def history(self) -> History:
        """Whether newcomers may hear the room's past."""
        return self._history

    @property
    def public(self) -> bool:
        return self._public

    @property
    def partial(self) -> bool:
        """Whether it had listeners beyond its members when this handle was made."""
        return self._partial

    @property
    def members(self) -> tuple[str, ...]:
        """Who is in the room now, less the agent, read from the graph."""
        ids = self._runtime.store.read(lambda tx: rooms.members(tx, self._id))
        return tuple(without_seats(ids))

    def join(self, *people: str, at: datetime | None = None, history: bool | None = None) -> None:
        """Add members. They may hear the past if `history` says so, or else if the room is open."""
        ids, at = _people(people), inputs.utc(at)
        history = inputs.flag(history, "history")

        def write(tx: WriteTx) -> None:
            is_granted = membership.join(tx, self._id, ids, at, self._runtime.time(), history)
            screening.hold(Writer(tx, self._runtime, self._services), self._id)
            if is_granted:
                reconsider(tx, self._runtime.config, roster=self._id)

        self._runtime.write(write)

    def leave(self, *people: str, at: datetime | None = None) -> None:
        """Remove members. They keep what they heard."""
        ids, at = _people(people), inputs.utc(at)
        self._runtime.write(
            lambda tx: membership.leave(tx, self._id, ids, at, self._runtime.time())
        )

    def observe(
        self,
        speaker: str | None,
        text: str,
        *,
        id: str | None = None,
        at: datetime | None = None,
        to: Iterable[str] = (),
        reply_to: str | None = None,
        heard_by: Iterable[str] | None = None,
        importance: float | None = None,
        confidential: bool = False,
        metadata: Mapping[str, Any] | None = None,
    ) -> Memory:
        """Store a message, heard by whoever was in the room at its time.

        `speaker` is `None` for a witnessed event. Sending an `id` again changes nothing. `to` says
        who is addressed and hides nothing; `heard_by` makes a whisper. `importance`, from 0 to 1,
        replaces the salience that the rules would give. `confidential` does what `confide` would.
        `metadata` is your own JSON, which comes back with the message and reaches no model.
        """
        message = Message(
            speaker=speaker,
            text=text,
            id=id,
            at=at,
            to=inputs.identifiers(to, "to"),
            reply_to=reply_to,
            heard_by=None if heard_by is None else inputs.identifiers(heard_by, "heard_by"),
            importance=importance,
            confidential=confidential,
            metadata=None if metadata is None else inputs.metadata(metadata),
        )
        return self._store([message])[0]

    def prepare(
        self,
        speaker: str,
        text: str,
        *,
        id: str | None = None,
        at: datetime | None = None,
        reply_to: str | None = None,
        confidential: bool = False,
        metadata: Mapping[str, Any] | None = None,
        instructions: str | None = None,
        history: int = 20,
        budget: Budget | None = None,
    ) -> PreparedTurn:
        """Observe a message to the agent, and gather all that a model needs to answer it.

            turn = room.prepare("ana", text, id=message_id)
            draft = model(messages=turn.messages, tools=turn.tools)
            reply = turn.finish(draft)

        Args:
            speaker: Who said it. The turn's tools have their rights and no more.
            text: What they said. It and the next five arguments are those of `observe`, so
                preparing an `id` again stores nothing twice.
            instructions: Your own part of the system message, such as a persona.
            history: How many of the room's earlier messages to send, at most.
            budget: The prompt's limits. The default is `Budget.generous()`.

        Raises:
            InvalidInputError: If `speaker` is the agent, or `id` is another speaker's message.
            NotFoundError: If the message with that `id` has been retracted.
        """
        speaker, agent = inputs.identifier(speaker, "speaker"), self._runtime.store.agent
        if speaker == agent:
            raise InvalidInputError(
                f"{speaker!r} is the agent: prepare the message that it answers"
            )
        instructions = None if instructions is None else inputs.text(instructions, "instructions")
        history = inputs.count(history, "history", MOST - 1)
        said = self.observe(
            speaker,
            text,
            id=id,
            at=at,
            to=[agent],
            reply_to=reply_to,
            confidential=confidential,
            metadata=metadata,
        )
        if said.speaker not in (speaker, None):
            raise InvalidInputError(f"Message {said.id!r} is another speaker's: give a new id")
        return prepare(self, said.id, instructions, history, budget or Budget.generous())

    def observe_many(self, messages: Iterable[Message]) -> list[Memory]:
        """Store messages as `observe` would one by one, but in batches.

        If the iterable fails or holds a bad item, the messages before that point are stored.
        """
        return [memory for batch in batches(messages, self._id) for memory in self._store(batch)]

    def edit(self, id: str, text: str) -> Memory:
        """Change a message's text. What came of the old text goes, and the new one is read."""
        id, text = inputs.identifier(id, "id"), inputs.text(text)
        return corrections.edit(self._runtime, self._id, id, text, self._services)

    def retract(self, id: str) -> None:
        """Delete a message and what came of it. Sending its id again does not bring it back."""
        id = inputs.identifier(id, "id")

        def write(tx: WriteTx) -> None:
            if not corrections.retract(tx, self._id, id):
                raise records.missing(self._id, id)

        self._runtime.write(write)

    def who_knows(self, id: str) -> set[str]:
        """Who may hear a message, less the agent. For a public one, everybody in the brain."""
        id, now = inputs.identifier(id, "id"), self._runtime.time()
        return self._runtime.store.read(lambda tx: sharing.who_knows(tx, self._id, id, now))

    def share(self, id: str, *people: str) -> None:
        """Let more people hear a message."""
        id, ids = inputs.identifier(id, "id"), _people(people)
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

        `to` is a list of ids, a `Room` or `EVERYONE`. With `quote`, only those words of the message
        are passed on, with the facts and roles that follow from them. With `after`, nobody more
        hears it until then. `Brain.retract(request.id)` takes it back.

            said = private.observe("ana", "I'm allergic to peanuts. And I'm leaving my job.")
            private.pass_on(said.id, to=family, quote="I'm allergic to peanuts")

        Raises:
            NotFoundError: If the room has no such message.
            InvalidInputError: If the message does not hold `quote`.
        """
        id, after = inputs.identifier(id, "id"), inputs.utc(after, "after")
        quote, heard_by = (
            None if quote is None else inputs.text(quote, "quote"),
            self._runtime.audience(to),
        )
        return self._write(lambda w: by_host.pass_on(w, self._id, id, heard_by(w.tx), quote, after))

    def confide(self, id: str) -> Request:
        """Keep a message, and the replies about it, to those who heard it when it was said.

        No open room or grant of history reaches it, and what was passed on from it is taken back.
        `Brain.retract(request.id)` makes it an ordinary message again.

        Raises:
            NotFoundError: If the room has no such message.
        """
        id = inputs.identifier(id, "id")
        return self._write(lambda writer: by_host.confide(writer, self._id, id))

    def requests(self) -> list[Request]:
        """This room's latest 1,000 requests and what came of each, oldest first.

        It is for the host: it lists them whoever heard them.
        """
        return self._runtime.store.read(lambda tx: log.listed(tx, self._id))

    def _write(self, work: Callable[[Writer], T]) -> T:
        return self._runtime.write(lambda tx: work(Writer(tx, self._runtime, self._services)))

    def _store(self, messages: list[Message]) -> list[Memory]:
        return observe(self._runtime, self._id, messages, self._services)


def _people(arguments: tuple[str, ...]) -> tuple[str, ...]:
    if any(isinstance(argument, list | tuple | set) for argument in arguments):
        raise InvalidInputError("Give each person as an argument of their own, or write *people")
    return inputs.identifiers(arguments, "people")
