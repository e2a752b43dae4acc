"""Cuts text into pieces short enough for rules whose cost grows faster than their input."""

import re
import textwrap

_BREAK = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])|\n")
_LINK = re.compile(r"\b(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+")
_LONGEST = 240


def without_links(text: str) -> str:
    """`text` less its URLs and mail addresses, whose parts are not words."""
    text = text.replace("’", "'")
    return _LINK.sub(" ", text) if "@" in text or "://" in text or "www." in text else text


def sentences(text: str) -> list[str]:
    pieces: list[str] = []
    for sentence in filter(str.strip, _BREAK.split(without_links(text))):
        pieces += textwrap.wrap(sentence, _LONGEST) if len(sentence) > _LONGEST else [sentence]
    return pieces
