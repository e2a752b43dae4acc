"""A chat's entries as messages, joins and leaves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import cached_property

from graphbrain.importers import events, times
from graphbrain.importers.accounts import tidy
from graphbrain.importers.events import Chat, Event, Fault, Options, Presence, Tally
from graphbrain.importers.identities import Identities, plain
from graphbrain.importers.source import Source
from graphbrain.importers.whatsapp import absences, bodies, phrases, stamps
from graphbrain.importers.whatsapp.absences import Sign
from graphbrain.importers.whatsapp.entries import Entries, Entry
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest

_FILE_TITLE = re.compile(r".*WhatsApp.*?(?: - | (?:with|mit|con|com|avec|met|med|с|s|z) )(.+)")
_COPY = re.compile(r" ?\(\d+\)$")
_NAMELESS = re.compile(r"_chat( ?\(?\d+\)?)?")
_MENTION = re.compile("@\u2068([^\u2069]+)\u2069|@\\+?(\\d{7,15})\\b")
_INFERRED = Tally("Joins and leaves assumed, to be safe, of people whom such notices name")


def recognises(head: Sequence[str]) -> bool:
    return any(map(stamps.header, head))


def has_sender(line: str) -> bool:
    found = stamps.header(line)
    return found is not None and bodies.split(found.rest)[0] is not None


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
        self._mark = text[:1]
        self._room = self._title or self._named_by_file()

    def events(self) -> Iterator[Event]:
        yield Chat(self._room, kind="unidentified")
        clock = times.TimeReader(self._zone, None)
        with closing(Identities()) as repeats:
            for entry in self._entries:
                if not isinstance(entry, Entry):
                    yield entry
                    continue
                assert entry.time is not None
                try:
                    at = clock.local(entry.time, entry.written)
                    found = list(self._entry(entry, at, repeats))
                except times.NoTimezoneError as error:
                    raise Fault(entry.line, str(error)).error(self._source.path) from None
                except InvalidInputError as error:
                    found = [Fault(entry.line, str(error))]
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

    def _entry(self, entry: Entry, at: datetime, repeats: Identities) -> Iterator[Event]:
        if (sender := entry.sender) is None or (words := self._words(entry)) is None:
            yield from self._notice(entry, at)
            return
        if entry.is_stray:  # it may have been pasted, so its sender is not given the past
            yield Presence(self._room, sender, "joins", at)
        if not words:
            yield from (Presence(self._room, sender, "acts", at), events.WORDLESS)
            return
        # Between exports the seconds drift, and a number becomes a name once it is a contact.
        content = digest(at.astimezone(UTC).isoformat(timespec="minutes"), plain(words))
        mentions = _MENTION.findall("\n".join([entry.text, *entry.more]))
        named = (self._numbers.get(number) or bodies.name(name) for name, number in mentions)
        yield from events.said(
            words,
            room=self._room,
            speaker=sender,
            id=digest(content, repeats.count(content)),
            at=at,
            to=[person for person in named if person in self._senders],
        )

    def _words(self, entry: Entry) -> str | None:
        """The sender's own words, or `None` for a notice."""
        has_media = self._entries.first.style != "android" and entry.raw[:1] in bodies.MARKS
        words = bodies.words("\n".join([entry.text, *entry.more]), has_media=has_media)
        return None if words and not has_media and self._is_notice(entry, words) else words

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
        is_of_sender = self._marks_notices and mark == self._mark and str(entry.sender) in words
        return bool(
            is_of_group or is_opening or is_of_sender or bodies.notice(words, self._senders)
        )

    def _notice(self, entry: Entry, at: datetime) -> Iterator[Event]:
        if (notice := self._understood(entry)) is None:
            yield Tally(events.OBSCURE, entry.line)
            for person, how in self._inferred.get(entry.line, ()):
                yield from (Presence(self._room, person, how, at), _INFERRED)
            return
        if notice.by:
            yield Presence(self._room, notice.by, "acts", at)
        if notice.how:
            yield from (Presence(self._room, person, notice.how, at) for person in notice.people)
        yield events.NOTICE

    def _understood(self, entry: Entry) -> bodies.Notice | None:
        notice = bodies.notice(entry.text, self._senders)
        if notice is None and "WhatsApp" in entry.text:  # about encryption, in any language
            return bodies.Notice(None)
        return notice

    @cached_property
    def _inferred(self) -> dict[int, list[tuple[str, absences.Change]]]:
        """Nobody joins or leaves a chat of two."""
        return absences.infer(self._signs()) if len(self._senders) > 2 else {}

    def _signs(self) -> Iterator[Sign]:
        names = absences.finder(self._senders - {self._title})
        for entry in (entry for entry in self._entries if isinstance(entry, Entry)):
            if entry.sender and self._words(entry) is not None:
                yield Sign(entry.line, entry.sender, "acts")
            elif notice := self._understood(entry):
                if notice.by:
                    yield Sign(entry.line, notice.by, "acts")
                if notice.how:
                    yield from (Sign(entry.line, person, notice.how) for person in notice.people)
            else:
                for person in dict.fromkeys(names.findall(bodies.name(entry.text))):
                    yield Sign(entry.line, person, "named")
