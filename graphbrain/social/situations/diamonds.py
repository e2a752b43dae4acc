"""The eight DIAMONDS dimensions (Rauthmann et al. 2014), from word lists and sentiment."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from graphbrain.perception.scripts import UNSPACED_LETTER
from graphbrain.perception.terms import words
from graphbrain.types.situation import DIMENSIONS

Signals = tuple[tuple[str, float], ...]
"""The dimensions that one message shows, each with its strength from 0 to 1."""

_DECAY = 0.9  # per message
_GAIN = 0.3
_MOST_WORDS = 3  # per message and dimension, so that one long message cannot fill a window
_DILUTING_WORDS = 20  # the length of a message in which pleasant words count half
_SOURING = 0.5  # the share of positivity that full negativity takes away

_NEGATIONS = frozenset({"not", "no", "never", "without"})
_TRANSPARENT = frozenset("a an be that so very really too even".split())
_SHORT_VOWEL = re.compile(r"(?<![aeiou])[aeiou][^aeiouwxy]$")

Label = TypeVar("Label")


class Lexicon(Generic[Label]):
    """Finds labelled keywords in a text, in one pass over its words."""

    def __init__(self, entries: Iterable[tuple[str, Label]]) -> None:
        self._labels: dict[tuple[str, ...], list[Label]] = {}
        self._lengths: dict[str, set[int]] = {}
        self._substrings: list[tuple[str, Label]] = []
        for keyword, label in entries:
            phrase = words(keyword)
            if not phrase or UNSPACED_LETTER.search(_normal(keyword)):
                self._substrings.append((_normal(keyword).strip(), label))
                continue
            for last in _inflections(phrase[-1]):
                form = (*phrase[:-1], last)
                self._labels.setdefault(form, []).append(label)
                self._lengths.setdefault(form[0], set()).add(len(form))

    def find(self, text: str, spoken: Sequence[str]) -> list[Label]:
        """The distinct labels of `text`, whose words are `spoken`. "Not urgent" has none."""
        found: list[Label] = []
        for start, word in enumerate(spoken):
            if word in self._lengths and not _is_negated(spoken, start):
                for length in self._lengths[word]:
                    found += self._labels.get(tuple(spoken[start : start + length]), ())
        if self._substrings:
            text = _normal(text)
            found += [label for substring, label in self._substrings if substring in text]
        return list(dict.fromkeys(found))


def entries(listing: str) -> list[str]:
    """The keywords of a list in a data file, where spaces separate them and "_" joins a phrase."""
    return [keyword.replace("_", " ") for keyword in listing.split()]


def signals(text: str, spoken: Sequence[str], valence: float, regard: float) -> Signals:
    """1 - exp(-0.3 x), where x is 1 per listed word, up to 1 for sentiment and 3 if sharp.

    For positivity, x is scaled by how expressive the message is.
    """
    strength: dict[str, float] = {}
    for dimension, _ in _lexicon().find(text, spoken):
        strength[dimension] = min(strength.get(dimension, 0) + 1, _MOST_WORDS)
    for dimension, amount in (
        ("positivity" if valence > 0 else "negativity", abs(valence)),
        ("adversity", 3 * (regard < 0)),
        ("sociality", regard),
    ):
        if amount > 0:
            strength[dimension] = strength.get(dimension, 0) + amount
    if "positivity" in strength:
        strength["positivity"] *= _expressiveness(text, spoken)
    return tuple((dimension, 1 - math.exp(-_GAIN * x)) for dimension, x in strength.items())


def scores(window: Sequence[Signals]) -> dict[str, float]:
    """A message of strength p takes a score s to p + (1 - p) * 0.9 * s.

    Unlike a sum, this cannot pile up, so a long quarrel fades as soon as a short one.
    Positivity is then multiplied by 1 - negativity / 2.
    """
    total = dict.fromkeys(DIMENSIONS, 0.0)
    room = dict.fromkeys(DIMENSIONS, 1.0)
    recency = 1.0
    for message in reversed(window):
        for dimension, strength in message:
            total[dimension] += recency * room[dimension] * strength
            room[dimension] *= 1 - strength
        recency *= _DECAY
    total["positivity"] *= 1 - _SOURING * total["negativity"]
    return {name: round(score, 3) for name, score in total.items()}


def _expressiveness(text: str, spoken: Sequence[str]) -> float:
    """A multiplier for positivity, higher for short messages and exclamations.

    Pleasant words in a question or a long message are mostly politeness and not joy.
    """
    force = 2 if "!" in text else 0.5 if text.rstrip().endswith("?") else 1
    return force / (1 + len(spoken) / _DILUTING_WORDS)


@cache
def _lexicon() -> Lexicon[tuple[str, str]]:
    source = Path(__file__).with_name("diamonds.toml").read_text(encoding="utf-8")
    lists: Mapping[str, str] = tomllib.loads(source)
    return Lexicon((word, (name, word)) for name in DIMENSIONS for word in entries(lists[name]))


def _inflections(word: str) -> Iterator[str]:
    """A keyword and its inflected forms. Stemming would match "meeting" in "nice to meet"."""
    yield word
    if len(word) < 3 or not word.isascii():
        return
    if word[-1] == "y" and word[-2] not in "aeiou":
        yield from (f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing")
        return
    yield word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
    roots = [word.removesuffix("e")]
    if _SHORT_VOWEL.search(word):
        roots = [word + word[-1], *(roots if len(word) > 4 else ())]
    yield from (root + ending for root in roots for ending in ("ed", "ing"))


def _is_negated(spoken: Sequence[str], start: int) -> bool:
    if start > 1 and spoken[start - 1] in _TRANSPARENT:
        start -= 1
    return start > 0 and spoken[start - 1] in _NEGATIONS


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
