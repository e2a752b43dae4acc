"""`context` in a brain ten times as large, and in one with a thousand neighbours.

Three servers hold the same 2,000 people, and are asked the same things in short turns.
"""

import argparse
import random
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.speed import BATCH, peak_mb, report, seconds
from benchmarks.workload import PACE, Community
from graphbrain import Brain, Config
from graphbrain.graph.server import ManagedServer

PEOPLE = 2_000
START = datetime(2025, 1, 1, tzinfo=UTC)
_TURN = 10
_COUNT = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) WHERE m.id > '' RETURN count(*) AS n"


@contextmanager
def opened(folder: Path, config: Config, messages: int) -> Iterator[Brain]:
    """The clock stands at the time of the last message."""
    try:
        with Brain.local(folder, config=config, clock=lambda: START + messages * PACE) as brain:
            yield brain
    finally:
        ManagedServer(folder, config).stop()


def fill(brain: Brain, people: int, messages: int, batch: int = BATCH) -> None:
    """Store those of a community's first `messages` that are not there yet."""
    stored, community = brain.cypher(_COUNT)[0]["n"], Community(brain, people, START)
    for done in range(0, messages, batch):
        room = community.room()
        said = [community.message(room) for _ in range(batch)]
        if done >= stored:
            room.observe_many(said)
    brain.tick()


def add_tenants(brain: Brain, tenants: int) -> None:
    """Each has four people and 100 messages, with the same ids and words as the large one."""
    for n in range(tenants):
        fill(brain.for_agent("agent", f"tenant-{n}"), people=4, messages=100, batch=100)


def build(
    folder: Path, seed: Path | None, config: Config, messages: int, grow: Callable[[Brain], None]
) -> None:
    if (folder / "built").exists():
        return
    if seed and not folder.exists():
        shutil.copytree(seed, folder, ignore=shutil.ignore_patterns("built"))
    start = time.monotonic()
    with opened(folder, config, messages) as brain:
        grow(brain)
    (folder / "built").touch()
    print(f"Built {folder.name} in {time.monotonic() - start:,.0f} s", flush=True)


def race(communities: dict[str, Community], rounds: int) -> dict[str, list[float]]:
    times, draw = {name: list[float]() for name in communities}, random.Random(0)
    for _ in range(rounds // _TURN):
        for name, community in draw.sample([*communities.items()], len(communities)):
            for _ in range(_TURN):
                room = community.room()
                call = partial(room.context, community.member(room), community.line(room))
                times[name].append(1000 * seconds(call))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(100_000, 1_000_000))
    parser.add_argument("--tenants", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=1_000)
    parser.add_argument("--page-cache-mb", type=int, default=Config().page_cache_mb)
    parser.add_argument("--keep", type=Path, help="a folder for the graphs, to use them again")
    options = parser.parse_args()
    config, (few, many) = Config(page_cache_mb=options.page_cache_mb), options.sizes
    sizes = {"small": few, "crowded": few, "large": many}
    with ExitStack() as stack:
        root = options.keep or Path(stack.enter_context(TemporaryDirectory(prefix="graphbrain-")))
        root /= f"{few}-{many}-{options.tenants}"
        small = root / "small"
        build(small, None, config, few, partial(fill, people=PEOPLE, messages=few))
        build(root / "large", small, config, many, partial(fill, people=PEOPLE, messages=many))
        build(root / "crowded", small, config, few, partial(add_tenants, tenants=options.tenants))

        communities = {
            name: Community(stack.enter_context(opened(root / name, config, size)), PEOPLE, START)
            for name, size in sizes.items()
        }
        race(communities, options.rounds)  # warms the servers
        times = race(communities, options.rounds)
        for name, own in times.items():
            status = ManagedServer(root / name, config).status()
            assert status is not None
            files = (root / name / "neo4j/data/databases").rglob("*")
            print(
                f"{name:<8} p50 {median(own):.1f} ms, p95 {quantiles(own, n=20)[-1]:.1f} ms; "
                f"store {sum(file.stat().st_size for file in files) / 2**20:,.0f} MB, "
                f"Neo4j's peak {peak_mb(status.pid):,.0f} MB"
            )
        alone = median(times["small"])
        report(f"context at {many:,} over {few:,}", median(times["large"]) / alone, 3)
        report(f"context beside {options.tenants:,} tenants", median(times["crowded"]) / alone, 1.3)


if __name__ == "__main__":
    main()
