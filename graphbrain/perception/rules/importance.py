"""How much a message is worth keeping: what is new in it, what is personal, and how it feels."""

import re
from collections.abc import Sequence
from functools import lru_cache

from graphbrain.perception.terms import terms
from graphbrain.perception.topics import everyday

_NOVELTY, _DETAIL, _AROUSAL = 0.5, 0.4, 0.1
_HALF_NOVEL = 6  # new terms
_HALF_DETAILED = 3  # cues
_LONGEST_CACHED = 2_000  # characters

_SELF = frozenset("i my me mine myself we our".split())
_WHEN = frozenset(
    """yesterday today tonight tomorrow ago last next recently lately since week weeks weekend month
    months year years monday tuesday wednesday thursday friday saturday sunday january february
    april june july august september october november december birthday""".split()
)
_WORD = re.compile(r"[^\W_]+")
_DIGIT = re.compile(r"\d")
_NAME = re.compile(r" (?<=[a-z] )[A-Z][a-z]+(?![,!?a-z])")  # mid-sentence, and not as an address
_JAPANESE_SELF = re.compile("[私僕俺]|わたし|うちの")
_JAPANESE_WHEN = re.compile("[昨今明][日夜]|[先今来][週月]|[去今来]年|曜日|誕生日")
_HIRAGANA = re.compile("[\u3041-\u3096]")


def importance(text: str, salience: float, earlier: Sequence[str]) -> float:
    """`0.5 * novelty + 0.4 * detail + 0.1 * salience`, from 0 to 1.

    Novelty is `n / (n + 6)` for `n` terms that none of the `earlier` texts has. Detail is
    `d / (d + 3)` for `d` cues of a personal fact: the first person, times, numbers and names.
    """
    new = len(_content(text).difference(*map(_content, earlier)))
    cues = _cues(text)
    novelty, detail = new / (new + _HALF_NOVEL), cues / (cues + _HALF_DETAILED)
    return round(_NOVELTY * novelty + _DETAIL * detail + _AROUSAL * salience, 4)


def _cues(text: str) -> int:
    words = _WORD.findall(text.lower())
    selves, times = sum(map(_SELF.__contains__, words)), len(_WHEN.intersection(words))
    if not text.isascii():
        selves += len(_JAPANESE_SELF.findall(text))
        times += len(_JAPANESE_WHEN.findall(text))
    has_number = _DIGIT.search(text) is not None
    return min(selves, 3) + 2 * min(times, 2) + has_number + min(len(_NAME.findall(text)), 2)


def _content(text: str) -> frozenset[str]:
    return _of_short(text) if len(text) <= _LONGEST_CACHED else _of_long(text)


def _subject_terms(text: str) -> frozenset[str]:
    """A text's terms, without everyday words and the character pairs of Japanese grammar."""
    found = frozenset(terms(text)) - everyday("empty")
    return found if text.isascii() else frozenset(t for t in found if not _HIRAGANA.search(t))


# Each text is compared with the dozen after it. Long ones get a small cache, to bound its memory.
_of_short = lru_cache(maxsize=2_048)(_subject_terms)
_of_long = lru_cache(maxsize=32)(_subject_terms)
