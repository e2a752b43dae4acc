"""Fetching jars, from a Maven repository on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graphbrain import DatabaseError
from graphbrain.graph.server.jars import Jar, fetch

CONTENT = b"the real jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example", "lib", "1.0", "linux")


@pytest.fixture
def replies(monkeypatch):
    """The bodies that the repository will serve for the jar, in turn. After them comes a 404."""
    bodies = []

    class Repository(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/org/example/lib/1.0/lib-1.0-linux.jar" or not bodies:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(bodies.pop(0))

    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GRAPHBRAIN_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield bodies
        server.shutdown()


def test_a_cut_off_or_corrupt_download_is_tried_again(replies, tmp_path):
    replies += [b"the re", b"the fake jar", CONTENT]
    fetch([JAR], tmp_path)
    assert (tmp_path / "lib-1.0-linux.jar").read_bytes() == CONTENT


def test_a_jar_is_fetched_once_and_again_only_if_damaged(replies, tmp_path):
    replies += [CONTENT, CONTENT]
    fetch([JAR], tmp_path)
    fetch([JAR], tmp_path)
    assert len(replies) == 1
    (tmp_path / JAR.filename).write_bytes(b"bit rot")
    fetch([JAR], tmp_path)
    assert (tmp_path / JAR.filename).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("bodies", "cause"), [([b"the fake jar"] * 3, "checksum is wrong"), ([], "not found")]
)
def test_a_download_that_keeps_failing_is_explained_and_leaves_no_jar(
    replies, tmp_path, bodies, cause
):
    replies += bodies
    with pytest.raises(DatabaseError, match=f"lib-1.0-linux.jar.*{cause}.*GRAPHBRAIN_MAVEN_MIRROR"):
        fetch([JAR], tmp_path)
    assert list(tmp_path.rglob("*.jar")) == []
