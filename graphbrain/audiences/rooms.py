"""Rooms and their member lists. Each change of members starts a new numbered epoch."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from graphbrain.audiences.audiences import PUBLIC, Audience
from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Row, Tx, WriteTx
from graphbrain.graph.times import from_micros
from graphbrain.social import identity, people
from graphbrain.types.errors import InvalidInputError, NotFoundError
from graphbrain.types.ids import digest
from graphbrain.types.inputs import MAX_PEOPLE
from graphbrain.types.models import History

BEGINNING = datetime.min.replace(tzinfo=UTC)


class Stay(NamedTuple):
    """One unbroken membership. The ends are `None` for "from the start" and "still there"."""

    first_epoch: int
    last_epoch: int | None
    joined_at: datetime | None = None
    left_at: datetime | None = None
    history: bool | None = None
    hears_from: int | None = None
    """The earliest epoch that its history reaches, if that is limited."""

    def covers(self, epoch: int) -> bool:
        return self.first_epoch <= epoch and (self.last_epoch is None or epoch <= self.last_epoch)


class Epoch(NamedTuple):
    number: int
    few: list[str] | None
    """The members during this epoch if there are at most two, and otherwise `None`."""


@dataclass
class RoomState:
    """A room as one transaction sees it, with the stays of only those people it was loaded for."""

    id: str
    history: History
    public: bool
    roster: str
    """The room whose member list it uses: itself, or the one it follows."""
    epoch: Epoch
    size: int
    settled_at: datetime
    """The time of the latest message or change of members. Anything earlier counts as backdated.

    Private messages do not advance `settled_at`, or a hidden one could make a later message count
    as backdated.
    """
    heard_until: datetime | None
    """As `settled_at`, but a message counts only up to the clock's time when it was stored."""
    stays: dict[str, list[Stay]]
    """People who are not in the graph have no entry."""
    partial: bool = False
    """Whether it has listeners beyond its members."""

    def has(self, person: str, epoch: int | None = None) -> bool:
        number = self.epoch.number if epoch is None else epoch
        return any(stay.covers(number) for stay in self.stays.get(person, ()))

    def is_settled(self, at: datetime, now: datetime) -> bool:
        """Whether it is too late for the member list to change at this time.

        A message that is dated ahead of the clock may be a slip, which must not freeze the list.
        So it settles only the times that are nearer to it than to the clock.
        """
        if at >= self.settled_at:
            return False
        return at < self.sure_until(now) or self.settled_at - at <= at - now

    def sure_until(self, now: datetime) -> datetime:
        """`heard_until`, which a room from before schema 3 lacks."""
        return self.heard_until or min(self.settled_at, now)

    def audience(self, epoch: int | None = None) -> Audience:
        number = self.epoch.number if epoch is None else epoch
        return PUBLIC if self.public else Audience("epoch", self.roster, number, self.history)

    def sealed(self, epoch: int) -> Audience:
        """The audience of a confidence. In a public room, too, it is the members."""
        return Audience("epoch", self.roster, epoch, "sealed")


def find(tx: Tx, id: str, named: Iterable[str] = ()) -> RoomState | None:
    return seek(tx, id, named).get()


def seek(tx: Tx, id: str, named: Iterable[str]) -> Later[RoomState | None]:
    found = tx.later("audiences/rooms/get", id=id, people=list(named))
    return found.then(lambda row: _state(id, native(row)))


def _state(id: str, row: Row | None) -> RoomState | None:
    if row is None:
        return None
    return RoomState(
        id=id,
        history=row["history"],
        public=row["public"],
        roster=row["roster"],
        epoch=Epoch(row["epoch"], row["few"]),
        size=row["size"],
        settled_at=BEGINNING if row["settled_at"] is None else from_micros(row["settled_at"]),
        heard_until=None if row["heard_until"] is None else from_micros(row["heard_until"]),
        partial=bool(row["partial"]),
        stays={person: [Stay(*stay) for stay in stays] for person, stays in row["stays"]},
    )


def load(tx: Tx, id: str, named: Iterable[str] = ()) -> RoomState:
    if room := find(tx, id, named):
        return room
    raise missing(id)


def missing(id: str) -> NotFoundError:
    return NotFoundError(f"There is no room {id!r}: give members=[...] or public=True to create it")


def members(tx: Tx, id: str) -> list[str]:
    ids: list[str] = tx.value("audiences/rooms/members", id=id)
    return ids


def epochs_at(tx: Tx, room: RoomState, times: Collection[datetime]) -> dict[datetime, Epoch]:
    if not times:
        return {}
    found = tx.value("audiences/rooms/epochs_at", room=room.roster, times=list(times))
    return {at: Epoch(*epoch) for at, epoch in zip(times, found, strict=True)}


def begin_epoch(
    tx: WriteTx,
    room: RoomState,
    at: datetime | None,
    *,
    joining: Collection[str] = (),
    leaving: Collection[str] = (),
    history: bool | None = None,
    hears_from: int | None = None,
) -> None:
    """Change the member list, in the graph and in `room`. `hears_from` limits any history."""
    number, size = room.epoch.number + 1, room.size + len(joining) - len(leaving)
    if size > MAX_PEOPLE:
        raise InvalidInputError(
            f"Room {room.roster!r} would have {size:,} members and the limit is {MAX_PEOPLE:,}: "
            "have some leave first"
        )
    room.settled_at = max(room.settled_at, at or BEGINNING)
    room.heard_until = max(room.heard_until or BEGINNING, at or BEGINNING)
    limits = {p: hears_from if history else _withheld(room.stays.get(p, ())) for p in joining}
    people.create(tx, (person for person in joining if person not in room.stays))
    tx.rows(
        "audiences/rooms/change_members",
        room=room.roster,
        id=digest(room.roster, number),
        epoch=number,
        size=size,
        at=at,
        settled_at=room.settled_at if at else None,
        heard_until=room.heard_until,
        joining=list(limits.items()),
        leaving=list(leaving),
        history=history,
    )
    identity.absorb(tx, joining)
    for person in joining:
        room.stays.setdefault(person, []).append(
            Stay(number, None, at, None, history, limits[person])
        )
    few = room.epoch.few
    room.epoch = Epoch(number, [*few, *joining] if few is not None and size <= 2 else None)
    room.size = size


def _withheld(stays: Iterable[Stay]) -> int | None:
    """The epoch before which the past was withheld from somebody. Rejoining does not give it."""
    limits = (stay.first_epoch if stay.history is False else stay.hears_from for stay in stays)
    return max(filter(None, limits), default=None)
