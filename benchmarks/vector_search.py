"""`recall` with an embedder as a room grows: its time, and how much of the exact search it finds.

Each message is two random turns of LoCoMo, and its vector is the sum of their MiniLM vectors. The
searches are LoCoMo's questions. Vectors are computed beforehand. It needs the extra `local`.
"""

import argparse
import random
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

import numpy as np

from benchmarks import locomo
from benchmarks.peers.vectors import Vectors
from benchmarks.scratch import scratch_server
from benchmarks.speed import report, seconds
from graphbrain import Brain, Config, Message, Room

JOINT = " | "
START = datetime(2026, 1, 1, tzinfo=UTC)


def measure(room: Room, questions: list[str]) -> tuple[float, float, float]:
    """The median ms with the index and without it, and the share of the exact top ten found."""

    def search() -> tuple[float, list[set[str]]]:
        found = [{memory.id for memory in room.recall(text)} for text in questions]
        return 1000 * median(seconds(partial(room.recall, text)) for text in questions), found

    time, found = search()
    with patch("graphbrain.memory.alike.MOST_COMPARED", 10**9):
        exact_time, exact = search()
    return time, exact_time, mean(len(a & b) / len(b) for a, b in zip(found, exact, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds locomo/")
    parser.add_argument("--sizes", type=int, nargs=2, default=(10_000, 100_000))
    parser.add_argument("--questions", type=int, default=40)
    options = parser.parse_args()
    draw, samples = random.Random(0), locomo.samples(options.data)
    turns = [
        turn.text.replace("|", "") for s in samples for turn in locomo.turns(s["conversation"])
    ]
    questions = draw.sample(
        [q.text for s in samples for q in locomo.questions(s)], options.questions
    )
    known = Vectors([*turns, *questions])

    def embedder(texts: list[str]) -> list[list[float]]:
        return [np.sum(known(text.split(JOINT)), axis=0).tolist() for text in texts]

    embedder.name = known.name  # type: ignore[attr-defined]
    quiet = Config(perceiver=lambda _: [], mapping=lambda _: [])  # only to load faster
    with (
        scratch_server() as (folder, _),
        Brain.local(folder, embedder=embedder, config=quiet) as brain,
    ):
        room, stored, times = brain.room("talk", ["ana"]), 0, []
        for size in options.sizes:
            room.observe_many(
                Message(
                    speaker="ana",
                    text=JOINT.join(draw.sample(turns, 2)),
                    at=START + timedelta(minutes=n),
                )
                for n in range(stored, size)
            )
            time, exact_time, share = measure(room, questions)
            print(f"At {size:,}: {time:.0f} ms, and {exact_time:.0f} ms comparing every vector")
            report(f"share of the exact top ten missed at {size:,}", 1 - share, 0.05)
            stored, times = size, [*times, time]
    report("recall, large over small", times[1] / times[0], 2.5)


if __name__ == "__main__":
    main()
