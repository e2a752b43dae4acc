"""Keeps a room's members, and their names, in step with who can read its chat.

A listing says who is there now, and not since when. So a leaver is taken to have gone at the
earliest time that is possible, and a newcomer to have come at the latest. Messages carry the
platform's time, so one that waited in a queue is heard by neither.
"""

import heapq
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime, timedelta

from graphbrain.agents.bots.lanes import describe, log
from graphbrain.agents.bots.platform import Change, Chat, Platform, Readers, Received
from graphbrain.agents.bots.retrying import Retrying
from graphbrain.agents.bots.text import storable
from graphbrain.audiences import rooms
from graphbrain.brain import Brain
from graphbrain.room import Room
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import MAX_ID_LENGTH, MAX_PEOPLE

MOST_LOOKED_UP = 100  # members of one chat. The others get their names when they speak.
_MOST_MEMBERS = MAX_PEOPLE - 2  # leaves a place for the unknown listeners and for a speaker
_FRESH = timedelta(seconds=5)  # for which a listing is taken to hold for a message
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class Roster:
    def __init__(self, brain: Brain, platform: Platform, retrying: Retrying) -> None:
        self._brain, self._platform, self._retrying = brain, platform, retrying
        self._names: dict[str, str] = {}
        self.announced: list[Change] = []
        """Changes that still wait in a queue, though a listing may already show them."""

    def sync(
        self,
        chat: Chat,
        message: Received | None = None,
        *,
        change: Change | None = None,
        candidates: Collection[str] = (),
    ) -> Room:
        """The chat's room, with the members that it has now. `message` is about to be stored."""
        # The graph decides whose list it is: a library may not know a thread's parent every time.
        stored = self._state(chat.id)
        top = Chat(stored.roster, is_direct=chat.is_direct) if stored else chat.top
        known, speaker = self.members(top.id), {message.speaker} if message else set()
        changes = [c for c in (change, *self.announced) if c and c.covers(top.id)]
        joined = {person for c in changes for person in c.joined}
        before = known or set()
        readers = self._list(top, before | speaker, joined.union(candidates))
        members, is_partial = set(readers.names), readers.is_partial
        if len(members) > _MOST_MEMBERS:
            stay = sorted(members & before - speaker)[: _MOST_MEMBERS - 1]
            members, is_partial = {*stay, *speaker}, True
        if is_partial:
            members -= {person for c in changes for person in c.left} - joined

        if known is None:
            room = self._brain.room(top.id, sorted(members), partial=is_partial)
        else:
            room = self._brain.room(top.id)
            if leavers := known - members:
                self._dated(room, _LONG_AGO, lambda at: room.leave(*leavers, at=at))
                known = set(room.members)  # somebody leaves under all their merged ids
            new = members - known
            # In a partial room, speaking is how most members become known.
            seen_to_join = joined | (new & speaker if room.partial else set())
            if any(c.admits_anybody for c in changes):
                seen_to_join |= new
            shown = seen_to_join.intersection(members, readers.see_history)
            since = self._brain._runtime.now()
            if message and not changes and since - message.at < _FRESH:
                since = min(since, message.at)
            self._join(room, shown, since, history=True)
            self._join(room, new - shown, since, history=False)
            if room.partial != is_partial:
                room = self._brain.room(top.id, partial=is_partial)
        self.name({p: readers.names.get(p) for p in heapq.nsmallest(MOST_LOOKED_UP, members)})
        return room if top.id == chat.id else self._brain.room(chat.id, None if stored else room)

    def members(self, room: str) -> set[str] | None:
        """The stored members, or `None` if there is no such room."""
        return set(self._brain.room(room).members) if self._state(room) else None

    def name(self, names: Mapping[str, str | None]) -> None:
        for person, given in names.items():
            name = storable(given or "", MAX_ID_LENGTH)
            if name and self._names.get(person) != name:
                self._brain.person(person, name)
                self._names[person] = name

    def _list(self, chat: Chat, known: set[str], candidates: set[str]) -> Readers:
        if chat.is_direct:
            return Readers(dict.fromkeys(known))
        try:
            return self._retrying.rate_limit(
                lambda: self._platform.readers(chat, known | candidates)
            )
        except Exception as error:  # each library has its own
            log.warning("Cannot list who reads %s, so it is partial: %s", chat.id, describe(error))
            return Readers(dict.fromkeys(known), is_partial=True)

    def _join(self, room: Room, people: set[str], since: datetime, *, history: bool) -> None:
        if people:
            self._dated(room, since, lambda at: room.join(*people, at=at, history=history))

    def _dated(self, room: Room, at: datetime, change: Callable[[datetime | None], None]) -> None:
        """Make a change of members at `at`, or as soon after as the room's messages allow."""
        state = self._state(room.id)
        try:
            change(max(at, state.settled_at) if state else at)
        except InvalidInputError:  # the host has stored a message meanwhile
            change(None)

    def _state(self, room: str) -> rooms.RoomState | None:
        return self._brain._runtime.store.read(lambda tx: rooms.find(tx, room))
