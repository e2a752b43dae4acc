"""Seeded messages for overlapping rooms, and the processes that send them."""

import logging
import multiprocessing
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.workload import LINES, SHARP
from graphbrain import Brain, Config, DatabaseError, Message

PEOPLE = "Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jun Kai Lena".split()
ROOMS = {f"room-{n}": [PEOPLE[(2 * n + i) % len(PEOPLE)] for i in range(5)] for n in range(6)}
START = datetime(2024, 1, 1, tzinfo=UTC)
NOW = START + timedelta(days=30)
_CALL_SIZES = (1, 1, 1, 1, 1, 1, 4, 20)

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__])


@dataclass(frozen=True)
class Target:
    """A brain that any process can open: by `Brain.local` if it has a folder."""

    uri: str
    auth: tuple[str, str] = field(repr=False)
    tenant: str
    folder: Path | None = None
    config: Config = field(default_factory=Config)

    def open(self) -> Brain:
        settings = {"tenant": self.tenant, "config": self.config, "clock": lambda: NOW}
        if self.folder:
            return Brain.local(self.folder, **settings)
        return Brain.connect(self.uri, self.auth, **settings)


def furnish(brain: Brain, rooms: Mapping[str, Sequence[str]] = ROOMS) -> None:
    for id, members in rooms.items():
        brain.room(id, members)


def call(seed: int, number: int, size: int | None = None) -> list[Message]:
    """The messages of one call, all for one room. Each text ends in a word of its own.

    Some whisper, and a few come from outsiders, who join by speaking. So what a message adds to
    the tallies depends on what was committed before it.
    """
    draw = random.Random(f"{seed} {number}")
    room = draw.choice(list(ROOMS))
    members, messages = ROOMS[room], []
    for n in range(size or draw.choice(_CALL_SIZES)):
        line = draw.choice((*LINES, SHARP)).format(name=draw.choice(PEOPLE))
        id = f"c{number}m{n}x"
        messages.append(
            Message(
                room=room,
                speaker=draw.choice(PEOPLE if draw.random() < 0.01 else members),
                text=f"{line} {id}",
                id=id,
                at=START + timedelta(seconds=30 * number + n),
                to=draw.sample(members, draw.random() < 0.2),
                heard_by=draw.sample(members, 2) if draw.random() < 0.05 else None,
            )
        )
    return messages


def mark(text: str) -> str:
    """The word that tells a message from every other, with an id or without."""
    return text.rpartition(" ")[2]


def send(brain: Brain, messages: Sequence[Message]) -> None:
    first, *others = messages
    room = brain.room(first.room)
    if others:
        room.observe_many(messages)
    else:
        options = first.model_dump(include={"id", "at", "to", "heard_by"})
        room.observe(first.speaker, first.text, **options)


@dataclass(frozen=True)
class Log:
    """A process's lines, which outlive its death, and the sign for it to stop."""

    path: Path

    def add(self, kind: str, *entries: str) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.writelines(f"{kind} {' '.join(entry.split())}\n" for entry in entries)

    def read(self, kind: str) -> list[str]:
        lines = self.path.read_text(encoding="utf-8").split("\n")[:-1]
        return [line.partition(" ")[2] for line in lines if line.startswith(f"{kind} ")]

    def rounds(self) -> Iterator[int]:
        for n in count():
            if self.path.with_name("stop").exists():
                return
            yield n


class Crew:
    """Processes, each of which runs a function of a brain and a log."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.members: dict[Log, BaseProcess] = {}

    def start(self, work: Callable[..., None], target: Target, *arguments: object) -> Log:
        log = Log(self._folder / f"{len(self.members)}.log")
        log.path.touch()
        self.members[log] = _PROCESSES.Process(target=_run, args=(work, target, log, *arguments))
        self.members[log].start()
        return log

    def read(self, kind: str) -> list[str]:
        return [entry for log in self.members for entry in log.read(kind)]

    def join(self, logs: Sequence[Log], seconds: float) -> None:
        for log in logs:
            self.members[log].join(seconds)
            if self.members[log].is_alive():
                raise TimeoutError(f"A process is still at work after {seconds:g} s")

    def stop(self, seconds: float) -> None:
        (self._folder / "stop").touch()
        self.join(list(self.members), seconds)


@contextmanager
def crew() -> Iterator[Crew]:
    with TemporaryDirectory(prefix="graphbrain-") as folder:
        started = Crew(Path(folder))
        try:
            yield started
        finally:
            for process in started.members.values():
                process.kill()
                process.join()


def tick(brain: Brain, log: Log) -> None:
    for _ in log.rounds():
        with noting_failure(log):
            brain.tick()
            log.add("ticked", "once")


@contextmanager
def noting_failure(log: Log) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        log.add("failed", str(error))


def _run(work: Callable[..., None], target: Target, log: Log, *arguments: object) -> None:
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # it logs every retry
    try:
        with target.open() as brain:
            work(brain, log, *arguments)
    except Exception as error:
        log.add("crashed", repr(error))
        raise
