"""What reading a file gives besides messages, and what a format has to provide."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from graphbrain.errors import InvalidInputError


class Record(NamedTuple):
    """A message as the file spells it, under the names of `graphbrain.importers.fields`."""

    line: int
    values: Mapping[str, object]
    ignored: tuple[str, ...] = ()
    """The file's names for what it holds besides."""


class Fault(NamedTuple):
    """A line that cannot be read."""

    line: int
    cause: str

    def error(self, path: Path) -> InvalidInputError:
        return InvalidInputError(f"{path}, line {self.line}: {self.cause}")


class Note(NamedTuple):
    """Something about the reading that the person importing should know."""

    text: str


class Format(Protocol):
    """A module that reads one format."""

    def recognises(self, head: Sequence[str]) -> bool:
        """Whether a file that begins with these lines has this format."""

    def records(self, lines: Iterator[str]) -> Iterator[Record | Fault | Note]:
        """Account for every line that is not blank, carrying on past a fault."""
