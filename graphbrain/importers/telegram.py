"""Telegram Desktop's result.json, of one chat or of a whole account."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from graphbrain.importers import documents, telegramtext
from graphbrain.importers.accounts import Accounts, tidy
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
from graphbrain.importers.identities import Identities
from graphbrain.importers.source import Source
from graphbrain.importers.times import TimeReader
from graphbrain.types.ids import digest
from graphbrain.types.models import Message

NUMBER = "telegram_number"
"""The key of a message's metadata that has the exporting account's number for it."""
_CHATS = ("chats.list.item", "left_chats.list.item")
_PREFIXES = ("", *(f"{place}." for place in _CHATS))
_HEADINGS = {prefix + key: key for prefix in _PREFIXES for key in ("name", "type", "id")}
_MESSAGES = {f"{prefix}messages.item" for prefix in _PREFIXES}
_OWNER = "personal_information"
_DIRECT = ("personal_chat", "bot_chat")
_JOINS = ("join_group_by_link", "join_group_by_request")
_QUOTED = Tally("Messages whose block quotes were left out")


class _Ids:
    """The ids of one chat's messages, the same in every member's export.

    In a basic group each account numbers the messages for itself, so there an id is made from the
    sender and the time. A supergroup's history from when it was basic has negative numbers.
    """

    def __init__(self, is_basic: bool) -> None:
        self._is_basic = is_basic
        self._made: dict[str, str] = {}
        self._in_second: Counter[tuple[str | None, float]] = Counter()

    def add(self, number: str | None, account: str | None, at: datetime) -> None:
        if number and self._is_private(number) and number not in self._made:
            key = account, at.timestamp()
            self._made[number] = digest(*key, self._in_second[key])
            self._in_second[key] += 1

    def get(self, number: str | None) -> str | None:
        return self._made.get(number) if number and self._is_private(number) else number

    def _is_private(self, number: str) -> bool:
        return self._is_basic or number.startswith("-")


class Telegram:
    format = "Telegram"

    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._options = source, options
        self._accounts = Accounts("telegram")
        self._headings: dict[int, Entry] = defaultdict(dict)
        self._bearers: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        """The accounts that go by each name in each chat. Notices give only names."""
        self._owner: str | None = None
        self._ids = _Ids(is_basic=False)
        self._survey()

    def events(self) -> Iterator[Event]:
        yield from self._accounts.contacts()
        clock, current, room = TimeReader(self._options.zone, None), None, ""
        entries = ((chat, value) for chat, place, value in self._walk() if place in _MESSAGES)
        seen: set[str] = set()
        with closing(Identities()) as identities:
            for number, (chat, entry) in enumerate(entries, 1):
                if chat != current:
                    current, opened = chat, self._chat(self._headings[chat])
                    room, seen = opened.room, set()
                    self._ids = _Ids(self._headings[chat].get("type") == "private_group")
                    yield opened
                events = self._entry(chat, room, entry, clock, seen)
                for event in documents.guarded(self._source, number, events):
                    if isinstance(event, Message) and event.id is None:
                        event = identities.identify(event, number)
                    if isinstance(event, Message | Presence):
                        seen.add(
                            event.person if isinstance(event, Presence) else str(event.speaker)
                        )
                    yield event

    def _walk(self) -> Iterator[tuple[int, str, Any]]:
        """Each heading and message, with the number of its chat."""
        chat = 0
        for place, value in documents.walk(
            self._source, {*_HEADINGS, *_MESSAGES, _OWNER}, starts=_CHATS
        ):
            chat += place in _CHATS
            yield chat, place, value

    def _survey(self) -> None:
        for chat, place, value in self._walk():
            if place in _HEADINGS:
                self._headings[chat][_HEADINGS[place]] = value
            elif not isinstance(value, dict):
                continue
            elif place == _OWNER and value.get("user_id"):
                self._owner = str(value["user_id"])
                names = (tidy(value.get(part)) for part in ("first_name", "last_name"))
                self._accounts.add(self._owner, " ".join(names))
            elif place in _MESSAGES and (account := _account(value)):
                name = tidy(value.get("from") or value.get("actor"))
                self._accounts.add(account, name or "Deleted Account")
                self._bearers[chat, name][account] = None
        for heading in self._headings.values():
            other = heading.get("id")
            if heading.get("type") in _DIRECT and other and str(other) not in self._accounts:
                self._accounts.add(str(other), heading.get("name") or "Deleted Account")

    def _chat(self, heading: Entry) -> Chat:
        title = heading.get("name") or heading.get("type") or self._source.path.stem
        if heading.get("type") not in _DIRECT or not heading.get("id"):
            return Chat.keyed(title, heading.get("id"))
        known = filter(None, (str(heading["id"]), self._owner))
        members = tuple(map(self._accounts.id, known))
        return Chat.keyed(title, heading["id"], members=members, kind="direct")

    def _entry(
        self, chat: int, room: str, entry: Entry, clock: TimeReader, seen: set[str]
    ) -> Iterator[Event]:
        at, account = _time(entry, clock), _account(entry)
        person = self._accounts.id(account) if account else None
        if entry.get("type") == "service":
            is_channel = not str(entry.get("actor_id", "user")).startswith(("user", *"0123456789"))
            yield from self._service(chat, room, entry, None if is_channel else person, at, seen)
            return
        if person is None:
            raise KeyError("from")
        self._ids.add(entry.get("id"), account, at)
        body = telegramtext.body(entry)
        text, parts = telegramtext.words(body).strip(), list(telegramtext.entities(body))
        if not text or "forwarded_from" in entry:
            yield from (Presence(room, person, "acts", at), WORDLESS)
            return
        if any(map(telegramtext.is_quote, parts)):
            yield _QUOTED
        named = (str(part.get("user_id")) for part in parts)
        answered = None if "reply_to_peer_id" in entry else entry.get("reply_to_message_id")
        number, id = entry.get("id"), self._ids.get(entry.get("id"))
        yield from said(
            text,
            room=room,
            speaker=person,
            id=id,
            metadata=None if id == number else {NUMBER: number},
            at=at,
            to=[self._accounts.id(account) for account in named if account in self._accounts],
            reply_to=self._ids.get(answered),
        )

    def _service(
        self, chat: int, room: str, entry: Entry, actor: str | None, at: datetime, seen: set[str]
    ) -> Iterator[Event]:
        action, names = entry.get("action"), entry.get("members") or ()
        members = [
            person
            for name in filter(None, names)
            for person in _meant(self._called(chat, tidy(name)), action, seen)
        ]
        if actor and not (action == "invite_members" and actor in members):
            yield Presence(room, actor, "joins" if action in _JOINS else "acts", at)
        if action == "create_group":
            yield from (Presence(room, person, "acts", at) for person in members)
        elif action == "invite_members":
            yield from (Presence(room, person, "joins", at) for person in members)
        elif action == "remove_members":
            yield from (Presence(room, person, "leaves", at) for person in members)
        yield NOTICE if all(names) else Tally(OBSCURE)  # a deleted account has no name

    def _called(self, chat: int, name: str) -> list[str]:
        accounts = self._bearers.get((chat, name))
        return list(map(self._accounts.id, accounts)) if accounts else [name]


def _meant(namesakes: list[str], action: object, seen: set[str]) -> list[str]:
    """Whom a notice's name stands for. Whoever is wrongly kept out joins again by speaking."""
    if len(namesakes) == 1:
        return namesakes
    if action == "remove_members":
        return [person for person in namesakes if person in seen]
    return [person for person in namesakes if action == "invite_members" and person not in seen]


def _account(entry: Entry) -> str | None:
    """Old exports have no ids, and there the name has to do."""
    found = next(filter(None, map(entry.get, ("from_id", "actor_id"))), None)
    return tidy(found).removeprefix("user") or tidy(entry.get("from") or entry.get("actor")) or None


def _time(entry: Entry, clock: TimeReader) -> datetime:
    if "date_unixtime" not in entry:
        return clock.read(entry["date"])
    at = clock.read(entry["date_unixtime"])
    with suppress(KeyError, ValueError):  # the exporter's wall clock gives only the offset
        offset = datetime.fromisoformat(entry["date"]).replace(tzinfo=UTC) - at
        if abs(offset) <= timedelta(hours=14) and not offset % timedelta(minutes=15):
            return at.astimezone(timezone(offset))
    return at
