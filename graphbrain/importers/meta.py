"""Messenger and Instagram threads, as Meta's "Download your information" writes them in JSON."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import UTC
from pathlib import PurePosixPath
from typing import Literal

from graphbrain.importers import documents
from graphbrain.importers.accounts import tidy, told_apart
from graphbrain.importers.archives import Archive, Folder
from graphbrain.importers.documents import Entry
from graphbrain.importers.events import NOTICE, WORDLESS, Chat, Event, Presence, Tally, said
from graphbrain.importers.source import Source
from graphbrain.importers.times import TimeReader
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest

_MESSAGE_KEYS = {("messages.item", key) for key in ("sender_name", "timestamp_ms", "content")}
_PART = re.compile(r"message_\d+\.json")
_THREAD_NUMBER = re.compile(r"(?:.*_)?(\d{10,})")
_DELETED_ACCOUNT = re.compile(r"((facebook|instagram) ?user)?", re.I)
_ATTACHMENTS = ("photos", "videos", "audio_files", "gifs", "files", "sticker", "share")
_ATTACHED = Tally("Attachments left out of messages whose text was kept")
# What Meta writes as a message's content, after the sender's name.
_PLACEHOLDER = re.compile(
    r"sent (an attachment|a (photo|video|link|sticker|GIF|voice message|live location))\."
    r"|unsent a message\.?|shared a story\.|(liked a message|reacted \S+ to your message)\.?",
    re.I,
)
_CHANGE = re.compile(
    r"added (?P<added>.+) to the group\.|removed (?P<removed>.+) from the group\."
    r"|(?P<own>left|joined) the group\."
)


def is_thread(source: Source) -> bool:
    """Whether a document has Meta's `participants`, and its messages or its `thread_path`."""
    seen = set()
    for place, kind, value in documents.tokens(source):
        if kind == "map_key":
            seen.add((place, value))
            is_meta = ("", "thread_path") in seen or seen >= _MESSAGE_KEYS
            if is_meta and ("participants.item", "name") in seen:
                return True
    return ("", "participants") in seen and ("", "thread_path") in seen


def find_threads(folder: Folder) -> list[Source]:
    """The threads' files in a zip or a folder, or nothing if it is not Meta's."""
    names = folder.names
    if not isinstance(folder, Archive):  # threads lie deeper than a folder's own list goes
        files = folder.path.rglob("message_*.*")
        names = sorted(file.relative_to(folder.path).as_posix() for file in files)
    paths = [PurePosixPath(name) for name in names]
    sources = [folder.source(str(path)) for path in paths if _PART.fullmatch(path.name)]
    if not sources and any(path.name == "message_1.html" for path in paths):
        raise InvalidInputError(f"{folder.path} is Meta's export in HTML: ask for it again as JSON")
    return sources if any(map(is_thread, sources)) else []


def repaired(text: str) -> str:
    """Meta escapes each byte of UTF-8 as a character. Text that is not like that is kept."""
    try:
        return unicodedata.normalize("NFC", text).encode("latin-1").decode()
    except UnicodeError:
        return text


class Meta:
    format = "Messenger or Instagram"

    def __init__(self, sources: Sequence[Source]) -> None:
        self._threads: dict[str, list[Source]] = {}
        for source in sources:
            self._threads.setdefault(_key(_load(source)), []).append(source)

    def events(self) -> Iterator[Event]:
        for key, sources in self._threads.items():
            yield from _Thread(key, sources).events()


