"""A Slack workspace's export: lists of users and conversations, and a folder of days for each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from graphbrain.importers import documents, slacktext
from graphbrain.importers.accounts import Accounts, persona
from graphbrain.importers.archives import Folder
from graphbrain.importers.documents import Entry
from graphbrain.importers.events import NOTICE, WORDLESS, Chat, Event, Presence, Tally, said
from graphbrain.importers.source import Source
from graphbrain.importers.times import TimeReader
from graphbrain.types.errors import InvalidInputError

_LISTS = ("channels.json", "groups.json", "dms.json", "mpims.json")
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_SPOKEN = "bot_message me_message thread_broadcast reply_broadcast file_share".split()
_JOINS, _LEAVES = ("channel_join", "group_join"), ("channel_leave", "group_leave")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_UPLOAD = re.compile(r"<@[^>]+> (uploaded|shared) a file: ")  # old exports' words for it
_BORROWED = Tally("Messages whose link previews or shared messages were left out")
_STRAY = Tally("Files of messages that belong to no workspace of this export, passed over")


def find_root(folder: Folder) -> str | None:
    """Where in the folder the export starts, if it is one of Slack's."""
    marks = (*_LISTS, "org_users.json")
    lists = [name for name in folder.names if PurePosixPath(name).name in marks]
    if not lists or not any(_DAY.fullmatch(PurePosixPath(name).name) for name in folder.names):
        return None  # a list alone may be a chat's attachment
    name = min(lists, key=lambda name: name.count("/"))
    return name.removesuffix(PurePosixPath(name).name)


def is_a_day(source: Source) -> bool:
    """Whether a JSON array is one of an export's files of messages."""
    return bool(_DAY.fullmatch(source.path.name)) and b'"ts"' in source.start()


class Slack:
    format = "Slack"

    def __init__(self, folder: Folder, root: str) -> None:
        self._folder, self._root = folder, root
        self._accounts = Accounts("slack")
        # Enterprise Grid has a folder for each workspace, with lists of its own.
        paths = (name.rpartition("/") for name in folder.names if name.startswith(root))
        spaces = sorted({root, *(path + slash for path, slash, file in paths if file in _LISTS)})
        self._chats: dict[str, Entry] = {}
        """By the path of their folders."""
        for space in spaces:
            for user in self._lists(space, "org_users.json", "users.json"):
                self._add(user["id"], user.get("name"), user.get("profile"), user.get("real_name"))
            for chat in self._lists(space, *_LISTS):
                # A direct conversation has no name, and its folder is called by its id.
                self._chats[_composed(f"{space}{chat.get('name') or chat['id']}")] = chat
        self._days: dict[str, list[str]] = defaultdict(list)
        self._strays = 0
        first: dict[str, str] = {}  # a channel that workspaces share has a folder in each
        for name in folder.names:
            path, _, file = name.rpartition("/")
            if not _DAY.fullmatch(file):
                continue
            if path and path[: path.rfind("/") + 1] in spaces:
                place = _composed(path)
                place = first.setdefault(self._chats.get(place, {}).get("id", place), place)
                self._days[place].append(name)
            else:
                self._strays += 1
        self._add_guests()

    def events(self) -> Iterator[Event]:
        yield from self._accounts.contacts()
        yield from [_STRAY] * self._strays
        clock = TimeReader(None, None)
        for place, days in self._days.items():
            chat = self._chat(place)
            yield chat
            for day in sorted(days, key=lambda day: PurePosixPath(day).name):
                source = self._folder.source(day)
                for number, (_, entry) in enumerate(documents.walk(source, {"item"}), 1):
                    events = self._entry(chat.room, entry, clock)
                    yield from documents.guarded(source, number, events, day)

    def _lists(self, space: str, *files: str) -> Iterator[Entry]:
        for name in (space + file for file in files if space + file in self._folder.names):
            source = self._folder.source(name)
            for number, (_, entry) in enumerate(documents.walk(source, {"item"}), 1):
                if not (isinstance(entry, dict) and isinstance(entry.get("id"), str)):
                    raise InvalidInputError(
                        f"{source.path}, entry {number}: it has no id: export the workspace again"
                    )
                yield entry

    def _add(self, account: str, handle: object, profile: object, name: object = None) -> None:
        names = profile if isinstance(profile, dict) else {}
        name = names.get("real_name") or name or names.get("display_name")
        self._accounts.add(account, handle or names.get("name"), name)

    def _add_guests(self) -> None:
        """Bots and people of other workspaces are named only on their messages."""
        for day in (day for days in self._days.values() for day in days):
            for _, entry in documents.walk(self._folder.source(day), {"item"}):
                account = _account(entry) if isinstance(entry, dict) else None
                if isinstance(account, str) and account not in self._accounts:
                    profile = entry.get("user_profile") or entry.get("bot_profile")
                    handle = "slackbot" if account == "USLACKBOT" else entry.get("username")
                    self._add(account, handle, profile)

    def _chat(self, place: str) -> Chat:
        listed = self._chats.get(place, {})
        accounts = listed.get("members")
        members = None
        if isinstance(accounts, list) and accounts:  # an archived channel's list may be emptied
            members = tuple(self._accounts.id(str(account)) for account in accounts)
        unlisted = place.removeprefix(_composed(self._root))
        title = _composed(str(listed.get("name") or "dm")) if listed else unlisted
        return Chat.keyed(title, listed.get("id"), members=members)

    def _entry(self, room: str, entry: Entry, clock: TimeReader) -> Iterator[Event]:
        kind, at, account = entry.get("subtype"), clock.read(entry["ts"]), _account(entry)
        if kind in _JOINS or kind in _LEAVES:
            person = self._accounts.id(entry["user"])
            yield Presence(room, person, "joins" if kind in _JOINS else "leaves", at)
        if kind is not None and kind not in _SPOKEN:
            yield NOTICE
            return
        if account is None:
            raise KeyError("user")
        speaker, written = self._accounts.id(account), slacktext.words(entry)
        if not written or _UPLOAD.match(written):
            yield from (Presence(room, speaker, "acts", at), WORDLESS)
            return
        if slacktext.borrows(entry):
            yield _BORROWED
        named = (target for sign, target, _ in _MARKUP.findall(written) if sign == "@")
        text = _MARKUP.sub(self._spelled, written)
        thread = entry.get("thread_ts")
        yield from said(
            text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
            room=room,
            speaker=speaker,
            id=entry["ts"],
            at=at,
            to=[self._accounts.id(account) for account in named if account in self._accounts],
            reply_to=None if thread == entry["ts"] else thread,
        )

    def _spelled(self, markup: re.Match[str]) -> str:
        sign, target, label = markup.groups("")
        if sign == "@":
            return (
                f"@{self._accounts.name(target) if target in self._accounts else label or target}"
            )
        if sign == "#":
            names = (
                chat.get("name", target) for chat in self._chats.values() if chat["id"] == target
            )
            return f"#{label or next(names, target)}"
        if sign == "!":
            return label or f"@{target}"
        return f"{label} ({target})" if label and label not in target else label or target


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _account(entry: Entry) -> str | None:
    if entry.get("bot_id") and entry.get("username") and entry.get("user") != "USLACKBOT":
        return persona(entry["bot_id"], entry["username"])
    account: str | None = entry.get("user") or entry.get("bot_id") or entry.get("username")
    return account
