"""A process beside each managed server, which stops it once nobody has used it for a while."""

import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from graphbrain.graph.server import class_archive
from graphbrain.graph.server.home import Home, Launch

_POLL_SECONDS = 0.5


def watch(home: Home, launch: Launch) -> None:
    last_used, last_change = time.monotonic(), 0
    while launch.process():
        if not home.clients.exists():  # the folder was deleted
            launch.stop()
            return
        with home.control_lock():
            # A client that came and went between two polls shows in the folder's time.
            if home.count_clients() or home.clients.stat().st_mtime_ns != last_change:
                last_used, last_change = time.monotonic(), home.clients.stat().st_mtime_ns
            elif time.monotonic() - last_used >= launch.idle_seconds:
                launch.stop()
        time.sleep(_POLL_SECONDS)


def main(home: Home) -> None:
    if (launch := home.launch()) is None or not launch.process():
        return
    lock = home.watchdog_lock(launch)
    try:
        with FileLock(lock, timeout=1):
            watch(home, launch)
            class_archive.start_building(home)
    except Timeout:
        return  # another watchdog has this server
    except OSError:
        launch.stop()  # its folder is being deleted or is broken
    lock.unlink(missing_ok=True)


if __name__ == "__main__":
    main(Home(Path(sys.argv[1])))
