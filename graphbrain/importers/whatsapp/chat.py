"""A chat's entries as messages, joins and leaves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime

from graphbrain.errors import InvalidInputError
from graphbrain.graph.ids import digest
from graphbrain.importers import events, times
from graphbrain.importers.accounts import tidy
from graphbrain.importers.events import Chat, Event, Fault, Options, Presence, Tally
from graphbrain.importers.identities import Identities, plain
from graphbrain.importers.source import Source
from graphbrain.importers.whatsapp import bodies, phrases, stamps
from graphbrain.importers.whatsapp.entries import Entries, Entry

_FILE_TITLE = re.compile(r".*WhatsApp.*?(?: - | (?:with|mit|con|com|avec|met|med|с|s|z) )(.+)")
_COPY = re.compile(r" ?\(\d+\)$")
_NAMELESS = re.compile(r"_chat( ?\(?\d+\)?)?")
_MENTION = re.compile("@\u2068([^\u2069]+)\u2069|@\\+?(\\d{7,15})\\b")


def recognises(head: Sequence[str]) -> bool:
    return any(map(stamps.header, head))


class WhatsApp:
    format = "WhatsApp"

    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._zone = source, options.zone
        self._entries = entries = Entries(source, options.order)
        self._senders = entries.senders
        self._numbers = {re.sub(r"\D", "", s): s for s in self._senders if s.startswith("+")}
        # iOS gives a notice a sender and marks its text. The first is in the name of the chat.
        self._marks_notices = entries.first.style != "android" and not entries.has_bare_notices
        sender, text = bodies.split(entries.first.rest)
        is_opening = "WhatsApp" in text or phrases.HARMLESS.search(text)
        self._title = (
            sender if self._marks_notices and text[:1] in bodies.MARKS and is_opening else None
        )
        self._room = self._title or self._named_by_file()

    def events(self) -> Iterator[Event]:
        yield Chat(self._room, kind="unidentified")
        clock = times.TimeReader(self._zone, None)
        unseen = self._senders - {self._title}
        with closing(Identities()) as repeats:
            for entry in self._entries:
                if not isinstance(entry, Entry):
                    yield entry
                    continue
                assert entry.time is not None
                try:
                    at = clock.local(entry.time, entry.written)
                    found = list(self._entry(entry, at, unseen, repeats))
                except times.NoTimezoneError as error:
                    raise Fault(entry.line, str(error)).error(self._source.path) from None
                except InvalidInputError as error:
                    found = [Fault(entry.line, str(error))]
                unseen.difference_update(e.person for e in found if isinstance(e, Presence))
                yield from found

    def _named_by_file(self) -> str:
        path = self._source.path
        stem = path.stem
        if _NAMELESS.fullmatch(stem):
            folder = path.absolute().parent.name
            if not (folder.lower().endswith(".zip") or "WhatsApp" in folder):
                return f"chat-{digest(self._entries.first.stamp.day, *sorted(self._senders))[:8]}"
            stem = re.sub(r"(?i)\.zip$", "", folder)
        titled = _FILE_TITLE.fullmatch(stem)
        return tidy(_COPY.sub("", bodies.name(titled[1])) if titled else stem) or "chat"

    def _entry(
        self, entry: Entry, at: datetime, unseen: set[str], repeats: Identities
    ) -> Iterator[Event]:
        text, sender = "\n".join([entry.text, *entry.more]), entry.sender
        has_media = self._entries.first.style != "android" and entry.raw[:1] in bodies.MARKS
        words = bodies.words(text, has_media=has_media)
        if sender is None or (words and not has_media and self._is_notice(entry, words)):
            yield from self._notice(entry, at, unseen)
            return
        unseen.discard(sender)
        if entry.is_stray:  # it may have been pasted, so its sender is not given the past
            yield Presence(self._room, sender, "joins", at)
        if not words:
            yield from (Presence(self._room, sender, "acts", at), events.WORDLESS)
            return
        # Between exports the seconds drift, and a number becomes a name once it is a contact.
        content = digest(at.astimezone(UTC).isoformat(timespec="minutes"), plain(words))
        mentions = _MENTION.findall(text)
        named = (self._numbers.get(number) or bodies.name(name) for name, number in mentions)
        yield from events.said(
            words,
            room=self._room,
            speaker=sender,
            id=digest(content, repeats.count(content)),
            at=at,
            to=[person for person in named if person in self._senders],
        )

    def _is_notice(self, entry: Entry, words: str) -> bool:
        mark = entry.text[:1]
        if self._entries.first.style == "android" or not mark or mark not in bodies.MARKS:
            return False
        if not stamps.INVISIBLE.sub("", entry.text).strip().startswith(words[:10].split("\n")[0]):
            return False  # a poll, or a caption
        if self._marks_notices and mark == "\u200e":
            return True
        # Keyboards for right-to-left scripts put their mark before people's own words too.
        is_of_group = entry.sender == self._title and len(self._senders) > 2
        is_opening = entry.sender == self._title and "WhatsApp" in words
        return is_of_group or is_opening or bodies.notice(words, self._senders) is not None

    def _notice(self, entry: Entry, at: datetime, unseen: set[str]) -> Iterator[Event]:
        notice = bodies.notice(entry.text, self._senders)
        if notice is None and "WhatsApp" in entry.text:  # about encryption, in any language
            notice = bodies.Notice(None)
        if notice is None:
            # In a group, one that names somebody for the first time may be their arrival.
            text = bodies.name(entry.text)
            for person in sorted(unseen) if len(self._senders) > 2 else ():
                if person in text and re.search(rf"(?a)(?<!\w){re.escape(person)}(?!\w)", text):
                    yield Presence(self._room, person, "joins", at)
            yield Tally(events.OBSCURE, entry.line)
            return
        if notice.by:
            yield Presence(self._room, notice.by, "acts", at)
        if notice.how:
            yield from (Presence(self._room, person, notice.how, at) for person in notice.people)
        yield events.NOTICE
