"""Fetches Neo4j Community into the user's cache, and proves that it is what we listed."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from jgo.maven import MavenContext
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import track

from graphbrain.types.errors import DatabaseError

NEO4J_VERSION = "5.26.30"
_ATTEMPTS = 3
_THREADS = 6


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


_BROWSER = Jar(
    "edb4a4bd06d65c16c73027ed5af36bbc269c458e1738c4d1076bf4388036f6f6",
    "org.neo4j.client",
    "neo4j-browser",
    "5.15.0",
)


def neo4j_library() -> Path:
    """The folder of Neo4j's jars, whole and verified."""
    lines = Path(__file__).with_name("jars.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    library = library_folder()
    fetch([Jar(sha256, *coordinates.split(":")) for sha256, coordinates in rows], library)
    return library


def library_folder() -> Path:
    return _cache() / f"neo4j-{NEO4J_VERSION}"


def browser_jar() -> Path:
    """Neo4j Browser, verified. It has a folder of its own, off other starts' class path."""
    library = _cache() / "browser"
    fetch([_BROWSER], library, "Neo4j Browser")
    return library / _BROWSER.filename


def _cache() -> Path:
    return Path(os.environ.get("GRAPHBRAIN_CACHE") or user_cache_path("graphbrain")).resolve()


def fetch(jars: list[Jar], library: Path, what: str = f"Neo4j {NEO4J_VERSION}") -> None:
    """Download the jars that are missing from `library` or damaged there."""
    if all(jar.is_at(library / jar.filename) for jar in jars):
        return
    library.mkdir(parents=True, exist_ok=True)
    with FileLock(library / "download.lock"):
        wanted = [jar for jar in jars if not jar.is_at(library / jar.filename)]
        if not wanted:
            return
        pool = ThreadPoolExecutor(_THREADS)
        try:
            downloads = as_completed(pool.submit(_download, jar, library) for jar in wanted)
            title = f"Fetching {what} (once)"
            for download in track(downloads, title, len(wanted), console=Console(stderr=True)):
                download.result()
        finally:
            pool.shutdown(cancel_futures=True)


def _download(jar: Jar, library: Path) -> None:
    mirror = os.environ.get("GRAPHBRAIN_MAVEN_MIRROR", "").rstrip("/")
    for _ in range(_ATTEMPTS):
        # jgo would reuse a broken download, so each attempt gets an empty repository.
        with TemporaryDirectory(dir=library, prefix="partial-") as scratch:
            maven = MavenContext(
                repo_cache=Path(scratch),
                local_repos=[],
                remote_repos={"mirror": mirror} if mirror else None,
                timeout=30,
            )
            release = maven.project(jar.group, jar.artifact).at_version(jar.version)
            try:
                path = release.artifact(classifier=jar.classifier).resolve()
            except (OSError, RuntimeError) as error:
                cause = str(error)
                continue
            if jar.is_at(path):
                path.replace(library / jar.filename)
                return
            cause = "its SHA-256 checksum is wrong"
    raise DatabaseError(
        f"Could not fetch {jar.filename} in {_ATTEMPTS} attempts: {cause}. Check the network, or "
        "set GRAPHBRAIN_MAVEN_MIRROR to a Maven repository that you can reach. "
        "What has been fetched is kept."
    )
