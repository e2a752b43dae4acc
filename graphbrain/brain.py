"""The operator's handle on one agent's social memory."""

from collections.abc import Iterable
from datetime import datetime

from graphbrain.audiences import membership, rooms
from graphbrain.brain_data import BrainData
from graphbrain.brain_reads import BrainReads
from graphbrain.brain_relations import BrainRelations
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import corrections, merging, screening, signals
from graphbrain.ingest.requests import acting
from graphbrain.ingest.rewriting import Writer
from graphbrain.memory import deletion
from graphbrain.orchestrators import mapping
from graphbrain.room import Room
from graphbrain.services import Services
from graphbrain.social import people, relations
from graphbrain.social.duplicates import duplicates
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import (
    Duplicate,
    Everyone,
    History,
    Memory,
    Message,
    Person,
    Place,
)


class Brain(BrainReads, BrainRelations, BrainData, Services):
    """One agent's memory of the people around it, within one tenant.

        with Brain.local("./family", agent="juno") as brain:
            home = brain.room("home", members=["ana", "ben"])
            home.observe("ana", "Ben is my brother")
            prompt = home.context("ben", "Who is my sister?").prompt

    Open one with `Brain.local`, with `Brain.connect`, or on your own driver. It may be shared
    between threads, and a write is committed when its call returns.

    Everything stored has an audience: the people who heard it. A brain is the handle of the host,
    meaning your application, so its reads ignore audiences unless they are given `present`. To
    speak to people, use a `Room`, whose reads always keep to them.

    People and rooms are named by your own ids, which are compared exactly, and a write creates the
    people that it names. Times are timezone-aware datetimes.

    Any call on a brain, its rooms or its services can raise the two errors below, so the methods
    list only their further causes.

    Raises:
        InvalidInputError: If an argument has the wrong type or is out of range: for instance a
            naive datetime, a blank id, an id of over 256 characters, a text of over 32,000, or a
            read for no listener at all, as with `circle(ego, present=[])`.
        DatabaseError: If Neo4j cannot be reached or refuses a query, or the brain is closed.
    """

    def person(
        self,
        id: str,
        name: str | None = None,
        *,
        aliases: Iterable[str] = (),
        gender: str | None = None,
    ) -> Person:
        """Create a person or update one, so that messages which name them are linked to them.

            brain.person("discord:4711", "Katherine", aliases=["Kate"], gender="female")

        What you leave out stays as it was. Names, aliases and gender have no audience and may
        appear in any prompt, so keep secrets out of them.

        Args:
            id: Your own id for the person, as used for speakers and members.
            name: What prompts call them. Until one is given, the id serves as their name.
            aliases: Other names that they go by. They are added to the earlier ones.
            gender: "female", "male" or "nonbinary". It turns "sibling" into "sister", for example.

        Raises:
            InvalidInputError: If `gender` is unknown, or the person would have over 100 aliases.
        """
        id = inputs.identifier(id, "id")
        name = None if name is None else inputs.identifier(name, "name")
        also = inputs.identifiers(aliases, "aliases", inputs.MAX_ALIASES)
        known_gender = None if gender is None else people.parse_gender(gender)
        return self._runtime.write(lambda tx: people.declare(tx, id, name, also, known_gender))

    def people(self) -> list[Person]:
        """List everybody in the brain, whoever has heard of them.

        That includes the agent, from the first write on, and people who were only spoken of, whose
        ids graphbrain made up.
        """
        return self._runtime.store.read(people.everybody)

    def merge(self, keep: str, other: str) -> Person:
        """Make two ids one person, as when somebody writes from two accounts.

            brain.merge("ana", "discord:ana")

        The person may then hear all that either id has heard, so merge only when you are sure. Both
        ids keep working, and `unmerge` undoes the merge.

        Args:
            keep: The id that results will give, and whose name and gender the person keeps.
            other: The id that becomes a second id of that person.

        Returns:
            The merged person, with `other` in `merged`.

        Raises:
            NotFoundError: If either id is unknown.
            InvalidInputError: If the ids are equal, one is the agent's, or `other` is already
                merged into somebody else.
        """
        keep, other = inputs.identifier(keep, "keep"), inputs.identifier(other, "other")
        return self._runtime.write(lambda tx: merging.merge(tx, keep, other))

    def unmerge(self, other: str) -> Person:
        """Undo a merge, making an id a person of its own again.

        Every message, membership and role that came under that id, before the merge or since, goes
        back to it.

        Args:
            other: The id that was given to `merge` as `other`.

        Returns:
            The person who was split off.

        Raises:
            NotFoundError: If the id is unknown, or is not merged into anybody.
        """
        other = inputs.identifier(other, "other")
        now, config = self._runtime.time(), self._runtime.config
        return self._runtime.write(lambda tx: merging.unmerge(tx, other, now, config))

    def duplicates(self, limit: int = 100) -> list[Duplicate]:
        """Suggest pairs of ids that may be one person, the likeliest first. Nobody is merged.

            for pair in brain.duplicates():
                print(pair.a, pair.b, pair.reason)

        A pair has similar names, or ids that differ only by platform. People who talk to each
        other, or have a role or rating between them, are never suggested.

        Args:
            limit: The most pairs to return.
        """
        limit = inputs.count(limit, "limit")
        return self._runtime.store.read(lambda tx: duplicates(tx, limit))

    def room(
        self,
        id: str,
        members: Iterable[str] | Place | None = None,
        *,
        history: History | None = None,
        public: bool | None = None,
        partial: bool | None = None,
    ) -> Room:
        """Create a room or open an existing one. A room is any place where people talk.

            home = brain.room("home", members=["ana", "ben"])
            thread = brain.room("holiday-plans", members=home)  # follows home's member list
            home = brain.room("home")  # opens it and changes nothing

        `history`, `public` and the room that it follows are fixed at creation, because a change
        would alter who heard the past.

        Args:
            id: Your own id for the room, such as a channel's.
            members: The ids of the people in it. For an existing room they replace the member list.
                Give a `Room` instead to have this room follow that room's list.
            history: With "open", people who join later may hear the past. The default is "closed".
            public: Make all that is said aloud here known to everybody. The room's prompts then use
                only what is public.
            partial: Whether there may be listeners whom you cannot list. The room's prompts then
                use only its own past and what is public, until `partial=False` is given.

        Raises:
            NotFoundError: If the room is new and has none of `members`, `public=True` and
                `partial=True`.
            InvalidInputError: If a fixed setting would change, a room that follows another is given
                listeners of its own, or the room is being deleted.
        """
        id, public = inputs.identifier(id, "id"), inputs.flag(public, "public")
        partial = inputs.flag(partial, "partial")
        if history not in (None, "closed", "open"):
            raise InvalidInputError(f"history must be 'closed' or 'open', not {history!r}")
        follows = listed = None
        if isinstance(members, Place):
            follows = self._runtime.own(members)
        elif members is not None:
            listed = inputs.identifiers(members, "members")

        def write(tx: WriteTx) -> rooms.RoomState:
            deleting, now = deletion.unfinished(tx), self._runtime.time()
            state = membership.open_room(
                tx,
                id,
                members=listed,
                follows=follows,
                history=history,
                public=public,
                partial=partial,
                now=now,
            )
            deletion.refuse_reuse(state, deleting.get())
            screening.hold(self._writer(tx), state.roster)
            return state

        if members is None and not public and partial is None:
            state = self._runtime.store.read(lambda tx: rooms.load(tx, id))
            membership.check_settings(state, history, public)
        else:
            state = self._runtime.write(write)
        return Room(self._runtime, id, state.history, state.public, state.partial)

    def rooms(self) -> list[Room]:
        """List every room of this brain, whoever its members are."""
        rows = self._runtime.store.read(lambda tx: tx.rows("audiences/rooms/all"))
        return [Room(self._runtime, **row) for row in rows]

    def remember(
        self,
        text: str,
        *,
        audience: Iterable[str] | Place | Everyone,
        at: datetime | None = None,
        importance: float | None = None,
    ) -> Memory:
        """Store a note: a memory that has no room or speaker, and is recalled as messages are.

            brain.remember("The spare key is under the mat", audience=["ana", "ben"])

        Args:
            text: What to remember. The same text, audience and time are stored only once.
            audience: Who may know this: a list of ids, `EVERYONE`, or a `Room`, which stands for
                those who would hear a message said there now.
            at: The time that the note is dated. By default, now.
            importance: How much it is worth keeping, from 0 to 1. By default, estimated from the
                text.
        """
        note = Message(speaker=None, text=text, at=at, importance=importance)
        return corrections.remember(self._runtime, note, self._runtime.audience(audience))

    def retract(self, id: str) -> None:
        """Undo a role, rating, hint, note, summary, signal, fact or request.

            role = brain.relate("ana", "boss", of="ben", audience=EVERYONE)
            brain.retract(role.id)

        To delete a message, use `Room.retract`, since a message's id is unique only in its room.

        Args:
            id: The `id` of the `Role`, `Rating`, `Hint`, `Memory`, `Receipt`, `Fact` or `Request`.

        Raises:
            NotFoundError: If nothing has that id.
            InvalidInputError: For a request to forget that was carried out, as the words are gone.
        """
        id = inputs.identifier(id, "id")

        def write(tx: WriteTx) -> None:
            if acting.undo(self._writer(tx), id):
                return
            if not (corrections.retract(tx, None, id) or signals.retract(tx, id)):
                relations.retract(tx, id)

        self._runtime.write(write)

    def _writer(self, tx: WriteTx) -> Writer:
        return Writer(tx, self._runtime, mapping.services(self._runtime))
