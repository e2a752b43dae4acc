"""Rules for what two people are together: "Tom and I got engaged", "I broke up with Tom"."""

import re
from collections.abc import Iterator

from graphbrain.perception import roles
from graphbrain.perception.pointers import ADDRESSEE, ANYBODY, SPEAKER
from graphbrain.perception.rules.relations.records import Match
from graphbrain.perception.rules.relations.shapes import Pattern, Shape

_EX = "ex-partner"
_PAIR = r"(?:(?P<a>PERSON) and (?P<b>PERSON)|we)"
_ONE, _OTHER = r"(?P<a>PERSON|he|she)", r"(?P<b>PERSON|him|her)"
_JUST = r"(?: (?:have|has|'s|just|finally|recently|already|officially)){0,2}"
_GOT = rf"(?: BE|{_JUST} (?:got|gotten|been))"
# Any other word could change the verb: "broke up the fight", "engaged in a debate".
_COMPLETE = (
    r"(?= PAUSE| (?:and|but|so|now|for (?:N\d+|good|another|someone|that|an?)|because"
    r"|since|after|over|again|last|this|yesterday|today"
    r"|tonight|recently|on|at|when|though|btw|a (?:few|while|week|month|year)"
    r"|in (?:\d+|N\d+|college|(?:high )?school"
    r"|january|february|march|april|may|june|july|august|\w+ber)"
    r"|(?:for )?(?:\S+ ){1,2}(?:days?|weeks?|months?|years?)) )"
)
_DATING = r"(?: BE|(?: have| has| 's) been|(?: just)? started)"
_BEEN = r"(?: have| has| 's) been"
_FOR_LONG = r"(?= (?:for )?(?:\S+ ){0,3}(?:weeks|months?|years?) )"
_INTENDS = r" (?:BE (?:going|about|planning) to|(?:have|has|needs?|wants?|decided) to|will)"
_USED_TO = r" (?:used|did use) to"


def _rules(together: str, toward: str) -> list[Pattern]:
    return [
        Pattern(rf"{_PAIR}(?:{together}){_COMPLETE}"),
        Pattern(rf"{_ONE}(?:{toward}) {_OTHER}(?! and N){_COMPLETE}"),
    ]


_RULES = {
    "spouse": _rules(
        rf"{_GOT} married|{_JUST} eloped| BE on (?:our|their) honeymoon",
        rf"{_GOT} married to|{_JUST} married|{_INTENDS} divorce",
    ),
    "partner": _rules(
        rf"{_GOT} engaged|{_DATING} (?:dating|seeing each other)| BE (?:getting married|a couple)"
        rf"|{_GOT} back together| BE going to get married"
        rf"|{_BEEN} (?:going out|together|a couple){_FOR_LONG}",
        rf"{_GOT} (?:engaged to|back together with)|{_DATING} dating| BE getting married to"
        rf"| BE marrying|{_INTENDS} break up with| BE in a relationship with"
        r"| BE (?:going|about) to propose to"
        rf"|{_JUST} proposed to(?= \S+ (?:[.!]|last|yesterday|today|tonight))"
        rf"|{_BEEN} going out with(?= \S+{_FOR_LONG})",
    ),
    _EX: _rules(
        rf"{_JUST} (?:broken? up|split up(?! (?:at|on|and|for|when|after|so|over) )"
        rf"|divorced|got a divorce)|{_GOT} divorced| BE broken up"
        r"| BE (?:getting (?:divorced|a divorce)|breaking up)"
        rf"|{_USED_TO} (?:be married|be engaged|be a couple|date)|(?: once)? dated"
        r"| BE no longer (?:together|married|dating|a couple)"
        r"| BE not (?:together|married|dating|a couple) any more",
        rf"{_JUST} (?:broken? up with|split up with|dumped(?! N)|divorced)"
        rf"|{_GOT} divorced from"
        rf"|{_USED_TO} (?:be (?:married|engaged) to|date)|(?: once)? dated(?! you| me)"
        r"| BE (?:breaking up with|divorcing)| left(?= me for (?:another (?:wo)?man|someone else))"
        r"| (?:never should|should never|shouldn't) have (?:broken up with|dumped|divorced)",
    ),
}
_DIVORCED = Pattern(rf"(?P<a>i)(?:{_JUST} got(?:ten)? (?:divorced|a divorce|dumped)){_COMPLETE}")
_PEERS = Pattern(
    rf"{_PAIR} BE (?:(?P<no>no longer )|(?P<not>not ))?(?P<role>ROLES)(?(not) any more){_COMPLETE}"
)
_OTHERWISE = [
    (Pattern(source), role)
    for source, role in (
        (r"(?P<a>i) (?:am going to ask|(?:just )?asked) (?P<b>NAME) to marry me", "partner"),
        (r"(?P<a>NAME) (?:just )?asked (?P<b>me) to marry (?:him|her)", "partner"),
        (rf"(?P<a>i) am going to marry (?P<b>NAME){_COMPLETE}", "partner"),
        (r"it is (?:all )?over between (?P<a>PERSON) and (?P<b>PERSON)(?= PAUSE)", _EX),
    )
]
_MATCHED = Pattern(
    rf"(?P<a>PERSON) and (?P<b>PERSON) BE (?P<one>ROLE) and (?P<other>ROLE){_COMPLETE}"
)
_REPORTS = Pattern(rf"(?P<a>PERSON) reports? to (?P<b>NAME|you|me){_COMPLETE}")
_UNDONE = re.compile(
    r" (?:but|and|then|before) .*(?:divorced|broke|split|back together|remarried|said no|me down) "
    r"| (?:then|before|until) .*married "
)
# A wedding or break-up that is used to date another event is assumed to have happened.
_DATES = re.compile(r" (?:when|after|the day|the night) $")
_PAST = re.compile(r"(?:\d|\b(?:i|me|you)) (?:got married|married|broke up|got divorced)")
_REFUSED = re.compile(r"\b(?:said no|turned \w+ down|refused)\b")
_LONG_AGO = re.compile(r" (?:years? ago|in \d+|when|since|once|twice) ")
_LOOKS_BACK = re.compile(r"used? to|should|dated")
_THIRD_PARTY = re.compile(r" (?:he|she|him|her|[NR]\d+(?! ,)) ")


