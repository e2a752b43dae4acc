"""A managed Neo4j that lives for one benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from graphbrain import Config
from graphbrain.graph.server import ManagedServer


@contextmanager
def scratch_server() -> Iterator[tuple[Path, ManagedServer]]:
    """A folder for `Brain.local`, and its server, which is stopped and deleted afterwards."""
    with TemporaryDirectory(prefix="graphbrain-") as folder:
        server = ManagedServer(folder, Config())
        try:
            yield Path(folder), server
        finally:
            server.stop()
