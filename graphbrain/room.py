"""A room: the handle through which an agent listens and speaks to the people in it."""

from collections.abc import Iterable
from datetime import datetime

from graphbrain import inputs
from graphbrain.config import Budget
from graphbrain.envelope.assembly import Request, assemble
from graphbrain.envelope.context import Context
from graphbrain.errors import InvalidInputError
from graphbrain.field import guard, hub, membership, rooms
from graphbrain.field.presence import survey
from graphbrain.graph.store import WriteTx
from graphbrain.intake import claims, sharing
from graphbrain.intake.batches import batches
from graphbrain.intake.observe import Intake
from graphbrain.models import History, Hub, Memory, Message, Verdict
from graphbrain.runtime import Runtime


class Room:
    """Get one from `Brain.room`. Its prompts use only what everybody present has heard."""

    def __init__(self, runtime: Runtime, id: str, history: History, public: bool) -> None:
        self._runtime = runtime
        self._id = id
        self._history = history
        self._public = public
        self._key = runtime.store.tenant, runtime.store.agent, id

    def __repr__(self) -> str:
        return f"Room({self._id!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Room) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def id(self) -> str:
        return self._id

    @property
    def history(self) -> History:
        """Whether newcomers may hear the room's past."""
        return self._history

    @property
    def public(self) -> bool:
        return self._public

    @property
    def members(self) -> tuple[str, ...]:
        """Who is in the room now, less the agent, read from the graph."""
        return tuple(self._runtime.store.read(lambda tx: rooms.members(tx, self._id)))

    def join(self, *people: str, at: datetime | None = None, history: bool | None = None) -> None:
        """Add members. They may hear the past if `history` says so, or else if the room is open."""
        ids, at = _people(people), inputs.utc(at)
        history = inputs.flag(history, "history")

        def write(tx: WriteTx) -> None:
            if membership.join(tx, self._id, ids, at, self._runtime.time(), history):
                claims.reconsider(tx, roster=self._id)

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
    ) -> Memory:
        """Store a message, heard by whoever was in the room at its time.

        `speaker` is `None` for a witnessed event. Sending an `id` again changes nothing. `to` says
        who is addressed and hides nothing; `heard_by` makes a whisper. `importance`, from 0 to 1,
        replaces the salience that the rules would give.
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
        )
        return self._store([message])[0]

    def observe_many(self, messages: Iterable[Message]) -> list[Memory]:
        """Store messages as `observe` would one by one, but in batches.

        If the iterable fails or holds a bad item, the messages before that point are stored.
        """
        return [memory for batch in batches(messages, self._id) for memory in self._store(batch)]

    def context(
        self,
        viewer: str,
        text: str | None = None,
        *,
        at: datetime | None = None,
        budget: Budget | None = None,
        exclude: Iterable[str] = (),
    ) -> Context:
        """The prompt for answering `viewer`, who has just said `text`. It stores nothing.

        `at` is the time to which ties have faded. `exclude` holds ids of messages to skip when
        deciding who is taking part.
        """
        if not isinstance(budget, Budget | None):
            raise InvalidInputError("budget must be a Budget, as in budget=Budget(social=150)")
        config = self._runtime.config
        request = Request(
            room=self._id,
            viewer=inputs.identifier(viewer, "viewer"),
            text=None if text is None else inputs.text(text),
            exclude=inputs.identifiers(exclude, "exclude"),
            budget=budget or config.budget,
            now=self._runtime.time(at),
        )
        return self._runtime.store.read(lambda tx: assemble(tx, request, config))

    def about(self, person: str, *, viewer: str | None = None) -> Hub:
        """All that the members, and `viewer` if given, may know of a person, by id or by name."""
        person, viewer = inputs.identifier(person, "person"), _viewer(viewer)
        now, config = self._runtime.time(), self._runtime.config
        return self._runtime.store.read(
            lambda tx: hub.about(tx, self._id, person, viewer, now, config)
        )

    def check(self, draft: str, *, viewer: str | None = None) -> Verdict:
        """Whether a reply gives away something that a member, or `viewer`, has not heard."""
        draft, viewer = inputs.text(draft, "draft"), _viewer(viewer)
        now, config = self._runtime.time(), self._runtime.config
        return self._runtime.store.read(
            lambda tx: guard.check(tx, survey(tx, self._id, viewer, None, (), now, config), draft)
        )

    def who_knows(self, id: str) -> set[str]:
        """Who may hear a message, less the agent. For a public one, everybody in the brain."""
        id = inputs.identifier(id, "id")
        return self._runtime.store.read(lambda tx: sharing.who_knows(tx, self._id, id))

    def share(self, id: str, *people: str) -> None:
        """Let more people hear a message."""
        id, ids = inputs.identifier(id, "id"), _people(people)
        self._runtime.write(lambda tx: sharing.share(tx, self._id, id, ids))

    def _store(self, messages: list[Message]) -> list[Memory]:
        intake = Intake(self._id, messages, self._runtime.config)
        return self._runtime.write(
            lambda tx: intake.store(tx, self._runtime.now()), events=len(messages)
        )


def _viewer(viewer: str | None) -> str | None:
    return None if viewer is None else inputs.identifier(viewer, "viewer")


def _people(arguments: tuple[str, ...]) -> tuple[str, ...]:
    if any(isinstance(argument, list | tuple | set) for argument in arguments):
        raise InvalidInputError("Give each person as an argument of their own, or write *people")
    return inputs.identifiers(arguments, "people")
