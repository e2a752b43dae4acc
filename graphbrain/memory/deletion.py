"""Deletes rooms and audiences with all that they hold, in transactions of bounded size.

Every step can be repeated, and the room's node goes last. Until then the brain lists the room in
`deleting_rooms`, so the next `tick`, or deleting it again, finishes an interrupted deletion.
"""

from collections import Counter
from collections.abc import Sequence

from graphbrain.audiences.rooms import RoomState
from graphbrain.graph.store import Later, Tx, WriteTx
from graphbrain.ingest import removal, signals
from graphbrain.runtime import Runtime
from graphbrain.social import relations, ties
from graphbrain.types.erasure import Erasure
from graphbrain.types.errors import InvalidInputError

AT_ONCE = 1_000
"""The most nodes that one transaction sets out to delete or change."""
_PAIRS_AT_ONCE = 10


def delete_room(runtime: Runtime, id: str, followers: bool) -> Erasure:
    def begin(tx: WriteTx) -> None:
        found = tx.row("memory/deletion/room", id=id)
        others = sorted(set(found["rooms"]) - {id}) if found else []
        if others and not followers and id not in unfinished(tx).get():
            raise InvalidInputError(
                f"{len(others):,} other rooms, such as {others[0]!r}, use the member list of "
                f"{id!r}: delete them first, or give followers=True to delete them too"
            )
        tx.rows("memory/deletion/mark", ids=found["rooms"] if found else [])

    runtime.write(begin)
    return Erasure.model_validate(finish(runtime, id))


def unfinished(tx: Tx) -> Later[list[str]]:
    """The rooms whose deletion was begun and not finished."""
    return tx.later("memory/erasure/unfinished").then(lambda row: row["rooms"] if row else [])


def refuse_reuse(room: RoomState, deleting: list[str]) -> None:
    """New members must not be let into what is left of a room that the host takes for gone."""
    if half_deleted := {room.id, room.roster}.intersection(deleting):
        raise InvalidInputError(
            f"Room {min(half_deleted)!r} is being deleted, or its deletion was interrupted: "
            "wait for it, or call delete_room or tick to finish it"
        )


def finish(runtime: Runtime, id: str) -> Counter[str]:
    def step(tx: WriteTx) -> Counter[str] | None:
        # Checked at each step: another worker may have finished, and a new room have the id.
        room = id in unfinished(tx).get() and tx.row("memory/deletion/room", id=id)
        if not room:
            return None
        if ids := tx.value("memory/deletion/memories", count=AT_ONCE, **room):
            delete_memories(tx, ids)
            return Counter(messages=len(ids))
        if roles := delete_statements(tx, None, room["audiences"]):
            return Counter(roles=roles)
        if recount_some(tx) or delete_heard(tx, room["audiences"]) or not delete_rooms(tx, **room):
            return Counter()
        return Counter(brains=1, rooms=len(room["rooms"]))

    total = Counter[str]()
    while (done := runtime.write(step)) is not None:
        total += done
        if not done:  # the messages are gone, so each pair is counted only once
            recount(runtime)
    return total


def delete_memories(tx: WriteTx, ids: Sequence[str], erased: str | None = None) -> None:
    """Their tallies are left to `recount`, but for those of an `erased` person, which are to go."""
    loose = removal.delete(tx, ids)
    tx.rows("memory/erasure/recount_later", pairs=[p for p in loose.pairs if erased not in p])
    tx.rows("social/people/forget_unused", ids=[p for p in loose.people if p != erased])


def delete_statements(tx: WriteTx, person: str | None, audiences: list[str]) -> int:
    """Delete some of the roles and ratings of a person or of audiences. Returns how many."""
    gone = tx.value(
        "memory/erasure/delete_statements", id=person, audiences=audiences, count=AT_ONCE
    )
    relations.tidy(tx, gone)
    return len(gone)


def delete_heard(tx: WriteTx, audiences: list[str]) -> bool:
    """Delete some of the signals, hints and so on of audiences. Returns whether there were any."""
    found = audiences and tx.value("memory/deletion/heard", audiences=audiences, count=AT_ONCE)
    delete_nodes(tx, found)
    return bool(found)


def delete_nodes(tx: WriteTx, nodes: Sequence[Sequence[str]]) -> None:
    """Delete nodes other than memories, each [label, id, element id], and what rests on them."""
    signals.withdraw(tx, [id for label, id, _ in nodes if label == "Signal"])
    if claims := [id for label, id, _ in nodes if label == "Claim"]:
        relations.tidy(tx, tx.value("ingest/claims/withdraw", ids=claims))
    if rest := [element for label, _, element in nodes if label not in ("Signal", "Claim")]:
        tx.rows("memory/deletion/nodes", elements=rest)


def delete_rooms(tx: WriteTx, rooms: list[str], audiences: list[str]) -> bool:
    """Take a step in deleting emptied rooms and audiences. Returns whether they are gone."""
    parts = tx.value("memory/deletion/room_parts", rooms=rooms, audiences=audiences, count=AT_ONCE)
    if parts == AT_ONCE:
        return False
    tx.rows("memory/deletion/rooms", rooms=rooms)
    return True


def recount(runtime: Runtime) -> None:
    """Count again the tallies that deleted messages were part of."""
    while runtime.write(recount_some):
        pass


def recount_some(tx: WriteTx) -> bool:
    if pairs := tx.value("memory/erasure/stale", count=_PAIRS_AT_ONCE):
        ties.rebuild(tx, pairs)
        tx.rows("social/people/forget_unused", ids=[person for pair in pairs for person in pair])
    return bool(pairs)
