"""graphbrain beside Graphiti, neo4j-agent-memory and mem0: storage and retrieval, with no LLM."""

import argparse
import asyncio
import gc
import logging
import pkgutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median

import neo4j

from benchmarks.peers import report, workload
from benchmarks.peers.race import Race
from benchmarks.peers.system import ROOM, Site, System
from benchmarks.peers.vectors import Vectors
from benchmarks.scratch import scratch_server
from graphbrain.graph.server import USERNAME, ManagedServer

SYSTEMS = {  # each is imported only if it is to run
    "graphbrain": "with_graphbrain:TextOnly",
    "graphbrain+embedder": "with_graphbrain:Embedding",
    "graphiti": "with_graphiti:Edges",
    "neo4j-agent-memory": "with_agent_memory:ShortTerm",
    "mem0": "with_mem0:Bare",
}
_NODES = "MATCH (n) RETURN elementId(n)"
_WIPE = "MATCH (n) WHERE NOT elementId(n) IN $kept DETACH DELETE n"
_STARTED = time.monotonic()


def announce(stage: str) -> None:
    print(f"{time.monotonic() - _STARTED:4.0f} s  {stage}", file=sys.stderr, flush=True)


async def open_all(names: list[str], vectors: Vectors, stack: AsyncExitStack) -> dict[str, System]:
    """Each system on Neo4j gets a server of its own, and all have the same settings."""

    def start(kind: type[System], folder: Path, server: ManagedServer) -> System:
        if not kind.on_neo4j:
            return kind(Site(folder), vectors)
        uri = f"bolt://127.0.0.1:{server.acquire()}"
        return kind(Site(folder, uri, (USERNAME, server.password())), vectors)

    kinds = [pkgutil.resolve_name(f"{__package__}.{SYSTEMS[name]}") for name in names]
    folders, servers = zip(*(stack.enter_context(scratch_server()) for _ in names), strict=True)
    with ThreadPoolExecutor(len(names)) as pool:
        systems = dict(zip(names, pool.map(start, kinds, folders, servers), strict=True))
    for system in systems.values():
        await system.open()
        stack.push_async_callback(system.close)
    return systems


async def run(options: argparse.Namespace) -> None:
    talks = workload.conversations(options.data)[: options.conversations]
    rooms, probes = ([], []) if options.no_secrets else workload.town()
    texts = [text for talk in (*talks, *rooms) for text in talk.texts()]
    vectors = Vectors([ROOM, *texts, *(probe.question for probe in probes)])
    async with AsyncExitStack() as stack:
        announce("Starting the servers")
        systems = await open_all(list(dict.fromkeys(options.systems)), vectors, stack)
        drivers = [
            stack.enter_context(neo4j.GraphDatabase.driver(system.site.uri, auth=system.site.auth))
            for system in systems.values()
            if system.on_neo4j
        ]
        empty = (
            partial(drivers[0].execute_query, "RETURN 1", database_="neo4j") if drivers else None
        )
        own_nodes = [[id for (id,) in driver.execute_query(_NODES).records] for driver in drivers]
        for driver in drivers:
            driver.execute_query("CALL db.awaitIndexes()")
        announce("Warming up")
        await Race(systems, empty, options.batch).warm_up(talks[0], options.warm_up)
        for driver, kept in zip(drivers, own_nodes, strict=True):
            driver.execute_query(_WIPE, kept=kept)
        for system in systems.values():
            await system.reset()
        gc.collect()
        gc.freeze()  # so that no call pays for a sweep of every system's modules

        race = Race(systems, empty, options.batch)
        announce(f"Writing {sum(len(talk.messages) for talk in talks):,} messages")
        await race.write(talks)
        announce(f"Asking {sum(len(talk.questions) for talk in talks):,} questions")
        await race.read(talks)
        if probes:
            announce("Asking across rooms")
            await race.probe(rooms, probes)
        show(race, options, facts=len({probe.answer for probe in probes}))
        if vectors.misses:
            sys.exit(f"The run is void: there was no vector for {vectors.misses[0]!r}")
        announce("Stopping the servers")


def show(race: Race, options: argparse.Namespace, facts: int) -> None:
    speeds, secrets = report.speeds(race.figures, options.batch), report.secrets(race.figures)
    floor_ms = 1000 * median(race.floor) if race.floor else None
    print(f"\n{report.markdown(speeds)}\n")
    print(f"A batch is {options.batch} messages. With no context call, the prompt is the ten hits.")
    print("neo4j-agent-memory searches every conversation, and the others only the one asked of.")
    if floor_ms:
        print(f"An empty Bolt transaction (RETURN 1) takes {floor_ms:.2f} ms.")
    if ours := race.figures.get(report.OURS):
        (tick,) = ours.seconds["settle"]
        print(f"graphbrain's tick, between the writes and the reads, took {tick:.1f} s.")
    if secrets:
        print(f"\nOf {facts} facts:\n\n{report.markdown(secrets)}")
    report.plot([speeds, secrets], floor_ms, options.plot)
    print(f"\nThe plot is in {options.plot}.\n", *report.verdicts(speeds), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="holds locomo/")
    add("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    add("--conversations", type=int, choices=range(1, 11), default=10, metavar="1..10")
    add("--batch", type=int, choices=range(2, 301), default=100, metavar="2..300")
    add("--warm-up", type=int, default=600, help="untimed single writes, and as many searches")
    add("--no-secrets", action="store_true", help="leave out the questions across rooms")
    add("--plot", type=Path, default=Path("peers.png"))
    for noisy in ("neo4j.notifications", "mem0"):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    asyncio.run(run(parser.parse_args()))


if __name__ == "__main__":
    main()