class _Thread:
    """All the files of one thread. They are held in memory, since the newest message is first."""

    def __init__(self, key: str, sources: Sequence[Source]) -> None:
        self._key = key
        parts = [(source, _load(source)) for source in sources]
        self._entries = [
            (source, number, entry)
            for source, part in parts
            for number, entry in enumerate(part["messages"], 1)
        ]
        self._entries.reverse()
        self._entries.sort(key=lambda item: _milliseconds(item[2]))
        newest = max(
            (part for _, part in parts),
            key=lambda part: max(map(_milliseconds, part["messages"]), default=0),
        )
        members = tuple(dict.fromkeys(self._person(p["name"]) for p in newest["participants"]))
        senders = (e.get("sender_name") for _, _, e in self._entries if isinstance(e, dict))
        self._people = {*members, *(self._person(s) for s in senders if s is not None)}
        kind = "direct" if len(members) == len(self._people) == 2 else "group"
        title = repaired(str(newest.get("title") or ""))
        self._chat = Chat.keyed(title, key, members=members or None, kind=kind)

    def events(self) -> Iterator[Event]:
        yield self._chat
        for source, number, entry in self._entries:
            unit = f"{source.path.parent.name}/{source.path.name}"
            yield from documents.guarded(source, number, self._entry(entry), unit)

    def _person(self, name: object) -> str:
        """All deleted accounts have one name, so each thread's is kept apart from the others."""
        label = tidy(repaired(str(name or "")))
        if _DELETED_ACCOUNT.fullmatch(label):
            return told_apart(label or "Deleted account", self._key)
        return label

    def _entry(self, entry: Entry) -> Iterator[Event]:
        room, sender = self._chat.room, self._person(entry["sender_name"])
        at = TimeReader(UTC, None).read(entry["timestamp_ms"])
        text = repaired(entry.get("content") or "").strip()
        deed = text.removeprefix(f"{sender} ").removeprefix("You ")
        is_placeholder = _PLACEHOLDER.fullmatch(deed) and (
            deed != text or deed.startswith(("Liked", "Reacted"))
        )
        is_call = entry.get("type") == "Call" or "call_duration" in entry
        if change := self._change(entry, sender, deed if deed != text else ""):
            how, people = change
            if sender not in people:
                yield Presence(room, sender, "acts", at)
            yield from (Presence(room, person, how, at) for person in people)
            yield NOTICE
        elif not text or is_placeholder or is_call or entry.get("is_unsent"):
            yield Presence(room, sender, "acts", at)
            yield WORDLESS
        else:
            id = digest(sender, at.isoformat(), text)
            yield from said(text, room=room, speaker=sender, id=id, at=at)
            if any(map(entry.get, _ATTACHMENTS)):
                yield _ATTACHED

    def _change(
        self, entry: Entry, sender: str, deed: str
    ) -> tuple[Literal["joins", "leaves"], list[str]] | None:
        """Who joins or leaves. Older exports give a type, and newer ones only a sentence."""
        if entry.get("type") in ("Subscribe", "Unsubscribe"):
            people = [self._person(user["name"]) for user in entry.get("users") or ()]
            return "joins" if entry["type"] == "Subscribe" else "leaves", people or [sender]
        if self._chat.kind == "direct" or not (found := _CHANGE.fullmatch(deed)):
            return None
        if found["own"]:
            return "joins" if found["own"] == "joined" else "leaves", [sender]
        # Anybody can type such a sentence, so it names only those whom the thread has anyway.
        names = found["added"] or found["removed"]
        named = self._people.intersection([names, *re.split(",? and |, ", names)])
        return "joins" if found["added"] else "leaves", sorted(named)


def _load(source: Source) -> Entry:
    [(_, part)] = documents.walk(source, {""})
    if not isinstance(part, dict) or not isinstance(part.get("messages"), list):
        raise InvalidInputError(f'{source.path} has no list of "messages": export it again')
    people = part.get("participants")
    if not isinstance(people, list) or not all(isinstance(p, dict) and "name" in p for p in people):
        raise InvalidInputError(
            f'{source.path} does not name its "participants", who heard it: export it again'
        )
    return part


def _key(part: Entry) -> str:
    """What is left of a thread's path when it is renamed, or moved out of the inbox."""
    folder = PurePosixPath(str(part.get("thread_path") or "")).name
    if numbered := _THREAD_NUMBER.fullmatch(folder):
        return f"meta-{numbered[1]}"
    names = sorted(str(person["name"]) for person in part["participants"])
    return f"meta-{(digest(folder) if folder else digest(str(part.get('title')), *names))[:16]}"


def _milliseconds(entry: Entry) -> int:
    """For sorting. An entry without a time is reported when it is read."""
    try:
        return int(entry["timestamp_ms"])
    except (KeyError, TypeError, ValueError):
        return 0
