"""Tells from its content what a file is, and finds the export in an archive or a folder."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from graphbrain.importers import (
    chatgpt,
    documents,
    jsonl,
    mbox,
    meta,
    slack,
    table,
    vcard,
    whatsapp,
)
from graphbrain.importers.archives import Archive, Folder
from graphbrain.importers.discord import Discord
from graphbrain.importers.events import Options, Reader
from graphbrain.importers.records import Records
from graphbrain.importers.source import Source, unreadable
from graphbrain.importers.telegram import Telegram
from graphbrain.types.errors import InvalidInputError

_KNOWN = (
    "a WhatsApp, Telegram, Slack, Discord, Messenger, Instagram or ChatGPT export, an mbox or a "
    "vCard file"
)
_SUFFIXES = (".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".mbox", ".vcf")
_BINARY = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")  # zip and xlsx, gzip, xls
_OF_TELEGRAM = {"date_unixtime", "from_id", "actor_id", "text_entities"}


def open_export(path: Path, options: Options) -> tuple[Reader, Source | None]:
    """The reader of a file, and the file that it reads as text, if there is just one."""
    folder: Folder | None
    try:
        if path.is_dir():
            folder = Folder(path)
        elif path.exists() and not path.is_file():
            raise InvalidInputError(f"{path} is a pipe or a device: give a saved file")
        else:
            source = Source(path)
            folder = Archive(path) if source.start().startswith((b"PK\3\4", b"PK\5\6")) else None
    except OSError as error:
        raise unreadable(path, error) from None
    if folder:
        if (root := slack.find_root(folder)) is not None:
            return slack.Slack(folder, root), None
        if threads := meta.find_threads(folder):
            return meta.Meta(threads), None
        if conversations := chatgpt.find_files(folder):
            return chatgpt.ChatGPT(conversations, options), None
        source = folder.source(_the_export(folder))
    if mbox.recognises(source.start()):  # before any decoding: each mail has its own encoding
        return mbox.Mbox(source, options), None
    return _text_reader(source, options), source


def _the_export(folder: Folder) -> str:
    """The one file that is not an attachment."""
    files = [PurePosixPath(name) for name in folder.names]
    files = [file for file in files if file.suffix.lower() in _SUFFIXES or file.name == "mbox"]
    texts = [file for file in files if file.suffix == ".txt"]
    for found in (
        [file for file in files if file.name in ("_chat.txt", "result.json")],
        [file for file in texts if "whatsapp" in file.name.lower()],
        [file for file in texts if len(files) > 1 and _is_chat(folder.source(str(file)))],
        files,
    ):
        if len(found) == 1:
            return str(found[0])
        if found:
            raise InvalidInputError(
                f"{folder.path} holds {len(found):,} files that may be exports, such as "
                f"{found[0]} and {found[1]}: import them one at a time"
            )
    raise InvalidInputError(f"{folder.path} holds no export: give {_KNOWN}, JSON or CSV")


def _is_chat(source: Source) -> bool:
    return whatsapp.recognises(source.start().decode(errors="replace").splitlines()[:3])


def _text_reader(source: Source, options: Options) -> Reader:
    if source.start().startswith(_BINARY):
        raise InvalidInputError(
            f"{source.path} is a workbook or an archive: save it as CSV, or unpack it"
        )
    head = source.head()
    first = next(filter(None, map(str.strip, head)), None)
    if first is None:
        raise InvalidInputError(f"{source.path} begins with no text: give a file of messages")
    if documents.is_array(head):
        if chatgpt.recognises(source):
            return chatgpt.ChatGPT([source], options)
        if slack.is_a_day(source):
            raise InvalidInputError(
                f"{source.path} is one day of a Slack channel, and does not say who was in it: "
                "give the workspace's zip or folder"
            )
        return Records("JSON", source, lambda: jsonl.items(source, "item", options), options)
    if documents.is_object(head) and (reader := _document_reader(source, head, options)):
        return reader
    if vcard.recognises(first):
        return vcard.Cards(source)
    # A table's title may begin with a time too, and a message may look like a table's header.
    if whatsapp.recognises([first]) and any(map(whatsapp.has_sender, head)):
        return whatsapp.WhatsApp(source, options)
    if jsonl.recognises(head):
        return Records(
            "JSON Lines", source, lambda: jsonl.records(source.lines(), options), options
        )
    if table.recognises(head):
        return Records("CSV", source, lambda: table.records(source.lines()), options)
    if whatsapp.recognises(head):
        return whatsapp.WhatsApp(source, options)
    if first.lower().startswith(("<!doctype html", "<html")):
        raise InvalidInputError(f"{source.path} is a web page: export the chat again, as JSON")
    raise InvalidInputError(
        f"{source.path} is neither JSON Lines nor CSV with a header that names a speaker and a "
        f"text, nor {_KNOWN}. It begins {first[:80]!r}: if it is a table, add a header, or rename "
        "its columns, as in speaker,text"
    )


def _document_reader(source: Source, head: Sequence[str], options: Options) -> Reader | None:
    """`None` for a file of JSON Lines that has just one."""
    is_one_line = sum(bool(line.strip()) for line in head) == 1
    keys: dict[str, set[str]] = {"": set(), "messages.item": set()}
    has_messages = False
    try:
        for place, kind, value in documents.tokens(source):
            if place in ("chats.list", "left_chats.list"):
                return Telegram(source, options)
            if kind == "map_key" and place in keys:
                keys[place].add(value)
            has_messages |= (place, kind) == ("messages", "start_array")
            if (place, kind) == ("messages.item", "end_map"):
                break
    except InvalidInputError:
        if has_messages or not is_one_line or keys[""] & {"chats", "guild", "about"}:
            raise
    if not has_messages or (is_one_line and "speaker" in keys[""]):
        if is_one_line:
            return None
        raise InvalidInputError(
            f'{source.path} is one JSON document with no "messages" in it: give an array of '
            "messages, or write one message on each line"
        )
    may_be_meta = "participants" in keys[""] or "timestamp_ms" in keys["messages.item"]
    if may_be_meta and meta.is_thread(source):
        return meta.Meta([source])
    if keys[""] >= {"guild", "channel"} or keys["messages.item"] >= {"author", "isPinned"}:
        return Discord(source, options)
    if keys["messages.item"] & _OF_TELEGRAM or keys[""] >= {"name", "type", "id"}:
        return Telegram(source, options)
    return Records("JSON", source, lambda: jsonl.items(source, "messages.item", options), options)
