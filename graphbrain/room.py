"""A room: the handle through which an agent listens and speaks to the people in it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from graphbrain.agents.turn import PreparedTurn, prepare
from graphbrain.audiences import membership, rooms
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import corrections, records, screening
from graphbrain.ingest.batches import batches
from graphbrain.ingest.messages import observe
from graphbrain.ingest.rereading import reconsider
from graphbrain.ingest.rewriting import Writer
from graphbrain.memory.recall import MOST
from graphbrain.room_sharing import RoomSharing, checked_people
from graphbrain.runtime import Runtime
from graphbrain.social.people import without_seats
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import (
    History,
    Memory,
    Message,
)


class Room(RoomSharing):
    """A place where people talk, through which the agent listens and answers.

        room = brain.room("home", members=["ana", "ben"])
        room.observe("ana", "The plumber comes on Friday")
        prompt = room.context("ben", "When does the plumber come?").prompt

    Get one from `Brain.room`. Its prompts and searches draw on every room, but use only what
    everybody present has heard: the members, and any `viewer` or `present` that you name.

    Beside the errors listed on `Brain`, its calls can raise these.

    Raises:
        NotFoundError: If the room has been deleted. `members` and `requests` are then empty.
        InvalidInputError: From a read for nobody: the room is not public, has no members, and was
            given no `viewer` or `present`.
    """

    def __init__(
        self, runtime: Runtime, id: str, history: History, public: bool, partial: bool = False
    ) -> None:
        super().__init__(runtime, id)
        self._history = history
        self._public = public
        self._partial = partial

    @property
    def history(self) -> History:
        """ "open" if people who join later may hear the room's past, and otherwise "closed"."""
        return self._history

    @property
    def public(self) -> bool:
        """Whether what is said aloud here is known to everybody, in any room."""
        return self._public

    @property
    def partial(self) -> bool:
        """Whether the room had listeners beyond its members when this handle was made."""
        return self._partial

    @property
    def members(self) -> tuple[str, ...]:
        """The ids of those in the room now, less the agent. Each access queries the database."""
        ids = self._runtime.store.read(lambda tx: rooms.members(tx, self._id))
        return tuple(without_seats(ids))

    def join(self, *people: str, at: datetime | None = None, history: bool | None = None) -> None:
        """Add members. Somebody who is already in the room stays in it.

            room.join("kate", "dan", history=True)

        While a newcomer is present, the past that they may not hear drops out of the room's
        prompts.

        Args:
            *people: Their ids, each as an argument of its own.
            at: When they joined, if you are replaying a log. It schedules nothing. By default, now.
            history: Whether they may hear the past, private messages and confidences aside. By
                default they may only in an open room. `True` also works on a present member.

        Raises:
            InvalidInputError: If the room follows another's member list or would have over 10,000
                members, or if a new join is dated before the room's latest message or change of
                members.
        """
        ids, at = checked_people(people), inputs.utc(at)
        history = inputs.flag(history, "history")

        def write(tx: WriteTx) -> None:
            is_granted = membership.join(tx, self._id, ids, at, self._runtime.time(), history)
            screening.hold(Writer(tx, self._runtime, self._services), self._id)
            if is_granted:
                reconsider(tx, self._runtime.config, roster=self._id)

        self._runtime.write(write)

    def leave(self, *people: str, at: datetime | None = None) -> None:
        """Remove members. They keep what they heard, and do not hear what is said afterwards.

        Args:
            *people: Their ids, each as an argument of its own. Non-members are ignored.
            at: When they left, if you are replaying a log. It schedules nothing. By default, now.

        Raises:
            InvalidInputError: If the room follows another's member list, or if a new leave is dated
                before the room's latest message or change of members.
        """
        ids, at = checked_people(people), inputs.utc(at)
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
        """Store a message, as heard by whoever was in the room at its time.

            room.observe("ana", "Ben, dinner is at eight", id="m1")
            room.observe("ben", "I bought her a ring", heard_by=["kate"])  # private
            room.observe(None, "A thief steals the ruby")  # an event

        Observe the agent's own messages too. Rules read the text for names, roles, facts and
        feeling at once. No LLM is called: that waits for `Brain.tick`.

        Args:
            speaker: The id of who said it, or `None` for an event that the members witnessed. A
                speaker who is not a member joins the room, unless the message is backdated.
            text: What was said.
            id: Your own id for it, unique in the room. Sending an id again changes nothing, which
                makes a retry safe. By default, a random one.
            at: When it was said, best in the speaker's own offset, from which words like "tomorrow"
                are worked out. By default, now.
            to: The ids of those addressed. It hides the message from nobody.
            reply_to: The id of the message that it answers.
            heard_by: Makes it private: only these people, the speaker and the agent heard it.
            importance: From 0 to 1. It replaces the estimates of how memorable the message is and
                how much it is worth keeping.
            confidential: Keep it from everybody who joins later, as `confide` does.
            metadata: Your own JSON, of up to 8,000 characters. It comes back with the message and
                reaches no model.

        Returns:
            The stored message, or one with no text if that `id` was retracted, or the message
            predates its speaker's erasure. It is for the host, so keep it from the model.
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
            text: What they said.
            id: Your own id for the message. Preparing an id again stores nothing twice.
            at: When it was said. By default, now.
            reply_to: The id of the message that it answers.
            confidential: Keep it from everybody who joins later, as `confide` does.
            metadata: Your own JSON, which comes back with the message and reaches no model.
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
        """Store messages as `observe` would one by one, but up to 500 in a transaction.

            log = [("ana", "Who has the tickets?"), ("ben", "I do")]
            room.observe_many(Message(speaker=who, text=text) for who, text in log)

        If the iterable fails or holds a bad item, the messages before that point are stored. Give
        each message an `id`, and the call is safe to repeat.

        Args:
            messages: Any iterable of `Message`, which is read lazily.

        Returns:
            A `Memory` for each message, in the same order.

        Raises:
            InvalidInputError: If an item is not a `Message`, or its `room` is another room.
        """
        return [memory for batch in batches(messages, self._id) for memory in self._store(batch)]

    def edit(self, id: str, text: str) -> Memory:
        """Change a message's text, replacing the roles, facts and signals that came of it.

        Somebody who has left the room since does not hear the new text.

        Args:
            id: The message's id in this room.
            text: The whole new text.

        Raises:
            NotFoundError: If the room has no such message.
            InvalidInputError: If `Brain.hygiene` has forgotten the message.
        """
        id, text = inputs.identifier(id, "id"), inputs.text(text)
        return corrections.edit(self._runtime, self._id, id, text, self._services)

    def retract(self, id: str) -> None:
        """Delete a message, with the roles, facts and signals that came of it.

        Observing its id again does not bring it back, so a repeated import cannot undo this.

        Args:
            id: The message's id in this room. Retracting it a second time does nothing.

        Raises:
            NotFoundError: If the room never had such a message.
        """
        id = inputs.identifier(id, "id")

        def write(tx: WriteTx) -> None:
            if not corrections.retract(tx, self._id, id):
                raise records.missing(self._id, id)

        self._runtime.write(write)

    def _store(self, messages: list[Message]) -> list[Memory]:
        return observe(self._runtime, self._id, messages, self._services)
