"""Faults between a brain and its server, made by a relay on loopback."""

import socket
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from select import select
from urllib.parse import urlsplit

from benchmarks.faults import traffic
from benchmarks.faults.audit import Audit, audit
from benchmarks.faults.traffic import Target
from graphbrain import Config, GraphbrainError, Message
from graphbrain.graph import connect

# What a client sends that ends in a commit: Bolt's own message, or a statement that needs none.
_COMMIT, _UNLOCKED_WRITE, _READ = b"\x00\x02\xb0\x12\x00\x00", b"AS holds", b"RETURN"
_COMMITTED = b"bookmark"  # in the server's answer
_LONGEST_CALL = 300
SILENCE_SECONDS = 120
"""How long Neo4j tells a driver to wait for a sign of life, unless it is set otherwise."""


def refused_seconds(config: Config) -> float:
    """How soon docs/reference/neo4j.md says that a call fails if connections are refused."""
    return 3 * config.retry_time.total_seconds()


def frozen_seconds(config: Config, silence: float = SILENCE_SECONDS) -> float:
    """The same, if they are taken and never answered."""
    return silence + 2 * connect.GREETING_SECONDS + refused_seconds(config)


class Relay:
    """Passes bytes to and from the server, and makes each round trip `delay` seconds longer."""

    def __init__(self, uri: str, delay: float = 0) -> None:
        self._server = urlsplit(uri).hostname, urlsplit(uri).port or 7687
        self.port, self._delay = 0, delay
        self.commit = _COMMIT
        self.on_commit: Callable[[], object] | None = None
        """If set, it is called once in place of passing on the answer to the bytes `commit`."""
        self.listen()

    def listen(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", self.port))
        self.port = self._listener.getsockname()[1]
        self._sockets = [self._listener]
        threading.Thread(target=self._accept, args=(self._listener,), daemon=True).start()

    def close(self) -> None:
        """Drop every connection and refuse new ones."""
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def before(self, target: Target) -> Target:
        return replace(target, uri=f"bolt://127.0.0.1:{self.port}", folder=None)

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):
            while True:
                self._sockets.append(client := listener.accept()[0])
                threading.Thread(target=self._pass_on, args=(client,), daemon=True).start()

    def _pass_on(self, client: socket.socket) -> None:
        with suppress(OSError), client, socket.create_connection(self._server) as server:
            for each in (client, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (source := select([client, server], [], [])[0][0]).recv(65536):
                if source is server:
                    client.sendall(data)
                    continue
                time.sleep(self._delay)
                server.sendall(data)
                if self.commit in data and (instead := self.on_commit):
                    self.on_commit = None
                    while (answer := server.recv(65536)) and _COMMITTED not in answer:
                        pass
                    instead()
                    return


@dataclass(frozen=True)
class Failure:
    seconds: float
    error: str | None
    """The message of the call's `GraphbrainError`, or `None` if it succeeded."""


def attempt(call: Callable[[], object]) -> Failure:
    start, message = time.monotonic(), None
    try:
        call()
    except GraphbrainError as error:
        message = str(error)
    return Failure(time.monotonic() - start, message)


def failures(
    calls: Mapping[str, Callable[[], object]], then: Callable[[], object]
) -> dict[str, Failure]:
    """Make the calls at once. After `then` has brought the server back, each must succeed."""
    with ThreadPoolExecutor(len(calls)) as pool:
        attempts = {name: pool.submit(attempt, call) for name, call in calls.items()}
        wait(attempts.values(), _LONGEST_CALL)
        then()
    for call in calls.values():
        call()
    return {name: made.result() for name, made in attempts.items()}


def refuse(target: Target) -> dict[str, Failure]:
    """Calls on a server whose port refuses connections. Then the brain carries on."""
    with closing(Relay(target.uri)) as relay, relay.before(target).open() as brain:
        room = brain.room("refused", ["Ada"])
        relay.close()
        calls = {
            "a write": lambda: room.observe("Ada", "Anybody there?"),
            "a read": brain.people,
            "opening": lambda: relay.before(target).open().close(),
        }
        return failures(calls, then=relay.listen)


@dataclass(frozen=True)
class LostAnswers:
    errors: dict[str, str | None]
    audit: Audit


def lose_answers(target: Target, seed: int = 0) -> LostAnswers:
    """Neo4j commits, and the connection breaks before it can say so. No message has an id."""
    calls = [traffic.call(seed, number, size) for number, size in enumerate((1, 5, 1))]
    sent = {traffic.mark(message.text): message for call in calls for message in call}
    one, many, last = ([m.model_copy(update={"id": None}) for m in call] for call in calls)
    with closing(Relay(target.uri)) as relay, relay.before(target).open() as brain:
        traffic.furnish(brain)
        errors: dict[str, str | None] = {}

        def lose(
            name: str, write: Callable[[], object], commit: bytes, *, for_good: bool = False
        ) -> None:
            relay.commit = commit
            relay.on_commit = relay.close if for_good else lambda: None
            errors[name] = attempt(write).error
            if relay.on_commit:
                raise RuntimeError(f"The relay saw no commit for {name}")

        def observe(messages: list[Message]) -> Callable[[], object]:
            return partial(brain.room(messages[0].room).observe_many, messages)

        lose("one message", observe(one), _UNLOCKED_WRITE)
        lose("a batch", observe(many), _COMMIT)
        lose("a read", brain.people, _READ)
        lose("another write", partial(brain.person, "Zed"), _COMMIT)
        lose("a message, with the server then away", observe(last), _UNLOCKED_WRITE, for_good=True)
    with target.open() as brain:
        return LostAnswers(errors, audit(brain, sent, sent))
