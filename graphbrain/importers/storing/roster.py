"""Follows a chat's members through its export. The order of the file decides who heard what."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta

from graphbrain.importers.events import Presence
from graphbrain.importers.storing.stored import Stay, StoredRoom
from graphbrain.importers.summary import RoomSummary
from graphbrain.types.models import Message

_BEGINNING, _END = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
_SLIP = timedelta(days=1)  # a time further back than this is of an old message, not a slow clock


class Roster:
    """Gives each message as it is to be stored, and the joins and leaves that are still to make."""

    def __init__(
        self,
        room: RoomSummary,
        given: list[str] | None,
        stored: StoredRoom | None,
        stays: Collection[Stay],
    ) -> None:
        self._room = room
        self._present = dict.fromkeys(room.founders(given))
        self._remaining = room.appearances.copy()
        self._staying = {*(room.listed or ()), *(given or ())} if room.has_list else None
        self._is_corrected = given is not None
        self._latest = self._changed = _BEGINNING
        self._stays: dict[str, list[Stay]] = {}
        for stay in stays:
            self._stays.setdefault(stay.person, []).append(stay)
        self._recorded = Counter(
            (stay.person, how, at)
            for stay in stays
            for how, at in (("joins", stay.joined_at), ("leaves", stay.left_at))
        )
        self._settled = (stored and stored.settled_at) or _BEGINNING
        self._first_stored = (stored and stored.first_at) or _BEGINNING
        self._has_news = (room.last_at or _BEGINNING) > self._settled
        self._is_past_stored = False
        self._moved: set[str] = set()
        """Those whom this import has made join or leave."""
        self.disagrees = False
        """Whether the room's past lacks a change that the file has."""
        self._absent = dict.fromkeys(room.newcomers, _BEGINNING)
        """Those whom the file shows to be out, and since when."""
        self._contested_from = self._first_contested()

    def follow(self, event: Message | Presence) -> Iterator[Message | Presence]:
        assert event.at is not None
        if event.at > self._settled and not self._is_past_stored:
            self._is_past_stored = True
            since = self._settled if self._settled > _BEGINNING else event.at
            yield from self._drop_the_gone(since)
        if isinstance(event, Message):
            assert event.speaker is not None
            person = event.speaker
            self._mark(person, False, event.at)
            yield self._heard(event, event.at)
        else:
            person = event.person
            if event.how != "acts" or person not in self._present:
                yield from self._change(person, event.how == "leaves", event.at)
        self._remaining[person] -= 1
        if not self._remaining[person] and self._is_unlisted(person) and person in self._present:
            yield from self._change(person, True, event.at)  # the list says that they went

    def finish(self) -> Iterator[Presence]:
        """Whoever is on the list and not in the room came at some time, so no earlier than now."""
        if self._staying is not None and self._has_news and not self._is_corrected:
            for person in self._room.listed or ():
                stays = self._stays.get(person, ())
                is_new_here = self._stays and not any(stay.lasts for stay in stays)
                if is_new_here or person not in self._present:
                    yield from self._change(person, False, self._latest)

    def _heard(self, message: Message, at: datetime) -> Message:
        changes: dict[str, object] = {}
        if self._changed > at > self._changed - _SLIP:
            changes["at"] = self._changed.astimezone(at.tzinfo)
        if not all(person in self._present for person in message.to):
            changes["to"] = tuple(person for person in message.to if person in self._present)
        is_contested = self._contested_from <= max(at, self._changed) <= self._settled
        is_contested |= self.disagrees and at < self._settled
        if at < self._first_stored or is_contested or not self._has_news:
            changes["heard_by"] = tuple(self._present)  # the room does not know who was there
        self._latest = max(self._latest, at)
        return message.model_copy(update=changes) if changes else message

    def _is_unlisted(self, person: str) -> bool:
        return self._staying is not None and person not in self._staying

    def _mark(self, person: str, leaves: bool, at: datetime) -> None:
        was_absent = self._absent.pop(person, None) is not None
        if leaves:
            self._present.pop(person, None)
            self._absent[person] = at
        else:
            self._present[person] = None
        if (leaves or was_absent) and person in self._stays:
            self._contested_from = self._first_contested()

    def _first_contested(self) -> datetime:
        """From when the stored room has somebody whom the file has out. Equal times are common."""
        starts = (
            stay.joined_at or _BEGINNING
            for person, since in self._absent.items()
            for stay in self._stays.get(person, ())
            if (stay.left_at or _END) > since
        )
        return min(starts, default=_END)

    def _drop_the_gone(self, at: datetime) -> Iterator[Presence]:
        """Members of the stored room who have gone since, with no word of when."""
        for person, stays in self._stays.items():
            is_gone = self._is_unlisted(person) and not self._remaining[person]
            is_gone |= person in self._absent and person not in self._moved
            if is_gone and any(stay.lasts for stay in stays):
                self._moved.add(person)
                yield from self._change(person, True, at)

    def _change(self, person: str, leaves: bool, at: datetime) -> Iterator[Presence]:
        self._latest = self._changed = at = max(at, self._latest)
        change = Presence(self._room.chat.room, person, "leaves" if leaves else "joins", at)
        self._mark(person, leaves, at)
        if person not in self._moved:
            if self._recorded[person, change.how, at]:
                self._recorded[person, change.how, at] -= 1
                return
            if at < self._settled:
                self.disagrees = True
                is_current = (self._room.last_at or _BEGINNING) >= self._settled
                if not (is_current and self._is_outstanding(person, leaves, at)):
                    return
        self._moved.add(person)
        yield change._replace(at=max(at, self._settled))

    def _is_outstanding(self, person: str, leaves: bool, at: datetime) -> bool:
        """Whether the room knows nothing of a person that is later than this change."""
        stays = self._stays.get(person, ())
        if leaves:
            return any(stay.lasts and (stay.joined_at or _BEGINNING) < at for stay in stays)
        return not any(stay.lasts or (stay.left_at or at) >= at for stay in stays)
