"""What an adapter tells the shared core, and what the core asks of an adapter."""

import asyncio
from collections.abc import Collection, Coroutine, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")
_LONGEST_CALL = 120  # seconds, with any waits that the library makes for rate limits


@dataclass(frozen=True)
class Chat:
    id: str
    """The room's id, from which the adapter can tell where to send."""
    parent: "Chat | None" = None
    """For a thread, the chat whose readers it has."""
    is_direct: bool = False

    @property
    def top(self) -> "Chat":
        """The chat that holds the member list."""
        return self.parent or self


@dataclass(frozen=True)
class Received:
    """A message of somebody other than this bot, with names in place of mention codes."""

    id: str
    speaker: str
    name: str | None
    text: str
    at: datetime
    is_for_bot: bool = False
    """Whether it mentions this bot or replies to it."""
    is_from_bot: bool = False
    mentioned: Mapping[str, str] = field(default_factory=dict)
    """Names by id, each of which is in `text` after an @."""
    reply_to: str | None = None
    reply_to_speaker: str | None = None


@dataclass(frozen=True)
class Readers:
    """Who can read a chat now, apart from this bot."""

    names: Mapping[str, str | None]
    is_partial: bool = False
    see_history: Collection[str] = ()


@dataclass(frozen=True, eq=False)
class Change:
    """A change of members that the platform announced."""

    scope: str
    """A room's id, or what the ids of several have before a colon."""
    joined: Collection[str] = ()
    left: Collection[str] = ()
    admits_anybody: bool = False
    """Whether it may have let in people whom it does not name, as a new permission does."""

    def covers(self, room: str) -> bool:
        return f"{room}:".startswith(f"{self.scope}:")


class Sent(NamedTuple):
    id: str
    at: datetime


class RateLimitedError(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"the platform asks for a pause of {seconds:g} seconds")
        self.seconds = seconds


class Platform(Protocol):
    """Its methods block, are called from the core's threads, and may raise anything."""

    name: str
    limit: int
    """The length of the longest message, in UTF-16 code units."""

    def escape(self, text: str) -> str:
        """Text that shows as it is written and notifies nobody."""

    def chat(self, room: str) -> Chat | None:
        """The chat of a room's id, if this bot can reach it."""

    def readers(self, chat: Chat, known: Collection[str]) -> Readers:
        """`known` holds the people who may be there, for a platform that lists nobody."""

    def direct(self, person: str) -> Chat: ...

    def send(self, chat: Chat, escaped: str, reply_to: str | None) -> Sent: ...


def on_loop(loop: asyncio.AbstractEventLoop | None, call: Coroutine[Any, Any, T]) -> T:
    """Run a call of an asyncio library from one of the core's threads."""
    if loop is None or not loop.is_running():
        call.close()
        raise ConnectionError("the bot is not running")
    future = asyncio.run_coroutine_threadsafe(call, loop)
    try:
        return future.result(_LONGEST_CALL)
    finally:
        future.cancel()
