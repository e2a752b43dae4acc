"""Reads when and where something is, and what state it is in."""

import re
from datetime import datetime

from graphbrain.perception.rules.attitudes import phrases
from graphbrain.perception.rules.attitudes import vocabulary as v
from graphbrain.perception.rules.attitudes.claim import Basis, Claim
from graphbrain.perception.rules.attitudes.times import when

_MOVED = (
    r"(?:moved|pushed|rescheduled|postponed|changed|shifted|switched|bumped|delayed|brought|put)"
)
_ONWARD = r"(?: (?:back|forward|up|off))?(?: from .+?)? (?:to|until|till|for) (?P<rest>.+)"
_MOVES = (
    re.compile(
        rf"(?P<thing>.+?)(?:'s| is| are| was| were| has| have| got)?(?: been| being)? {_MOVED}"
        + _ONWARD,
        re.IGNORECASE,
    ),
    re.compile(
        rf"(?!nobody|none|who|never)\w+(?: have| has| had| am| are| is)? "
        rf"(?:{_MOVED}|moving|pushing) (?P<thing>.+?)" + _ONWARD,
        re.IGNORECASE,
    ),
)
_IS = (
    re.compile(
        r"(?P<thing>.+?) (?:(?P<verb>is|are|am|was|were|has|have|got|will)(?P<no> not)?"
        r"(?P<been> been| be| start| begin)?|(?P<starts>starts|begins|leaves|departs|arrives))"
        r" (?P<rest>.+)",
        re.IGNORECASE,
    ),
    re.compile(r"(?P<thing>.+)'(?P<verb>s)(?P<no> not)?(?P<been> been)? (?P<rest>.+)"),
)
_SET_FOR = re.compile(r"^(?:scheduled|set|planned|booked|due|happening|held|hidden|kept|parked) ")
_NOT_THIS = re.compile(r" (?:(?:and )?not|instead of|rather than) .*")
_DEGREE = re.compile(r"^(?:(?:very|so|quite|pretty|completely|wide|fast|all) )+")
_CIRCUMSTANCE = re.compile(r" (?:from|by|because|due to|since|last|yesterday|earlier)\b.*")
_NOT_SITUATED = re.compile(r"(?:into|to|before|until|till) ")  # "into jazz", "before 3pm"
_TOPIC = re.compile(r"on (?!.*(?:Street|Road|Avenue|Lane|\d)\b)[A-Z]")  # "on World Trade"
_OVER = re.compile(r"(?P<thing>my .+?) (?:went \w+|(?:is|was) (?:over|done|finished))\b.*", re.I)


def about_things(clause: str, at: datetime, *, narrated: bool = False) -> list[Claim]:
    claims = _moved(clause, at) or _being(clause, at, narrated)
    if not claims and (over := _OVER.fullmatch(clause)) and _is_appointment(over["thing"]):
        return [_appointment(over["thing"], False, "news")]
    return claims


def state(thing: str, key: str, value: bool, basis: Basis) -> Claim:
    """A state of `thing`, except that cancelling the speaker's own appointment ends their plan."""
    if key == "cancelled" and _is_appointment(thing):
        return _appointment(thing, not value, "news")
    return Claim(thing, key, value, "opinion" if key in v.JUDGEMENTS else basis)


def _moved(clause: str, at: datetime) -> list[Claim]:
    for shape in _MOVES:
        if (found := shape.fullmatch(clause)) and (thing := _named(found["thing"])):
            rest = _NOT_THIS.sub("", found["rest"])
            # A bare number is a time only after "at".
            if claims := _situated(thing, f"at {rest}", at, "news"):
                return claims
    return []


def _being(clause: str, at: datetime, narrated: bool) -> list[Claim]:
    found = _IS[0].fullmatch(clause) or _IS[1].fullmatch(clause)
    if not found:
        return []
    thing = found["thing"] if phrases.is_speaker(found["thing"]) else _named(found["thing"])
    verb = (found["verb"] or "is").lower()
    if not thing or (verb in ("has", "have", "will") and not found["been"]):
        return []
    rest, holds = _SET_FOR.sub("", _NOT_THIS.sub("", found["rest"])), not found["no"]
    past = verb in ("was", "were", "got")
    if verb != "will" and (claim := _state(thing, rest, holds, past and not narrated)):
        return [claim]
    if (past and not narrated) or verb in ("has", "have", "got") or _NOT_SITUATED.match(rest):
        return []
    if phrases.is_speaker(thing):
        where = phrases.place(rest) if verb != "will" else None
        return [Claim(thing, "place", where if holds else f"not {where}")] if where else []
    if thing == "it" and not rest.startswith(("at ", "on ", "in ", "under ", "tomorrow")):
        return []  # "it's Friday" and "it's 3pm" tell the time
    claims = _situated(thing, rest, at, "fact")
    if holds:
        return claims
    return [c._replace(value=f"not {c.value}") for c in claims if len(claims) == 1 and not c.due]


def _state(thing: str, rest: str, holds: bool, past: bool) -> Claim | None:
    word = _CIRCUMSTANCE.sub("", _DEGREE.sub("", phrases.main(rest).lower()))
    word = word.removesuffix(" today").removesuffix(" tonight")
    if word in ("off", "on") and phrases.is_occasion(thing):
        word = "cancelled" if word == "off" else "back on"
    if word not in v.STATES:
        return None
    key, value = v.STATES[word]
    changed = key in v.CHANGED or word in ("killed", "murdered", "fixed", "repaired", "found")
    if (past and not changed) or (phrases.is_speaker(thing) and key not in v.PERSONAL):
        return None
    if thing == "it" and (key in v.JUDGEMENTS or word == "working"):
        return None
    return state(thing, key, value == holds, "news" if changed else "fact")


def _situated(thing: str, rest: str, at: datetime, basis: Basis) -> list[Claim]:
    time = when(phrases.main(rest), at, thing)
    left = time.rest
    where = None if _TOPIC.match(left) else phrases.place(left)
    if left not in ("", "at") and not where and not left.startswith(("with ", "in ", "at ")):
        return []
    if thing.lower().rpartition(" ")[2] in v.MEASURES:
        return []
    if time.due and _is_appointment(thing):
        return [_appointment(thing, True, basis, time.due)]
    claims = []
    if time.day:
        claims.append(Claim(thing, "day", time.day.isoformat(), basis))
    if time.clock:
        claims.append(Claim(thing, "time", time.clock.isoformat("minutes"), basis))
    if where and (thing == "it" or phrases.is_definite(thing) or phrases.is_occasion(thing)):
        claims.append(Claim(thing, "place", where, basis))
    return claims


def _named(words: str) -> str | None:
    if words.lower() in ("it", "that"):
        return "it"
    named = phrases.is_thing(words) or (
        phrases.is_occasion(words) and all(map(phrases.is_thing, words.split(" with ")))
    )
    return words if named else None


def _is_appointment(thing: str) -> bool:
    return thing.lower().startswith("my ") and phrases.is_occasion(thing)


def _appointment(thing: str, value: bool, basis: Basis, due: datetime | None = None) -> Claim:
    return Claim("I", phrases.head(thing).lower()[3:], value, basis, "intention", due)
