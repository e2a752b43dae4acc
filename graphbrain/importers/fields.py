"""Which of a file's columns or keys is which field of a message."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from graphbrain.types.errors import InvalidInputError

# Each field's spellings, best first. Those in one string are equally good.
_SPELLINGS = {
    "speaker": (
        "speaker",
        "sender author from sentby speakername sendername authorname fromname",
        "user username name person who nick character",
        "speakerid senderid authorid fromid userid",
    ),
    "text": ("text", "message content body messagetext messagecontent messagebody msg utterance"),
    "id": ("id", "messageid msgid"),
    "at": (
        "at",
        "timestamp datetime dateandtime timestamputc datetimeutc timestampms",
        "sentat createdat postedat sent created when ts",
    ),
    "date": ("date", "dateutc messagedate datesent sentdate"),
    "time": ("time", "timeutc messagetime timesent senttime"),
    "room": (
        "room",
        "roomid channelid chatid conversationid",  # two rooms may share a name, but not an id
        "channel chat conversation roomname channelname chatname conversationname chatroom",
        "group groupname",
    ),
    "to": ("to", "recipient recipients addressee addressees addressedto"),
    "reply_to": ("replyto", "inreplyto replytoid replytomessageid parentid"),
    "heard_by": ("heardby", "audience visibleto whisperto whisperedto listeners"),
    "importance": ("importance",),
}
_FIELDS = {
    spelling: (field, rank)
    for field, ranks in _SPELLINGS.items()
    for rank, spellings in enumerate(ranks)
    for spelling in spellings.split()
}
# An unknown name with one of these words may be a field that is too important to overlook.
_HINTS = {
    "heard_by": "heard hear audience visible visibility whisper private secret confidential bcc",
    "room": "room rooms channel channels chat conversation group dm",
    "at": "at date time timestamp datetime",
}
_MEANINGS = {"heard_by": "who heard it", "room": "where it was said", "at": "when it was said"}
_UNSET = ("", "0", "false", "no", "none", "null", "public", "[]")


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]
    places: Mapping[str, int]
    suspects: Mapping[int, str]
    """The unknown names that resemble a field: their places, and that field."""
    ignored: tuple[str, ...]

    def pick(self, row: Sequence[object]) -> dict[str, object]:
        """A row's values by field."""
        values = {field: row[place] for field, place in self.places.items()}
        for place, field in self.suspects.items():
            givers = ("at", "date", "time") if field == "at" else (field,)
            given = any(values.get(giver) not in (None, "") for giver in givers)
            if not given and str(row[place]).lower() not in _UNSET:
                raise InvalidInputError(
                    f"{self.names[place]!r} is not used, but it may say "
                    f"{_MEANINGS[field]}: give that as {field!r}, or else remove it"
                )
        return values


def field_of(name: str) -> str | None:
    return _FIELDS[key][0] if (key := _key(name)) in _FIELDS else None


@lru_cache(maxsize=256)
def layout(names: tuple[str, ...]) -> Layout:
    known = sorted(
        (*_FIELDS[key], place) for place, key in enumerate(map(_key, names)) if key in _FIELDS
    )
    places: dict[str, int] = {}
    for field, rank, place in known:
        best = places.setdefault(field, place)
        if best != place and (field, rank, best) in known:
            raise InvalidInputError(
                f"both {names[best]!r} and {names[place]!r} could be the {field}: "
                f"name one of them {field!r}, and only one"
            )
    for field in ("speaker", "text"):
        if field not in places:
            found = ", ".join(map(repr, names[:12])) or "no fields"
            raise InvalidInputError(f"it has {found} but no {field}: add a field named {field!r}")
    others = {place: name for place, name in enumerate(names) if place not in places.values()}
    suspects = {
        place: field
        for place, name in others.items()
        for field in _HINTS
        if _resembles(name, field)
    }
    return Layout(names, places, suspects, tuple(filter(None, others.values())))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _resembles(name: str, field: str) -> bool:
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    spellings = " ".join(_SPELLINGS[field]).split()
    return (
        field_of(name) == field
        or any(hint in words for hint in _HINTS[field].split())
        or bool(get_close_matches(_key(name), spellings, cutoff=0.85))
    )
