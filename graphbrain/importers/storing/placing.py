"""Which room of a brain a chat belongs in. One chat has one room, and two never share one."""

import re
from collections.abc import Collection
from itertools import count

from graphbrain.brain import Brain
from graphbrain.importers.accounts import told_apart
from graphbrain.importers.identities import plain
from graphbrain.importers.storing import stored
from graphbrain.importers.summary import RoomSummary
from graphbrain.importers.turns import USER
from graphbrain.types.errors import InvalidInputError

_PROOF = 3  # messages in common: one or two may have been sent to both of two chats


def place(brain: Brain, room: RoomSummary, existing: Collection[str]) -> str:
    chat = room.chat
    if chat.kind == "unidentified":
        return _by_content(brain, room, existing)
    if chat.key is None:
        return chat.room
    renamed = (id for id in existing if id.endswith(f":{chat.key}"))
    id = chat.room if chat.room in existing else next(renamed, chat.room)
    if chat.kind == "direct" and id in existing:
        # Telegram knows a direct chat by the other person alone, whoever exports it.
        members = {stay.person for stay in stored.stays(brain, id)}
        if len(members | set(room.people)) > 2 and set(room.people) - members:
            raise InvalidInputError(
                f"Room {id!r} is a conversation of {' and '.join(sorted(members))}, and this is "
                f"one of {' and '.join(room.people)}: export it alone, and give it a --room"
            )
    return id


def place_file(
    brain: Brain, room: RoomSummary, existing: Collection[str], given: list[str] | None
) -> str:
    """The room of a file that names none. Its name alone is no reason to share one."""
    title = room.chat.room
    numbered = re.compile(rf"{re.escape(title)}( \(\d+\))?")
    namesakes = stored.rooms(brain, [id for id in existing if numbered.fullmatch(id)])
    fits = {id: _fit(brain, room, namesakes[id], given) for id in sorted(namesakes)}
    if any(fits.values()):
        return max(fits, key=fits.__getitem__)
    if title not in namesakes or not namesakes[title].messages:
        return title
    return next(id for number in count(2) if (id := told_apart(title, number)) not in existing)


def _fit(brain: Brain, room: RoomSummary, there: stored.StoredRoom, given: list[str] | None) -> int:
    """0 if a stored room is not this file's. Otherwise, more for each message that they share."""
    sample = {m.id: m for m in (*room.first_lines, *room.last_lines) if m.id}
    held = stored.lines(brain, there.id, sample)
    shared = sum(
        speaker == sample[id].speaker and plain(text) == plain(sample[id].text)
        for id, (speaker, text) in held.items()
    )
    if shared == len(sample):
        return 1 + shared
    if len(held) > 2 * shared:  # many files number their messages from 1
        return 0
    members = {stay.person for stay in stored.stays(brain, there.id) if stay.lasts} - {brain.agent}
    people = set(room.founders(given)) - {brain.agent}
    has_grown = 0 < shared == there.messages and (
        members <= people or (not given and (people <= members or room.first_at is not None))
    )
    is_emptied = not there.messages and members == people and USER not in people
    is_proven = shared >= (_PROOF if room.first_at and shared == len(held) else 10 * _PROOF)
    is_later = bool(there.settled_at and room.first_at and room.first_at >= there.settled_at)
    # Any assistant's unnamed user has the same id, so that id does not show the same person.
    continues = members == people and USER not in people and (shared > 0 or is_later)
    return 1 + shared if has_grown or is_emptied or is_proven or continues else 0


def _by_content(brain: Brain, room: RoomSummary, existing: Collection[str]) -> str:
    title, sample = room.chat.room, [*room.opening, *room.ending]
    for holder in stored.holders(brain, sample) if existing else ():
        is_namesake = holder.room == title or holder.room.startswith(f"{title} (")
        runs_on = sample[0] in holder.ids or sample[-1] in holder.ids
        is_whole = len(holder.ids) == len(sample)
        is_proven = holder.speakers > 1 and (len(holder.ids) >= _PROOF or is_whole)
        if runs_on and (is_namesake or is_proven or len(holder.ids) >= 10 * _PROOF):
            return holder.room
        if is_namesake and is_proven:
            return holder.room
    if title not in existing or _continues(brain, room):
        return title
    return next(id for number in count(2) if (id := told_apart(title, number)) not in existing)


def _continues(brain: Brain, room: RoomSummary) -> bool:
    """Whether a chat with no message in the room of its title may go there all the same."""
    title = room.chat.room
    there = stored.rooms(brain, [title])[title]
    if not there.messages:
        return True
    members = {stay.person for stay in stored.stays(brain, title) if stay.lasts}
    is_later = bool(there.settled_at and room.first_at and room.first_at >= there.settled_at)
    return is_later and members == set(room.founders()) - {brain.agent}
