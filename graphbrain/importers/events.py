"""What reading a file gives besides messages, and what a format has to provide."""

from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo
from typing import Any, Literal, NamedTuple, Protocol

from graphbrain.importers.times import DateOrder
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import MAX_TEXT_LENGTH
from graphbrain.types.models import Gender, Message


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
    unit: str = "line"
    """What the number counts. A JSON document may be all on one line, so there it is entries."""

    def __str__(self) -> str:
        return f"{self.unit} {self.line}: {self.cause}"

    def error(self, file: object) -> InvalidInputError:
        return InvalidInputError(f"{file}, {self}")


class Note(NamedTuple):
    """Something about the reading that the person importing should know."""

    text: str


class Tally(NamedTuple):
    """One more of something that is reported as a count, and by its first lines if it has any."""

    what: str
    line: int | None = None


WORDLESS = Tally("Passed over as nobody's words (media, calls, deleted or forwarded messages)")
NOTICE = Tally("System notices passed over")
REPEATED = Tally("Messages that are in the file more than once, and were read once")
OBSCURE = "Notices that were not understood, and may be joins or leaves"


class Chat(NamedTuple):
    """A room, announced before anything happens in it."""

    room: str
    key: str | None = None
    """The app's id for it, with which the room's id ends. It outlives a change of name."""
    members: tuple[str, ...] | None = None
    """The export's own list, as it was when the export was made."""
    kind: Literal["group", "direct", "mail", "unidentified"] = "group"
    """An unidentified chat has only a title, which others may share."""

    @classmethod
    def keyed(cls, title: object, key: object, **more: Any) -> "Chat":
        name = " ".join(str(title or "").split())[:100] or "chat"
        return cls(name, **more) if key is None else cls(f"{name}:{key}", str(key), **more)


class Presence(NamedTuple):
    """Somebody comes, goes, or shows without words that they are there."""

    room: str
    person: str
    how: Literal["joins", "leaves", "acts"]
    at: datetime


class Contact(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    gender: Gender | None = None
    account: str | None = None
    """An app's id for them, as in telegram:7. It outlives a change of name."""
    handles: tuple[str, ...] | None = None
    """For a card of an address book, the numbers and addresses that are on no other card."""


class Relation(NamedTuple):
    person: str
    role: str
    of: str


Event = Message | Chat | Presence | Contact | Relation | Fault | Note | Tally


class Options(NamedTuple):
    zone: tzinfo | None
    order: DateOrder | None
    agent: str = "agent"
    """The speaker of an assistant's lines."""
    user: str | None = None
    """The speaker of its user's lines."""


class Reader(Protocol):
    """One file in one format. Making it settles what holds for the whole file."""

    format: str

    def events(self) -> Iterator[Event]:
        """Account for everything in the file, carrying on past a fault."""


def said(text: str, **fields: Any) -> Iterator[Message | Tally]:
    """A message from an app, whose user cannot be asked to shorten it."""
    if len(text) > MAX_TEXT_LENGTH:
        yield Tally(f"Messages cut to their first {MAX_TEXT_LENGTH:,} characters")
    yield Message(text=text[:MAX_TEXT_LENGTH], **fields)
