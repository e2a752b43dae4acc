"""A message prepared once for all the rules, and a request with its place in it."""

from bisect import bisect_right
from typing import NamedTuple

from graphbrain.perception.rules.assertion import split
from graphbrain.perception.rules.requests.wording import Span
from graphbrain.types.findings import RequestFinding

REACH = 400
"""How many characters are read on each side of a verb, which keeps the time linear."""
MOST_VERBS = 50
"""How many verbs of one kind are examined in a message."""
_LONGEST_DESCRIPTION = 120


class Placed(NamedTuple):
    start: int
    end: int
    """With `start`, the span of the request and of the words that it passes on."""
    finding: RequestFinding


class Message:
    """`text`, `plain` and `own` have the same length, so a position holds for all three."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text.replace("’", "'").replace("\xa0", " ")
        self._sentences: list[Span] = []
        pieces, done = [], 0
        for start, end, own in split(text):
            self._sentences.append((start, end))
            pieces += [text[done:start], own]
            done = end
        self.own = ("".join(pieces) + text[done:]).replace("\xa0", " ")
        """The text with whatever is quoted or pasted blanked out."""

    def sentence(self, position: int, step: int = 0) -> Span:
        """The sentence at `position`, or the one `step` further on. Empty if there is none."""
        index = bisect_right(self._sentences, position, key=lambda span: span[0]) - 1 + step
        return self._sentences[index] if 0 <= index < len(self._sentences) else (0, 0)

    def before(self, position: int) -> str:
        """The speaker's own words from the start of the sentence up to `position`."""
        return self.own[max(self.sentence(position)[0], position - REACH) : position]

    def end(self, position: int) -> int:
        """Where the sentence at `position` ends."""
        return max(position, self.sentence(position)[1])

    def neighbour(self, position: int, step: int) -> str:
        start, end = self.sentence(position, step)
        return self.plain[start : min(end, start + REACH)]

    def description(self, start: int, end: int) -> str | None:
        """The span as a finding's `about`, or `None` if it is empty or too long to be one."""
        words = " ".join(self.text[start:end].split())
        return words if 0 < len(words) <= _LONGEST_DESCRIPTION and words.isprintable() else None
