"""The scenarios of `benchmarks.faults`, small. Only a server started here is killed or frozen."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from benchmarks.faults import network, writers
from benchmarks.faults import server as servers
from benchmarks.faults.audit import audit
from benchmarks.faults.traffic import Target, call, furnish, mark, send
from graphbrain import Config, DatabaseError
from graphbrain.graph import connect, statements
from graphbrain.graph.server import USERNAME, ManagedServer, java

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL or SIGSTOP")

PATIENT = Config(transaction_timeout=timedelta(minutes=5))  # first plans are made in the lock
IMPATIENT = PATIENT.model_copy(update={"retry_time": timedelta(seconds=1)})
SLACK = 10  # seconds, for a busy machine
SILENCE = 8  # seconds, in place of Neo4j's two minutes
SETTINGS = f"""\
server.bolt.connection_keep_alive=1s
server.bolt.connection_keep_alive_streaming_scheduling_interval=1s
server.bolt.connection_keep_alive_probes={SILENCE}
"""


@pytest.fixture
def shared(server, new_tenant):
    return Target(server.uri, server.auth, new_tenant(), config=PATIENT)


@pytest.fixture
def relayed(shared):
    if "+s" in shared.uri:
        pytest.skip("the relay cannot see into TLS")
    return replace(shared, config=IMPATIENT)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server of this module's own, and what became of its first migration, which was killed."""
    folder = tmp_path_factory.mktemp("faults")
    managed = ManagedServer(folder, Config())
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(java, "_SETTINGS", java._SETTINGS + SETTINGS)
            uri = f"bolt://127.0.0.1:{managed.acquire()}"
        target = Target(uri, (USERNAME, managed.password()), "own", folder)
        yield target, servers.kill_a_migration(target)
    finally:
        managed.release()
        if status := managed.status():
            os.kill(status.pid, signal.SIGKILL)  # a clean shutdown takes ten seconds
        managed.stop()


def test_many_writers_and_two_tickers_give_the_tallies_of_a_serial_replay(shared):
    result = writers.contend(shared, messages=120)
    assert (result.errors, result.audit.faults) == ([], [])
    assert (result.audit.stored, result.resent) == (120, 12)
    assert result.ticks > 0


def test_a_writer_who_waits_for_the_lock_does_not_deadlock_with_its_holder(brain, driver):
    brain.person("ana")
    scope = {"q0": {"tenant": brain.tenant, "agent": brain.agent, "events": 1}}
    lock = statements.joined(("graph/brains/lock",), (("graph/brains/state", ()),))
    scope["q1"] = scope["q0"]

    def wait_for_the_lock():
        with driver.session() as session, session.begin_transaction() as tx:  # with no retry
            return tx.run(lock, scope).value()[0][0][0]

    with ThreadPoolExecutor(1) as pool:
        with driver.session() as session, session.begin_transaction() as holder:
            seq = holder.run(lock, scope).value()[0][0][0]
            waiter = pool.submit(wait_for_the_lock)
            while not (waiter.done() or servers.blocked(driver, brain.tenant)):
                time.sleep(0.02)
            holder.run(
                "MATCH (b:Brain {tenant: $q0.tenant, agent: $q0.agent, id: 'brain'}) "
                "SET b.merges = b.merges + 0 CREATE (b)-[link:PROBE]->(b) DELETE link",
                scope,
            ).consume()
        assert waiter.result() == seq + 1


def test_the_audit_notices_a_lost_message_and_a_wrong_tally(shared, driver):
    *messages, lost = call(0, 0, size=6)
    sent = {mark(message.text): message for message in (*messages, lost)}
    with shared.open() as brain:
        furnish(brain)
        send(brain, messages)
        miscount = "MATCH ()-[t:TALKS_TO {tenant: $tenant}]->() WITH t LIMIT 1 SET t.count = 99"
        driver.execute_query(miscount, tenant=shared.tenant)
        missing, wrong = audit(brain, sent, sent).faults
    assert missing == f"{mark(lost.text)} was acknowledged and is lost"
    assert "'count': 99" in wrong


def test_the_audit_notices_a_wrong_mood(shared, driver):
    messages = call(0, 0, size=20)
    sent = {mark(message.text): message for message in messages}
    with shared.open() as brain:
        furnish(brain)
        send(brain, messages)
        sour = "MATCH (s:Signal {tenant: $tenant, service: 'mood'}) SET s.pleasure = -1.0"
        driver.execute_query(sour, tenant=shared.tenant)
        faults = audit(brain, sent, sent).faults
    assert any(fault.startswith("('mood'") for fault in faults)


