"""DiscordChatExporter's JSON, of one channel, thread or direct conversation."""

import re
from collections.abc import Iterator

from graphbrain.importers import documents
from graphbrain.importers.accounts import Accounts, persona
from graphbrain.importers.documents import Entry
from graphbrain.importers.events import (
    NOTICE,
    OBSCURE,
    WORDLESS,
    Chat,
    Event,
    Options,
    Presence,
    Tally,
    said,
)
from graphbrain.importers.source import Source
from graphbrain.importers.times import TimeReader
from graphbrain.types.errors import InvalidInputError

_MESSAGES = "messages.item"
# The exporter writes a number for a type that it has no name for. 20 and 23 answer a command.
_SPOKEN = ("Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23")
_MENTION = re.compile(r"<@!?(\d+)>")
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")


class Discord:
    format = "Discord"

    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._options = source, options
        self._accounts = Accounts("discord")
        self._chat = Chat(source.path.stem)
        self._survey()

    def events(self) -> Iterator[Event]:
        yield from self._accounts.contacts()
        yield self._chat
        clock = TimeReader(self._options.zone, None)
        for number, (_, entry) in enumerate(documents.walk(self._source, {_MESSAGES}), 1):
            yield from documents.guarded(self._source, number, self._entry(entry, clock))

    def _survey(self) -> None:
        previous, steps, steps_back = "", 0, 0
        for place, value in documents.walk(self._source, {"channel", _MESSAGES}):
            if not isinstance(value, dict):
                continue
            if place == "channel":
                self._chat = Chat.keyed(value.get("name"), value.get("id"))
                continue
            mentions = value.get("mentions")
            for user in [*(mentions if isinstance(mentions, list) else ()), value.get("author")]:
                if isinstance(user, dict) and user.get("id"):
                    self._accounts.add(_account(user), user.get("name"), user.get("nickname"))
            time = str(value.get("timestamp"))
            steps, steps_back, previous = steps + 1, steps_back + (time < previous), time
        if steps_back > 1 and steps_back >= 0.9 * (steps - 1):
            raise InvalidInputError(
                f"{self._source.path} has its newest message first, and the order decides who "
                "heard what: export it again with the oldest first"
            )

    def _entry(self, entry: Entry, clock: TimeReader) -> Iterator[Event]:
        room, kind, at = self._chat.room, entry.get("type", "0"), clock.read(entry["timestamp"])
        author = self._accounts.id(_account(entry["author"]))
        named = [self._accounts.id(_account(user)) for user in entry.get("mentions") or ()]
        if kind in _SPOKEN and (text := self._text(entry.get("content") or "")):
            reply_to = (entry.get("reference") or {}).get("messageId")
            yield from said(
                text, room=room, speaker=author, id=entry["id"], at=at, to=named, reply_to=reply_to
            )
            return
        yield Presence(room, author, "joins" if kind == "GuildMemberJoin" else "acts", at)
        if kind not in ("RecipientAdd", "RecipientRemove"):
            yield WORDLESS if kind in _SPOKEN else Tally(f"{NOTICE.what}, of type {kind!s:.40}")
        elif named:
            yield Presence(room, named[0], "joins" if kind == "RecipientAdd" else "leaves", at)
            yield NOTICE
        else:
            yield Tally(OBSCURE)

    def _text(self, content: str) -> str:
        named = _MENTION.sub(lambda found: f"@{self._accounts.name(found[1])}", content)
        return _EMOJI.sub(r"\1", named).strip()


def _account(user: Entry) -> str:
    """A webhook has one id, and a name for each message. Unlike a bot, it has no discriminator."""
    is_webhook = user.get("isBot") and not str(user.get("discriminator") or "").strip("0")
    return persona(user["id"], user.get("name")) if is_webhook else str(user["id"])
