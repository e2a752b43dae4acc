"""Finds a value, such as a code or an address, however it is spaced, and takes it out of a text."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from graphbrain.perception.languages import query_terms
from graphbrain.perception.scripts import KATAKANA, UNSPACED
from graphbrain.perception.topics import everyday

GAP = "[forgotten]"
LONGEST = 300  # letters and digits

_TOKEN = re.compile(rf"[{UNSPACED}{KATAKANA}]|[^\W_{UNSPACED}{KATAKANA}]+")
_GAPS = re.compile(rf"{re.escape(GAP)}(?:[\W_]{{0,3}}{re.escape(GAP)})+")
_FIGURE = re.compile(
    r"(?<![\w-])\+?(?:[A-Za-z]+[-_]?)*+\d(?:[\w-]|[.,:/](?=\d)|(?<=\d) (?=\d{3}))*(?: ?[ap]m\b)?",
    re.IGNORECASE,
)
_STREET = re.compile(
    r"\b\d{1,5}[a-z]?,? (?:[^\W\d]+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|close|crescent"
    r"|drive|way|place|square|court|terrace|gardens|grove|row|hill|boulevard|mews|walk)\b",
    re.IGNORECASE,
)
_MAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]*\w")
_NAME = re.compile(r"\b(?:name|called|named|goes by)(?: is|:)? ((?:[A-Z][\w'-]+ ?){1,4})")
_WORDS = re.compile(
    r"\b(?:password|passphrase|phrase|passcode|codeword|username|login)\b[^:.]{0,40}?"
    r"(?: is(?: now)?:?|:| =) [\"'‘“]?([^\s\"'’”,]+(?: [^\s\"'’”,.]+){0,3}?)"
    r"[\"'’”]?(?=[,.]\s|\.?$| and )",
    re.IGNORECASE,
)
_SHAPES = {
    term: patterns
    for nouns, patterns in {
        "code pin number figure amount sum combination digit token id": (_FIGURE,),
        "password passphrase phrase passcode codeword username login": (_WORDS, _FIGURE),
        "address": (_STREET, _MAIL),
        "email": (_MAIL,),
        "name": (_NAME,),
    }.items()
    for term in query_terms(nouns)
}
LABELS = frozenset(_SHAPES)
"""The terms for a kind of value, which a message need not repeat: "the gym locker is 7093"."""

_LONGEST_AFRESH = 100  # characters
_TAKEN_BACK = re.compile(
    r"\?|n['’]t\b|\b(?:delet|forg[eo]t|remov|eras|retir|old|earlier|former|previous|was\b|no\b"
    r"|not\b|never)",
    re.IGNORECASE,
)


class Span(NamedTuple):
    key: str
    start: int
    end: int


def key(value: str) -> str:
    """What all spellings of a value share: "4,650" and "4 650" both give "4650"."""
    return "".join(_TOKEN.findall(value)).lower()


def spans(text: str, lengths: Collection[int]) -> Iterator[Span]:
    """Each run of whole words whose key has one of these lengths."""
    tokens, longest = list(_TOKEN.finditer(text.replace(GAP, " " * len(GAP)))), max(lengths)
    for first, token in enumerate(tokens):
        joined = ""
        for last in range(first, len(tokens)):
            if len(joined := joined + tokens[last][0].lower()) > longest:
                break
            if len(joined) in lengths:
                yield Span(joined, token.start(), tokens[last].end())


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
    """The values in a text that have the shape of one of these `LABELS`."""
    for pattern in (pattern for label in sorted(labels) for pattern in _SHAPES[label]):
        if found := [*filter(is_distinctive, map(str.strip, pattern.findall(text)))]:
            return found
    return []


def is_told_afresh(text: str) -> bool:
    """Whether a text that repeats a forgotten value simply states it, and not that it is gone."""
    return len(text) <= _LONGEST_AFRESH and not _TAKEN_BACK.search(text)
