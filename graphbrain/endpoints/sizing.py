"""Fits the lines of an LLM's input into a number of tokens.

Some servers, such as Ollama, cut a longer prompt without saying so.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from graphbrain.endpoints import tokens

Line = Mapping[str, Any]
_SMALL_SCHEMA = 150  # tokens
_BREAKS = re.compile(r"(?<=[.!?。])\s*|\n"), re.compile(r"\s")


def cost(value: object) -> int:
    """The tokens of a value as a line of JSON."""
    return tokens.count(json.dumps(value, ensure_ascii=False, separators=(",", ":"))) + 1


def spare(limit: int, instructions: str) -> int:
    """What the instructions and a small schema leave of `limit` for the lines."""
    return limit - tokens.count(instructions) - _SMALL_SCHEMA


def fitting(lines: Iterable[Line], most: int) -> int:
    """How many of the first lines fit in `most` tokens. The first counts even if it does not."""
    return max(bisect_right([*accumulate(map(cost, lines))], most), 1)


def shortened(lines: Iterable[Line], most: int) -> list[Line]:
    """All the lines, with the longest values of "text" cut until they fit in `most` tokens."""
    whole = list(lines)

    def cut(length: int) -> list[Line]:
        return [
            {**line, "text": line["text"][:length]} if "text" in line else line for line in whole
        ]

    lengths = range(max((len(line.get("text", "")) for line in whole), default=0) + 1)
    return cut(max(bisect_right(lengths, most, key=lambda n: sum(map(cost, cut(n)))) - 1, 0))


def runs(lines: Iterable[Line], most: int) -> Iterator[Sequence[Line]]:
    """The lines in runs of `most` tokens. A line that is longer is divided, so no text is lost."""
    waiting = [part for line in lines for part in _divided(line, most)]
    while waiting:
        count = fitting(waiting, most)
        yield waiting[:count]
        waiting = waiting[count:]


def _divided(line: Line, most: int) -> Iterator[Line]:
    text = line["text"]
    if cost(line) <= most or len(text) < 2:
        yield line
        return
    start, end = max(len(text) * 2 // 5, 1), len(text) * 3 // 5
    found = next(filter(None, (pattern.search(text, start, end) for pattern in _BREAKS)), None)
    middle = found.end() if found else len(text) // 2
    for half in (text[:middle], text[middle:]):
        yield from _divided({**line, "text": half}, most)
