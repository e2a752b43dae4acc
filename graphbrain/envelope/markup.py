"""Writes XML in which stored text can only ever be text."""

import re
from collections import Counter
from collections.abc import Mapping

_LONGEST_LABEL = 60
# Controls, which XML forbids or a terminal obeys, and the marks that reorder what follows them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff\U000e0000-\U000e007f]"
)
_TEXT_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_ESCAPES = _TEXT_ESCAPES | str.maketrans({'"': "&quot;"})


def label(text: str, longest: int = _LONGEST_LABEL) -> str:
    """Text on one line, short enough to leave room for others."""
    line = " ".join(_INVISIBLE.sub(" ", text).split()) or "?"
    return line if len(line) <= longest else line[: longest - 1] + "…"


def escaped(text: str) -> str:
    """A text as it stands in an attribute."""
    return text.translate(_ESCAPES)


def distinct_labels(names: Mapping[str, str]) -> dict[str, str]:
    """A label per id. Namesakes are numbered in the order of their ids."""
    labels = {id: label(name) for id, name in sorted(names.items())}
    bearers, seen = Counter(labels.values()), Counter[str]()
    for id, text in labels.items():
        if bearers[text] > 1:
            seen[text] += 1
            labels[id] = f"{text} ({seen[text]})"
    return labels


def element(name: str, text: str, attributes: Mapping[str, str | None] | None = None) -> str:
    start = tag(name, attributes or {}, empty=False).rstrip()
    return f"{start}{text.translate(_TEXT_ESCAPES)}</{name}>"


def tag(name: str, attributes: Mapping[str, str | int | None], *, empty: bool = True) -> str:
    """A line holding an empty element or a start tag. Attributes that are `None` are left out."""
    pairs = (f' {k}="{str(v).translate(_ESCAPES)}"' for k, v in attributes.items() if v is not None)
    return f"<{name}{''.join(pairs)}{'/' * empty}>\n"
