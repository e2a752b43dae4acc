"""Time and Python memory of export, restore and erase on a large brain.

Each runs in a process of its own, so that its peak is its own.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

from benchmarks.scratch import scratch_server
from benchmarks.speed import peak_mb, report
from benchmarks.workload import Community
from graphbrain import Brain

BATCH = 500
STEPS = ("export", "restore", "erase")


def fill(brain: Brain, size: int) -> None:
    """One person says half of it, so that erasing them is a large job."""
    community = Community(brain)
    for _ in range(size // BATCH):
        room = community.room()
        messages = [community.message(room) for _ in range(BATCH)]
        messages[::2] = [m.model_copy(update={"speaker": "u0"}) for m in messages[::2]]
        room.observe_many(messages)


def step(folder: Path, name: str) -> tuple[object, float, float]:
    with Brain.local(folder, tenant="copy" if name == "restore" else "default") as brain:
        start = time.perf_counter()
        result = (
            brain.erase("u0") if name == "erase" else getattr(brain, name)(folder / "all.jsonl")
        )
        return str(result), time.perf_counter() - start, peak_mb(psutil.Process().pid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=200_000)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    options = parser.parse_args()
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        fill(brain, options.size)
        for name in options.steps:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                result, seconds, megabytes = pool.submit(step, folder, name).result()
            report(f"{name}, peak MB", megabytes, 300, f"{seconds:.0f} s; {result}")


if __name__ == "__main__":
    main()
