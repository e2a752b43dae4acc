"""Faults of the server: killed under load, and frozen. Give these a server of your own."""

import os
import random
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count
from typing import TypeVar

import neo4j
import psutil

from benchmarks.faults import traffic
from benchmarks.faults.audit import Audit, audit
from benchmarks.faults.network import Failure, attempt, failures
from benchmarks.faults.traffic import Crew, Log, Target
from graphbrain import Brain, Config, Message
from graphbrain.graph import migrations, queries
from graphbrain.graph.database import Database
from graphbrain.graph.server import ManagedServer

T = TypeVar("T")
_PATIENCE = 240
AWAY = ("Cannot reach Neo4j", "Neo4j is running, but its database is not available")
"""How the errors begin that a caller may get while the server is down or starting."""


@dataclass(frozen=True)
class Crashes:
    audit: Audit
    acknowledged: int
    servers: int
    """How many different processes served."""
    outages: list[float]
    """The seconds from each kill until every process had completed another call."""
    failed: list[str]
    """The `DatabaseError`s that callers got."""
    crashed: list[str]
    """Any other errors."""


def kill_under_load(
    target: Target, kills: int, writers: int = 4, tickers: int = 1, seed: int = 0
) -> Crashes:
    """Half of the writers use `Brain.local`, and the others `Brain.connect`.

    Only their own calls bring the server back, and none of them opens its brain twice. The server
    is killed once all have got further since the last time.
    """
    draw, remote, pids = random.Random(seed), replace(target, folder=None), set()
    with target.open() as brain, traffic.crew() as crew:
        traffic.furnish(brain)
        for n in range(writers):
            crew.start(_write, remote if n % 2 else target, seed, n, writers)
        for _ in range(tickers):
            crew.start(traffic.tick, target)
        _await_progress(crew)
        outages = []
        for _ in range(kills):
            time.sleep(draw.uniform(0, 0.2 * kills))
            pids.add(pid := _pid(target))
            os.kill(pid, signal.SIGKILL)
            killed = time.monotonic()
            _await(lambda: _pid(target) not in pids, "a new server")
            _await_progress(crew)
            outages.append(time.monotonic() - killed)
        crew.stop(_PATIENCE)
        calls = (traffic.call(seed, int(number)) for number in crew.read("sending"))
        sent = {traffic.mark(message.text): message for call in calls for message in call}
        acknowledged = crew.read("stored")
        return Crashes(
            audit(brain, sent, acknowledged),
            len(acknowledged),
            len(pids | {_pid(target)}),
            outages,
            crew.read("failed"),
            crew.read("crashed"),
        )


def freeze(target: Target) -> dict[str, Failure]:
    """Calls on a server that takes connections and never answers. Then the brains carry on."""
    ways = {
        "Brain.local": target,
        "bolt://": replace(target, folder=None),
        "neo4j://": replace(target, folder=None, uri=target.uri.replace("bolt:", "neo4j:")),
    }
    with ExitStack() as stack:
        calls: dict[str, Callable[[], object]] = {}
        for name, way in ways.items():
            writer, reader = stack.enter_context(way.open()), stack.enter_context(way.open())
            room = writer.room("frozen", ["Ada"])
            calls[f"{name}, a write"] = lambda room=room: room.observe("Ada", "Anybody there?")
            calls[f"{name}, a read"] = reader.people
            calls[f"{name}, opening"] = lambda way=way: way.open().close()
        process = psutil.Process(_pid(target))
        process.suspend()
        try:
            return failures(calls, then=process.resume)
        finally:
            process.resume()


def keep_waiting(target: Target, seconds: float) -> Failure:
    """A server that is only slow must not be taken for frozen: a write waits for a held lock.

    The waiter's transaction must also be the same one at the end, and not a retry.
    """
    config = Config(
        retry_time=timedelta(seconds=1), transaction_timeout=timedelta(seconds=10 * seconds)
    )
    scope = {"tenant": target.tenant, "agent": "agent", "events": 0}
    with (
        replace(target, config=config).open() as brain,
        neo4j.GraphDatabase.driver(target.uri, auth=target.auth) as driver,
        ThreadPoolExecutor(1) as pool,
    ):
        brain.person("Ada")
        with driver.session() as session, session.begin_transaction() as holder:
            holder.run(queries.load("graph/brains/lock"), scope).consume()
            waiter = pool.submit(attempt, lambda: brain.person("Ben"))
            first = _await(lambda: blocked(driver, target.tenant), "the write to wait")
            time.sleep(seconds)
            if blocked(driver, target.tenant) != first:
                return Failure(seconds, "the waiting transaction was given up")
        return waiter.result()


def blocked(driver: neo4j.Driver, tenant: str) -> list[str]:
    """The ids of a tenant's transactions that wait for a lock."""
    query = """SHOW TRANSACTIONS YIELD transactionId, status, parameters
        WHERE status STARTS WITH 'Blocked' AND parameters.q0.tenant = $tenant
        RETURN transactionId"""
    return [id for (id,) in driver.execute_query(query, tenant=tenant).records]


def kill_a_migration(target: Target) -> tuple[int, int]:
    """Kill the first process to open a new database, and open it again.

    It gives the number of indexes after each.
    """
    with neo4j.GraphDatabase.driver(target.uri, auth=target.auth) as driver:
        with traffic.crew() as crew:
            crew.join([crew.start(traffic.tick, _DiesMigrating(**vars(target)))], _PATIENCE)
        interrupted = len(driver.execute_query("SHOW INDEXES").records)
        target.open().close()
        return interrupted, len(driver.execute_query("SHOW INDEXES").records)


class _DiesMigrating(Target):
    """The process that opens this gets SIGKILL at its sixth statement, with the schema's lock."""

    def open(self) -> Brain:
        execute, statements = migrations._execute, count(1)

        def execute_or_die(database: Database, statement: str) -> None:
            if next(statements) == 6:
                os.kill(os.getpid(), signal.SIGKILL)
            execute(database, statement)

        migrations._execute = execute_or_die
        super().open().close()
        raise RuntimeError("The database needed no migration")


def _write(brain: Brain, log: Log, seed: int, writer: int, writers: int) -> None:
    """A call is made until it succeeds. Every third has no ids, and so is made only once."""
    numbers, pending = count(writer, writers), list[Message]()
    for _ in log.rounds():
        if not pending or pending[0].id is None:
            log.add("sending", str(number := next(numbers)))
            pending = traffic.call(seed, number)
            if number % 3 == 0:
                pending = [message.model_copy(update={"id": None}) for message in pending]
        with traffic.noting_failure(log):
            traffic.send(brain, pending)
            log.add("stored", *(traffic.mark(message.text) for message in pending))
            log.add("called", "once")
            pending = []


def _await_progress(crew: Crew) -> None:
    def done(log: Log) -> int:
        return len(log.read("called") + log.read("ticked"))

    def all_have_got_further() -> bool:
        if crashed := crew.read("crashed"):
            raise RuntimeError(f"A process crashed: {crashed[0]}")
        return all(done(log) > n for log, n in before.items())

    before = {log: done(log) for log in crew.members}
    _await(all_have_got_further, "every process to complete a call")


def _await(condition: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + _PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {_PATIENCE} s for {what}")
        time.sleep(0.05)
    return result


def _pid(target: Target) -> int:
    """The server of the target's own folder, once there is one."""
    server = ManagedServer(target.folder, target.config)
    return _await(server.status, "a server").pid
