"""Keeps Neo4j's Java classes in a form that loads several times as fast.

A start with no archive lists the classes that it loads. When that server has stopped, its
watchdog has the archive built from the list, beside the jars, and every later start maps it in.
Java ignores an archive that does not fit it, so nothing here can keep a server from starting.
"""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from graphbrain.graph.server.home import Home, detach_module
from graphbrain.types.ids import digest

_LIST = "classes.txt"
_LONGEST_LINE = 4_000  # Java writes longer ones for some lambdas, and then refuses the list


def options(home: Home, java: str, library: Path) -> list[str]:
    """The arguments by which a server uses the archive, or else lists its classes for one."""
    (home.path / _LIST).unlink(missing_ok=True)
    if (archive := _archive(java, library)).is_file():
        return [f"-XX:SharedArchiveFile={archive}"]
    return [f"-XX:DumpLoadedClassList={_LIST}"]


def start_building(home: Home) -> None:
    """Hand any list to a process that keeps nothing open in `home`, which may then be deleted."""
    from graphbrain.graph.server.jars import library_folder  # slow to import

    with suppress(OSError):
        library = library_folder()
        shutil.copyfile(home.path / _LIST, library / _LIST)
        detach_module(__name__, log=library / "classes.log")


def build(java: str, library: Path) -> None:
    archive = _archive(java, library)
    with suppress(Timeout), FileLock(library / "classes.lock", blocking=False):
        if archive.is_file():
            return
        with TemporaryDirectory(dir=library, prefix="partial-") as scratch:
            listed, draft = (library / _LIST).replace(Path(scratch, _LIST)), Path(scratch, "draft")
            lines = listed.read_bytes().splitlines()[:-1]  # a killed server leaves half a line
            listed.write_bytes(
                b"".join(line + b"\n" for line in lines if len(line) < _LONGEST_LINE)
            )
            dump = "-Xshare:dump", f"-XX:SharedClassListFile={listed}"
            command = [java, *dump, f"-XX:SharedArchiveFile={draft}", "-cp", str(library / "*")]
            subprocess.run(command, check=True)
            for stale in library.glob("*.jsa"):
                stale.unlink()
            draft.replace(archive)


def _archive(java: str, library: Path) -> Path:
    """An archive fits one build of Java, and jars with the same times of change."""
    jars = (f"{jar.name} {jar.stat().st_mtime_ns}" for jar in sorted(library.glob("*.jar")))
    program = Path(java).resolve()
    release = program.parents[1] / "release"
    version = release.read_text(errors="replace") if release.is_file() else str(program)
    return library / f"classes-{digest(version, *jars)[:16]}.jsa"


if __name__ == "__main__":
    import psutil

    from graphbrain.graph.server.jars import library_folder
    from graphbrain.graph.server.java import executable

    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)
    build(executable(), library_folder())
