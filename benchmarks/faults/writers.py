"""Faults of the writers: many at once, and one that dies in the middle of a batch."""

import os
import random
import signal
import time
from dataclasses import dataclass
from itertools import count

from benchmarks.faults import traffic
from benchmarks.faults.audit import Audit, audit, stored
from benchmarks.faults.traffic import Log, Target
from graphbrain import Brain, Message
from graphbrain.graph.store import WriteTx

_HOLDS = "MATCH (m:Memory {tenant: $tenant, agent: $agent, text: $text}) RETURN m.id"


@dataclass(frozen=True)
class Contention:
    audit: Audit
    seconds: float
    resent: int
    ticks: int
    errors: list[str]
    """Whatever reached a caller."""


def contend(target: Target, messages: int, writers: int = 8, seed: int = 0) -> Contention:
    """The writers share out the messages while two more processes tick.

    Every tenth message is also sent by the next writer, at the same point in its own work.
    """
    shares: list[list[list[Message]]] = [[] for _ in range(writers)]
    sent: dict[str, Message] = {}
    for number in count():
        if not (call := traffic.call(seed, number)[: messages - len(sent)]):
            break
        shares[number % writers].append(call)
        if again := [m for n, m in enumerate(call, start=len(sent)) if n % 10 == 0]:
            shares[(number + 1) % writers].append(again)
        sent |= {traffic.mark(message.text): message for message in call}

    with target.open() as brain, traffic.crew() as crew:
        traffic.furnish(brain)
        for _ in range(2):
            crew.start(traffic.tick, target)
        start = time.monotonic()
        crew.join([crew.start(_write, target, share) for share in shares], 300 + messages / 5)
        seconds = time.monotonic() - start
        crew.stop(300)
        return Contention(
            audit(brain, sent, set(crew.read("stored"))),
            seconds,
            resent=len(crew.read("stored")) - len(sent),
            ticks=len(crew.read("ticked")),
            errors=crew.read("failed") + crew.read("crashed"),
        )


def _write(brain: Brain, log: Log, calls: list[list[Message]]) -> None:
    for call in calls:
        with traffic.noting_failure(log):
            traffic.send(brain, call)
            log.add("stored", *(traffic.mark(message.text) for message in call))


@dataclass(frozen=True)
class Death:
    exit_code: int | None
    acknowledged: list[str]
    survivors: list[str]
    """What the brain held after the death."""
    audit: Audit
    """Of the brain once everything had been sent again."""


def kill_a_writer(target: Target, batch: int, seed: int = 0) -> Death:
    """A process gets SIGKILL inside its second batch's transaction, and so holding the lock."""
    calls = [traffic.call(seed, number, batch) for number in range(2)]
    sent = {traffic.mark(message.text): message for call in calls for message in call}
    fatal = random.Random(seed).choice(calls[1]).text
    with target.open() as brain, traffic.crew() as crew:
        traffic.furnish(brain)
        log = crew.start(_write_and_die, target, calls, fatal)
        crew.join([log], 120)
        survivors = stored(brain)
        for call in calls:
            traffic.send(brain, call)
        exit_code = crew.members[log].exitcode
        return Death(exit_code, log.read("stored"), survivors, audit(brain, sent, sent))


def _write_and_die(brain: Brain, log: Log, calls: list[list[Message]], fatal: str) -> None:
    """Dies once the server has taken the `fatal` message, and before the commit."""
    flush = WriteTx.flush

    def flush_or_die(tx: WriteTx) -> None:
        flush(tx)
        found = tx._transaction.run(_HOLDS, {"tenant": tx.tenant, "agent": tx.agent, "text": fatal})
        if found.value():
            os.kill(os.getpid(), signal.SIGKILL)

    WriteTx.flush = flush_or_die
    _write(brain, log, calls)
