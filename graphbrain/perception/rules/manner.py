"""How a text is written, as counts that can be summed."""

import re
from typing import NamedTuple

from graphbrain.perception.scripts import UNSPACED_LETTER

_LETTERS_PER_WORD = 2  # in a script without spaces
_EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf]|(?<!\\S)[:;]-?[)(DP](?!\\S)")
_FORMAL = re.compile(
    r"\b(?:dear|regards|sincerely|kindly|would you|could you|thank you|apologi[sz]e|however"
    r"|therefore|furthermore|regarding|i would|i am|do not|cannot)\b|(?:です|ます|ください)",
    re.IGNORECASE,
)
_CASUAL = re.compile(
    r"\b(?:lol|lmao|ha(?:ha)+|omg|gonna|wanna|gotta|yeah|yep|nope|nah|yo|hey|dude|u|ur|k|thx|pls"
    r"|idk|btw|tbh|dunno|kinda)\b",
    re.IGNORECASE,
)


class Manner(NamedTuple):
    texts: int = 0
    words: int = 0
    questions: int = 0
    emoji: int = 0
    formality: int = 0
    """1 for a formal text and -1 for a casual one, by English and Japanese markers."""


def manner(text: str) -> Manner:
    if not text.strip():
        return Manner()
    spaced, letters = UNSPACED_LETTER.subn(" ", text) if not text.isascii() else (text, 0)
    return Manner(
        texts=1,
        words=len(spaced.split()) + letters // _LETTERS_PER_WORD,
        questions=int("?" in text or "？" in text or "؟" in text),
        emoji=int(_EMOJI.search(text) is not None),
        formality=(_FORMAL.search(text) is not None) - (_CASUAL.search(text) is not None),
    )
