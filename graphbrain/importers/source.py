"""A text file in whichever encoding it was saved, read as often as needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import IO

import chardet

from graphbrain.types.errors import InvalidInputError

HEAD_LINES = 100
_LONGEST_LINE = 4_000_000
_BLOCK = 1 << 20
_PAGE = 4096
_SAMPLE_PAGES = 50  # just over the 200,000 bytes that chardet examines
# No other code page: with Windows-1251 among them, chardet takes "je vais à Paris" for Russian.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Source:
    def __init__(self, path: Path, opener: Callable[[], IO[bytes]] | None = None) -> None:
        """With an `opener`, the file is in an archive, and `path` only names it."""
        self.path = path
        self._open: Callable[[], IO[bytes]] = opener or (lambda: path.open("rb"))

    @cached_property
    def encoding(self) -> str:
        """The name of the file's codec. UTF-8 if none fits, so that reading names the bad line."""
        found = chardet.detect(
            self._sample(), include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
        )
        return found["encoding"] or "utf-8"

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
                f"{self.path}, line {self._damaged_line()}: it is not valid {self.encoding} text: "
                "retype the damaged characters, or save the file as UTF-8"
            ) from None

    def start(self) -> bytes:
        with self.binary() as file:
            return file.read(_PAGE)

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

    def _sample(self) -> bytes:
        """The first page, and the next that are not ASCII, however late in the file they come."""
        with self.binary() as file:
            pages = iter(partial(file.read, _PAGE), b"")
            telling = (page for n, page in enumerate(pages) if n == 0 or not page.isascii())
            return b"".join(islice(telling, _SAMPLE_PAGES))

    def _damaged_line(self) -> int:
        with self.binary() as raw, TextIOWrapper(raw, self.encoding, "replace") as file:
            return next((n for n, line in enumerate(file, 1) if "\ufffd" in line), 1)


def unreadable(path: Path, error: OSError) -> InvalidInputError:
    return InvalidInputError(
        f"Cannot read {path} ({error.strerror or error}): check its path and permissions"
    )
