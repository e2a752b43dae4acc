"""A mailbox. Each mail is heard by its sender and its recipients, and by nobody else."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Mail
from email.utils import getaddresses, parsedate_to_datetime
from functools import partial
from io import TextIOWrapper

from graphbrain.importers import gmail
from graphbrain.importers.accounts import tidy, told_apart
from graphbrain.importers.events import Chat, Contact, Event, Fault, Options, Tally, said
from graphbrain.importers.identities import plain
from graphbrain.importers.mailtext import decoded, has_attachments, own_words
from graphbrain.importers.source import Source
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest

_LARGEST_MAIL = 20_000_000  # the words come first, and what is beyond this is attachments
_SEPARATOR = re.compile(rb"From (.*?) *(\w{3},? +(\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d.*)")
_HEADER = re.compile(rb"[!-9;-~]+:")
_ESCAPED = re.compile(rb">+From ")
_OBSCURED = re.compile(r"^([^\s<>]+) (?:at|en) ([\w.-]+\.\w+)(?= \(|$)")  # as list archives do
_WORD = r"=\?[^?\s]+\?[bq]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}( ?{_WORD})*", re.I)  # a letter may be split between two
_ADDRESS_AS_NAME = re.compile(r'(?<![^\s,;:])[^\s,;:<>"@]+@[^\s,;<>"]+ *(?=<)')
_ANSWER = re.compile(
    r"(\[[^]]*\] *)*(re|aw|sv|antw|odp|rif|fwd?|wg|tr|rv|enc|res|vs|vl|vb|ynt|ilt|pd|отв|απ|σχετ"
    r"|回复|回覆|答复|转发|轉寄|返信|転送|회신|전달|رد|השב) ?[:：]",
    re.I,
)
_VIA = re.compile(r"(.+?)['\"]? \(?via .*", re.I)
_UNSURE = "Mails that may be drafts (no Gmail label is known to mean sent), heard by the sender"
_LISTED = "Mails to a list, whose subscribers are unknown and are not counted as having heard"


def recognises(start: bytes) -> bool:
    first, second, *_ = [*start.removeprefix(b"\xef\xbb\xbf").lstrip().splitlines(), b"", b""]
    return first.startswith(b"From ") and _HEADER.match(second) is not None


class Mbox:
    format = "mbox"

    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._zone = source, options.zone or UTC

    def events(self) -> Iterator[Event]:
        announced: set[Chat | str] = set()
        authors: dict[str, tuple[str, str]] = {}
        for line, envelope, raw in self._split():
            try:
                events = list(self._mail(line, envelope, message_from_bytes(raw), authors))
            except InvalidInputError as error:
                events = [Fault(line, str(error))]
            except (ValueError, LookupError, RecursionError, AssertionError):
                events = [Fault(line, "the mail that starts here is damaged: export it again")]
            for event in events:
                if isinstance(event, Chat | Contact):
                    key = event if isinstance(event, Chat) else event.id
                    if key in announced:
                        continue
                    announced.add(key)
                yield event

    def _split(self) -> Iterator[tuple[int, bytes, bytes]]:
        """Each mail, after the number and the text of its `From ` line."""
        start, envelope, mail, previous, number = 0, b"", bytearray(), b"\n", 1
        held: bytes | None = None  # a `From ` line, until the next shows whether a mail starts
        # Latin-1 keeps every byte, and text mode knows every line end.
        with self._source.binary() as raw, TextIOWrapper(raw, "latin-1") as file:
            for piece in iter(partial(file.readline, 1 << 20), ""):
                line = piece.encode("latin-1").removeprefix(b"\xef\xbb\xbf")
                if held is not None:
                    if _HEADER.match(line):
                        if start:
                            yield start, envelope, bytes(mail)
                        start, envelope, mail = number - 1, held, bytearray()
                    else:
                        mail += held
                    held = None
                if line.startswith(b"From ") and (
                    not start or _SEPARATOR.match(line[:400]) or _is_bare(line, previous)
                ):
                    held = line[:400]
                elif len(mail) < _LARGEST_MAIL:
                    is_escaped = _ESCAPED.match(line) and not previous.startswith(b">")
                    mail += line[1:] if is_escaped else line
                previous, number = line, number + line.endswith(b"\n")
        yield start, envelope, bytes(mail)

    def _mail(
        self, line: int, envelope: bytes, mail: Mail, authors: dict[str, tuple[str, str]]
    ) -> Iterator[Event]:
        labels = _words(_header(mail, "x-gmail-labels"))
        is_unsent = _header(mail, "x-unsent") == "1" or "x-mozilla-draft-info" in mail
        if is_unsent or gmail.is_draft_or_spam(labels):
            yield Tally("Drafts and spam passed over")
            return
        found = _SEPARATOR.match(envelope)
        posted_by, posted_at = (decoded(found[1]), decoded(found[2])) if found else ("", "")
        senders = _addresses(mail, "from") or _addresses(mail, "sender") or _parse(posted_by)
        sender = next((address for address in senders if not address.endswith("@xxx")), None)
        if sender is None:  # Gmail puts a number @xxx on the `From ` line
            raise InvalidInputError("the mail that starts here has no sender: add a From header")
        lists = set(re.findall(r"mailto:([^>?\s]+)", _header(mail, "list-post").lower()))
        if author := _author(mail, sender, senders[sender], lists):
            lists.add(sender)
            sender, senders = author[0], dict([author])
        if (at := self._time(_header(mail, "date"))) is None:
            if (at := self._time(posted_at)) is None:
                raise InvalidInputError("the mail that starts here has no date: add a Date header")
            yield Tally(f"Mails with no valid Date, timed by their From line in {self._zone}", line)
        parents = _ids(mail, "in-reply-to")[:1] or _ids(mail, "references")[-1:]
        subject = _words(_header(mail, "subject"))
        is_answer = parents or _ANSWER.match(subject)
        words, is_cut = own_words(mail, subject, is_answer=bool(is_answer))
        text = f"{'' if is_answer else subject}\n\n{words}".strip()
        if not text:
            yield Tally("Mails with no words of their own, passed over")
            return
        if is_cut or has_attachments(mail):
            yield Tally("Mails whose quotes, forwards, signatures or attachments were left out")

        to, copied = _addresses(mail, "to"), _addresses(mail, "cc")
        hidden = _addresses(mail, "bcc") | _addresses(mail, "delivered-to")
        is_doubtful = not ("received" in mail or "delivered-to" in mail or lists)
        is_doubtful = is_doubtful and gmail.may_be_draft(labels)
        visible = tuple(sorted({sender, *to, *copied}))
        addressed = [address for address in to if address not in lists and address != sender]
        if lists or not (to or copied or hidden):
            yield Tally(_LISTED if lists else "Mails that name no recipient, heard by the sender")
            answered = (authors[id][0] for id in parents if id in authors)
            addressed += [address for address in answered if address != sender]

        # One mail may be filed twice, with different footers. Two may also share an id by mistake.
        gist = sender, digest(plain(text)[:40])
        id = next(iter(_ids(mail, "message-id")), None)
        if id is None or authors.setdefault(id, gist) != gist:
            id = digest(sender, at.astimezone(UTC).isoformat(), plain(text))
        room = f"mail:{digest(*visible)[:12]}"
        for address, name in (hidden | copied | to | senders).items():
            if name and "@" not in name:
                yield Contact(address, name)
        yield Chat(room, members=visible, kind="mail")
        if is_doubtful:
            yield Tally(_UNSURE, line)
        yield from said(
            text,
            room=room,
            speaker=sender,
            id=id,
            at=at,
            to=[] if is_doubtful else addressed,
            reply_to=next(iter(parents), None),
            heard_by=[sender] if is_doubtful else [*visible, *hidden],
        )

    def _time(self, text: str) -> datetime | None:
        # Gmail's `From ` line has the offset before the year.
        text = re.sub(r" ([+-]\d{4}) (\d{4})\s*$", r" \2 \1", text)
        try:
            time = parsedate_to_datetime(text)
        except (ValueError, OverflowError):
            return None
        return time if time.tzinfo else time.replace(tzinfo=UTC if "-0000" in text else self._zone)


def _author(mail: Mail, sender: str, name: str, lists: set[str]) -> tuple[str, str] | None:
    """The id and name of the writer, if a list has put its own address in `From`."""
    via = _VIA.fullmatch(name)
    own = {*lists, *_addresses(mail, "x-beenthere")}
    is_relayed = "list-id" in mail or lists or sender in _addresses(mail, "to")
    if sender not in own and not (via and is_relayed):
        return None
    name = via[1] if via else name
    for header in ("x-original-from", "x-original-sender", "x-mailfrom", "reply-to", "cc"):
        for address, called in _addresses(mail, header).items():
            # Reply-To and Cc may also be whatever the writer put there.
            fits = called == _name(name) if called else header == "reply-to" and via is not None
            is_writer = header.startswith("x-") or fits
            if is_writer and address != sender and address not in own:
                return address, called or name
    is_personal = "=" in sender  # as in kim=example.org@groups.io
    return (told_apart(name, sender), name) if via and not is_personal else None


def _is_bare(line: bytes, previous: bytes) -> bool:
    """Some programs write a `From ` line with no date."""
    return not previous.strip() and (len(line.split()) <= 2 or b"@" in line.split()[1])


def _headers(mail: Mail, name: str) -> list[str]:
    values = (value for key, value in mail.raw_items() if key.lower() == name)
    raw = (str(value).encode("utf-8", "surrogateescape") for value in values)
    return [" ".join(_header_text(value, mail).split()) for value in raw]


def _header_text(raw: bytes, mail: Mail) -> str:
    """Bytes that are not UTF-8 are most likely in the encoding of the body."""
    try:
        return raw.decode()
    except UnicodeError:
        return decoded(raw, next(filter(None, mail.get_charsets()), None))


def _header(mail: Mail, name: str) -> str:
    return next(iter(_headers(mail, name)), "")


def _words(header: str) -> str:
    """A header's text, with its encoded words decoded."""

    def word(found: re.Match[str]) -> str:
        try:
            parts = decode_header(found[0])
        except HeaderParseError:
            return found[0]
        return "".join(p if isinstance(p, str) else decoded(p, charset) for p, charset in parts)

    return _ENCODED_WORDS.sub(word, header)


