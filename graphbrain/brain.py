"""The operator's handle on one agent's social memory."""

import os
from collections.abc import Iterable
from datetime import datetime

from graphbrain.audiences import membership, rooms
from graphbrain.brain_reads import BrainReads
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import corrections, merging, screening, signals, tombstones
from graphbrain.ingest.requests import acting
from graphbrain.ingest.rewriting import Writer
from graphbrain.memory import archive, deletion, erasure
from graphbrain.memory.archive import Archive
from graphbrain.memory.brain_deletion import delete_brain
from graphbrain.orchestrators import mapping
from graphbrain.room import Room
from graphbrain.services import Services
from graphbrain.social import people, relations
from graphbrain.social.duplicates import duplicates
from graphbrain.social.relations import Source
from graphbrain.types import inputs
from graphbrain.types.erasure import Erasure
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import (
    Duplicate,
    Everyone,
    Hint,
    History,
    Memory,
    Message,
    Person,
    Place,
    Rating,
    Role,
)


class Brain(BrainReads, Services):
    """One agent's memory within one tenant. It may be shared between threads.

    A brain sees everything unless a read is given `present`. To speak to people, use a `Room`.
    """

    def person(
        self,
        id: str,
        name: str | None = None,
        *,
        aliases: Iterable[str] = (),
        gender: str | None = None,
    ) -> Person:
        """Create or update a person. What is given here has no audience: anybody may see it."""
        id = inputs.identifier(id, "id")
        name = None if name is None else inputs.identifier(name, "name")
        also = inputs.identifiers(aliases, "aliases", inputs.MAX_ALIASES)
        known_gender = None if gender is None else people.parse_gender(gender)
        return self._runtime.write(lambda tx: people.declare(tx, id, name, also, known_gender))

    def people(self) -> list[Person]:
        return self._runtime.store.read(people.everybody)

    def merge(self, keep: str, other: str) -> Person:
        """Make two ids one person, who has heard all that either has. Both ids keep working."""
        keep, other = inputs.identifier(keep, "keep"), inputs.identifier(other, "other")
        return self._runtime.write(lambda tx: merging.merge(tx, keep, other))

    def unmerge(self, other: str) -> Person:
        """Undo a merge. Whatever came under the id `other`, before or since, goes back to it."""
        other = inputs.identifier(other, "other")
        now, config = self._runtime.time(), self._runtime.config
        return self._runtime.write(lambda tx: merging.unmerge(tx, other, now, config))

    def duplicates(self, limit: int = 100) -> list[Duplicate]:
        """Pairs of ids that may be one person, the likeliest first. It merges nobody."""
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
        """Open a room. A new one needs `members` or `public=True`.

        `members` replaces the list of an existing room. Given another room, this one follows that
        room's list. With `history="open"`, newcomers may hear the past.

        `partial=True` says that there may be listeners beyond `members`. The room's prompts then
        use only its own past and what is public. It stays so until `partial=False` is given.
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
        rows = self._runtime.store.read(lambda tx: tx.rows("audiences/rooms/all"))
        return [Room(self._runtime, **row) for row in rows]

    def relate(
        self,
        a: str,
        role: str,
        *,
        of: str,
        audience: Iterable[str] | Place | Everyone,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Role:
        """State that `a` is `role` of another person, as known to `audience`."""
        a, of = inputs.identifier(a, "a"), inputs.identifier(of, "of")
        role = inputs.identifier(role, "role").strip()
        since, until = inputs.utc(since, "since"), inputs.utc(until, "until")
        heard_by, now = self._runtime.audience(audience), self._runtime.time()

        def write(tx: WriteTx) -> Role:
            source = Source("host", heard_by(tx), now, tx.next_seq())
            return relations.relate(tx, a, role, of, source, since=since, until=until)

        return self._runtime.write(write)

    def correct_role(self, id: str, role: str, *, person: str | None = None) -> Role:
        """Replace a wrong role with the right one, for exactly those who knew the wrong one.

        If it was read from messages, the right one rests on them too. It goes when they are
        deleted, edited or taken into confidence. Other words for the pair, such as "boyfriend"
        beside "fiance", are left as they are.

            wrong = brain.kinship("charlie", to="ross")[0].steps[0]
            brain.correct_role(wrong.id, "girlfriend", person="charlie")

        Args:
            id: The wrong role's id. It is retracted, and is not read from its messages again.
            role: The right word, as for `relate`.
            person: Which of the two people holds the right role. By default, the same one.

        Raises:
            NotFoundError: If there is no such role.
            InvalidInputError: If `person` is neither of the two.
        """
        id, role = inputs.identifier(id, "id"), inputs.identifier(role, "role").strip()
        person = None if person is None else inputs.identifier(person, "person")
        return self._runtime.write(lambda tx: relations.correct(tx, id, role, person))

    def rate(
        self,
        a: str,
        b: str,
        value: float,
        *,
        audience: Iterable[str] | Place | Everyone,
        at: datetime | None = None,
    ) -> Rating:
        """Record `a`'s stance toward `b`, from -1 to 1. The latest visible rating counts."""
        a, b = inputs.identifier(a, "a"), inputs.identifier(b, "b")
        value, when = inputs.number(value, "value", -1, 1), self._runtime.time(at)
        heard_by = self._runtime.audience(audience)
        return self._runtime.write(
            lambda tx: relations.rate(
                tx, a, b, value, Source("host", heard_by(tx), when, tx.next_seq())
            )
        )

    def avoid(self, topic: str, *, around: str, audience: Iterable[str] | Place | Everyone) -> Hint:
        """Ask the agent to keep off a topic where `around` is present.

        The hint is in the prompt, so it is shown only if everybody present is in `audience`.
        """
        topic = inputs.identifier(topic, "topic").strip()
        around = inputs.identifier(around, "around")
        heard_by = self._runtime.audience(audience)
        return self._runtime.write(lambda tx: relations.avoid(tx, topic, around, heard_by(tx)))

    def remember(
        self,
        text: str,
        *,
        audience: Iterable[str] | Place | Everyone,
        at: datetime | None = None,
        importance: float | None = None,
    ) -> Memory:
        """Store a note, with no room or speaker, that `audience` may recall."""
        note = Message(speaker=None, text=text, at=at, importance=importance)
        return corrections.remember(self._runtime, note, self._runtime.audience(audience))

    def retract(self, id: str) -> None:
        """Undo a role, rating, hint, note, signal, fact or request, by its id.

        Raises:
            InvalidInputError: For a request to forget that was carried out.
        """
        id = inputs.identifier(id, "id")

        def write(tx: WriteTx) -> None:
            if acting.undo(self._writer(tx), id):
                return
            if not (corrections.retract(tx, None, id) or signals.retract(tx, id)):
                relations.retract(tx, id)

        self._runtime.write(write)

    def erase(self, person: str, *, all_agents: bool = False, dry_run: bool = False) -> Erasure:
        """Delete a person, their messages, the messages about them, and all that came of those.

        Messages that only may be about them are kept, and returned in `Erasure.doubtful`. If the
        call is interrupted, call it again or `tick`.

        Args:
            person: Any of the person's ids.
            all_agents: Erase them from every brain of this tenant.
            dry_run: Change nothing, and list in `Erasure.would_delete` what would go.

        Raises:
            InvalidInputError: If `person` is the agent.
        """
        person = inputs.identifier(person, "person")
        flags = inputs.flag(all_agents, "all_agents"), inputs.flag(dry_run, "dry_run")
        return erasure.erase(self._runtime, person, *map(bool, flags))

    def delete_room(self, id: str, *, followers: bool = False) -> Erasure:
        """Delete a room, its messages, what came of them, and all that has it as its audience.

        Its members stay. If the call is interrupted, call it again or `tick`.

        Args:
            id: The room's id. If there is no such room, every count returned is 0.
            followers: Also delete the rooms that follow this room's member list.

        Raises:
            InvalidInputError: If other rooms follow it and `followers` is not set.
        """
        id, too = inputs.identifier(id, "id"), bool(inputs.flag(followers, "followers"))
        return deletion.delete_room(self._runtime, id, too)

    def delete(self) -> Erasure:
        """Delete all that this agent stores in this tenant, which leaves an empty brain.

        If the call is interrupted, the brain refuses writes until it is called again.

        Raises:
            GraphbrainError: If another call, such as a restore, fills the brain meanwhile.
        """
        return delete_brain(self._runtime.store)

    def erased(self, ids: Iterable[str]) -> set[str]:
        """Those of `ids` that have been erased from this brain."""
        asked = inputs.identifiers(ids, "ids")
        return self._runtime.store.read(lambda tx: tombstones.erased(tx, asked))

    def export(
        self, path: str | os.PathLike[str], *, person: str | None = None, unheard: bool = False
    ) -> Archive:
        """Write the whole brain, or one person's own data, as JSON Lines.

        Args:
            path: The file to write. It replaces any file of that name.
            person: Write only this person's data, and of that only what they may hear.
            unheard: With `person`, add what is stored about them that they may not hear.

        Raises:
            InvalidInputError: If the file cannot be written, or `unheard` has no `person`.
            NotFoundError: If there is no such person.
        """
        person = None if person is None else inputs.identifier(person, "person")
        unheard = bool(inputs.flag(unheard, "unheard"))
        return archive.export(self._runtime, inputs.path(path), person, unheard)

    def restore(self, path: str | os.PathLike[str]) -> Archive:
        """Fill this brain, which must be empty, from an export."""
        return archive.restore(self._runtime, inputs.path(path))

    def _writer(self, tx: WriteTx) -> Writer:
        return Writer(tx, self._runtime, mapping.services(self._runtime))
