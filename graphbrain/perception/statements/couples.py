"""Rules for what two people are together: "Tom and I got engaged", "I broke up with Tom"."""

import re
from collections.abc import Iterator

from graphbrain.perception import roles
from graphbrain.perception.statements.records import ADDRESSEE, ANYBODY, SPEAKER, Claim
from graphbrain.perception.statements.shapes import Shape, pattern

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
    r"|in (?:\d+|N\d+|january|february|march|april|may|june|july|august|\w+ber)"
    r"|(?:for )?(?:\S+ ){1,2}(?:days?|weeks?|months?|years?)) )"
)
_DATING = r"(?: BE|(?: have| has| 's) been|(?: just)? started)"


def _rules(together: str, toward: str) -> list[re.Pattern[str]]:
    return [
        pattern(rf"{_PAIR}(?:{together}){_COMPLETE}"),
        pattern(rf"{_ONE}(?:{toward}) {_OTHER}(?! and N){_COMPLETE}"),
    ]


_RULES = {
    "spouse": _rules(rf"{_GOT} married", rf"{_GOT} married to|{_JUST} married"),
    "partner": _rules(
        rf"{_GOT} engaged|{_DATING} (?:dating|seeing each other)| BE (?:getting married|a couple)"
        rf"|{_GOT} back together",
        rf"{_GOT} (?:engaged to|back together with)|{_DATING} dating| BE getting married to"
        r"| BE marrying| (?:BE (?:going to|gonna)|ha(?:ve|s) to) (?:propose to|break up with)",
    ),
    _EX: _rules(
        rf"{_JUST} (?:broken? up|split up|divorced|got a divorce)|{_GOT} divorced| BE broken up"
        r"| BE (?:getting (?:divorced|a divorce)|breaking up)"
        r"| used to (?:be married|be a couple|date)"
        r"| BE no longer (?:together|married|dating|a couple)"
        r"| BE not (?:together|married|dating|a couple) any more",
        rf"{_JUST} (?:broken? up with|split up with|dumped(?! N)|divorced)"
        rf"|{_GOT} divorced from"
        r"| used to (?:be married to|date)| BE (?:breaking up with|divorcing)"
        r"| (?:never should|should never|shouldn't) have (?:broken up with|dumped|divorced)",
    ),
}
_DIVORCED = pattern(rf"(?P<a>i)(?:{_JUST} got(?:ten)? (?:divorced|a divorce|dumped)){_COMPLETE}")
_PEERS = pattern(
    rf"{_PAIR} BE (?:(?P<no>no longer )|(?P<not>not ))?(?P<role>ROLES)(?(not) any more){_COMPLETE}"
)
_PROPOSES = pattern(r"(?P<a>i) am (?:going to|gonna) ask (?P<b>NAME) to marry me")
_REPORTS = pattern(rf"(?P<a>PERSON) reports? to (?P<b>NAME|you|me){_COMPLETE}")
_UNDONE = re.compile(r" (?:but|and|then) .*(?:divorced|broke|split|back together|remarried) ")
_LONG_AGO = re.compile(r" (?:years? ago|in \d+|when|since|once|twice) ")
_LOOKS_BACK = re.compile(r"used to|should")
_THIRD_PARTY = re.compile(r" (?:he|she|him|her|[NR]\d+(?! ,)) ")


def claims(shape: Shape) -> Iterator[Claim]:
    for role, rules in _RULES.items():
        for rule in rules:
            for found in rule.finditer(shape.text):
                if shape.states(found) and not _UNDONE.search(shape.text, found.end()):
                    yield from _couple(shape, found, role)
    for found in filter(shape.states, _DIVORCED.finditer(shape.text)):
        yield from _unnamed_ex(shape, found)
    for found in filter(shape.states, _PROPOSES.finditer(shape.text)):
        yield from _between(shape, found, "partner")
    for found in filter(shape.states, _PEERS.finditer(shape.text)):
        role, ended = shape.word(found["role"]), bool(found["no"] or found["not"])
        kind = roles.kind_of(role)
        # "We are friends" may be said of anyone, and "partners" are as often in business.
        if found["a"] and kind.inverse == kind.name and role != "partner":
            yield from _between(shape, found, role, ended)
    for found in filter(shape.states, _REPORTS.finditer(shape.text)):
        for junior in shape.people(found["a"], found.start("a")):
            for senior in shape.people(found["b"], found.start("b")):
                yield Claim(senior, "manager", junior, found.start())


def _couple(shape: Shape, found: re.Match[str], role: str) -> Iterator[Claim]:
    if found["a"] is None:
        if role == _EX:
            earlier = shape.previous.text if shape.previous else ""
            if not _THIRD_PARTY.search(earlier + shape.before(found.start())):
                yield Claim(ADDRESSEE, role, SPEAKER, found.start(), needs_certainty=True)
            yield from _unnamed_ex(shape, found)
    elif {found["a"], found["b"]}.isdisjoint({"he", "she", "him", "her"}):
        yield from _between(shape, found, role)
    elif role == _EX and {found["a"], found["b"]} & {"i", "me"}:
        yield from _unnamed_ex(shape, found)


def _unnamed_ex(shape: Shape, found: re.Match[str]) -> Iterator[Claim]:
    """An old break-up is left alone, as it need not be with whoever is the partner now."""
    if not _LOOKS_BACK.search(found[0]) and not _LONG_AGO.search(shape.text):
        yield Claim(ANYBODY, _EX, SPEAKER, found.start())


def _between(shape: Shape, found: re.Match[str], role: str, ended: bool = False) -> Iterator[Claim]:
    for a in shape.people(found["a"], found.start("a")):
        for b in shape.people(found["b"], found.start("b")):
            holder, of = (b, a) if a == SPEAKER else (a, b)
            yield Claim(holder, role, of, found.start(), ended)
