"""A chat platform on loopback. Each test_bot_*.py fills in one platform's wire format."""

import asyncio
import itertools
import socket
import threading
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from aiohttp import web

pytest.register_assert_rewrite("bot_scenarios")

PEOPLE = {"juno": 900, "ana": 101, "ben": 102, "kate": 103, "robo": 104}
NAMES = {number: name for name, number in PEOPLE.items()}


class Post(NamedTuple):
    where: str
    """The "group", the "thread", or the person whose direct chat it is."""
    text: str
    id: str
    payload: dict


class Said(NamedTuple):
    id: str
    where: str
    event: dict


class World:
    """A private group of Ana and Ben with one thread, and a direct chat with each person.

    A subclass gives `respond` (the platform's API), `start`, `stop`, `feed`, and the events.
    """

    def __init__(self, clock):
        self.clock, self.members, self.posts = clock, ["ana", "ben"], []
        self.rate_limits, self.can_list, self.is_open, self.shows_history = 0, True, False, True
        self.refused_word = None
        self.sockets, self.frames, self.calls = [], [], []
        self.numbers, self.listener = itertools.count(1), None
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.run(self._serve())

    async def _serve(self):
        async def handle(request):
            if request.headers.get("Upgrade", "").lower() != "websocket":
                self.calls.append(request.path)
                if request.content_type == "application/json" and request.can_read_body:
                    given = await request.json()
                else:
                    given = {**request.query, **await request.post()}
                if self.refused_word and self.refused_word in str(given):
                    response = web.json_response({"ok": False, "description": "No"}, status=400)
                else:
                    response = await self.respond(request.path, given)
                response.headers["Content-Type"] = "application/json"  # discord.py wants no charset
                return response
            self.sockets.append(connection := web.WebSocketResponse(timeout=0.1))
            await connection.prepare(request)
            await self.greet(connection)
            async for frame in connection:
                self.frames.append(frame.json())
                await self.on_frame(connection, frame.json())
            return connection

        app = web.Application()
        app.router.add_route("*", "/{path:.*}", handle)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def on_frame(self, connection, frame):
        pass

    def run(self, call):
        return asyncio.run_coroutine_threadsafe(call, self.loop).result(30)

    def close(self):
        if self.listener:
            self.stop()
        self.run(self._runner.cleanup())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    def program(self, server):
        """The command, in a process that can look up no host but loopback and the suite's Neo4j."""
        hosts = "127.0.0.1", urlsplit(server.uri).hostname
        return (
            "import sys\n"
            "def guard(event, given):\n"
            "    if event == 'socket.getaddrinfo':\n"
            "        host = given[0].decode() if isinstance(given[0], bytes) else given[0]\n"
            f"        assert host in {hosts!r}, host\n"
            f"sys.addaudithook(guard)\n{self.prelude()}\n"
            "from graphbrain.cli import main\nmain()"
        )

    def settle(self):
        assert self.listener._core.lanes.wait(120)  # a cold Neo4j plans each query first

    def deliver(self, event, wait=True):
        self.feed(event)
        if wait:
            self.settle()

    def say(self, who, text, where="group", *, wait=True, **options):
        """In `text`, {juno} and {ben} are mentions."""
        self.clock.advance(seconds=2)
        said = self.message(who, text, where, **options)
        self.deliver(said.event, wait)
        return said

    def join(self, who, wait=True):
        self.clock.advance(seconds=2)
        self.members.append(who)
        self.deliver(self.membership(who, True), wait)

    def leave(self, who, wait=True):
        self.clock.advance(seconds=2)
        self.members.remove(who)
        self.deliver(self.membership(who, False), wait)

    def is_limited(self):
        self.rate_limits -= 1
        return self.rate_limits >= 0

    def people(self, *names):
        return {self.person(name) for name in names}

    def sent(self):
        return [(post.where, post.text) for post in self.posts]


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Relay:
    """A TCP relay to the suite's Neo4j that can be cut, which leaves the server itself alone."""

    def __init__(self, host, port):
        self._target, self._ends, self.is_up, self.refused = (host, port), [], True, 0
        self._listening = socket.create_server(("127.0.0.1", 0))
        self.uri = f"bolt://127.0.0.1:{self._listening.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listening.accept()[0]:
                if not self.is_up:
                    self.refused += 1
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._ends += near, far
                for pair in ((near, far), (far, near)):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._copy, args=pair, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                sink.sendall(data)

    def cut(self):
        self.is_up = False
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def close(self):
        self.cut()
        self._listening.close()
