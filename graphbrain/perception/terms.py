"""The search terms of a text. They are stored, so a change here needs every text indexed again."""

import re
import unicodedata
from functools import lru_cache

from snowballstemmer import stemmer

from graphbrain.perception.scripts import KATAKANA, UNSPACED, fold
from graphbrain.perception.sentences import without_links

MAX_TERM_LENGTH = 40

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before
    being below between both but by can cannot could did do does doing down during each few for
    from further had has have having he her here hers herself him himself his how i if in into is
    it its itself just me might more most must my myself no nor not of off on once only onto or
    other our ours ourselves out over own same shall she should so some such than that the their
    theirs them themselves then there these they this those through to too under until up us very
    was we were what when where which while who whom whose why will with would you your yours
    yourself yourselves
    arent cant couldnt didnt doesnt dont hadnt hasnt havent im isnt ive shouldnt thats theres
    theyre wasnt werent whats wont wouldnt youre youve""".split()
)

_RUN = f"{UNSPACED}{KATAKANA}々"
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_WORD = re.compile(rf"([{_RUN}]+)|([^\W{_RUN}][^\s{_RUN}]*)")
_NOT_ALPHANUMERIC = re.compile(r"[^\w\s]|_")
# Soft hyphens, joiners, variation selectors and keycaps, which change no word.
_INVISIBLE = re.compile("[\u00ad\u200c\u200d\u2060\u20e3\ufe00-\ufe0f]")
_NEGATED = re.compile(r"\b[a-z]{1,6}n't\b")
_CLITIC = re.compile(r"'(?<=\w')(?:s|d|m|ll|re|ve)\b")


def terms(text: str) -> list[str]:
    """Stems in order, less English stop words. A script without spaces gives character pairs."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def words(text: str) -> list[str]:
    """Words without case or accents. "Ana's" gives "ana", and "isn't" gives "not"."""
    text = without_links(text if text.isascii() else _normal(text)).lower()
    if "'" in text:
        text = _CLITIC.sub("", _NEGATED.sub("not", text))
    if text.isascii():
        return [word[:MAX_TERM_LENGTH] for word in _ASCII_WORD.findall(text)]
    found: list[str] = []
    for run, word in _WORD.findall(_NOT_ALPHANUMERIC.sub(_mark_or_space, text)):
        if run:
            found += (run[start : start + 2] for start in range(len(run) - 1 or 1))
        else:
            found.append(word[:MAX_TERM_LENGTH])
    return found


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    # A stemmer cannot be shared between threads, and is cheap to make.
    return str(stemmer("english").stemWord(word))


def _normal(text: str) -> str:
    return fold(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))


def _mark_or_space(match: re.Match[str]) -> str:
    """Vowel signs are part of a word in many scripts, though `\\w` leaves them out."""
    return match[0] if unicodedata.category(match[0])[0] == "M" else " "
