"""What each service's `record` costs after 100 and after 100,000 of its signals, with no tick."""

import argparse
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import mean, median
from typing import Any

from benchmarks.scratch import scratch_server
from benchmarks.speed import report, seconds
from graphbrain import (
    Brain,
    Config,
    InnerLifeSignal,
    MentalSignal,
    MoodSignal,
    Observation,
    PersonalitySignal,
    Room,
    Signal,
    StrategySignal,
    UserSignal,
)

PER_MESSAGE = 100  # of each service, by a mapping, which is the quick way to load them
MAKERS: dict[str, Callable[[Any], Signal]] = {
    "user_model": lambda to: UserSignal(person="ana", audience=to, text="Good morning"),
    "mental_model": lambda to: MentalSignal(person="ana", audience=to, subject="gate", key="open"),
    "mood": lambda _: MoodSignal(pleasure=0.01),
    "personality": lambda _: PersonalitySignal(outcome="warmth"),
    "inner_life": lambda to: InnerLifeSignal(audience=to, text="The parcel has come"),
    "strategy": lambda to: StrategySignal(person="ana", audience=to, verbosity=0.5, responded=True),
}


def many(seen: Observation) -> Iterator[Signal]:
    for make in MAKERS.values():
        yield from [make(seen.audience)] * PER_MESSAGE


def load(brain: Brain, signals: int) -> Room:
    room, start = brain.room("dm", members=["ana"]), datetime.now(UTC) - timedelta(days=1)
    for n in range(signals // PER_MESSAGE):
        room.observe("ana", "Hello", at=start + timedelta(seconds=n))
    return room


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(100, 100_000))
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    with scratch_server() as (folder, _), Brain.local(folder, config=Config(mapping=many)) as root:
        brains = [root.for_agent("agent", f"size-{size}") for size in options.sizes]
        rooms = [load(brain, size) for brain, size in zip(brains, options.sizes, strict=True)]
        for service, make in MAKERS.items():
            calls = [
                partial(getattr(brain, service).record, make(room))
                for brain, room in zip(brains, rooms, strict=True)
            ]
            small, large = zip(
                *([seconds(call) for call in calls] for _ in range(options.rounds)), strict=True
            )
            note = f"{1000 * median(large):.1f} ms; by means {mean(large) / mean(small):.2f}"
            report(f"{service}.record, large over small", median(large) / median(small), 1.3, note)


if __name__ == "__main__":
    main()
