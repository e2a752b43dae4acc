"""A text file in whichever encoding it was saved, read as often as needed."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from graphbrain.types.errors import InvalidInputError

HEAD_LINES = 100
_LONGEST_LINE = 4_000_000
_BLOCK = 1 << 20
_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BINARY = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")  # zip and xlsx, gzip, xls
_UNDECODED = re.compile("[\udc80-\udcff]")
# Not every character: in Windows-1252, "ß“" and a few like it are valid UTF-8 by accident.
_SURELY_UTF_8 = re.compile("[\xa0-\xff\u2000-\u7fff\U00010000-\U0001ffff]")
# What the code pages of other scripts and systems look like when they are read as Windows-1252.
_NOT_WESTERN = re.compile("[\udc80-\udcff‚ƒ‡ˆ˜¤¦¨¯¸]|[À-ÿ]{4}|[a-z][ŠŒŽŸ]|[a-z][³¹¿][a-z]")


class Source:
    def __init__(self, path: Path, opener: Callable[[], IO[bytes]] | None = None) -> None:
        """With an `opener`, the file is in an archive, and `path` only names it."""
        self.path = path
        self._open: Callable[[], IO[bytes]] = opener or (lambda: path.open("rb"))

    @cached_property
    def encoding(self) -> str:
        return self._detect_encoding()

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        try:
            with self._open() as file:
                yield file
        except OSError as error:
            raise unreadable(self.path, error) from None

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        try:
            with self.binary() as file, TextIOWrapper(file, self.encoding) as decoded:
                yield decoded
        except UnicodeError:
            raise InvalidInputError(
                f"{self.path} is not valid {self.encoding} text: save it again as UTF-8"
            ) from None

    def start(self) -> bytes:
        with self.binary() as file:
            return file.read(4096)

    def head(self) -> list[str]:
        with self.text() as file:
            lines = file.read(_BLOCK).split("\n", HEAD_LINES)[:HEAD_LINES]
        return [line.lstrip("\ufeff") + "\n" for line in lines]

    def lines(self) -> Iterator[str]:
        """The lines, which end in a line feed whatever the file's own end in."""
        for number, line in enumerate(self._pieces(), 1):
            if len(line) >= _LONGEST_LINE:
                raise InvalidInputError(
                    f"{self.path}, line {number}: it has over {_LONGEST_LINE:,} characters: "
                    "put each message on a line of its own"
                )
            yield line

    def _pieces(self) -> Iterator[str]:
        with self.text() as file:
            for line in iter(partial(file.readline, _LONGEST_LINE), ""):
                yield line.lstrip("\ufeff")  # files joined end to end have a mark on each part

    def _detect_encoding(self) -> str:
        start = self.start()
        if start.startswith(_BINARY):
            raise InvalidInputError(
                f"{self.path} is a workbook or an archive: save it as CSV, or unpack it"
            )
        marked = next((name for mark, name in _MARKS if start.startswith(mark)), None)
        if marked in ("utf-16", "utf-32"):
            return marked
        even, odd = start[::2].count(0), start[1::2].count(0)
        if even + odd > len(start) // 16:
            return "utf-16-be" if even > odd else "utf-16-le"
        if (line := self._find(_UNDECODED, "utf-8")) is None:
            return "utf-8"
        if marked or self._find(_SURELY_UTF_8, "utf-8"):
            raise InvalidInputError(
                f"{self.path}, line {line}: it has bytes that are not UTF-8, in a file that is "
                "UTF-8 elsewhere: retype the damaged characters"
            )
        if line := self._find(_NOT_WESTERN, "cp1252"):
            raise InvalidInputError(
                f"{self.path}, line {line}: its encoding is neither Unicode nor Windows-1252: "
                "save the file as UTF-8"
            )
        return "cp1252"

    def _find(self, pattern: re.Pattern[str], encoding: str) -> int | None:
        """The first line that matches, with each byte that will not decode as a lone surrogate."""
        line = 1
        with self.binary() as raw, TextIOWrapper(raw, encoding, "surrogateescape") as file:
            while block := file.read(_BLOCK):
                if found := pattern.search(block):
                    return line + block.count("\n", 0, found.start())
                line += block.count("\n")
        return None


def unreadable(path: Path, error: OSError) -> InvalidInputError:
    return InvalidInputError(
        f"Cannot read {path} ({error.strerror or error}): check its path and permissions"
    )
