"""The files of a managed server, through which processes find and share it."""

import json
import os
import subprocess
import sys
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
from filelock import BaseFileLock, FileLock, Timeout

_SHUTDOWN_SECONDS = 60
_EXEC_SECONDS = 2
_children: list[subprocess.Popen[bytes]] = []


@dataclass(frozen=True)
class Launch:
    """The record of the latest start. It outlives the server, so that the port stays the same."""

    pid: int
    port: int
    idle_seconds: float
    marker: str
    """A unique argument of the server, which tells it from a later process with its pid."""
    ready: bool = False
    http_port: int | None = None
    """Where Neo4j Browser is served, if this start was asked for it."""
    memory_mb: Sequence[int] = ()
    """The heap and the page cache, which a restart for Neo4j Browser keeps."""

    def process(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            deadline = time.monotonic() + _EXEC_SECONDS
            # A process has no arguments for a moment while it starts.
            while not (arguments := process.cmdline()) and time.monotonic() < deadline:
                time.sleep(0.001)
            if self.marker in arguments:
                return process
        return None

    def stop(self) -> None:
        """Ask the server to shut down, kill it if it will not, and wait until it has gone."""
        if (process := self.process()) is None:
            return
        deadline = time.monotonic() + _SHUTDOWN_SECONDS
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            process.resume()  # a frozen process cannot act on the request
            # Not `wait`: it never returns for a zombie whose parent is another client.
            while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                if time.monotonic() > deadline:
                    process.kill()
                time.sleep(0.1)


class Home:
    """Neo4j's home folder. Its locks are the operating system's, so they die with their holder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.password = path / "password"
        self.console = path / "console.log"
        self.clients = path / "clients"
        self._launch = path / "launch.json"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.clients.mkdir(exist_ok=True)
        if not (ignore := self.path / ".gitignore").exists():
            ignore.write_text("*\n", encoding="utf-8")

    def has_users(self) -> bool:
        """Whether Neo4j has taken its password in, after which a new one would have no effect."""
        return (self.path / "data" / "databases" / "system").exists()

    def control_lock(self) -> BaseFileLock:
        """Held while starting or stopping the server, and while joining its clients."""
        return FileLock(self.path / "control.lock")

    def watchdog_lock(self, launch: Launch) -> Path:
        return self.path / f"watchdog-{launch.pid}.lock"

    def launch(self) -> Launch | None:
        """The latest start here. A copy of a folder in use has the original's, which is none."""
        try:
            launch = Launch(**json.loads(self._launch.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None
        with suppress(psutil.Error, OSError):  # it is ending, or its own folder is gone
            if (process := launch.process()) and not self.path.samefile(process.cwd()):
                return None
        return launch

    def record(self, launch: Launch) -> None:
        write_private(self._launch, json.dumps(asdict(launch)))

    def lease(self) -> BaseFileLock:
        """A held lock that marks this process as a client."""
        lock = FileLock(self.clients / f"{uuid.uuid4().hex}.lock", thread_local=False)
        lock.acquire()
        return lock

    def count_clients(self) -> int:
        """How many leases are held; the rest are swept away. Call it under the control lock."""
        held = 0
        for path in self.clients.glob("*.lock"):
            if is_held(path):
                held += 1
            else:
                path.unlink(missing_ok=True)
        return held


def is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def write_private(path: Path, content: str) -> None:
    """Replace a file in one step with one that only its owner can read."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    draft.write_text(content, encoding="utf-8")
    draft.replace(path)


def detach_module(module: str, *arguments: str, log: Path) -> None:
    package_parent = Path(__file__).parents[3]  # so that it imports this very graphbrain
    detach([sys.executable, "-m", module, *arguments], package_parent, log)


def detach(
    command: Sequence[str], cwd: Path, log: Path, env: Mapping[str, str] = os.environ
) -> int:
    """Start a process that outlives this one and its terminal, and return its pid."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW  # with DETACHED_PROCESS, its children open a console
    with log.open("wb") as output:
        child = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=flags,
        )
    _children[:] = [*(earlier for earlier in _children if earlier.poll() is None), child]
    return child.pid
