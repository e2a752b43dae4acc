"""Every fault scenario at full size, on a Neo4j of its own. It exits with 1 on a failure."""

import argparse
import logging
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from benchmarks.faults import network, server, writers
from benchmarks.faults.audit import Audit
from benchmarks.faults.network import Failure
from benchmarks.faults.traffic import Target
from benchmarks.scratch import scratch_server
from graphbrain.graph.server import USERNAME

Checks = Iterator[tuple[bool, str]]


def audited(audit: Audit) -> Checks:
    yield (
        not audit.faults,
        f"{audit.stored:,} messages stored and indexed once; {audit.tallies:,} tallies as replayed",
    )
    yield from ((False, fault) for fault in audit.faults[:10])


def timely(failures: Mapping[str, Failure], limit: float) -> Checks:
    for name, failure in failures.items():
        in_time = (failure.error or "").startswith(
            "Cannot reach Neo4j"
        ) and failure.seconds <= limit
        yield in_time, f"{name}: {failure.seconds:.1f} s of {limit:g}: {failure.error}"


def migration(target: Target, options: argparse.Namespace) -> Checks:
    interrupted, finished = server.kill_a_migration(target)
    yield interrupted < finished, f"killed at {interrupted} indexes; the next brain made {finished}"


def contention(target: Target, options: argparse.Namespace) -> Checks:
    # A new server plans each query inside the brain's lock, which can outlast a waiter's timeout.
    writers.contend(replace(target, tenant="warm-up"), 100, writers=1)
    result = writers.contend(replace(target, folder=None), options.messages, seed=options.seed)
    yield from audited(result.audit)
    yield result.audit.stored == options.messages, f"the writers took {result.seconds:.0f} s"
    yield result.ticks > 0, f"{result.resent:,} were sent twice, during {result.ticks:,} ticks"
    yield not result.errors, f"{len(result.errors)} errors reached a caller"
    yield from ((False, error) for error in set(result.errors))


def killed_writer(target: Target, options: argparse.Namespace) -> Checks:
    death = writers.kill_a_writer(target, 500, options.seed)
    yield (
        death.exit_code == -9 and death.survivors == death.acknowledged,
        f"{len(death.acknowledged)} acknowledged before it died, and {len(death.survivors)} stored",
    )
    yield from audited(death.audit)


def lost_answers(target: Target, options: argparse.Namespace) -> Checks:
    result = network.lose_answers(target, options.seed)
    for name, error in result.errors.items():
        yield error is None or "may or may not" in error, f"{name}: {error or 'succeeded'}"
    yield from audited(result.audit)


def killed_server(target: Target, options: argparse.Namespace) -> Checks:
    result = server.kill_under_load(target, options.kills, seed=options.seed)
    yield (
        result.servers == options.kills + 1,
        f"{result.acknowledged:,} messages acknowledged by {result.servers} servers",
    )
    yield from audited(result.audit)
    for error, n in Counter(result.failed).items():
        yield error.startswith(server.AWAY), f"{n} calls were told: {error}"
    yield True, f"all had carried on at most {max(result.outages, default=0):.0f} s after a kill"
    yield from ((False, error) for error in result.crashed)


def refused(target: Target, options: argparse.Namespace) -> Checks:
    return timely(network.refuse(target), network.refused_seconds(target.config))


def frozen(target: Target, options: argparse.Namespace) -> Checks:
    return timely(server.freeze(target), network.frozen_seconds(target.config))


def slow(target: Target, options: argparse.Namespace) -> Checks:
    wait = server.keep_waiting(target, network.SILENCE_SECONDS + 10)
    yield wait.error is None, f"after {wait.seconds:.0f} s: {wait.error or 'it succeeded'}"


SCENARIOS: dict[str, Callable[[Target, argparse.Namespace], Checks]] = {
    scenario.__name__: scenario
    for scenario in (
        migration,  # first, since it needs a new database
        contention,
        killed_writer,
        lost_answers,
        killed_server,
        refused,
        frozen,
        slow,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--messages", type=int, default=20_000)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # it logs every retry
    passed = True
    with scratch_server() as (folder, managed):
        for name in filter(options.only.__contains__, SCENARIOS):
            print(name, flush=True)
            start = time.monotonic()
            uri = f"bolt://127.0.0.1:{managed.acquire()}"
            target = Target(uri, (USERNAME, managed.password()), name, folder)
            for ok, finding in SCENARIOS[name](target, options):
                print(f"  {'ok' if ok else 'FAILED':<8}{finding}", flush=True)
                passed &= ok
            print(f"  took {time.monotonic() - start:.0f} s", flush=True)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