def _ids(mail: Mail, name: str) -> list[str]:
    header = _header(mail, name)
    ids = re.findall(r"<([^<>\s]+)>", header) or re.findall(r"^[^<>\s]+$", header)
    return [id if len(id) <= 250 else digest(id) for id in ids]


def _addresses(mail: Mail, name: str) -> dict[str, str]:
    return {key: value for header in _headers(mail, name) for key, value in _parse(header).items()}


def _parse(header: str) -> dict[str, str]:
    """Each address with its name, which may be empty."""
    header = _ADDRESS_AS_NAME.sub("", _OBSCURED.sub(r"\1@\2", header)).rstrip(",; ")
    pairs = getaddresses([header])
    if not any("@" in address for _, address in pairs):  # newer Pythons refuse a sloppy header
        bare = re.sub(r'"[^"]*"|\([^()]*\)', "", header)
        pairs = [("", found) for found in re.findall(r"[^\s<>,;:]+@[^\s<>,;]+", bare)]
    return {
        address.strip("'").lower(): _name(name)
        for name, address in pairs
        if re.fullmatch(r"[^@\s]+@[^@\s]+", address)
    }


def _name(written: str) -> str:
    name = tidy(_words(written).strip("'\" "))
    return re.sub(r"^([\w'-]+), ([\w'-]{3,}( \w\.?)?)$", r"\2 \1", name)  # "Silva, Ana"
