"""Opening rooms, and the rules for joining and leaving them."""

from collections.abc import Callable, Collection
from datetime import datetime

from graphbrain.audiences import rooms
from graphbrain.audiences.rooms import BEGINNING, Epoch, RoomState, Stay
from graphbrain.graph.store import WriteTx
from graphbrain.social import identity
from graphbrain.social.people import unlisted_seat
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import History


def open_room(
    tx: WriteTx,
    id: str,
    *,
    members: Collection[str] | None,
    follows: str | None,
    history: History | None,
    public: bool | None,
    partial: bool | None,
    now: datetime,
) -> RoomState:
    """Create a room, or check an existing room's settings and replace its member list."""
    listed = [person for person in members or () if person != tx.agent]
    leader = rooms.load(tx, follows) if follows else None
    room = rooms.find(tx, id)
    if room is None:
        if members is None and leader is None and not (public or partial):
            raise rooms.missing(id)
        return _create(tx, id, listed, leader, history or "closed", public, partial)
    check_settings(room, history, public)
    if leader and leader.roster != room.roster:
        raise InvalidInputError(
            f"Room {id!r} uses the member list of {room.roster!r} and cannot start to follow "
            f"{leader.id!r}: use a new room id"
        )
    if members is not None:
        _require_own_list(room)
        old, new = set(rooms.members(tx, id)) - {unlisted_seat(id)}, set(listed)
        if old != new:
            rooms.begin_epoch(tx, room, now, joining=new - old, leaving=old - new)
        if tx.has_merges:
            tx.rows("audiences/rooms/mark_carried_out", room=id, carried=[], left=None)
    if partial is not None and partial != room.partial:
        _require_own_list(room)
        seat = [unlisted_seat(id)]
        room = rooms.load(tx, id, seat)
        rooms.begin_epoch(tx, room, now, joining=seat * partial, leaving=seat * (not partial))
        _set_partial(tx, room, partial)
    return room


def check_settings(room: RoomState, history: History | None, public: bool | None) -> None:
    for name, given, stored in (
        ("history", history, room.history),
        ("public", public, room.public),
    ):
        if given is not None and given != stored:
            raise InvalidInputError(
                f"Room {room.id!r} has {name}={stored!r}, and changing that would change who heard "
                f"its past: leave {name} out, or use a new room id"
            )


def join(
    tx: WriteTx,
    id: str,
    people: Collection[str],
    at: datetime | None,
    now: datetime,
    history: bool | None,
) -> bool:
    """Add people to a room. Returns whether anybody was given access to its earlier messages."""
    room, people = _prepare(tx, id, people)
    past = at if at is not None and room.is_settled(at, now) else None
    if past:
        _require_recorded(room, people, past, "join", _was_there)
    stays = [
        {"person": person, "first_epoch": stay.first_epoch}
        for person in people
        for stay in room.stays.get(person, ())
        if (_was_there([stay], past) if past else stay.last_epoch is None)
    ]
    granted = bool(
        history and stays and tx.value("audiences/rooms/grant_history", room=id, stays=stays)
    )
    if not past and (joining := [person for person in people if not room.has(person)]):
        rooms.begin_epoch(tx, room, at or now, joining=joining, history=history)
        granted |= bool(history)
    return granted


def leave(
    tx: WriteTx, id: str, people: Collection[str], at: datetime | None, now: datetime
) -> None:
    """Remove people from a room, each under all of their ids."""
    named = people
    room, people = _prepare(tx, id, sorted(identity.merged_with(tx, named)))
    leaving = []
    if at is not None and room.is_settled(at, now):
        _require_recorded(room, people, at, "leave", _had_left)
    elif leaving := [person for person in people if room.has(person)]:
        rooms.begin_epoch(tx, room, at or now, leaving=leaving)
    if tx.has_merges:
        # If none of the named ids was a member, the host meant the person and not one id.
        carried = set(leaving).difference(named) if set(named) & set(leaving) else ()
        tx.rows("audiences/rooms/mark_carried_out", room=id, carried=[*carried], left=[*named])


def readmit(tx: WriteTx, people: Collection[str], now: datetime) -> None:
    """After an unmerge, put back those who were removed only because they were merged.

    They were in the room all along, so they may hear what was said meanwhile.
    """
    for id, person, last_epoch in tx.value("audiences/rooms/carried_out", people=list(people)):
        if not (room := rooms.load(tx, id, [person])).has(person):
            rooms.begin_epoch(
                tx, room, now, joining=[person], history=True, hears_from=last_epoch + 1
            )


def _create(
    tx: WriteTx,
    id: str,
    members: list[str],
    leader: RoomState | None,
    history: History,
    public: bool | None,
    partial: bool | None,
) -> RoomState:
    if leader and partial not in (None, leader.partial):
        raise InvalidInputError(
            f"Room {id!r} follows {leader.id!r}, so it has the same listeners: leave partial out"
        )
    if leader and public is not None and public != leader.public:
        raise InvalidInputError(
            f"Room {id!r} follows {leader.id!r}, so it has the same listeners: "
            f"leave public out, or give members=[...] of its own"
        )
    public = leader.public if leader else bool(public)
    follows = leader.roster if leader else None
    tx.rows("audiences/rooms/create", id=id, history=history, public=public, follows=follows)
    room = RoomState(id, history, public, follows or id, Epoch(-1, []), 0, BEGINNING, BEGINNING, {})
    if leader:
        room.partial = leader.partial
    else:
        rooms.begin_epoch(tx, room, None, joining=members + [unlisted_seat(id)] * bool(partial))
        if partial:
            _set_partial(tx, room, True)
    return room


def _set_partial(tx: WriteTx, room: RoomState, partial: bool) -> None:
    tx.rows(
        "audiences/rooms/set_partial", room=room.id, seat=unlisted_seat(room.id), partial=partial
    )
    room.partial = partial


def _prepare(tx: WriteTx, id: str, people: Collection[str]) -> tuple[RoomState, list[str]]:
    others = [person for person in people if person != tx.agent]
    room = rooms.load(tx, id, others)
    _require_own_list(room)
    return room, others


def _require_own_list(room: RoomState) -> None:
    if room.roster != room.id:
        raise InvalidInputError(
            f"Room {room.id!r} follows the member list of {room.roster!r}: change the list there, "
            "or use a new room id for a list of its own"
        )


def _require_recorded(
    room: RoomState,
    people: Collection[str],
    at: datetime,
    verb: str,
    is_recorded: Callable[[list[Stay], datetime], bool],
) -> None:
    for person in people:
        if not is_recorded(room.stays.get(person, []), at):
            raise InvalidInputError(
                f"{person!r} cannot {verb} {room.id!r} at {at.isoformat()}: its newest message or "
                f"change of members is at {room.settled_at.isoformat()}, and who heard what is "
                "settled up to then. Give that time or a later one, or leave `at` out."
            )


def _was_there(stays: list[Stay], at: datetime) -> bool:
    return any((stay.joined_at or at) <= at <= (stay.left_at or at) for stay in stays)


def _had_left(stays: list[Stay], at: datetime) -> bool:
    return any(stay.left_at == at for stay in stays) or not _was_there(stays, at)
