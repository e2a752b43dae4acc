"""Finds people's names in text, and tells calling someone from talking about them."""

import copy
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from graphbrain.perception.scripts import HONORIFIC, KATAKANA, UNSPACED, fold
from graphbrain.perception.sentences import without_links

Words = tuple[str, ...]

_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"  # not in \w
# Each unspaced character is a word, so a name is found inside a run. A katakana run is one word.
_WORD = re.compile(
    rf"[{UNSPACED}]|[{KATAKANA}]+|(?:[^\W_{UNSPACED}{KATAKANA}]|[{_MARKS}])+(?:'t\b)?"
)
_KEY_LENGTH = 32

_TITLES = frozenset("the a an mr mrs ms miss dr doctor prof sir lady lord aunt uncle old".split())
_DETERMINERS = frozenset("my your his her our their the a an".split())
_ALSO_WORDS = frozenset(
    """agent all amber an april art assistant august bill bob bot buck can carol chase chip chuck
    cliff dawn dean do don drew faith frank gene grace grant guy he here hope hunter in iris it ivy
    jack jay joy june king lance lily man mark matt max may me miles my nick no on one pat penny
    ray rich rob rose sandy she sky so sue summer sunny to us user wade we will you""".split()
)
_GREETING = (
    r"\b(?:hi|hey|hello|dear|thanks|thank you|sorry|morning|night|goodnight|bye|welcome|congrats"
    r"|congratulations|happy birthday|well done)"
)
_OPENS = re.compile(
    r"(?:^|[.!?。\n¿¡])\s*(?:(?:oh|ok|okay|well|so|and|but|look|listen),? )?$", re.I
)
_GREETED = re.compile(rf"{_GREETING}[\s,]*$", re.I)
_SET_OFF = re.compile(r"(?:[,、]\s*|\b(?:you|shut up) )$", re.I)
_PAUSE = re.compile(rf"{HONORIFIC}?\s*(?:[,:、!?]|$)|\s+(?:you|(?:can|could|would|do) you)\b", re.I)
_STOP = re.compile(rf"{HONORIFIC}?\s*(?:[.!?。\n]|[^\w,']*$|, (?:you|i|please)\b)", re.I)
_LISTED = re.compile(r",\s*(?:\w+,?\s+)?(?:and|or)\s+(?:[A-Z]|me\b)")
_CONTEXT = 40


@dataclass(frozen=True)
class Reference:
    person: str
    calls: bool
    """Whether the name is used to address them, as in "Ben, look" or "@ben"."""
    name: Words = field(default=(), compare=False)


class Spot(NamedTuple):
    """Some words as they were written, and a few dozen characters on either side."""

    before: str
    written: str
    after: str


def forms(id: str, name: str, aliases: Iterable[str]) -> set[Words]:
    """What a person may be called: their id, name and aliases, and their name's first word."""
    spellings = [id, name, *aliases]
    first, *rest = name.split()
    if rest and first.isalpha() and first.casefold() not in _TITLES:
        spellings.append(first)
    return set(filter(None, map(words, spellings)))


def words(name: str) -> Words:
    """A name without its case, accents or punctuation."""
    return _words(_normal(name))


def is_ordinary(name: Words) -> bool:
    """Whether a name is also a word, a letter or a number, so that context must confirm it."""
    return all(word in _ALSO_WORDS or word.isdigit() for word in name) or len("".join(name)) == 1


def key(name: Words) -> str:
    """The index key of a name. The last word is used, because ids often share their first word."""
    return name[-1][:_KEY_LENGTH]


class Text:
    """A text to search for names. Each word is matched at most once, so names never overlap."""

    def __init__(self, text: str) -> None:
        self._text = _normal(without_links(text))
        self._spans = [word.span() for word in _WORD.finditer(self._text)]
        self._words = _words(self._text)
        self._taken: set[int] = set()

    def copy(self) -> "Text":
        """A copy of the text in which no word has been matched to a name yet."""
        fresh = copy.copy(self)
        fresh._taken = set()
        return fresh

    def keys(self) -> set[str]:
        return {word[:_KEY_LENGTH] for word in self._words}

    def holds(self, name: Words) -> bool:
        return any(True for _ in self._occurrences(name))

    def spells(self, name: Words) -> bool:
        return any(self.spots(name))

    def spots(self, name: Words) -> Iterator[Spot]:
        """Where the words of `name` occur in a row and unmatched, even if not used as a name."""
        for first, word in enumerate(self._words):
            last = first + len(name) - 1
            is_spelled = word == name[0] and self._words[first : last + 1] == name
            if is_spelled and first not in self._taken:
                before, after = self._around(first, last)
                yield Spot(before, self._text[self._spans[first][0] : self._spans[last][1]], after)

    def take(self, bearers: Mapping[Words, set[str]]) -> list[Reference]:
        """Finds the people named and marks their words as used, longest names first.

        `bearers` maps each name to the people who have it. A shared name is ambiguous and gives
        nobody.
        """
        found = []
        for name in sorted(bearers, key=lambda name: (-len(name), name)):
            for first, last in self._occurrences(name):
                self._taken.update(range(first, last + 1))
                if len(bearers[name]) == 1:
                    found.append(Reference(min(bearers[name]), self._calls(first, last), name))
        return found

    def _occurrences(self, name: Words) -> Iterator[tuple[int, int]]:
        for first, word in enumerate(self._words):
            last = first + len(name) - 1
            if (
                word == name[0]
                and self._words[first : last + 1] == name
                and self._taken.isdisjoint(range(first, last + 1))
                and self._is_name(first, last)
            ):
                yield first, last

    def _is_name(self, first: int, last: int) -> bool:
        before, after = self._around(first, last)
        if before.endswith("@"):
            return True
        if first and self._words[first - 1] in _DETERMINERS and before[-2:-1].isalpha():
            return False  # "my mum" is not whoever is called Mum, nor "the bill" Bill
        word = self._words[first]
        if first < last:
            return not all(part.isdigit() for part in self._words[first : last + 1])
        if len(word) == 1 or word.isdigit():
            return re.match(HONORIFIC, after) is not None
        if word in _ALSO_WORDS:
            capital = self._text[self._spans[first][0]].isupper()
            if _OPENS.search(before):  # a capital at the start of a sentence proves nothing
                return re.match(r"[,:]|'s\b| (?:is|was|has|and|said|says)\b", after) is not None
            return capital and not re.match(r" \d", after)
        return True

    def _calls(self, first: int, last: int) -> bool:
        before, after = self._around(first, last)
        if before.endswith("@"):
            return True
        if after.startswith("'") or _LISTED.match(after):
            return False
        return bool(
            _GREETED.search(before)
            or after.lower().startswith(", you")
            or (_OPENS.search(before) and _PAUSE.match(after))
            or (_SET_OFF.search(before) and _STOP.match(after))
        )

    def _around(self, first: int, last: int) -> tuple[str, str]:
        start, end = self._spans[first][0], self._spans[last][1]
        return self._text[max(0, start - _CONTEXT) : start], self._text[end : end + _CONTEXT]


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def _words(text: str) -> Words:
    return tuple(map(fold, _WORD.findall(text)))
