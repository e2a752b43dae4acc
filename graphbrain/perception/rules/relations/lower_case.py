"""Finds the words that could be names in chat that has no capitals, as in "ben is my brother"."""

import re

from graphbrain.perception import names
from graphbrain.perception.rules.relations import vocabulary
from graphbrain.perception.terms import STOP_WORDS, stem
from graphbrain.perception.topics import everyday

_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]{2,}(?![\w-]|['’](?!s\b))")
_AS_SUBJECT = re.compile(r"['’]s |,? (?:is|are|and|&|my) |, \w+ and ", re.IGNORECASE)
_AS_OBJECT = re.compile(
    rf"\b(?:{vocabulary.ROLE}|with|to|and|name is|called|named|dating|married),? $", re.IGNORECASE
)
_ROLE = re.compile(rf"{vocabulary.ROLE}|ex|died")
_CONTEXT = 24
_LONGEST = 1_000


def capitalised(text: str) -> tuple[str, set[str]]:
    """`text` with a capital on each word that stands where a name could, and those words.

    Most are no names. They come to nothing, because only the listeners' knowledge confirms one.
    """
    guessed: set[str] = set()

    def guess(found: re.Match[str]) -> str:
        word, name = found[0], found[0].capitalize()
        if not word.islower() or len(name) != len(word) or _is_common(word):
            return word
        # "Mark is my boss" names somebody, but "my boss may call" does not.
        is_placed = _AS_SUBJECT.match(text, found.end()) or (
            _AS_OBJECT.search(text[max(0, found.start() - _CONTEXT) : found.start()])
            and not names.is_ordinary((word,))
        )
        if not (is_placed and vocabulary.is_name(name, "")):
            return word
        guessed.add(name)
        return name

    return _WORD.sub(guess, text[:_LONGEST]) + text[_LONGEST:], guessed


def _is_common(word: str) -> bool:
    return bool(
        word in STOP_WORDS
        or stem(word) in everyday("empty", "verbs")
        or _ROLE.fullmatch(word)
        or vocabulary.has_cue(word)
    )