def test_a_write_that_waits_too_long_for_the_lock_is_told_why(shared, driver):
    hasty = replace(shared, config=Config(transaction_timeout=timedelta(seconds=1)))
    scope = {"q0": {"tenant": shared.tenant, "agent": "agent", "events": 0}}
    with shared.open() as brain, hasty.open() as waiter:
        brain.person("ana")
        with driver.session() as session, session.begin_transaction() as holder:
            holder.run(statements.alone("graph/brains/lock"), scope).consume()
            with pytest.raises(DatabaseError, match=r"brain's lock.*transaction_timeout"):
                waiter.person("ben")
        assert "ben" not in [person.id for person in brain.people()]


def test_a_timeout_during_planning_is_not_blamed_on_the_lock(shared):
    hasty = replace(shared, config=Config(transaction_timeout=timedelta(seconds=1)))
    ring = " ".join(
        f"MATCH (p{n}:Person)--(p{(n * 7 + 1) % 400}), (p{n})--(p{n + 1})" for n in range(400)
    )
    with hasty.open() as brain, pytest.raises(DatabaseError, match="while it plans") as caught:
        brain.cypher(f"{ring} RETURN count(*) AS rings")
    assert "lock" not in str(caught.value)


def test_a_writer_killed_in_mid_batch_leaves_none_of_it_and_no_lock(shared):
    death = writers.kill_a_writer(shared, batch=10)
    assert death.exit_code == -signal.SIGKILL
    assert death.survivors == death.acknowledged
    assert (len(death.survivors), death.audit.stored, death.audit.faults) == (10, 20, [])


def test_a_commit_whose_answer_is_lost_is_confirmed_or_said_to_be_in_doubt(relayed):
    result = network.lose_answers(relayed)
    errors = dict(result.errors)
    assert "may or may not have been stored" in errors.pop("another write")
    assert "may or may not have been stored" in errors.pop("a message, with the server then away")
    assert errors == {"one message": None, "a batch": None, "a read": None}
    assert (result.audit.stored, result.audit.faults) == (7, [])


def test_an_export_carries_on_after_its_connection_was_broken(relayed, tmp_path):
    with closing(network.Relay(relayed.uri)) as relay, relay.before(relayed).open() as brain:
        brain.person("ana", "Ana Lima")
        relay.close()
        relay.listen()
        brain.export(tmp_path / "brain.jsonl")
    assert "Ana Lima" in (tmp_path / "brain.jsonl").read_text(encoding="utf-8")


def test_calls_on_a_server_that_refuses_fail_in_the_stated_time(relayed):
    for name, failure in network.refuse(relayed).items():
        assert "Cannot reach Neo4j" in failure.error, name
        assert failure.seconds <= network.refused_seconds(IMPATIENT) + SLACK, name


def test_a_migration_that_was_killed_is_finished_by_the_next_brain(own, brain):
    target, (interrupted, finished) = own
    ours = "SHOW INDEXES YIELD name WHERE name STARTS WITH 'graphbrain' RETURN name ORDER BY name"
    with target.open() as recovered:
        assert recovered.cypher(ours) == brain.cypher(ours)
    assert interrupted < finished


def test_calls_on_a_frozen_server_fail_in_the_stated_time(own, monkeypatch):
    target, _ = own
    routed = replace(target, folder=None, uri=target.uri.replace("bolt:", "neo4j:"))
    routed.open().close()  # a new server's first routing table may take longer than is left for it
    monkeypatch.setattr(connect, "GREETING_SECONDS", 4)
    for name, failure in servers.freeze(replace(target, tenant="frozen", config=IMPATIENT)).items():
        assert "Cannot reach Neo4j" in failure.error, name
        assert failure.seconds <= network.frozen_seconds(IMPATIENT, SILENCE) + SLACK, name


def test_a_server_killed_under_load_loses_nothing_and_open_brains_carry_on(own):
    target, _ = own
    result = servers.kill_under_load(replace(target, config=IMPATIENT), 1, writers=2, tickers=0)
    assert (result.crashed, result.audit.faults) == ([], [])
    assert [error for error in result.failed if not error.startswith(servers.AWAY)] == []
    assert result.servers == 2
    assert result.audit.stored >= result.acknowledged > 0
