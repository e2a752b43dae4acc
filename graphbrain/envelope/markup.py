"""Writes XML in which stored text can only ever be text."""

import re
from collections import Counter
from collections.abc import Mapping

_LONGEST_LABEL = 60
# Controls, which XML forbids or a terminal obeys, and the marks that reorder what follows them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff\U000e0000-\U000e007f]"
)
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def label(text: str) -> str:
    """A name or role on one line, short enough to leave room for others."""
    line = " ".join(_INVISIBLE.sub(" ", text).split()) or "?"
    return line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…"


def distinct_labels(names: Mapping[str, str]) -> dict[str, str]:
    """A label per id. Namesakes are numbered in the order of their ids."""
    labels = {id: label(name) for id, name in sorted(names.items())}
    bearers, seen = Counter(labels.values()), Counter[str]()
    for id, text in labels.items():
        if bearers[text] > 1:
            seen[text] += 1
            labels[id] = f"{text} ({seen[text]})"
    return labels


def tag(name: str, attributes: Mapping[str, str | int | None], *, empty: bool = True) -> str:
    """A line holding an empty element or a start tag. Attributes that are `None` are left out."""
    pairs = (f' {k}="{str(v).translate(_ESCAPES)}"' for k, v in attributes.items() if v is not None)
    return f"<{name}{''.join(pairs)}{'/' * empty}>\n"
