"""An address book in vCard 2.1, 3 or 4: names, aliases, genders and relations.

vobject only unfolds the lines: its card reader gives up the file at one bad line or damaged photo.
"""

import quopri
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

from vobject.base import getLogicalLines

from graphbrain.importers.accounts import tidy, told_apart
from graphbrain.importers.events import Contact, Event, Fault, Relation, Tally
from graphbrain.importers.mailtext import decoded
from graphbrain.importers.source import Source
from graphbrain.types.models import Gender

_PROPERTY = re.compile(r'(?:([\w-]+)\.)?([\w-]+)((?:;(?:"[^"]*"|[^:"])*)?):(.*)', re.S)
_BULKY = re.compile(r"([\w-]+\.)?(PHOTO|LOGO|SOUND|KEY)[;:]", re.I)
_QUOTED_PRINTABLE = re.compile(r"[^:]*QUOTED-PRINTABLE", re.I)
_NAMED_ROLE = re.compile(r"X-(?:MS-|EVOLUTION-)?(SPOUSE|MANAGER|ASSISTANT|CHILD)")
_GENDERS: dict[str, Gender] = {"m": "male", "male": "male", "f": "female", "female": "female"}
# By the numbers of Android's ContactsContract.CommonDataKinds.Relation, from 1.
_ANDROID_ROLES = (
    "assistant brother child partner father friend manager mother parent partner other relative "
    "sister spouse"
).split()
_ROLES = {
    "co-worker": "colleague",
    "co-resident": "housemate",
    "neighbor": "neighbour",
    "kin": "relative",
    "sweetheart": "partner",
    "domestic partner": "partner",
    "met": "acquaintance",
}
_NO_ROLES = ("", "other", "contact", "me", "emergency", "pref", "agent", "referred by")


class _Property(NamedTuple):
    group: str
    name: str
    parameters: str
    value: str

    def parts(self, separator: str = ";") -> list[str]:
        parts = re.split(rf"(?<!\\){separator}", self.value)
        return [tidy(re.sub(r"\\(.)", r"\1", re.sub(r"\\[nN]", " ", part))) for part in parts]

    @property
    def text(self) -> str:
        return self.parts("\0")[0]


class _Card(NamedTuple):
    line: int
    properties: list[_Property]

    def all(self, *names: str) -> list[_Property]:
        return [found for found in self.properties if found.name in names and found.text]

    def handles(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (handle(p.text) for p in self.all("EMAIL", "TEL")))))

    def names(self) -> list[str]:
        """The name first, and then the aliases."""
        names = [found.text for found in self.all("FN")]
        for found in self.all("N"):
            family, given, *_ = [*found.parts(), ""]
            names.append(tidy(f"{given} {family}"))
        names += [name for found in self.all("NICKNAME") for name in found.parts(",")]
        names += [parts[0] for parts in self.android("nickname")]
        names = list(dict.fromkeys(filter(None, names)))[:20]
        return names or [found.parts()[0] for found in self.all("ORG")[:1] if found.parts()[0]]

    def android(self, kind: str) -> list[list[str]]:
        rows = (found.parts() for found in self.all("X-ANDROID-CUSTOM"))
        return [[*row[1:], "", "", ""] for row in rows if row[0].endswith(f"/{kind}")]

    def relatives(self) -> Iterator[tuple[str, str]]:
        """Whom the card names, each with what they are to its owner."""
        labels = {found.group: found.text for found in self.all("X-ABLABEL")}
        for found in self.properties:
            if found.name == "RELATED":
                types = re.findall(r'TYPE=("[^"]*"|[^;]*)', found.parameters, re.I)
                yield from ((found.text, role) for role in ",".join(types).split(","))
            elif found.name == "X-ABRELATEDNAMES":
                yield found.text, labels.get(found.group, "")
            elif named := _NAMED_ROLE.fullmatch(found.name):
                yield found.text, named[1]
            elif found.name.startswith("X-FCENCODED-"):  # FullContact spells its names in hex
                with suppress(ValueError):
                    kind, _, role = bytes.fromhex(found.name[12:]).decode().partition(":")
                    if kind == "X-FC-RelatedNames":
                        yield found.text, role
        for name, number, label, *_ in self.android("relation"):
            yield (
                name,
                {str(n): role for n, role in enumerate(_ANDROID_ROLES, 1)}.get(number, label),
            )


def recognises(first: str) -> bool:
    return first.upper() == "BEGIN:VCARD"


