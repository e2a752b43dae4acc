"""Time and Python memory of `graphbrain import` on a small and a large WhatsApp chat.

Each import is the real command in a process of its own, into an empty tenant. The first `tick`
after it is timed too.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.scratch import scratch_server
from benchmarks.speed import report
from benchmarks.speed import seconds as timed
from graphbrain import Brain

NAMES = "Ana Ben Cleo Dan Eve Fay Gus Hana Ivo Jo Kai Lena Milo Nina Omar Pia".split()
OPENINGS = "Shall we talk about|I loved|Any news on|I'm worried about|{name}, thanks for".split("|")
TOPICS = "the match|dinner|the trip|rehearsal|the garden|{name}'s birthday|that film".split("|")
ENDINGS = " today?|!|.| on Friday| 😊|\nI'll bring the tickets.".split("|")
WARM_UP = 1_000


def write_chat(path: Path, size: int) -> Path:
    """A group of twelve, with media, and somebody replaced about every 1,000 messages."""
    chance, at = random.Random(size), datetime(2020, 1, 13, tzinfo=UTC)
    inside, outside = NAMES[:12], NAMES[12:]
    with path.open("w", encoding="utf-8") as file:
        for number in range(1, size + 1):
            at += timedelta(seconds=chance.expovariate(1 / 600))
            speaker, other = chance.sample(inside, 2)
            text = f"{chance.choice(OPENINGS)} {chance.choice(TOPICS)}{chance.choice(ENDINGS)}"
            lines = [f"{speaker}: {text.format(name=other)}"]
            if number % 20 == 0:
                lines.append(f"{other}: <Media omitted>")
            if number % 1_000 == 0:
                inside[inside.index(other)] = newcomer = outside.pop(0)
                outside.append(other)
                lines += [f"{other} left", f"{speaker} added {newcomer}"]
            file.writelines(f"{at:%d/%m/%Y, %H:%M} - {line}\n" for line in lines)
    return path


def run(folder: Path, size: int, tenant: str) -> tuple[float, float]:
    """Seconds, and the command's peak resident megabytes."""
    chat = write_chat(folder / f"chat-{size}.txt", size)
    command = [sys.executable, "-c", "from graphbrain.cli import main; main()", "import", chat]
    command += ["--timezone", "UTC", "--json", "--path", folder, "--tenant", tenant]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    assert json.loads(output)["new"] == size
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(20_000, 200_000))
    small, large = parser.parse_args().sizes
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        run(folder, WARM_UP, "warm-up")  # or the small import would pay for planning the queries
        seconds = {}
        for size in (small, large):
            seconds[size], peak = run(folder, size, f"chat-{size}")
            report(f"Python memory, {size:,} messages (MB)", peak, 300, f"{seconds[size]:.1f} s")
            tick = timed(brain.for_agent(brain.agent, f"chat-{size}").tick)
            report("The first tick over the import", tick / seconds[size], 1, f"{tick:.1f} s")
        report("Time of the large over the small", seconds[large] / seconds[small], 12)


if __name__ == "__main__":
    main()
