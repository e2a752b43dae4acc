"""Speed and memory, against the targets. Times are in units of an empty `execute_query`."""

import argparse
import compileall
import inspect
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import neo4j
import psutil

from benchmarks.scratch import scratch_server
from benchmarks.workload import LINES, Community
from graphbrain import Brain, Budget, Message

BATCH = 200
TARGETS = {  # in units, and as growth from the small size to the large
    "observe": (10, 1.3),
    "social_world": (6, 2),
    "context": (6, 2),
    "recall": (7, 2.5),
    "recall_few": (7, 2.5),
}
Call = Callable[[], object]


def seconds(call: Call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


class Bench:
    def __init__(self, driver: neo4j.Driver, community: Community) -> None:
        self.empty = partial(driver.execute_query, "RETURN 1", database_="neo4j")
        self.community = community
        self.messages = 0
        self.quiet_room = community.brain.room("quiet", members=["u0", "newcomer"])
        self.quiet_room.observe_many(Message(speaker="u0", text=line) for line in LINES)

    def units(self, prepare: Callable[[], Call], rounds: int, empties: int = 1) -> float:
        """The median time of a call, over that of the empty queries timed between the calls."""
        calls, floor = [], []
        for _ in range(rounds):
            calls.append(seconds(prepare()))
            floor += [seconds(self.empty) for _ in range(empties)]
        self.unit_ms = 1000 * median(floor)
        return median(calls) / median(floor)

    def observe(self) -> Call:
        room = self.community.room()
        m = self.community.message(room)
        self.messages += 1
        return partial(room.observe, m.speaker, m.text, id=m.id, at=m.at, to=m.to)

    def observe_many(self) -> Call:
        room = self.community.room()
        self.messages += BATCH
        return partial(room.observe_many, [self.community.message(room) for _ in range(BATCH)])

    def context(self, budget: Budget | None = None) -> Call:
        room = self.community.room()
        viewer, text = self.community.member(room), self.community.line(room)
        return partial(room.context, viewer, text, at=self.community.now, budget=budget)

    def social_world(self) -> Call:
        return self.context(Budget(minds=0, memories=0, agent=0))

    def recall(self) -> Call:
        room = self.community.room()
        return partial(room.recall, self.community.line(room))

    def recall_few(self) -> Call:
        return partial(self.quiet_room.recall, self.community.line(self.community.room()))

    def grow_to(self, size: int) -> float:
        cost = self.units(self.observe_many, (size - self.messages) // BATCH, empties=10) / BATCH
        self.community.brain.tick()  # so that prompts have taglines
        return cost


def cli_ratio(folder: Path, rounds: int = 15) -> float:
    # As pip does for neo4j. An editable install under PYTHONDONTWRITEBYTECODE has no bytecode.
    compileall.compile_dir(Path(inspect.getfile(Brain)).parent, quiet=1)
    graphbrain = Path(sys.executable).with_name("graphbrain")
    read = [str(graphbrain), "context", "room-0", "u0", "Seen Kabel?", "--path", str(folder)]
    commands = (read, [sys.executable, "-c", "import neo4j"])
    run = partial(subprocess.run, check=True, capture_output=True)
    times = [[seconds(partial(run, command)) for command in commands] for _ in range(rounds)]
    return median(t[0] for t in times) / median(t[1] for t in times)


def peak_mb(pid: int) -> float:
    """Peak resident memory where the system keeps it (Linux), and otherwise the present figure."""
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return psutil.Process(pid).memory_info().rss / 2**20


def report(what: str, value: float, target: float, note: str = "") -> None:
    verdict = "met" if value <= target else "MISSED"
    print(f"{what:<42}{value:>9.2f}  target {target:<6g}{verdict:<8}{note}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(10_000, 100_000))
    parser.add_argument("--rounds", type=int, default=300)
    options = parser.parse_args()
    with scratch_server() as (folder, server), Brain.local(folder) as brain:
        status = server.status()
        assert status is not None
        auth = status.username, server.password()
        with neo4j.GraphDatabase.driver(status.uri, auth=auth) as driver:
            # Another tenant takes the JVM's warm-up, which would flatter the growth figures.
            warm_up = Bench(driver, Community(brain.for_agent("agent", "warm-up")))
            warm_up.grow_to(10_000)
            warm_up.units(warm_up.observe, 2_000)
            warm_up.units(warm_up.context, 2_000)

            bench, results = Bench(driver, Community(brain)), []
            for size in options.sizes:
                many = bench.grow_to(size)
                report(f"observe_many per message, up to {size:,}", many, 0.6)
                result = {}
                for name, (target, _) in TARGETS.items():
                    result[name] = bench.units(getattr(bench, name), options.rounds)
                    unit = f"unit {bench.unit_ms:.2f} ms"
                    report(f"{name} at {size:,}", result[name], target, unit)
                results.append(result)
        small, large = results
        for name, (_, growth) in TARGETS.items():
            report(f"{name}, large over small", large[name] / small[name], growth)
        report("CLI read over `import neo4j`", cli_ratio(folder), 3)
        report("Python, peak MB", peak_mb(psutil.Process().pid), 250)
        report("Neo4j, peak MB", peak_mb(status.pid), 1500)


if __name__ == "__main__":
    main()
