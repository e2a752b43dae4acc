"""The managed Neo4j: one server per folder, shared by every process that opens the folder."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import BaseFileLock

from graphbrain.graph.server.home import Home, Launch, detach_module, is_held
from graphbrain.types.config import Config
from graphbrain.types.errors import DatabaseError

USERNAME = "neo4j"
START_SECONDS = 180
_START_ATTEMPTS = 3
_HANDSHAKE = bytes.fromhex("6060b017 00000005") + bytes(12)  # Bolt's opening, offering version 5.0


@dataclass(frozen=True)
class Status:
    """How to reach a running server."""

    uri: str
    username: str
    password_file: str
    pid: int
    clients: int
    idle_seconds: float
    browser: str | None
    """The address of Neo4j Browser, if it is being served."""


class ManagedServer:
    def __init__(self, folder: str | os.PathLike[str], config: Config) -> None:
        self._home = Home(Path(folder).expanduser().resolve() / "neo4j")
        self._config = config
        self._lease: BaseFileLock | None = None

    def exists(self) -> bool:
        return self._home.clients.is_dir()

    def acquire(self) -> int:
        """Become a client of the server, start it if it is not running, and return its port."""
        with self._control():
            self._lease = self._lease or self._home.lease()
            launch = self._home.launch()
            if launch is None or not self._await_ready(launch):
                return self._start(self._config, launch.port if launch else 0)
            if not is_held(self._home.watchdog_lock(launch)):
                self._start_watchdog()
            return launch.port

    def reach(self, patience: float) -> int:
        """As `acquire`, but it raises if the server takes connections and does not answer."""
        port = self.acquire()
        try:
            with socket.create_connection(("127.0.0.1", port), patience) as probe:
                probe.sendall(_HANDSHAKE)
                probe.recv(4)
        except TimeoutError:
            raise DatabaseError(
                f"Cannot reach Neo4j: the server in {self._home.path} is running, but has not "
                f"answered in {patience:g} s. If it stays so, run `graphbrain db stop`, and the "
                "next call starts it again."
            ) from None
        except OSError:
            pass  # it has just died: the driver will find that too, and ask again
        return port

    def serve_browser(self) -> None:
        """Have the server run with Neo4j Browser until it stops. That may take a restart."""
        from graphbrain.graph.server.jars import browser_jar  # slow to import

        jar = browser_jar()  # first, so that a failed download stops nothing
        with self._control():
            config, launch = self._config, self._home.launch()
            if launch and self._await_ready(launch):
                if launch.http_port:
                    return
                memory = zip(("heap_mb", "page_cache_mb"), launch.memory_mb, strict=False)
                config = config.model_copy(update=dict(memory))
                launch.stop()
            self._start(config, launch.port if launch else 0, jar)

    def release(self) -> None:
        if self._lease:
            self._lease.release()
            self._lease = None

    def password(self) -> str:
        try:
            return self._home.password.read_text(encoding="utf-8").strip()
        except OSError as error:
            raise DatabaseError(
                f"Cannot read the password of this brain's Neo4j ({error}). Restore the file, or "
                "run `graphbrain db stop` and delete data/databases/system and "
                f"data/transactions/system in {self._home.path}: the next start makes a new "
                "password and keeps the graph."
            ) from error

    def status(self) -> Status | None:
        if not self.exists():
            return None
        with self._control():
            launch = self._home.launch()
            if launch is None or not launch.process():
                return None
            uri = f"bolt://127.0.0.1:{launch.port}"
            page = f"http://127.0.0.1:{launch.http_port}/browser/?dbms={uri}"
            return Status(
                uri=uri,
                username=USERNAME,
                password_file=str(self._home.password),
                pid=launch.pid,
                clients=self._home.count_clients(),
                idle_seconds=launch.idle_seconds,
                browser=page if launch.http_port else None,
            )

    def stop(self) -> None:
        """Return once nothing is using the folder, so that it can be copied or deleted."""
        if not self.exists():
            return
        with self._control():
            if (launch := self._home.launch()) is None:
                return
            launch.stop()
        while is_held(self._home.watchdog_lock(launch)):
            time.sleep(0.1)
        self._home.watchdog_lock(launch).unlink(missing_ok=True)

    @contextmanager
    def _control(self) -> Iterator[None]:
        try:
            self._home.create()
            with self._home.control_lock():
                yield
        except OSError as error:
            raise DatabaseError(
                f"Cannot run Neo4j in {self._home.path}: {error}. "
                "Choose a folder on a local disk that you may write to."
            ) from error

    def _start(self, config: Config, preferred_port: int, browser: Path | None = None) -> int:
        from graphbrain.graph.server import java  # slow to import, and rarely needed

        if self._home.has_users():
            self.password()  # if it is lost, say so before a start that nobody could log in to
        for _ in range(_START_ATTEMPTS):
            launch = java.start(self._home, config, preferred_port, browser)
            self._start_watchdog()  # now, so that a server is never left behind unwatched
            if self._await_ready(launch):
                return launch.port
            if "Address already in use" not in self._console():  # taken since it was probed
                break
        lines = self._console().splitlines()
        causes = [line for line in lines if line.startswith("Caused by")] or lines
        raise DatabaseError(
            f"Neo4j stopped while starting: {' '.join(causes[-2:])} "
            f"Its full output is in {self._home.console}."
        )

    def _await_ready(self, launch: Launch) -> bool:
        """Wait until the server takes connections (True) or has exited (False)."""
        deadline = time.monotonic() + START_SECONDS
        while launch.process():
            if (launch.ready or " Started." in self._console()) and _accepts(launch.port):
                if not launch.ready:
                    self._home.record(replace(launch, ready=True))
                return True
            if time.monotonic() > deadline:
                raise DatabaseError(
                    f"Neo4j has not answered in {START_SECONDS} s. Read {self._home.console}, "
                    "and run `graphbrain db stop` to start afresh."
                )
            time.sleep(0.1)
        return False

    def _start_watchdog(self) -> None:
        folder = self._home.path
        detach_module(f"{__name__}.watchdog", str(folder), log=folder / "watchdog.log")

    def _console(self) -> str:
        return self._home.console.read_text(encoding="utf-8", errors="replace")


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex(("127.0.0.1", port)) == 0
