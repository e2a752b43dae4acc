"""What follows the time: a sender's words, a stand-in for media, or a notice."""

import re
import unicodedata
from collections.abc import Collection
from typing import Literal, NamedTuple

from graphbrain.importers.whatsapp import phrases
from graphbrain.importers.whatsapp.stamps import INVISIBLE

MARKS = "\u200e\u200f"
_SENDER = re.compile(r"(.{1,100}?)(?::\s|:\.?$|： ?)", re.S)
_QUOTES = '"“”„«»「」'
_BRACKETED = re.compile(r"<(?=[^<>]*[\s\x80-\U0010ffff])[^\W\d][^<>]*>")
_FILE = re.compile(r"(\S.*\.\w{2,5}) \(([^()]+)\)")
_OWN_FILE = re.compile(r"[A-Z]{3}-\d{8}-WA\d+\.|.*\.vcf$")
_FILE_NAME = re.compile(r"[^/\n]+\.(pdf|txt|docx?|xlsx?|pptx?|csv|zip|rtf|od[ts]|mp3)( •.*)?", re.I)
_LOCATION = re.compile(r"[^:\n]{1,25}: ?https://maps\.google\.com/\?q=[-\d.,]+")
_TRAILER = re.compile(rf"\s*([{MARKS}]?)<([^<>\n]{{1,200}})>$")
_POLL = re.compile(r"[^\sa-z:]+ ?:\n(.+)(\n[^\sa-z:]+ ?: .*\(.*\d.*\)\n?)+")
_LONGEST_NOTICE = 2_000


class Notice(NamedTuple):
    how: Literal["joins", "leaves"] | None
    people: tuple[str, ...] = ()
    by: str | None = None


def name(written: str) -> str:
    """A tilde marks the name of somebody who is not among the phone's contacts."""
    visible = unicodedata.normalize("NFC", INVISIBLE.sub("", written)).replace("\u2011", "-")
    return " ".join(visible.split()).lstrip("~ ")


def split(
    rest: str, with_colons: Collection[str] = (), senders: Collection[str] = ()
) -> tuple[str | None, str]:
    """The sender, if there is one, and the text."""
    if not (found := _SENDER.match(rest)):
        return None, rest
    sender = name(found[1])
    second = _SENDER.match(rest, found.end()) if with_colons else None
    if second and (longer := f"{sender}: {name(second[1])}") in with_colons:
        return longer, rest[second.end() :]
    # The colon may be in a group's name that a notice quotes, or in the name of somebody it adds.
    is_quoted = sum(map(sender.count, _QUOTES)) % 2 and any(
        q in rest[found.end() :] for q in _QUOTES
    )
    is_named = any(known in name(rest)[1 : len(sender) + len(known)] for known in with_colons)
    is_notice = is_named or (is_quoted and sender not in senders)
    return (None, rest) if not sender or is_notice else (sender, rest[found.end() :])


def words(text: str, *, has_media: bool = False) -> str:
    """The sender's own words. iOS marks the line of a message that `has_media`."""
    text = text.strip()
    if (end := _TRAILER.search(text[-210:])) and (end[1] or phrases.EDITED.search(end[2])):
        has_media |= end[2].count(":") > 0
        text = text.removesuffix(end[0])
    clean = INVISIBLE.sub("", text).strip()
    if poll := _POLL.fullmatch(clean):
        return poll[1]  # the votes change from one export to the next
    first, _, caption = clean.partition("\n")
    if _is_attachment(first.strip(), is_marked=text[:1] in MARKS):
        clean, has_media = caption.strip(), True
    elif has_media and not (end and end[1] and ":" in end[2]):
        clean = INVISIBLE.sub("", re.sub(rf"(^|\s)[{MARKS}][^{MARKS}\n]*$", "", text)).strip()
    is_stand_in = phrases.STAND_INS.fullmatch(clean.rstrip(".。")) or _LOCATION.fullmatch(clean)
    return "" if is_stand_in or (has_media and _FILE_NAME.fullmatch(clean)) else clean


def notice(text: str, known: Collection[str]) -> Notice | None:
    """What a notice says, if it is understood. "You" heard all that the export holds."""
    text = name(text[:_LONGEST_NOTICE])
    if phrases.HARMLESS.search(text):
        return Notice(None)
    text = phrases.HINT.sub(".", text)
    for how in ("joins", "leaves"):
        for pattern in phrases.JOINS if how == "joins" else phrases.LEAVES:
            if found := pattern.fullmatch(text):
                parts = found.groupdict("")
                people = _people(parts.get("who", ""), known, closes=text.endswith("."))
                return Notice(how, people, _person(parts.get("by", "")))
    return None


def _people(listed: str, known: Collection[str], closes: bool) -> tuple[str, ...]:
    """The names in a list. A sender's name may hold a comma or an "and", or end in a stop."""
    if closes and f"{listed}." in known:
        return (f"{listed}.",)
    whole = [person for person in known if person in listed and phrases.AND.search(person)]
    for person in whole:
        listed = listed.replace(person, "")
    return (*whole, *filter(None, map(_person, phrases.AND.split(listed))))


def _person(written: str) -> str | None:
    person = name(written)[:100]
    is_nobody = person.casefold() in phrases.YOU or re.fullmatch(r"(\d+ others?)?", person)
    return None if is_nobody else person


def _is_attachment(line: str, is_marked: bool) -> bool:
    if file := _FILE.fullmatch(line[:300]):
        return bool(is_marked or _OWN_FILE.match(file[1]) or phrases.ATTACHED.search(file[2]))
    return _BRACKETED.fullmatch(line[:300]) is not None