def handle(text: str) -> str | None:
    """An address or a phone number in one spelling, or `None` if `text` is neither."""
    text = re.sub(r"^(mailto|tel):", "", text.strip().lower())
    if re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        return text
    number = re.sub(r"\(0\)|[\s().\-\u2011]", "", text)
    return re.sub("^00", "+", number) if re.fullmatch(r"\+?\d{5,}", number) else None


class Cards:
    format = "vCard"

    def __init__(self, source: Source) -> None:
        self._source = source

    def events(self) -> Iterator[Event]:
        cards: list[tuple[str, _Card]] = []
        namesakes: dict[str, list[set[str]]] = {}
        for card in self._cards():
            if isinstance(card, Fault):
                yield card
            elif any(
                p.text.lower() == "group" for p in card.all("KIND", "X-ADDRESSBOOKSERVER-KIND")
            ):
                yield Tally("Cards of groups passed over")
            elif names := card.names() or card.handles():
                cards.append((_id(names[0], set(card.handles()), namesakes), card))
            else:
                yield Tally("Cards with no name, number or address, passed over", card.line)
        keys = {(key, id) for id, card in cards for key in _keys(card)}
        bearers = Counter(key for key, _ in keys)
        owners = {key: id for key, id in keys if bearers[key] == 1}
        for id, card in cards:
            name, *aliases = card.names() or [id]
            genders = (_GENDERS.get(p.parts()[0].lower()) for p in card.all("GENDER", "X-GENDER"))
            own = tuple(key for key in card.handles() if key in owners)
            yield Contact(id, name, tuple(aliases), next(filter(None, genders), None), handles=own)
        for id, card in cards:
            for relative, label in card.relatives():
                role = label.strip('_$!<>" ').lower()
                key = _key(relative)
                is_link = re.match(r"(urn|https?|uuid):", relative, re.I)
                person = owners.get(key) or (None if is_link else handle(relative) or relative)
                if role in _NO_ROLES or not person or person == id or bearers[key] > 1:
                    yield Tally("Relations that name no role or no one person, passed over")
                else:
                    yield Relation(person, _ROLES.get(role, role), id)

    def _cards(self) -> Iterator[_Card | Fault]:
        unended = "the card that starts here has no END:VCARD: export the contacts again"
        card = None
        for number, line in self._unfolded():
            if recognises(line.strip()):
                if card:
                    yield Fault(card.line, unended)
                card = _Card(number, [])
            elif card and line.strip().upper() == "END:VCARD":
                yield card
                card = None
            elif card and (found := _PROPERTY.fullmatch(line)):
                group, name, parameters, value = found.groups("")
                if _QUOTED_PRINTABLE.match(parameters):
                    charset = re.search(r"CHARSET=([\w-]+)", parameters, re.I)
                    raw = quopri.decodestring(value.encode())
                    value = decoded(raw, charset[1] if charset else None)
                card.properties.append(_Property(group.lower(), name.upper(), parameters, value))
            else:
                yield Fault(number, "it is not a property of a card: write NAME:value")
        if card:
            yield Fault(card.line, unended)

    def _unfolded(self) -> Iterator[tuple[int, str]]:
        """Each whole property with the line that it starts on, less pictures and sounds."""
        lines = (re.sub(r"=[ \t]+$", "=", line) for line in self._source.lines())
        file, is_bulky = SimpleNamespace(readline=partial(next, lines, "")), False
        for whole, number in getLogicalLines(file):
            is_bulky = bool(_BULKY.match(whole)) or (is_bulky and ":" not in whole)
            if whole.strip() and not is_bulky:
                # A quoted-printable value with a needless "=" at its end takes in the next line.
                yield from ((number, line) for line in re.split("(?<=.)(?=END:VCARD$)", whole))


def _id(name: str, handles: set[str], namesakes: dict[str, list[set[str]]]) -> str:
    """Two cards of one name are two people if they have different numbers and addresses."""
    known = namesakes.setdefault(name, [])
    alike = (n for n, other in enumerate(known) if other & handles or not (other and handles))
    if (place := next(alike, len(known))) == len(known):
        known.append(set())
    known[place] |= handles
    return told_apart(name, place + 1) if place else name


def _keys(card: _Card) -> set[str]:
    """All by which another card may point to this one."""
    return {*map(_key, [*card.names(), *(p.text for p in card.all("UID"))]), *card.handles()}


def _key(text: str) -> str:
    return handle(text) or text.casefold().removeprefix("urn:uuid:")
