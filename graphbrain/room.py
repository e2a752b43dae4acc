"""A room: the handle through which an agent listens and speaks to the people in it."""

from graphbrain.audiences import screening
from graphbrain.ingest.requests import by_host, log
from graphbrain.ingest.rewriting import Writer
from graphbrain.types.models import Everyone, Request
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import TypeVar, get_args

from graphbrain.audiences import guard, membership, rooms
from graphbrain.audiences.presence import Presence, survey
from graphbrain.envelope import assembly, reads
from graphbrain.envelope.context import Context
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.ingest import corrections, records, sharing
from graphbrain.ingest.batches import batches
from graphbrain.ingest.messages import observe
from graphbrain.ingest.rereading import reconsider
from graphbrain.memory.recall import MOST, Query, recent
from graphbrain.orchestrators import mapping
from graphbrain.runtime import Runtime
from graphbrain.social.facts import listing
from graphbrain.social.people import without_seats
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.minds import Fact, FactKind, Hub
from graphbrain.types.models import History, Memory, Message, Place, Recollection, Verdict

T = TypeVar("T")


class Room(Place):
    """Get one from `Brain.room`. Its prompts use only what everybody present has heard."""

    def __init__(self, runtime: Runtime, id: str, history: History, public: bool) -> None:
        super().__init__(runtime.store.tenant, runtime.store.agent, id)
        self._runtime = runtime
        self._history = history
        self._public = public
        self._services = mapping.services(runtime)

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
        ids = self._runtime.store.read(lambda tx: rooms.members(tx, self._id))
        return tuple(without_seats(ids))

    def join(self, *people: str, at: datetime | None = None, history: bool | None = None) -> None:
        """Add members. They may hear the past if `history` says so, or else if the room is open."""
        ids, at = _people(people), inputs.utc(at)
        history = inputs.flag(history, "history")

        def write(tx: WriteTx) -> None:
            is_granted = membership.join(tx, self._id, ids, at, self._runtime.time(), history)
            if self._runtime.screens_history:
                screening.hold(tx, self._id)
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
    ) -> Memory:
        """Store a message, heard by whoever was in the room at its time.

        `speaker` is `None` for a witnessed event. Sending an `id` again changes nothing. `to` says
        who is addressed and hides nothing; `heard_by` makes a whisper. `importance`, from 0 to 1,
        replaces the salience that the rules would give. `confidential` does what `confide` would.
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
        present: Iterable[str] | None = None,
    ) -> Context:
        """The prompt for answering `viewer`, who has just said `text`. It stores nothing.

        `at` is the time to which ties have faded. `exclude` holds ids of messages that are not to
        be quoted, such as those of a chat history that you send yourself. `present` names further
        listeners, beside the members and the viewer, and so can only hold more back.
        """
        return assembly.context(
            self._runtime,
            self._id,
            viewer,
            text,
            others=() if present is None else present,
            with_members=True,
            at=at,
            budget=budget,
            exclude=exclude,
        )

    def recall(
        self,
        text: str,
        k: int = 10,
        *,
        as_of: datetime | None = None,
        viewer: str | None = None,
        present: Iterable[str] | None = None,
        since: datetime | None = None,
        speaker: str | None = None,
    ) -> list[Recollection]:
        """The `k` memories from any room that best match `text`, of those that all present heard.

        `text` is read as a question of `viewer`'s, so "my", "Bob" and "yesterday" find what they
        mean. `since` and `as_of` bound the time, and `speaker` is the id of who said it. With
        `since` or `speaker`, an empty `text` gives the latest memories first:

            room.recall("", since=monday, speaker="ben")
        """
        text, k, viewer = inputs.text(text), inputs.count(k, "k", MOST), _viewer(viewer)
        query = Query(
            vector=self._runtime.embed([text])[0],
            since=inputs.utc(since, "since"),
            as_of=inputs.utc(as_of, "as_of"),
            speaker=None if speaker is None else inputs.identifier(speaker, "speaker"),
        )
        now, config, others = self._runtime.now(), self._runtime.config, _others(present)

        def read(tx: Tx) -> list[Recollection]:
            look = partial(survey, tx, self._id, viewer, text, now, config, others=others)
            return reads.recollections(tx, look, text, query, k, now, config)

        return self._runtime.store.read(read)

    def recent(
        self, n: int = 20, *, viewer: str | None = None, present: Iterable[str] | None = None
    ) -> list[Memory]:
        """This room's last `n` messages that the members, `viewer` and `present` may all hear.

        They come oldest first, ready to be a model's chat history.
        """
        n = inputs.count(n, "n", MOST)
        return self._read(
            viewer, present, None, lambda tx, scene, _: recent(tx, scene, self._id, n)
        )

    def facts(
        self,
        about: str | None = None,
        *,
        kind: FactKind | None = None,
        viewer: str | None = None,
        present: Iterable[str] | None = None,
    ) -> list[Fact]:
        """The current facts, plans and promises, from any room, that all present may hear.

        `about` is a person's id, name or nickname, or a topic. `kind` is "belief", "desire",
        "intention" or "promise". The latest come first, and `Brain.retract(fact.id)` corrects one:

            [fact.text for fact in room.facts("ben", kind="promise") if fact.status == "open"]
        """
        about = None if about is None else inputs.identifier(about, "about")
        if kind not in (None, *get_args(FactKind)):
            raise InvalidInputError(
                f"kind must be one of {', '.join(get_args(FactKind))}, not {kind!r:.60}"
            )
        config = self._runtime.config
        return self._read(
            viewer,
            present,
            about and f"@{about}",
            lambda tx, scene, now: listing.facts(tx, scene, about, kind, now, config),
        )

    def about(
        self, person: str, *, viewer: str | None = None, present: Iterable[str] | None = None
    ) -> Hub:
        """All that the members, `viewer` and `present` may know of a person, by id or by name."""
        person, config = inputs.identifier(person, "person"), self._runtime.config
        return self._read(
            viewer,
            present,
            f"@{person}",
            lambda tx, scene, now: reads.about(tx, scene, person, now, config),
        )

    def check(
        self, draft: str, *, viewer: str | None = None, present: Iterable[str] | None = None
    ) -> Verdict:
        """Whether a reply gives away what a member, `viewer` or one of `present` has not heard."""
        draft, config = inputs.text(draft, "draft"), self._runtime.config
        vectors = self._runtime.embed(guard.passages(draft))
        return self._read(
            viewer,
            present,
            None,
            lambda tx, scene, _: guard.check(tx, scene, draft, vectors, config),
        )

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

        Raises `NotFoundError` for an unknown id, and `InvalidInputError` if the message lacks `quote`.
        """
        id, after = inputs.identifier(id, "id"), inputs.utc(after, "after")
        quote, heard_by = None if quote is None else inputs.text(quote, "quote"), self._runtime.audience(to)
        return self._write(lambda w: by_host.pass_on(w, self._id, id, heard_by(w.tx), quote, after))

    def confide(self, id: str) -> Request:
        """Keep a message, and the replies about it, to those who heard it when it was said.

        No open room or grant of history reaches it, and what was passed on from it is taken back.
        `Brain.retract(request.id)` makes it an ordinary message again. Raises `NotFoundError` for
        an unknown id.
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

    def _read(
        self,
        viewer: str | None,
        present: Iterable[str] | None,
        text: str | None,
        work: Callable[[Tx, Presence, datetime], T],
    ) -> T:
        """Run a read for the members, `viewer` and `present`. Names in `text` are looked up."""
        viewer, others = _viewer(viewer), _others(present)
        now, config = self._runtime.time(), self._runtime.config
        return self._runtime.store.read(
            lambda tx: work(tx, survey(tx, self._id, viewer, text, now, config, others=others), now)
        )

    def _store(self, messages: list[Message]) -> list[Memory]:
        return observe(self._runtime, self._id, messages, self._services)


def _viewer(viewer: str | None) -> str | None:
    return None if viewer is None else inputs.identifier(viewer, "viewer")


def _others(present: Iterable[str] | None) -> tuple[str, ...]:
    return () if present is None else inputs.identifiers(present, "present")


def _people(arguments: tuple[str, ...]) -> tuple[str, ...]:
    if any(isinstance(argument, list | tuple | set) for argument in arguments):
        raise InvalidInputError("Give each person as an argument of their own, or write *people")
    return inputs.identifiers(arguments, "people")
