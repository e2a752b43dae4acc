"""Finds a value, such as a code or an address, however it is spaced, and takes it out of a text."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from graphbrain.perception.languages import query_terms
from graphbrain.perception.scripts import KATAKANA, UNSPACED
from graphbrain.perception.topics import everyday

GAP = "[forgotten]"
LONGEST = 300  # letters and digits

_TOKEN = re.compile(rf"\d\d?:\d\d(?!\d)|[{UNSPACED}{KATAKANA}]|[^\W_{UNSPACED}{KATAKANA}]+")
_GAPS = re.compile(rf"{re.escape(GAP)}(?:[\W_]{{0,3}}{re.escape(GAP)})+")
_FIGURE = re.compile(
    r"(?<![\w-])\+?(?:[A-Za-z]+[-_]?)*+\d(?:[\w-]|[.,:/](?=\d)|(?<=\d)\)? (?=\d\d))*"
    r"(?: ?[ap]m\b)?",
    re.IGNORECASE,
)
_STREET = re.compile(
    r"\b\d{1,5}[a-z]?,? (?:[^\W\d]+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|close|crescent"
    r"|drive|way|place|square|court|terrace|gardens|grove|row|hill|boulevard|mews|walk)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"\baddress(?: is|:) ((?=[^.!?]*\d)(?:(?! and | but | btw)[^.!?\n]){5,120})", re.I
)
_MAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]*\w")
_NAME = re.compile(r"\b(?:name|called|named|goes by)(?: is|:)? ((?:[A-Z][\w'-]+ ?){1,4})")
_WORDS = re.compile(
    r"\b(?:password|passphrase|phrase|passcode|codeword|username|login)\b[^:.]{0,40}?"
    r"(?: is(?: now)?:?|:| =) [\"'‘“]?([^\s\"'’”,]+(?: [^\s\"'’”,.]+){0,3}?)"
    r"[\"'’”]?(?=[,.]\s|\.?$| (?:and|btw|lol|ok|by|if|but|for)\b)",
    re.IGNORECASE,
)
_SHAPES = {
    term: patterns
    for nouns, patterns in {
        "code pin number figure amount sum combination digit token id": (_FIGURE,),
        "password passphrase phrase passcode codeword username login": (_WORDS, _FIGURE),
        "address": (_MAIL, _ADDRESS, _STREET),
        "email": (_MAIL,),
        "name": (_NAME,),
    }.items()
    for term in query_terms(nouns)
}
LABELS = frozenset(_SHAPES)
"""The terms for a kind of value, which a message need not repeat: "the gym locker is 7093"."""

_LONGEST_AFRESH = 100  # characters
_STATES = re.compile(
    r"\w (?:is|it'?s|its)(?: still| now| back to)?:? ?\W?$|\w ?[:=] ?$", re.IGNORECASE
)
_TAKEN_BACK = re.compile(
    r"\?|n['’]t\b|\b(?:dont|delet|forg[eo]t|remov|eras|retir|old|earlier|former|previous|gone"
    r"|no\b|not\b|never)",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"\d\d?:\d\d(?: ?[ap]m)?|\d\d?\.\d\d ?[ap]m", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:in|since|of|from|until|by) (?:19|20)\d\d$", re.IGNORECASE)


class Span(NamedTuple):
    key: str
    start: int
    end: int


def key(value: str) -> str:
    """What all spellings of a value share: "4,650" and "4 650" give "4650", but "12:30" stays."""
    return "".join(_TOKEN.findall(value)).lower()


def spans(text: str, lengths: Collection[int]) -> Iterator[Span]:
    """Each run of whole words whose key has one of these lengths. "In 2019" is no PIN."""
    tokens, longest = list(_TOKEN.finditer(text.replace(GAP, " " * len(GAP)))), max(lengths)
    for first, token in enumerate(tokens):
        joined = ""
        for last in range(first, len(tokens)):
            if len(joined := joined + tokens[last][0].lower()) > longest:
                break
            start, end = token.start(), tokens[last].end()
            if len(joined) in lengths and not _YEAR.search(text, max(0, start - 7), end):
                yield Span(joined, start, end)


def holds(text: str, value_key: str) -> bool:
    return any(span.key == value_key for span in spans(text, [len(value_key)]))


def without(text: str, keys: Collection[str]) -> str:
    """`text` with `GAP` in the place of each of these values."""
    parts, done = list[str](), 0
    for span in spans(text, {*map(len, keys)}) if keys else ():
        if span.key in keys and span.end > done:
            parts += text[done : span.start], GAP
            done = span.end
    return _GAPS.sub(GAP, "".join([*parts, text[done:]])) if parts else text


def is_distinctive(value: str) -> bool:
    """Whether it is safe to take out wherever it occurs, as "7093" is and "7" or "home" is not."""
    if not 3 <= len(joined := key(value)) <= LONGEST:
        return False
    if sum(map(str.isdigit, joined)) >= 3:
        return True
    common = everyday("empty", "verbs", "other")
    found = query_terms(value)
    rare = [term for term in found if term not in common and term not in LABELS]
    return len(joined) >= 5 and bool(rare or len(found) > 1)


def figures(text: str) -> list[str]:
    return [*filter(is_distinctive, _FIGURE.findall(text))]


def of_kind(text: str, labels: Collection[str]) -> list[str]:
    """The values in a text that have the shape of one of these `LABELS`. A time has none."""
    for pattern in (pattern for label in sorted(labels) for pattern in _SHAPES[label]):
        shaped = filter(is_distinctive, map(str.strip, pattern.findall(text)))
        if found := [value for value in shaped if not _CLOCK.fullmatch(value)]:
            return found
    return []


def is_told_afresh(text: str, value_key: str) -> bool:
    """Whether a text simply states a forgotten value, as in "my code is 7093 after all"."""
    if len(text) > _LONGEST_AFRESH or _TAKEN_BACK.search(text):
        return False
    found = (span for span in spans(text, [len(value_key)]) if span.key == value_key)
    return any(_STATES.search(text, 0, span.start) for span in found)