def claims(shape: Shape) -> Iterator[Match]:
    for role, rules in _RULES.items():
        for rule in rules:
            for found in rule.compiled.finditer(shape.text):
                if _holds(shape, found):
                    yield from _couple(shape, found, role)
    for found in filter(shape.states, _DIVORCED.compiled.finditer(shape.text)):
        yield from _unnamed_ex(shape, found)
    for rule, role in _OTHERWISE:
        for found in rule.compiled.finditer(shape.text):
            if _holds(shape, found) and not _is_daydream(shape, found):
                yield from _between(shape, found, role)
    for found in filter(shape.states, _MATCHED.compiled.finditer(shape.text)):
        words = {shape.word(found["one"]), shape.word(found["other"])}
        if words in ({"husband", "wife"}, {"brother", "sister"}):
            yield from _between(shape, found, roles.kind_of(min(words)).name)
    for found in filter(shape.states, _PEERS.compiled.finditer(shape.text)):
        role, ended = shape.word(found["role"]), bool(found["no"] or found["not"])
        kind = roles.kind_of(role)
        # "We are friends" may be said of anyone, and "partners" are as often in business.
        if found["a"] and kind.inverse == kind.name and role != "partner":
            yield from _between(shape, found, role, ended)
    for found in filter(shape.states, _REPORTS.compiled.finditer(shape.text)):
        for junior in shape.people(found["a"], found.start("a")):
            for senior in shape.people(found["b"], found.start("b")):
                yield Match(senior, "manager", junior, found.start())


def _holds(shape: Shape, found: re.Match[str]) -> bool:
    if _UNDONE.search(shape.text, found.end()) or _REFUSED.search(shape.following):
        return False
    if _DATES.search(shape.before(found.start())) and _PAST.search(found[0]):
        return found["a"] is not None and not shape.doubts(found)
    return shape.states(found)


def _is_daydream(shape: Shape, found: re.Match[str]) -> bool:
    """Whether it is a plan to marry somebody named in full, which is usually a fan's fantasy."""
    return "to marry N" in found[0] and " " in shape.word(found["b"])


def _couple(shape: Shape, found: re.Match[str], role: str) -> Iterator[Match]:
    if found["a"] is None:
        if role == _EX and not found[0].endswith("dated"):
            earlier = shape.previous.text if shape.previous else ""
            if not _THIRD_PARTY.search(earlier + shape.before(found.start())):
                yield Match(ADDRESSEE, role, SPEAKER, found.start(), needs_certainty=True)
            yield from _unnamed_ex(shape, found)
    elif {found["a"], found["b"]}.isdisjoint({"he", "she", "him", "her"}):
        yield from _between(shape, found, role)
    elif role == _EX and {found["a"], found["b"]} & {"i", "me"}:
        yield from _unnamed_ex(shape, found)


def _unnamed_ex(shape: Shape, found: re.Match[str]) -> Iterator[Match]:
    """A break-up with nobody named. Old ones are skipped: they may be with an earlier partner."""
    if not _LOOKS_BACK.search(found[0]) and not _LONG_AGO.search(shape.text):
        yield Match(ANYBODY, _EX, SPEAKER, found.start())


def _between(shape: Shape, found: re.Match[str], role: str, ended: bool = False) -> Iterator[Match]:
    for a in shape.people(found["a"], found.start("a")):
        for b in shape.people(found["b"], found.start("b")):
            holder, of = (b, a) if a == SPEAKER else (a, b)
            yield Match(holder, role, of, found.start(), ended)
