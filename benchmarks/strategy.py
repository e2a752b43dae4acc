"""Whether `brain.strategy` learns hidden tastes from noisy replies, and nothing from noise.

A simulated person's interest falls with the weighted square of the distance between the agent's
style and their taste. Whether, how soon, at what length and how warmly they answer is drawn from
it. The gap is the interest that the neutral style loses against each person's own taste.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from statistics import mean, median
from typing import Any, NamedTuple

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Message, StrategySignal

DIMENSIONS = ("verbosity", "formality", "initiative", "directness", "question_rate")
TURNS = 4  # in a conversation
REFLECT_EVERY = 10  # conversations

Style = Mapping[Any, float]


class World(NamedTuple):
    people: int = 5
    gap: float = 0.3
    matter: int = 2
    """How many of the dimensions people care about."""
    alike: bool = True
    """Whether their tastes lie around a common one."""


WORLDS = {
    "alike": World(),
    "one person": World(people=1),
    "all five matter": World(matter=5),
    "half the gap": World(gap=0.15),
    "unlike": World(alike=False),
}
NOISE = World(gap=0)


class Clock:
    def __init__(self) -> None:
        self.now = datetime(2026, 1, 1, tzinfo=UTC)

    def __call__(self) -> datetime:
        return self.now


@dataclass
class Person:
    id: str
    keenness: float
    taste: Style
    weight: float

    def loss(self, style: Style) -> float:
        return self.weight * sum((style[name] - best) ** 2 for name, best in self.taste.items())


def unit(value: float) -> float:
    return max(0, min(value, 1))


def population(world: World, lots: random.Random) -> list[Person]:
    names = lots.sample(DIMENSIONS, world.matter)

    def taste() -> Style:
        return {name: 0.5 + lots.choice([-1, 1]) * lots.uniform(0.15, 0.45) for name in names}

    common, people = taste(), []
    for number in range(world.people):
        own = {n: unit(lots.gauss(v, 0.05)) for n, v in common.items()} if world.alike else taste()
        weight = world.gap / sum((0.5 - best) ** 2 for best in own.values())
        people.append(Person(f"p{number}", lots.uniform(0.7, 0.95), own, weight))
    return people


def conversation(person: Person, style: Style, lots: random.Random) -> Iterator[dict[str, Any]]:
    """The agent follows `style` roughly, and the person has a mood of the day."""
    mood = lots.gauss(0, 0.1)
    for _ in range(TURNS):
        used = {name: unit(lots.gauss(style[name], 0.05)) for name in DIMENSIONS}
        interest = max(0.02, min(person.keenness + mood - person.loss(used), 0.98))
        if lots.random() > interest:
            yield used | {"responded": False}
            continue
        yield used | {
            "responded": True,
            "latency": lots.expovariate(interest / 60),
            "length": round(lots.expovariate(1 / (20 * interest))),
            "sentiment_shift": 2 * unit(lots.gauss(interest, 0.25)) - 1,
        }


class Run(NamedTuple):
    learned: float
    """The share of the gap that `dimensions` closes at the end."""
    tried: float
    """The same for `trial` over the last quarter, so with the cost of exploring."""
    guided: bool
    moved: bool


def run(brain: Brain, clock: Clock, world: World, seed: int, conversations: int = 200) -> Run:
    lots = random.Random(seed)
    people = population(world, lots)
    losses, guided, moved = [], False, False
    for number in range(1, conversations + 1):
        person = lots.choice(people)
        style = brain.strategy.current(person.id).trial
        losses.append(person.loss(style))
        for turn in conversation(person, style, lots):
            brain.strategy.record(StrategySignal(person=person.id, audience=[person.id], **turn))
        clock.now += timedelta(hours=3, seconds=lots.randrange(3600))
        brain.strategy.tick()
        if number % REFLECT_EVERY == 0:
            outcome = brain.strategy.reflect()
            guided, moved = guided or bool(outcome.guidelines), moved or bool(outcome.moves)
    left = mean(person.loss(brain.strategy.current(person.id).dimensions) for person in people)
    gap = world.gap or 1
    return Run(1 - left / gap, 1 - mean(losses[-conversations // 4 :]) / gap, guided, moved)


def terse(brain: Brain, clock: Clock, seed: int, conversations: int = 200) -> int | None:
    """How many conversations it takes to find that Tom, who is called terse, wants long answers.

    He writes a word or three, and answers a long message more often than a short one. The agent
    knows only `trial`, and the brain only the messages.
    """
    lots = random.Random(seed)
    room = brain.room("dm", members=["tom"])

    def said(speaker: str, text: str, after: float) -> Message:
        clock.now += timedelta(seconds=after)
        return Message(speaker=speaker, text=text, at=clock.now)

    for number in range(1, conversations + 1):
        verbosity = brain.strategy.current("tom").trial["verbosity"]
        messages = [said("tom", lots.choice(["train times?", "weather", "any news"]), 0)]
        for _ in range(TURNS):
            share = max(0.1, min(lots.gauss(verbosity, 0.1), 0.9))
            answer = "Here are some details. " * round(10 * share / (1 - share))
            messages.append(said(brain.agent, answer, 5))
            if lots.random() < share:
                reply = lots.choice(["ok", "go on", "and?", "right, got it"])
                messages.append(said("tom", reply, lots.expovariate(1 / 60)))
        room.observe_many(messages)
        clock.now += timedelta(hours=3)
        brain.strategy.tick()
        if number % REFLECT_EVERY == 0 and (found := brain.strategy.reflect().guidelines):
            is_right = [(g.dimension, g.direction) for g in found] == [("verbosity", "high")]
            return number if is_right and "terse" in brain.user_model.profile("tom").style else None
    return None


def report(new_brain: Callable[[Clock], Brain], name: str, seeds: range) -> None:
    pairs = ((seed, Clock()) for seed in seeds)
    if name == "terse":
        took = [n for seed, clock in pairs if (n := terse(new_brain(clock), clock, seed))]
        print(
            f"terse: found in {len(took)} of {len(seeds)}, after a median of "
            f"{median(took or [0]):g} conversations and at most {max(took, default=0)}"
        )
        return
    runs = [run(new_brain(clock), clock, WORLDS.get(name, NOISE), seed) for seed, clock in pairs]
    if name == "noise":
        guided, moved = sum(r.guided for r in runs), sum(r.moved for r in runs)
        print(f"noise: ever a guideline in {guided} of {len(runs)}, ever a move in {moved}")
        return
    learned = [r.learned for r in runs]
    print(
        f"{name}: closes {mean(learned):.0%} of the gap (median {median(learned):.0%}, least "
        f"{min(learned):.0%}, 70% in {sum(x >= 0.7 for x in learned)} of {len(runs)}); "
        f"{mean(r.tried for r in runs):.0%} while exploring"
    )


def main() -> None:
    names = [*WORLDS, "terse", "noise"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    tenants = map(str, range(10**6))
    with scratch_server() as (folder, _), Brain.local(folder):
        for name in options.only:
            report(
                lambda clock: Brain.local(folder, tenant=next(tenants), clock=clock),
                name,
                range(options.seeds),
            )


if __name__ == "__main__":
    main()
