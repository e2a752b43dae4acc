"""Puts a nameless seat in an erased person's place, so that no room or audience loses a listener.

An audience's id is a hash of its people's ids. So each audience that lists the person gets a twin
that lists the seat, and what was stored under the first is moved to the second in bounded steps.
Both take in the same other people meanwhile.
"""

from dataclasses import replace

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph import search
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import signals
from graphbrain.memory import deletion
from graphbrain.social import people


def move_audiences(tx: WriteTx, person: str, ids: list[str]) -> bool:
    """Take one step in replacing the audiences that list a person. Returns whether any did."""
    listed = tx.value("memory/erasure/listed_in", id=person, count=deletion.AT_ONCE)
    if not listed:
        return False
    seats = _seats(tx, person, ids)
    twins = {
        old.id: replace(old, people=frozenset(seats.get(id, id) for id in old.people))
        for old in map(Audience.from_row, listed)
    }
    audiences.create(tx, twins.values())
    renamed = {old: twin.id for old, twin in twins.items()}
    tx.rows("memory/erasure/copy_audiences", ids=renamed)
    scopes = {id: search.scope(tx, id) for id in renamed.values()}
    (moved,) = tx.rows(
        "memory/erasure/rename_audiences", ids=renamed, scopes=scopes, count=deletion.AT_ONCE
    )
    signals.recount(tx, moved["joined"])
    if moved["most"] < deletion.AT_ONCE:
        deletion.delete_rooms(tx, [], list(renamed))
    return True


def take_over_rooms(tx: WriteTx, person: str, ids: list[str]) -> None:
    tx.rows("memory/erasure/seat", id=person, seats=_seats(tx, person, ids))


def _seats(tx: WriteTx, person: str, ids: list[str]) -> dict[str, str]:
    """A seat for each of their ids. The erasure keeps the list, to find the same after a break."""
    made = [people.new_seat() for _ in ids]
    return dict(tx.value("memory/erasure/seats", id=person, seats=made))
