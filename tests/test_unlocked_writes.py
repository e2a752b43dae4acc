"""An ordinary message is read and written in two statements, with no lock held between them."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from support import START

from benchmarks.faults.server import blocked
from graphbrain import Message, NotFoundError, default_mapping
from graphbrain.graph import queries

NUMBERED = """
MATCH (m:Memory {tenant: $tenant, agent: $agent})-[:SAID_IN]->(room)
RETURN m.text AS text, m.seq AS seq, room.answered_seq AS answered,
  COLLECT { MATCH (s:Signal)-[:EVIDENCE]->(m) RETURN s.id ORDER BY s.id } AS signals
ORDER BY seq
"""


class Interrupter:
    """A mapping, which runs between the two statements. At `text` it lets another writer in."""

    def __init__(self):
        self.text, self.writes, self.runs = None, [], 0

    def __call__(self, seen):
        if seen.text == self.text:
            self.runs += 1
            if self.writes:
                self.writes.pop(0)()
        return default_mapping(seen)

    def during(self, text, *writes):
        self.text, self.writes = text, list(writes)


@pytest.fixture
def other():
    return Interrupter()


@pytest.fixture
def brain(new_brain, other):
    return new_brain(mapping=other)


def test_a_message_in_another_room_gets_in_between_and_the_numbers_are_those_of_that_order(
    brain, new_brain, other
):
    ours, theirs = "I love you Ben, and I want a dog", "Thanks, that was wonderful"
    home, club = brain.room("home", ["ana", "ben"]), brain.room("club", ["ana", "cleo"])
    other.during(ours, lambda: club.observe("cleo", theirs, id="1"))
    home.observe("ana", ours, id="2")
    assert other.runs == 1

    serial = new_brain()
    home, club = serial.room("home", ["ana", "ben"]), serial.room("club", ["ana", "cleo"])
    # A batch is stored under the lock, and a repeat in it takes a number but stores nothing.
    club.observe_many([Message(speaker="cleo", text=theirs, id="1")])
    home.observe_many([Message(speaker="ana", text=ours, id="2")] * 2)
    assert brain.cypher(NUMBERED) == serial.cypher(NUMBERED)
    assert all(row["signals"] for row in brain.cypher(NUMBERED))


def test_a_message_in_the_same_room_is_followed(brain, home, other):
    other.during("Sure", lambda: home.observe("ben", "Can somebody feed the cat?"))
    assert home.observe("ana", "Sure").addressed == ("ben",)
    assert other.runs == 2


def test_a_message_in_a_room_with_the_same_member_list_is_seen(brain, home, other):
    thread = brain.room("thread", members=home)
    other.during("Sure", lambda: thread.observe("ben", "Hello"))
    home.observe("ana", "Sure")
    assert other.runs == 2


def test_somebody_who_leaves_in_between_does_not_hear_it(brain, home, other):
    other.during("The cake is in the shed", lambda: home.leave("mum"))
    home.observe("ana", "The cake is in the shed")
    assert [found.text for found in home.recall("cake")] == ["The cake is in the shed"]
    assert brain.room("dm", ["mum"]).recall("cake") == []


def test_the_same_id_in_between_is_stored_once(brain, home, other):
    other.during("Second", lambda: home.observe("ana", "First", id="1"))
    assert home.observe("ana", "Second", id="1").text == "First"
    assert [memory.text for memory in home.recent()] == ["First"]


def test_a_message_that_is_overtaken_three_times_takes_the_lock(brain, home, other):
    other.during("Hello", *[lambda: brain.person("ben", "Ben")] * 3)
    home.observe("ana", "Hello")
    assert other.runs == 4
    assert [memory.text for memory in home.recent()] == ["Hello"]


def test_a_brain_that_is_deleted_in_between_stays_empty(brain, home, other):
    other.during("Hello", brain.delete)
    with pytest.raises(NotFoundError):
        home.observe("ana", "Hello")
    assert brain.cypher("MATCH (n {tenant: $tenant}) RETURN n") == []


def test_the_stamps_are_compared_only_once_the_lock_is_held(brain, home, other, driver):
    scope = {"tenant": brain.tenant, "agent": brain.agent, "events": 1}
    with ThreadPoolExecutor(1) as pool, driver.session() as session:
        with session.begin_transaction() as holder:
            other.during(
                "Hello", lambda: holder.run(queries.load("graph/brains/lock"), scope).data()
            )
            writer = pool.submit(home.observe, "ana", "Hello")
            while not (writer.done() or blocked(driver, brain.tenant)):
                time.sleep(0.02)
        writer.result()
    assert other.runs == 2


def test_a_brain_with_a_merge_and_a_late_message_need_no_lock(brain, home, other):
    brain.person("ben@discord")
    brain.merge("ben", "ben@discord")
    club = brain.room("club", ["cleo"])
    home.observe("ben", "Hello")
    other.during("Earlier", lambda: club.observe("cleo", "Hi"))
    home.observe("ana", "Earlier", at=START - timedelta(hours=1))
    assert other.runs == 1


def test_a_brain_that_is_restored_in_between_is_read_again(brain, home, other, tmp_path):
    brain.export(with_mum := tmp_path / "with.jsonl")
    home.leave("mum")
    brain.export(without := tmp_path / "without.jsonl")

    def go_back_to(archive):
        brain.delete()
        brain.restore(archive)

    go_back_to(with_mum)
    other.during("The cake is in the shed", lambda: go_back_to(without))
    home.observe("ana", "The cake is in the shed")
    assert brain.room("dm", ["mum"]).recall("cake") == []
    assert home.recall("cake")
