"""Whether two texts say the same thing. In doubt they do not, since a merge cannot be undone."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from graphbrain.perception.terms import terms, words
from graphbrain.perception.topics import everyday

_LEAST_OVERLAP = 0.6
_NUMBER = re.compile(
    r"\d+(?:[.,:]\d+)*|[〇一二三四五六七八九十百千万]+"
    r"|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|half|once|twice"
    r"|first|second|third|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_DENIALS = frozenset(
    """no not never nor neither none nobody nothing without cannot cant dont doesnt didnt isnt
    arent wasnt werent wont hasnt havent stopped quit nicht nie kein keine keinen pas jamais non
    nunca nao niet geen inte не нет""".split()
)
_UNSPACED_DENIAL = re.compile("ない|なかっ|ません|[不没沒않안못]")
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-ÞА-Я]\w+")
_LINK = re.compile(r"(?:https?://|www\.)\S+")


class Gist(NamedTuple):
    terms: frozenset[str]
    numbers: tuple[str, ...]
    """With the days of the week, in order."""
    is_denial: bool
    is_question: bool
    names: frozenset[str]
    """Words with a capital inside a sentence, and links."""

    @classmethod
    def of(cls, text: str) -> "Gist":
        return cls(
            frozenset(terms(text)),
            tuple(dict.fromkeys(_NUMBER.findall(text.lower()))),
            not _DENIALS.isdisjoint(words(text)) or _UNSPACED_DENIAL.search(text) is not None,
            "?" in text or "？" in text,
            frozenset(_NAME.findall(text) + _LINK.findall(text)),
        )

    @property
    def stands_alone(self) -> bool:
        """False for a "yes" or a "sounds good", which means something else each time."""
        return len(self.terms) >= 2 and not self.terms <= everyday("empty")

    def resembles(self, other: "Gist") -> bool:
        """A Jaccard index of 0.6 or more between their terms, and all else the same."""
        shared = len(self.terms & other.terms)
        either = len(self.terms) + len(other.terms) - shared
        return shared >= _LEAST_OVERLAP * either and self[1:] == other[1:]

    def rewords(self, other: "Gist") -> bool:
        """Whether it keeps the other's numbers, names, denial and most terms, and adds no name."""
        return (
            (set(self.numbers), self.is_denial) == (set(other.numbers), other.is_denial)
            and set(terms(" ".join(other.names))) <= self.terms
            and set(terms(" ".join(self.names))) <= other.terms
            and len(self.terms & other.terms) >= _LEAST_OVERLAP * len(other.terms)
        )


def distinct(texts: Iterable[str]) -> list[str]:
    """The texts, in order, less each whose words another has too, in the same order."""
    kept: dict[str, list[str]] = {}
    for text in dict.fromkeys(texts):
        said = words(text)
        if not any(_is_within(said, other) for other in kept.values()):
            kept = {t: other for t, other in kept.items() if not _is_within(other, said)}
            kept[text] = said
    return list(kept)


def _is_within(part: list[str], whole: list[str]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in part)
