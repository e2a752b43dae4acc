"""Reads the state in which an action leaves things."""

import re

from graphbrain.perception.rules.attitudes import phrases
from graphbrain.perception.rules.attitudes import vocabulary as v
from graphbrain.perception.rules.attitudes.claim import Claim
from graphbrain.perception.rules.attitudes.things import state

_DONE = "|".join(sorted(v.DEEDS.keys() - {"open", "alive", "missing", "asleep"}, key=len)[::-1])
_DEED = re.compile(rf"(?P<who>.+?)(?: has| have)? (?P<verb>{_DONE})(?: (?P<rest>.+))?")
_HANDLED = re.compile(
    r"""(?P<who>.+?)(?:\ has|\ have)?\ (?:
      (?:took|takes|taken|grabbed|seized|picked\ up)\ (?P<taken>.+)
    | (?:gave|gives|given|handed)
      \ (?:(?P<gift>.+?)\ to\ (?P<to>.+)|(?P<to2>.+?)\ (?P<gift2>the\ .+))
    | (?:put|puts|hid|hides|hidden|placed|places|left|leaves|dropped|drops|parked
      |(?P<carried>moved|moves|carried|carries))\ (?P<thing>.+?)
      \ (?P<where>(?:into|under|behind|(?(carried)to|(?:in|inside|on|at)))\ .+)
    | (?:entered|enters|(?:went|ran|fled|walked|returned)\ (?:to|into)|arrived\ (?:at|in))
      \ (?P<entered>.+)
    | (?:left|leaves|escaped(?:\ from)?)\ (?P<left>.+))""",
    re.VERBOSE,
)
_DESCRIBED = re.compile(
    r"(?P<thing>.+?) (?:is|are|was|were|has been|have been)(?P<no> not)? (?P<state>\w+|on fire)"
    r"(?: (?:by|from) .+)?"
)
_OTHER = re.compile(
    r"(?P<who>.+?)(?: has| have)? (?P<verb>[a-z]{3,}ed|fell|sank)(?: (?P<rest>.+))?"
)
_SEEN = re.compile(r"(?i:i|we) saw (?P<who>.+?) (?P<verb>steal|take|hide|put|break) (?P<rest>.+)")
_CIRCUMSTANCE = re.compile(r" (?:last|yesterday|today|earlier|this|during)\b.*")
_SOURCE = re.compile(r" from (.+)")
_AGENTS = frozenset("i we he she they someone somebody".split())
_OF_ITSELF = frozenset("open alive broken asleep".split())


def deeds(clause: str, *, narrated: bool = False) -> list[Claim]:
    """The states that an action causes.

    Fewer verbs are read in speech than in narration, because in speech most are figurative, as in
    "took the bus".
    """
    clause = _CIRCUMSTANCE.sub("", clause)
    if not narrated and (seen := _SEEN.fullmatch(clause)):
        return deeds(f"{seen['who']} {seen['verb']}s {seen['rest']}", narrated=True)
    claims = _handled(clause, narrated) or _changed(clause, narrated)
    return claims or (_other(clause) if narrated else [])


def _changed(clause: str, narrated: bool) -> list[Claim]:
    found = _DEED.fullmatch(clause)
    if not found or not _is_agent(who := found["who"]):
        return []
    verb, rest = found["verb"], found["rest"] or ""
    key, value = v.DEEDS[verb]
    if not narrated and (verb.endswith("s") or key == "missing"):
        return []
    if not rest or verb in ("died", "passed away", "broke down", "vanished", "disappeared"):
        itself = key in _OF_ITSELF or (narrated and verb in ("vanished", "disappeared"))
        literal = itself and phrases.is_definite(who) and verb not in ("killed", "fixed")
        return [state(who, key, value, "news")] if literal else []
    thing = phrases.head(rest)
    if not phrases.is_definite(thing):
        return []
    claims = [state(thing, key, value, "news")]
    return claims + _held(thing, who, rest) if key == "stolen" and value else claims


def _handled(clause: str, narrated: bool) -> list[Claim]:
    found = _HANDLED.fullmatch(clause)
    if not found or not _is_agent(who := found["who"]):
        return []
    if found["thing"] and phrases.is_definite(found["thing"]):
        where = phrases.place(found["where"])
        return [Claim(found["thing"], "place", where, "news")] if where else []
    if not narrated:
        return []
    if found["taken"] and phrases.is_definite(thing := phrases.head(found["taken"])):
        return [Claim(thing, "taken", True, "news"), *_held(thing, who, found["taken"])]
    if phrases.is_definite(gift := found["gift"] or found["gift2"] or ""):
        return _held(gift, phrases.head(found["to"] or found["to2"]), "")
    where = phrases.place(f"at {found['entered'] or found['left'] or ''}")
    if where and phrases.is_definite(who):
        return [Claim(who, "place", where if found["entered"] else f"not {where}", "news")]
    return []


def _held(thing: str, who: str, rest: str) -> list[Claim]:
    """Claims about an object that somebody has taken, and so is no longer in its old place."""
    claims = [Claim(thing, "holder", phrases.bare(who), "news")] if _is_named(who) else []
    if (source := _SOURCE.search(rest)) and (where := phrases.place(f"at {source[1]}")):
        claims.append(Claim(thing, "place", f"not {where}", "news"))
    else:
        claims.append(Claim(thing, "place", "unknown", "news"))
    return claims


def _other(clause: str) -> list[Claim]:
    """Uses a word that is in no word list as the key: "The well is dry", "The bridge collapsed"."""
    if found := _DESCRIBED.fullmatch(clause):
        thing, key, value = found["thing"], found["state"].lower(), not found["no"]
    elif (found := _OTHER.fullmatch(clause)) and _is_agent(found["who"]):
        if found["verb"] in v.INERT:
            return []
        thing, key, value = phrases.head(found["rest"] or found["who"]), found["verb"], True
    else:
        return []
    named = phrases.is_definite(thing) and phrases.thing_key(key.removeprefix("on "))
    return [Claim(thing, key, value)] if named else []


def _is_agent(words: str) -> bool:
    return words.lower() in _AGENTS or _is_named(words)


def _is_named(words: str) -> bool:
    first, _, rest = words.partition(" ")
    return phrases.is_thing(rest if first.lower() in ("a", "an") else words)
