"""A zip archive or a folder. An archive is read where it is, and never unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from graphbrain.importers.source import Source
from graphbrain.types.errors import InvalidInputError

MOST_UNPACKED = 500_000_000
# zipfile bounds what one read unpacks only for these, and the apps use no others.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DEPTHS = ("*", "*/*", "*/*/*", "teams/*/*/*", "*/teams/*/*/*")  # the last two: Slack's Grid


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.names = sorted(filter(_is_content, self._list()))

    def source(self, name: str) -> Source:
        return Source(self.path / name)

    def _list(self) -> list[str]:
        files = (file for depth in _DEPTHS for file in self.path.glob(depth) if file.is_file())
        return [file.relative_to(self.path).as_posix() for file in files]


class Archive(Folder):
    def __init__(self, path: Path) -> None:
        with _explained(path):
            self._zip = zipfile.ZipFile(path)
        self._members = {_name(member): member for member in self._zip.infolist()}
        self._furthest: dict[str, int] = {}
        self._unpacked = 0
        super().__init__(path)
        if "[Content_Types].xml" in self.names or "mimetype" in self.names:
            raise InvalidInputError(f"{path} is a workbook or a document: save it as CSV")

    def source(self, name: str) -> Source:
        return Source(self.path / name, partial(self._open, name))

    def reach(self, name: str, position: int) -> None:
        """Count the bytes of a member, once however often it is read."""
        if (more := position - self._furthest.get(name, 0)) > 0:
            self._furthest[name] = position
            self._unpacked += more
        if self._unpacked > MOST_UNPACKED:
            raise InvalidInputError(
                f"{self.path} unpacks to more than the limit of {MOST_UNPACKED / 1e6:g} MB, media "
                "aside: if you trust it, unpack it yourself and import the folder"
            )

    def _list(self) -> list[str]:
        return [name for name in self._members if not name.endswith("/")]

    def _open(self, name: str) -> IO[bytes]:
        member = self._members[name]
        self.reach(name, member.file_size)  # what it admits to spares the reading
        if member.compress_type not in _METHODS or member.flag_bits & 1:
            raise InvalidInputError(
                f"{self.path} has a password or an unusual compression: "
                "unpack it and import the folder"
            )
        with _explained(self.path):
            return io.BufferedReader(_Metered(self, name, self._zip.open(member)))


class _Metered(io.RawIOBase):
    def __init__(self, archive: Archive, name: str, file: IO[bytes]) -> None:
        self._archive, self._name, self._file = archive, name, file
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _explained(self._archive.path):
            block = self._file.read(len(buffer))
        self._position += len(block)
        self._archive.reach(self._name, self._position)
        buffer[: len(block)] = block
        return len(block)

    def close(self) -> None:
        self._file.close()
        super().close()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError):
        raise InvalidInputError(
            f"{path} is a workbook or an archive, and is damaged or cut short: export it again"
        ) from None


def _name(member: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without setting the flag that says so."""
    try:
        return member.filename.encode("cp437").decode().replace("\\", "/")
    except UnicodeError:
        return member.filename


def _is_content(name: str) -> bool:
    return not any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
