"""The rate of one writer and of eight, each in a room of its own in one brain, over a slow link.

Each is a process that calls `observe`. The rooms share members, and so the tallies' nodes.
"""

import argparse
import random
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

from benchmarks.faults import traffic
from benchmarks.faults.audit import audit
from benchmarks.faults.network import Relay
from benchmarks.faults.traffic import PEOPLE, Log, Target
from benchmarks.scratch import scratch_server
from benchmarks.workload import LINES, SHARP
from graphbrain import Brain, Message
from graphbrain.graph.server import USERNAME

ROOMS = {f"room-{n}": [PEOPLE[(n + i) % len(PEOPLE)] for i in range(5)] for n in range(8)}
TARGET = 3
_OPENING_SECONDS = 3  # for every process to open its brain before any writes


def talk(room: str, size: int) -> list[Message]:
    draw, members = random.Random(room), ROOMS[room]
    return [
        Message(
            room=room,
            speaker=draw.choice(members),
            text=f"{draw.choice((*LINES, SHARP)).format(name=draw.choice(PEOPLE))} {room}m{n}x",
            id=str(n),
            at=traffic.START + timedelta(seconds=30 * n),
            to=draw.sample(members, draw.random() < 0.2),
        )
        for n in range(size)
    ]


def rate(target: Target, talks: Sequence[list[Message]], delay: float) -> float:
    """Messages a second, from the common start until the last writer is done."""
    with target.open() as brain:
        traffic.furnish(brain, ROOMS)
    with closing(Relay(target.uri, delay)) as relay, traffic.crew() as crew:
        start = time.time() + _OPENING_SECONDS
        crew.join([crew.start(_write, relay.before(target), t, start) for t in talks], 900)
        if crashed := crew.read("crashed"):
            sys.exit(crashed[0])
        return sum(map(len, talks)) / (max(map(float, crew.read("done"))) - start)


def _write(brain: Brain, log: Log, messages: list[Message], start: float) -> None:
    room = brain.room(messages[0].room)
    time.sleep(max(start - time.time(), 0))
    for m in messages:
        room.observe(m.speaker, m.text, id=m.id, at=m.at, to=m.to)
    log.add("done", str(time.time()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=400, help="for each writer")
    parser.add_argument("--delays", type=float, nargs="+", default=(5, 10), help="ms a round trip")
    options = parser.parse_args()
    talks = [talk(room, options.messages) for room in ROOMS]
    sent = {traffic.mark(m.text): m for messages in talks for m in messages}
    with scratch_server() as (_, server):
        uri = f"bolt://127.0.0.1:{server.acquire()}"
        target = Target(uri, (USERNAME, server.password()), "")
        for n, some in enumerate((talks[:1], talks, talks)):
            rate(replace(target, tenant=f"warm-up-{n}"), some, 0)
        for ms in options.delays:
            many = replace(target, tenant=f"eight-{ms}")
            one = rate(replace(target, tenant=f"one-{ms}"), talks[:1], ms / 1000)
            eight = rate(many, talks, ms / 1000)
            verdict = "met" if eight / one >= TARGET else "MISSED"
            print(f"{ms:g} ms: one writer {one:.0f}/s, eight {eight:.0f}/s", end=", ")
            print(f"{eight / one:.2f}x, target {TARGET} {verdict}", flush=True)
        with many.open() as brain:
            found = audit(brain, sent, sent, ROOMS)
        print(f"{found.stored:,} messages, {found.tallies} tallies, {len(found.faults)} faults")
        sys.exit("\n".join(found.faults[:10]) or None)


if __name__ == "__main__":
    main()
