"""Deleting a room, and a whole brain."""

import asyncio
from contextlib import suppress

import pytest
from support import chat, texts, ties

from graphbrain import (
    AsyncBrain,
    DatabaseError,
    Erasure,
    InvalidInputError,
    MentalSignal,
    NotFoundError,
    UserSignal,
)
from graphbrain.memory import brain_deletion, deletion


def stored(brain):
    """The properties of every node and edge."""
    rows = brain.cypher(
        """MATCH (n {tenant: $tenant, agent: $agent}) RETURN properties(n) AS all
        UNION MATCH ({tenant: $tenant, agent: $agent})-[edge]->() RETURN properties(edge) AS all"""
    )
    return [repr(row).casefold() for row in rows]


def traces(brain):
    return [row for row in stored(brain) if "zebra" in row or "wolfram" in row]


@pytest.fixture
def club(brain):
    brain.room("kept", ["ana", "ben"]).observe("ana", "Ben, dinner is at seven")
    club = brain.room("zebra-club", ["ana", "ben"], history="open")
    chat(club, "ana: Ben, I want a zebra", "ben: My brother Wolfram has a zebra")
    club.join("cy")
    club.share(club.observe("ana", "The zebra is lame", heard_by=["ben"]).id, "di")
    club.share(club.observe("cy", "Ana, I love zebras!").id, "di")
    brain.remember("The zebra is fed at six", audience=club)
    brain.relate("ana", "zebra keeper", of="ben", audience=club)
    brain.avoid("zebras", around="ben", audience=club)
    brain.mental_model.record(MentalSignal(person="ana", audience=club, key="zebra"))
    brain.user_model.record(UserSignal(person="ana", audience=club, topics=["zebras"]))
    brain.tick()
    brain.reflect()
    return club


def test_a_room_goes_with_all_that_was_said_in_it_or_stored_for_it(brain, club):
    assert brain.delete_room(club.id) == Erasure(brains=1, messages=5, rooms=1, roles=1)
    brain.tick()
    assert traces(brain) == []
    assert {p.id for p in brain.people()} == {"ana", "ben", "cy", "di", "juno"}
    assert {p: tie.interactions for p, tie in ties(brain, "ana").items()} == {"ben": 1}
    assert texts(brain.room("kept").recall("dinner")) == ["Ben, dinner is at seven"]
    assert brain.delete_room(club.id) == Erasure()


def test_a_new_room_with_the_same_id_is_like_any_new_room(brain, club):
    brain.delete_room(club.id)
    again, other = (brain.room(id, ["ana", "eve"], history="open") for id in (club.id, "new"))
    assert again.context("eve", "Ana? Zebra?").prompt == other.context("eve", "Ana? Zebra?").prompt
    again.join("ben")
    assert again.observe("eve", "Hello").text == "Hello"


def test_a_handle_on_a_deleted_room_raises(brain, club):
    brain.delete_room(club.id)
    for call in (
        lambda: club.observe("ana", "Hello?"),
        lambda: club.context("ana"),
        lambda: club.recall("dinner"),
        lambda: club.join("eve"),
        club.recent,
        lambda: brain.remember("A note", audience=club),
        lambda: brain.room("thread", club),
    ):
        with pytest.raises(NotFoundError):
            call()
    assert (club.members, [room.id for room in brain.rooms()]) == ((), ["kept"])


def test_followers_go_only_on_request_and_never_take_their_leader(brain, club):
    for id in ("one", "two"):
        brain.room(id, club).observe("ana", "More on the zebra")
    with pytest.raises(InvalidInputError, match="followers=True"):
        brain.delete_room(club.id)
    assert brain.delete_room("one") == Erasure(brains=1, messages=1, rooms=1)
    assert "The zebra is fed at six" in texts(club.recall("zebra"))
    assert brain.delete_room(club.id, followers=True).rooms == 2
    assert traces(brain) == []


def test_a_tick_finishes_deleting_a_room_whose_id_is_barred_meanwhile(brain, club, monkeypatch):
    monkeypatch.setattr(deletion, "AT_ONCE", 2)
    with monkeypatch.context() as patch, suppress(ZeroDivisionError):
        patch.setattr(deletion, "delete_statements", lambda *_: 1 / 0)
        brain.delete_room(club.id)
    with pytest.raises(InvalidInputError, match="being deleted"):
        brain.room(club.id, ["eve"])
    brain.tick()
    assert traces(brain) == []


def test_a_brain_goes_whole_and_alone_and_can_be_used_again(brain, club, driver):
    other = brain.for_agent("max")
    other.room("r", ["ana"]).observe("ana", "Hello")
    before = stored(other)
    mirror = AsyncBrain(driver, agent=brain.agent, tenant=brain.tenant)
    assert asyncio.run(mirror.delete()) == Erasure(brains=1, messages=6, rooms=2)
    assert (stored(brain), stored(other)) == ([], before)
    assert (brain.delete(), stored(brain)) == (Erasure(), [])
    brain.room("kept", ["eve"]).observe("eve", "Hello")
    assert [person.id for person in brain.people()] == ["eve", "juno"]


def test_a_half_deleted_brain_refuses_writes_until_it_is_deleted_again(brain, club, monkeypatch):
    step = brain_deletion._step
    monkeypatch.setattr(brain_deletion, "_EDGES_AT_ONCE", 5)
    with monkeypatch.context() as patch, suppress(ZeroDivisionError):
        patch.setattr(brain_deletion, "_step", lambda *given: step(*given) if given[1] else 1 / 0)
        brain.delete()
    with pytest.raises(DatabaseError, match="deleted"):
        club.observe("ana", "Hello?")
    brain.delete()
    assert stored(brain) == []
